// One buffer under other types.
// RUN: weft-opt --split-input-file --verify-roundtrip %s | FileCheck %s
// RUN: weft-opt --split-input-file --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: @cast(
// CHECK:      %cast = memref.cast %arg0 : memref<2x4xf32> to memref<?x4xf32, strided<[4, ?], offset: ?>>
// CHECK-NEXT: %cast_0 = memref.cast %arg0 : memref<2x4xf32> to memref<*xf32>
// GENERIC-LABEL: sym_name = "cast"
// GENERIC:      %0 = "memref.cast"(%arg0) : (memref<2x4xf32>) -> memref<?x4xf32, strided<[4, ?], offset: ?>>
// GENERIC-NEXT: %1 = "memref.cast"(%arg0) : (memref<2x4xf32>) -> memref<*xf32>
func.func @cast(%m: memref<2x4xf32>) {
  %0 = memref.cast %m : memref<2x4xf32> to memref<?x4xf32, strided<[4, ?], offset: ?>>
  %1 = memref.cast %m : memref<2x4xf32> to memref<*xf32>
  return
}

// -----

// CHECK-LABEL: @view(
// CHECK:      %view = memref.view %arg0[%arg1][%arg1] : memref<64xi8, strided<[1]>> to memref<?x2xf32>
// CHECK-NEXT: %view_0 = memref.view %arg0[%arg1][] : memref<64xi8, strided<[1]>> to memref<f64>
// GENERIC-LABEL: sym_name = "view"
// GENERIC:      %0 = "memref.view"(%arg0, %arg1, %arg1) : (memref<64xi8, strided<[1]>>, index, index) -> memref<?x2xf32>
// GENERIC-NEXT: %1 = "memref.view"(%arg0, %arg1) : (memref<64xi8, strided<[1]>>, index) -> memref<f64>
func.func @view(%bytes: memref<64xi8, strided<[1]>>, %n: index) {
  %0 = memref.view %bytes[%n][%n] : memref<64xi8, strided<[1]>> to memref<?x2xf32>
  %1 = memref.view %bytes[%n][] : memref<64xi8, strided<[1]>> to memref<f64>
  return
}
