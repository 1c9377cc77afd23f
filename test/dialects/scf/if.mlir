// An empty yield is implied, and so is an empty else.
// RUN: weft-opt --split-input-file --verify-roundtrip %s | FileCheck %s
// RUN: weft-opt --split-input-file --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: @no_results(
// CHECK:      scf.if %arg0 {
// CHECK-NEXT: } {app.tag}
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: } else {
// CHECK-NEXT: }
// GENERIC-LABEL: sym_name = "no_results"
// GENERIC:      "scf.if"(%arg0) ({
// GENERIC-NEXT:   "scf.yield"() : () -> ()
// GENERIC-NEXT: }, {
// GENERIC-NEXT: }) {app.tag} : (i1) -> ()
// GENERIC-NEXT: "scf.if"(%arg0) ({
// GENERIC-NEXT:   "scf.yield"() : () -> ()
// GENERIC-NEXT: }, {
// GENERIC-NEXT:   "scf.yield"() : () -> ()
// GENERIC-NEXT: }) : (i1) -> ()
func.func @no_results(%c: i1) {
  scf.if %c {
    scf.yield
  } {app.tag}
  scf.if %c {
  } else {
  }
  return
}

// -----

// CHECK-LABEL: @results(
// CHECK:      %0 = scf.if %arg0 -> (i32) {
// CHECK-NEXT:   scf.yield %arg1 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT:   scf.yield {app.tag} %arg1 : i32
// CHECK-NEXT: }
// GENERIC-LABEL: sym_name = "results"
// GENERIC:      %0 = "scf.if"(%arg0) ({
// GENERIC-NEXT:   "scf.yield"(%arg1) : (i32) -> ()
// GENERIC-NEXT: }, {
// GENERIC-NEXT:   "scf.yield"(%arg1) {app.tag} : (i32) -> ()
// GENERIC-NEXT: }) : (i1) -> i32
func.func @results(%c: i1, %a: i32) {
  %0 = scf.if %c -> i32 {
    scf.yield %a : i32
  } else {
    scf.yield {app.tag} %a : i32
  }
  return
}
