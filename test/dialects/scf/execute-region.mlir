// A region may have several blocks.
// RUN: weft-opt --split-input-file --verify-roundtrip %s | FileCheck %s
// RUN: weft-opt --split-input-file --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: @blocks(
// CHECK:      %0 = scf.execute_region -> i32 no_inline {
// CHECK-NEXT:   cf.br ^bb1
// CHECK-NEXT: ^bb1:  // pred: ^bb0
// CHECK-NEXT:   scf.yield %arg0 : i32
// CHECK-NEXT: } {app.tag}
// GENERIC-LABEL: sym_name = "blocks"
// GENERIC:      %0 = "scf.execute_region"() <{no_inline}> ({
// GENERIC-NEXT:   "cf.br"()[^bb1] : () -> ()
// GENERIC-NEXT: ^bb1:  // pred: ^bb0
// GENERIC-NEXT:   "scf.yield"(%arg0) : (i32) -> ()
// GENERIC-NEXT: }) {app.tag} : () -> i32
func.func @blocks(%a: i32) {
  %0 = scf.execute_region -> i32 no_inline {
    cf.br ^exit
  ^exit:
    scf.yield %a : i32
  } {app.tag}
  return
}
