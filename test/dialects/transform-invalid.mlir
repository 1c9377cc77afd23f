// RUN: weft-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

// expected-error @+1 {{must be directly inside an op with the attribute}}
transform.named_sequence private @s(!transform.any_op)

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @s(%h: !transform.any_op) {
    // expected-error @+1 {{but the sequence's results are ()}}
    transform.yield %h : !transform.any_op
  }
}

// -----

%h = "t.handle"() : () -> !transform.any_op
// expected-error @+1 {{must have either 'all' or some positions}}
transform.get_result %h[] : (!transform.any_op) -> !transform.any_value

// -----

%h = "t.handle"() : () -> !transform.any_op
// expected-error @+1 {{lists a position twice}}
transform.get_result %h[1, 1] : (!transform.any_op) -> !transform.any_value

// -----

%h = "t.handle"() : () -> !transform.any_op
// expected-error @+1 {{expected ')'}}
transform.get_result %h[except(1] : (!transform.any_op) -> !transform.any_value

// -----

%h = "t.handle"() : () -> !transform.any_op
// expected-error @+1 {{cannot mix handles}}
transform.split_handle %h : (!transform.any_op) -> !transform.any_value

// -----

%h = "t.handle"() : () -> !transform.any_op
// expected-error @+1 {{has no result 1 for the overflow}}
transform.split_handle %h {overflow_result = 1} : (!transform.any_op) -> !transform.any_op

// -----

%h = "t.handle"() : () -> !transform.any_op
// expected-error @+1 {{either the name of a function or a handle}}
transform.func.cast_and_call before %h : (!transform.any_op) -> !transform.any_op

// -----

%h = "t.handle"() : () -> !transform.any_op
// expected-error @+1 {{expected 'before'}}
transform.func.cast_and_call @f beside %h : (!transform.any_op) -> !transform.any_op

// -----

%h = "t.handle"() : () -> !transform.any_op
// expected-error @+1 {{expected ','}}
transform.func.cast_and_call %h after %h : (!transform.any_op) -> !transform.any_op

// -----

%h = "t.handle"() : () -> !transform.any_op
// expected-error @+1 {{can only hold type conversions}}
transform.func.cast_and_call @f after %h { "t.a"() : () -> () } : (!transform.any_op) -> !transform.any_op

// -----

%h = "t.handle"() : () -> !transform.any_op
// expected-error @+1 {{can only hold conversion patterns}}
transform.apply_conversion_patterns to %h { "t.a"() : () -> () } : !transform.any_op

// -----

%h = "t.handle"() : () -> !transform.any_op
// expected-error @+1 {{must have one type converter}}
transform.apply_conversion_patterns to %h {} with type_converter {} : !transform.any_op

// -----

%h = "t.handle"() : () -> !transform.any_op
// expected-error @+1 {{needs a type converter for the target}}
transform.apply_conversion_patterns to %h { transform.apply_conversion_patterns.func.func_to_llvm } : !transform.any_op
