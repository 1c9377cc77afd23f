// Making and freeing buffers.
// RUN: weft-opt --split-input-file --verify-roundtrip %s | FileCheck %s
// RUN: weft-opt --split-input-file --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: @allocate(
// CHECK:      %alloc = memref.alloc(%arg0) {alignment = 64 : i64} : memref<?x4xf32, 1>
// CHECK-NEXT: %alloc_0 = memref.alloc()[%arg0] : memref<4xf32, strided<[1], offset: ?>>
// CHECK-NEXT: %alloca = memref.alloca() : memref<i1>
// CHECK-NEXT: memref.dealloc %alloc : memref<?x4xf32, 1>
// GENERIC-LABEL: sym_name = "allocate"
// GENERIC:      %0 = "memref.alloc"(%arg0) <{alignment = 64 : i64, operandSegmentSizes = array<i32: 1, 0>}> : (index) -> memref<?x4xf32, 1>
// GENERIC-NEXT: %1 = "memref.alloc"(%arg0) <{operandSegmentSizes = array<i32: 0, 1>}> : (index) -> memref<4xf32, strided<[1], offset: ?>>
// GENERIC-NEXT: %2 = "memref.alloca"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<i1>
// GENERIC-NEXT: "memref.dealloc"(%0) : (memref<?x4xf32, 1>) -> ()
func.func @allocate(%n: index) {
  %0 = memref.alloc(%n) {alignment = 64} : memref<?x4xf32, 1>
  %1 = memref.alloc()[%n] : memref<4xf32, strided<[1], offset: ?>>
  %2 = memref.alloca() : memref<i1>
  memref.dealloc %0 : memref<?x4xf32, 1>
  return
}

// -----

// CHECK-LABEL: @sizes_left_out(
// CHECK:      %alloc = memref.alloc() : memref<2xi8>
// GENERIC-LABEL: sym_name = "sizes_left_out"
// GENERIC:      %0 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<2xi8>
func.func @sizes_left_out() {
  %0 = "memref.alloc"() : () -> memref<2xi8>
  return
}
