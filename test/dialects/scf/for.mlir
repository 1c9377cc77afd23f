// Counted loops.
// RUN: weft-opt --split-input-file --verify-roundtrip %s | FileCheck %s
// RUN: weft-opt --split-input-file --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: @plain(
// CHECK:      scf.for %arg1 = %arg0 to %arg0 step %arg0 {
// CHECK-NEXT: }
// GENERIC-LABEL: sym_name = "plain"
// GENERIC:      "scf.for"(%arg0, %arg0, %arg0) ({
// GENERIC-NEXT: ^bb0(%arg1: index):
// GENERIC-NEXT:   "scf.yield"() : () -> ()
// GENERIC-NEXT: }) : (index, index, index) -> ()
func.func @plain(%n: index) {
  scf.for %i = %n to %n step %n {
  }
  return
}

// -----

// CHECK-LABEL: @carried(
// CHECK:      %0:2 = scf.for unsigned %arg2 = %arg0 to %arg0 step %arg0 iter_args(%arg3 = %arg1, %arg4 = %arg0) -> (f32, i8)  : i8 {
// CHECK-NEXT:   scf.yield %arg3, %arg2 : f32, i8
// CHECK-NEXT: } {app.tag}
// GENERIC-LABEL: sym_name = "carried"
// GENERIC:      %0:2 = "scf.for"(%arg0, %arg0, %arg0, %arg1, %arg0) <{unsignedCmp}> ({
// GENERIC-NEXT: ^bb0(%arg2: i8, %arg3: f32, %arg4: i8):
// GENERIC-NEXT:   "scf.yield"(%arg3, %arg2) : (f32, i8) -> ()
// GENERIC-NEXT: }) {app.tag} : (i8, i8, i8, f32, i8) -> (f32, i8)
func.func @carried(%n: i8, %x: f32) {
  %0:2 = scf.for unsigned %i = %n to %n step %n iter_args(%a = %x, %b = %n) -> (f32, i8) : i8 {
    scf.yield %a, %i : f32, i8
  } {app.tag}
  return
}
