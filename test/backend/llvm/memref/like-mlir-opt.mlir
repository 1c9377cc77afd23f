// REQUIRES: llvm-22
// RUN: weft-opt --finalize-memref-to-llvm %s > %t && mlir-opt-22 --finalize-memref-to-llvm %s | diff - %t
// RUN: weft-opt --finalize-memref-to-llvm=index-bitwidth=32 %s > %t
// RUN: mlir-opt-22 --finalize-memref-to-llvm=index-bitwidth=32 %s | diff - %t
// RUN: weft-opt --convert-to-llvm %s > %t && mlir-opt-22 --convert-to-llvm %s | diff - %t

memref.global "private" constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]> {alignment = 16}
memref.global @undefined : memref<3xf32, 3> = uninitialized
memref.global @elsewhere : memref<3xf32>
memref.global @scalar : memref<f32> = dense<3.0>

func.func @heap(%n: index, %x: f32) {
  %aligned = memref.alloc(%n) {alignment = 64} : memref<?x4xf32>
  %far = memref.alloc(%n) : memref<2x?x3xf32, 1>
  %vector = memref.alloc() : memref<vector<4xf32>>
  memref.store %x, %aligned[%n, %n] {nontemporal = true} : memref<?x4xf32>
  %stack = memref.alloca() {alignment = 32} : memref<2x4xf32>
  memref.copy %aligned, %stack : memref<?x4xf32> to memref<2x4xf32>
  memref.dealloc %aligned : memref<?x4xf32>
  return
}

func.func @strided(%n: index, %m: memref<2x?x4xf32, strided<[16, 4, 1], offset: ?>>, %any: memref<*xf32>) {
  %bytes = memref.alloca() : memref<64xi8>
  %view = memref.view %bytes[%n][%n] : memref<64xi8> to memref<2x?x4xf32>
  %cast = memref.cast %view : memref<2x?x4xf32> to memref<2x?x4xf32, strided<[16, 4, 1], offset: ?>>
  %x = memref.load %m[%n, %n, %n] {alignment = 8} : memref<2x?x4xf32, strided<[16, 4, 1], offset: ?>>
  %unranked = memref.cast %view : memref<2x?x4xf32> to memref<*xf32>
  %size = memref.dim %unranked, %n : memref<*xf32>
  %ranked = memref.cast %any : memref<*xf32> to memref<?x?x?xf32>
  return
}
