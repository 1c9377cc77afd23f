// An output frees the buffers of tensors. It leaves alone the memrefs that the program has, even beside tensors.
// RUN: weft-opt --emit=llvm %s | FileCheck %s --implicit-check-not='call void @free' --implicit-check-not='call ptr @malloc'
// RUN: weft-opt --emit=c %s | FileCheck %s --check-prefix=C --implicit-check-not=' free('
!M = memref<2xi8>
memref.global @table : !M = dense<[1, 2]>
func.func private @borrow() -> !M

// A copy would lose the caller's stores.
// CHECK-LABEL: define {{.*}} @table_or(
func.func @table_or(%c: i1, %other: !M) -> !M {
  %table = memref.get_global @table : !M
  %either = arith.select %c, %table, %other : !M
  return %either : !M
}

// CHECK-LABEL: define {{.*}} @frees_argument(
// CHECK:         call void @free
// C:           frees_argument({{.*}} {
// C:             {{ }}free(
func.func @frees_argument(%m: !M) {
  memref.dealloc %m : !M
  return
}

// CHECK-LABEL: define {{.*}} @with_tensors(
// CHECK:         call ptr @malloc
// CHECK:         call void @free
// C:           with_tensors({{.*}} {
// C:             {{ }}free(
func.func @with_tensors(%x: i8, %i: index) {
  %t = tensor.from_elements %x, %x : tensor<2xi8>
  %y = tensor.extract %t[%i] : tensor<2xi8>
  %m = call @borrow() : () -> !M
  memref.store %y, %m[%i] : !M
  return
}

// A private function updates its caller's tensor in place.
// CHECK-LABEL: define {{.*}} @update(
// CHECK-LABEL: define {{.*}} @calls_update(
func.func private @update(%t: tensor<2xi8>, %x: i8, %i: index) -> tensor<2xi8> {
  %u = tensor.insert %x into %t[%i] : tensor<2xi8>
  return %u : tensor<2xi8>
}
func.func @calls_update(%t: tensor<2xi8>, %x: i8, %i: index) -> i8 {
  %u = call @update(%t, %x, %i) : (tensor<2xi8>, i8, index) -> tensor<2xi8>
  %y = tensor.extract %u[%i] : tensor<2xi8>
  return %y : i8
}
