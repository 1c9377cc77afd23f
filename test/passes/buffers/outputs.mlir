// An output frees buffers only in a module that has tensors. One in an attribute does not count.
// RUN: weft-opt --split-input-file --emit=llvm %s | FileCheck %s --implicit-check-not='call void @free'
// RUN: weft-opt --split-input-file --emit=c %s | FileCheck %s --check-prefix=C --implicit-check-not=' free('

memref.global @table : memref<2xi8> = dense<[1, 2]>
func.func @by_hand(%x: i8, %i: index) {
  %m = memref.alloc() : memref<2xi8>
  memref.store %x, %m[%i] : memref<2xi8>
  return
}

// -----
// CHECK-LABEL: @with_tensors(
// CHECK:         call void @free
// C-LABEL:     with_tensors(
// C:             {{ }}free(
func.func @with_tensors(%x: i8, %i: index) -> i8 {
  %t = tensor.from_elements %x, %x : tensor<2xi8>
  %y = tensor.extract %t[%i] : tensor<2xi8>
  return %y : i8
}
