// Switches with and without cases.
// RUN: weft-opt --split-input-file --verify-roundtrip %s | FileCheck %s
// RUN: weft-opt --split-input-file --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: @only_default(
// CHECK:      scf.index_switch %arg0
// CHECK-NEXT: default {
// CHECK-NEXT: }
// GENERIC-LABEL: sym_name = "only_default"
// GENERIC:      "scf.index_switch"(%arg0) <{cases = array<i64>}> ({
// GENERIC-NEXT:   "scf.yield"() : () -> ()
// GENERIC-NEXT: }) : (index) -> ()
func.func @only_default(%i: index) {
  scf.index_switch %i
  default {
  }
  return
}

// -----

// CHECK-LABEL: @cases(
// CHECK:      %0 = scf.index_switch %arg0 {app.tag} -> index
// CHECK-NEXT: case -1 {
// CHECK-NEXT:   scf.yield %arg0 : index
// CHECK-NEXT: }
// CHECK-NEXT: case 4 {
// CHECK-NEXT:   scf.yield %arg0 : index
// CHECK-NEXT: }
// CHECK-NEXT: default {
// CHECK-NEXT:   scf.yield %arg0 : index
// CHECK-NEXT: }
// GENERIC-LABEL: sym_name = "cases"
// GENERIC:      %0 = "scf.index_switch"(%arg0) <{cases = array<i64: -1, 4>}> ({
// GENERIC-NEXT:   "scf.yield"(%arg0) : (index) -> ()
// GENERIC-NEXT: }, {
// GENERIC-NEXT:   "scf.yield"(%arg0) : (index) -> ()
// GENERIC-NEXT: }, {
// GENERIC-NEXT:   "scf.yield"(%arg0) : (index) -> ()
// GENERIC-NEXT: }) {app.tag} : (index) -> index
func.func @cases(%i: index) {
  %0 = scf.index_switch %i {app.tag} -> index
  case -1 {
    scf.yield %i : index
  }
  case 4 {
    scf.yield %i : index
  }
  default {
    scf.yield %i : index
  }
  return
}
