!O = !transform.any_op
!V = !transform.any_value
func.func private @f(%a: tensor<?xi8> {t.a}, %b: i8, %c: i8) -> i8 { return %b : i8 }
func.func @g(%a: tensor<4xi8>, %b: i8) -> i8 {
  %0 = builtin.unrealized_conversion_cast %a, %b, %b : tensor<4xi8>, i8, i8 to i8
  return %0 : i8
}
module attributes {transform.with_named_sequence} {
transform.named_sequence @__transform_main(%root: !O) {
  %op = transform.structured.match ops{["builtin.unrealized_conversion_cast"]} in %root : (!O) -> !O
  %g = transform.get_parent_op %op {deduplicate} : (!O) -> !O
  %in = transform.get_operand %op[all] : (!O) -> !V
  %out = transform.get_result %op[0] : (!O) -> !V
  transform.func.cast_and_call @f(%in) -> %out after %op {
    transform.type_conversion.tensor.cast_shape_dynamic_dims
  } : (!O, !V, !V) -> !O
  transform.apply_dce to %g : !O
  %m:2 = transform.func.deduplicate_func_args @f at %root : (!O) -> (!O, !O)
  transform.yield
}}
