// RUN: not weft-opt --transform-interpreter %s 2>&1 | FileCheck %s

// The call uses a value before it is defined, so nothing may be erased.
// CHECK: error: {{.*}}dominate
// CHECK: note: the payload must be valid before this step
func.func private @g(i32)
func.func @f(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  return %0 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %v = transform.get_result %add[0] : (!transform.any_op) -> !transform.any_value
    transform.func.cast_and_call @g(%v) before %add : (!transform.any_op, !transform.any_value) -> !transform.any_op
    %f = transform.get_parent_op %add : (!transform.any_op) -> !transform.any_op
    transform.apply_dce to %f : !transform.any_op
    transform.yield
  }
}
