// RUN: weft-opt --allow-unregistered-dialect --transform-interpreter --split-input-file --verify-diagnostics %s

func.func @f(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  return %0 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-note @+1 {{the handle was made here}}
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @+1 {{this consumed or erased what it refers to}}
    %m, %g = transform.func.replace_func_signature @f args_interchange = [0] results_interchange = [0] at %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    // expected-error @+1 {{uses a handle invalidated}}
    transform.debug.emit_remark_at %add, "x" : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  return %0 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @+1 {{the handle was made here}}
    %v = transform.get_operand %add[0] : (!transform.any_op) -> !transform.any_value
    // expected-note @+1 {{this consumed or erased what it refers to}}
    %m, %g = transform.func.replace_func_signature @f args_interchange = [0] results_interchange = [0] at %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    // expected-error @+1 {{uses a handle invalidated}}
    transform.debug.emit_remark_at %v, "x" : !transform.any_value
    transform.yield
  }
}

// -----

// Only the op that is erased is lost.
func.func @f(%a: i32) -> i32 {
  // expected-remark @+1 {{kept}}
  %0 = arith.addi %a, %a : i32
  %dead = arith.muli %a, %a : i32
  return %0 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @+1 {{the handle was made here}}
    %mul = transform.structured.match ops{["arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @+1 {{this consumed or erased what it refers to}}
    transform.apply_dce to %f : !transform.any_op
    transform.debug.emit_remark_at %add, "kept" : !transform.any_op
    // expected-error @+1 {{uses a handle invalidated}}
    transform.debug.emit_remark_at %mul, "x" : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  return %0 : i32
}
module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{marks its argument as read-only, but consumes it}}
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-note @+1 {{it is consumed here}}
    %m, %g = transform.func.replace_func_signature @f args_interchange = [0] results_interchange = [0] at %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: i32) -> i32 {
  // expected-note @+1 {{this is the payload}}
  %0 = arith.addi %a, %a : i32
  return %0 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{asks for position -2 of an op with 1 results}}
    %v = transform.get_result %add[-2] : (!transform.any_op) -> !transform.any_value
    transform.yield
  }
}

// -----

func.func @f(%a: i32) -> i32 {
  // expected-note @+1 {{this is the payload}}
  %0 = arith.addi %a, %a : i32
  return %0 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{asks for position 2 of an op with 2 operands}}
    %p = transform.get_producer_of_operand %add[2] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @+1 {{this is the payload}}
func.func @f(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  return %0 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{cannot get the defining op of a block argument}}
    %p = transform.get_producer_of_operand %add[0] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: i32) -> i32 {
  // expected-note @+1 {{this is the payload}}
  %0 = arith.addi %a, %a : i32
  return %0 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{could not find a parent op}}
    %p = transform.get_parent_op %add {op_name = "scf.for"} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: i32) -> i32 {
  // expected-note @+1 {{this is the payload}}
  %0 = arith.addi %a, %a : i32
  return %0 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{cannot put 'arith.addi' in a handle of the type}}
    %p = transform.cast %add : !transform.any_op to !transform.op<"func.func">
    transform.yield
  }
}

// -----

func.func @f(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  return %0 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{has 2 results, but its handle has 1 items}}
    %p:2 = transform.split_handle %add : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{needs one op to search, but its handle has 0 ops}}
    %x = transform.structured.match ops{["a.b"]} in %add : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %h0 = transform.cast %root : !transform.any_op to !transform.any_op
    %h1 = transform.merge_handles %h0, %h0, %h0, %h0, %h0, %h0, %h0, %h0 : !transform.any_op
    %h2 = transform.merge_handles %h1, %h1, %h1, %h1, %h1, %h1, %h1, %h1 : !transform.any_op
    %h3 = transform.merge_handles %h2, %h2, %h2, %h2, %h2, %h2, %h2, %h2 : !transform.any_op
    %h4 = transform.merge_handles %h3, %h3, %h3, %h3, %h3, %h3, %h3, %h3 : !transform.any_op
    %h5 = transform.merge_handles %h4, %h4, %h4, %h4, %h4, %h4, %h4, %h4 : !transform.any_op
    %h6 = transform.merge_handles %h5, %h5, %h5, %h5, %h5, %h5, %h5, %h5 : !transform.any_op
    %h7 = transform.merge_handles %h6, %h6, %h6, %h6, %h6, %h6, %h6, %h6 : !transform.any_op
    // expected-error @+1 {{past the limit of 4194304 items}}
    %h8 = transform.merge_handles %h7, %h7, %h7, %h7, %h7, %h7, %h7, %h7 : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{is not a step that the transform interpreter can take}}
    "transform.foreach"(%root) : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{must take one handle to ops}}
  transform.named_sequence @__transform_main() {
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{has no body to run}}
  transform.named_sequence private @__transform_main(!transform.any_op)
}

// -----

// expected-error @+1 {{could not find a nested named sequence with name: __transform_main}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @other(%root: !transform.any_op) {
    transform.yield
  }
}

// -----

// expected-note @+1 {{this is the payload}}
%0 = arith.constant 1 : i32
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %one = transform.structured.match ops{["arith.constant"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{lists position 0 twice, once from the end}}
    %twice = transform.get_result %one[0, -1] : (!transform.any_op) -> !transform.any_value
    transform.yield
  }
}

// -----

// expected-error @+1 {{needs at least one handle}}
%nothing = transform.merge_handles : !transform.any_op
