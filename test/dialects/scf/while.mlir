// Loops with a condition.
// RUN: weft-opt --split-input-file --verify-roundtrip %s | FileCheck %s
// RUN: weft-opt --split-input-file --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: @plain(
// CHECK:      scf.while : () -> () {
// CHECK-NEXT:   scf.condition(%arg0)
// CHECK-NEXT: } do {
// CHECK-NEXT:   scf.yield
// CHECK-NEXT: }
// GENERIC-LABEL: sym_name = "plain"
// GENERIC:      "scf.while"() ({
// GENERIC-NEXT:   "scf.condition"(%arg0) : (i1) -> ()
// GENERIC-NEXT: }, {
// GENERIC-NEXT:   "scf.yield"() : () -> ()
// GENERIC-NEXT: }) : () -> ()
func.func @plain(%c: i1) {
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}

// -----

// CHECK-LABEL: @carried(
// CHECK:      %0 = scf.while (%arg3 = %arg1) : (i32) -> f32 {
// CHECK-NEXT:   scf.condition(%arg0) %arg2 : f32
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg3: f32):
// CHECK-NEXT:   scf.yield %arg1 : i32
// CHECK-NEXT: } attributes {app.tag}
// GENERIC-LABEL: sym_name = "carried"
// GENERIC:      %0 = "scf.while"(%arg1) ({
// GENERIC-NEXT: ^bb0(%arg4: i32):
// GENERIC-NEXT:   "scf.condition"(%arg0, %arg2) : (i1, f32) -> ()
// GENERIC-NEXT: }, {
// GENERIC-NEXT: ^bb0(%arg3: f32):
// GENERIC-NEXT:   "scf.yield"(%arg1) : (i32) -> ()
// GENERIC-NEXT: }) {app.tag} : (i32) -> f32
func.func @carried(%c: i1, %n: i32, %x: f32) {
  %0 = scf.while (%a = %n) : (i32) -> f32 {
    scf.condition(%c) %x : f32
  } do {
  ^bb0(%b: f32):
    scf.yield %n : i32
  } attributes {app.tag}
  return
}
