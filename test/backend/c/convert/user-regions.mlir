// A rule may hand regions to an op of scf, whose own lowering needs them to be valid for it.
// RUN: weft-opt --load=%S/Inputs/flow.def --convert-to-emitc --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK-LABEL: @choice(
// CHECK:         if %arg0 {
// CHECK-NEXT:      assign %arg1 : i32 to %[[RESULT:.*]] :
// CHECK-NEXT:    } else {
// CHECK-NEXT:      assign %arg2 : i32 to %[[RESULT]]
func.func @choice(%c: i1, %x: i32, %y: i32) -> i32 {
  %r = flow.when %c -> i32 { flow.give %x : i32 } else { flow.give %y : i32 }
  return %r : i32
}

// -----

func.func @yields_too_much(%c: i1, %x: i32) {
  // expected-note @+2 {{it comes from the lowering of 'flow.when'}}
  // expected-error @+1 {{'scf.if' op has the results (i32), but yields (i32, i32)}}
  %r = flow.when %c -> i32 { flow.give %x, %x : i32, i32 } else { flow.give %x : i32 }
  return
}

// -----

func.func @end_has_no_lowering(%c: i1, %x: i32) {
  // expected-note @+3 {{it ends with 'flow.stop'}}
  // expected-note @+2 {{it comes from the lowering of 'flow.when'}}
  // expected-error @+1 {{'scf.if' op region 'then_region' must end with 'scf.yield'}}
  %r = flow.when %c -> i32 { flow.stop } else { flow.give %x : i32 }
  return
}
