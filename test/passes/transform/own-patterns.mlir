// RUN: weft-opt --load=%S/Inputs/to_c.def --transform-interpreter %s | FileCheck %s

// CHECK-LABEL: func.func @f(
// CHECK-NEXT:    emitc.add
// CHECK-LABEL: func.func @other(
// CHECK-NEXT:    arith.addi
func.func @f(%a: f32) -> f32 {
  %0 = arith.addf %a, %a : f32
  return %0 : f32
}
func.func @other(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  return %0 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match attributes {sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %f {
      to_c.patterns
    } with type_converter {
      to_c.types
    } {legal_dialects = ["emitc"], partial_conversion} : !transform.any_op
    transform.yield
  }
}
