// RUN: weft-opt --allow-unregistered-dialect --transform-interpreter --split-input-file --verify-diagnostics %s

// expected-remark @+1 {{parent}}
func.func @f(%a: i32, %b: f32) {
  // expected-remark @+2 {{attribute}}
  // expected-remark @+1 {{result type}}
  %0 = "t.a"(%a) {k = 1} : (i32) -> i64
  // expected-remark @+1 {{operand types}}
  %1 = "t.a"(%a, %b) {k = 2} : (i32, f32) -> i32
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %k = transform.structured.match attributes {k = 1} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.structured.match filter_result_type = i64 in %root : (!transform.any_op) -> !transform.any_op
    %o = transform.structured.match filter_operand_types = [i32, f32] in %root : (!transform.any_op) -> !transform.any_op
    %all = transform.structured.match ops{["t.a"]} in %root : (!transform.any_op) -> !transform.any_op
    %p = transform.get_parent_op %all {deduplicate} : (!transform.any_op) -> !transform.op<"func.func">
    %none = transform.get_parent_op %all {nth_parent = 3, allow_empty_results} : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %k, "attribute" : !transform.any_op
    transform.debug.emit_remark_at %r, "result type" : !transform.any_op
    transform.debug.emit_remark_at %o, "operand types" : !transform.any_op
    transform.debug.emit_remark_at %p, "parent" : !transform.op<"func.func">
    transform.debug.emit_remark_at %none, "never" : !transform.any_op
    transform.yield
  }
}

// -----

// expected-remark @+2 {{first}}
// expected-remark @+1 {{merged}}
%a = "t.def"() : () -> i32
// expected-remark @+3 {{overflow}}
// expected-remark @+2 {{producer}}
// expected-remark @+1 {{others}}
%b = "t.def"() : () -> i32
// expected-remark @+3 {{overflow}}
// expected-remark @+2 {{last}}
// expected-remark @+1 {{others}}
%c = "t.def"() : () -> i32
"t.use"(%a, %b, %c) : (i32, i32, i32) -> ()
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %defs = transform.structured.match ops{["t.def"]} in %root : (!transform.any_op) -> !transform.any_op
    %use = transform.structured.match ops{["t.use"]} in %root : (!transform.any_op) -> !transform.any_op
    %s:2 = transform.split_handle %defs {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %once = transform.merge_handles deduplicate %s#0, %s#0 : !transform.any_op
    %p = transform.get_producer_of_operand %use[1] : (!transform.any_op) -> !transform.any_op
    %last = transform.get_operand %use[-1] : (!transform.any_op) -> !transform.any_value
    %rest = transform.get_operand %use[except(0)] : (!transform.any_op) -> !transform.any_value
    %d = transform.get_defining_op %last : (!transform.any_value) -> !transform.any_op
    transform.debug.emit_remark_at %s#0, "first" : !transform.any_op
    transform.debug.emit_remark_at %s#1, "overflow" : !transform.any_op
    transform.debug.emit_remark_at %once, "merged" : !transform.any_op
    transform.debug.emit_remark_at %p, "producer" : !transform.any_op
    transform.debug.emit_remark_at %d, "last" : !transform.any_op
    transform.debug.emit_remark_at %rest, "others" : !transform.any_value
    transform.yield
  }
}
