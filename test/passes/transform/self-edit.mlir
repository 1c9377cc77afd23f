// RUN: weft-opt --allow-unregistered-dialect --transform-interpreter --split-input-file --verify-diagnostics %s

// expected-note @+1 {{this is the payload}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{cannot change the script that is running}}
    transform.apply_dce to %root : !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @+1 {{this is the payload}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{cannot change the script that is running}}
    transform.apply_conversion_patterns to %root {} {partial_conversion} : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-note @+1 {{this is the payload}}
    %me = transform.structured.match ops{["transform.structured.match"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{cannot change the script that is running}}
    transform.apply_dce to %me : !transform.any_op
    transform.yield
  }
}

// -----

func.func private @f()
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-note @+1 {{this is the payload}}
    %me = transform.structured.match ops{["transform.structured.match"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{cannot change the script that is running}}
    transform.func.cast_and_call @f before %me : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func private @f() -> !transform.any_op
"t.a"() : () -> ()
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-note @+1 {{this is the payload}}
    %a = transform.structured.match ops{["t.a"]} in %root : (!transform.any_op) -> !transform.any_op
    %me = transform.structured.match attributes {ops = ["t.a"]} in %root : (!transform.any_op) -> !transform.any_op
    %v = transform.get_result %me[0] : (!transform.any_op) -> !transform.any_value
    // expected-error @+1 {{cannot change the script that is running}}
    transform.func.cast_and_call @f -> %v before %a : (!transform.any_op, !transform.any_value) -> !transform.any_op
    transform.yield
  }
}
