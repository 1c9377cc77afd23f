// The descriptors of parameters are put together in mlir-opt's order, which follows their first uses by lowered ops.
// REQUIRES: llvm-22
// RUN: mlir-opt-22 --convert-func-to-llvm %s > %t && weft-opt --convert-func-to-llvm %s | diff - %t
// RUN: mlir-opt-22 --convert-to-llvm %s > %t && weft-opt --convert-to-llvm %s | diff - %t

func.func @shuffle(%a: memref<?xf32>, %i: index, %b: memref<4xf32>, %c: memref<2xf32>) -> memref<4xf32> {
  %0 = memref.load %c[%i] : memref<2xf32>
  memref.store %0, %a[%i] : memref<?xf32>
  memref.store %0, %b[%i] : memref<4xf32>
  return %b : memref<4xf32>
}
