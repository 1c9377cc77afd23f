// Parallel loops and their reductions.
// RUN: weft-opt --split-input-file --verify-roundtrip %s | FileCheck %s
// RUN: weft-opt --split-input-file --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: @plain(
// CHECK:      scf.parallel (%arg1, %arg2) = (%arg0, %arg0) to (%arg0, %arg0) step (%arg0, %arg0) {
// CHECK-NEXT:   scf.reduce
// CHECK-NEXT: }
// GENERIC-LABEL: sym_name = "plain"
// GENERIC:      "scf.parallel"(%arg0, %arg0, %arg0, %arg0, %arg0, %arg0) <{operandSegmentSizes = array<i32: 2, 2, 2, 0>}> ({
// GENERIC-NEXT: ^bb0(%arg1: index, %arg2: index):
// GENERIC-NEXT:   "scf.reduce"() : () -> ()
// GENERIC-NEXT: }) : (index, index, index, index, index, index) -> ()
func.func @plain(%n: index) {
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {
  }
  return
}

// -----

// CHECK-LABEL: @reduced(
// CHECK:      %0 = scf.parallel (%arg2) = (%arg0) to (%arg0) step (%arg0) init (%arg1) -> f32 {
// CHECK-NEXT:   scf.reduce(%arg1 : f32) {
// CHECK-NEXT:   ^bb0(%arg3: f32, %arg4: f32):
// CHECK-NEXT:     scf.reduce.return %arg4 : f32
// CHECK-NEXT:   }
// CHECK-NEXT: }
// GENERIC-LABEL: sym_name = "reduced"
// GENERIC:      %0 = "scf.parallel"(%arg0, %arg0, %arg0, %arg1) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
// GENERIC-NEXT: ^bb0(%arg2: index):
// GENERIC-NEXT:   "scf.reduce"(%arg1) ({
// GENERIC-NEXT:   ^bb0(%arg3: f32, %arg4: f32):
// GENERIC-NEXT:     "scf.reduce.return"(%arg4) : (f32) -> ()
// GENERIC-NEXT:   }) : (f32) -> ()
// GENERIC-NEXT: }) : (index, index, index, f32) -> f32
func.func @reduced(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %b : f32
    }
  }
  return
}
