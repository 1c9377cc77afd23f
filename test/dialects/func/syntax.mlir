// RUN: weft-opt %s | FileCheck %s --match-full-lines
// RUN: weft-opt --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC
// RUN: weft-opt --mlir-print-op-generic %s | weft-opt | FileCheck %s --match-full-lines

// CHECK: func.func private @declared(i32, f32 {t.in}) -> (i1 {t.out})
// GENERIC: "func.func"() <{arg_attrs = [{}, {t.in}], function_type = (i32, f32) -> i1, res_attrs = [{t.out}],
// GENERIC-SAME: sym_name = "declared", sym_visibility = "private"}> ({
func.func private @declared(%named: i32 {}, %too: f32 {t.in}) -> (i1 {t.out})
// CHECK-NEXT: func.func nested @higher() -> (() -> ()) attributes {no_inline, plain}
func.func nested @higher() -> (() -> ()) attributes {plain, no_inline}

// CHECK-NEXT: func.func public @labelled(%arg0: i1) {
func.func public @labelled(i1) -> () {
^entry(%c: i1):
  // CHECK-NEXT: return {note}
  // GENERIC: "func.return"() {note} : () -> ()
  return {note}
}

// CHECK: func.func @calls(%arg0: i32, %arg1: f32) -> (i1, i1) {
func.func @calls(%a: i32, %b: f32) -> (i1, i1) {
  // CHECK-NEXT: %0 = call @declared(%arg0, %arg1) {no_inline} : (i32, f32) -> i1
  // GENERIC: "func.call"(%arg0, %arg1) <{callee = @declared, no_inline}> : (i32, f32) -> i1
  %x = func.call @declared(%a, %b) {no_inline} : (i32, f32) -> i1
  // CHECK-NEXT: %f = constant @declared : (i32, f32) -> i1
  // GENERIC-NEXT: "func.constant"() <{value = @declared}> : () -> ((i32, f32) -> i1)
  %callee = func.constant @declared : (i32, f32) -> i1
  // CHECK-NEXT: %1 = call_indirect %f(%arg0, %arg1) : (i32, f32) -> i1
  // GENERIC-NEXT: "func.call_indirect"(%1, %arg0, %arg1) : ((i32, f32) -> i1, i32, f32) -> i1
  %y = func.call_indirect %callee(%a, %b) : (i32, f32) -> i1
  // CHECK-NEXT: return %0, %1 : i1, i1
  return %x, %y : i1, i1
}
