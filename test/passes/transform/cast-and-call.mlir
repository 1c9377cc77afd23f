// RUN: weft-opt --allow-unregistered-dialect --transform-interpreter --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK-LABEL: func.func @f(
// CHECK-NEXT:    %[[IN:.*]] = tensor.cast %arg0 : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT:    %[[R:.*]] = call @fast(%[[IN]])
// CHECK-NEXT:    %[[OUT:.*]] = tensor.cast %[[R]] : tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT:    "t.slow"(%arg0)
// CHECK-NEXT:    return %[[OUT]]
func.func private @fast(tensor<?xf32>) -> tensor<?xf32>
func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "t.slow"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %slow = transform.structured.match ops{["t.slow"]} in %root : (!transform.any_op) -> !transform.any_op
    %in = transform.get_operand %slow[all] : (!transform.any_op) -> !transform.any_value
    %out = transform.get_result %slow[all] : (!transform.any_op) -> !transform.any_value
    transform.func.cast_and_call @fast(%in) -> %out before %slow {
      transform.type_conversion.tensor.cast_shape_dynamic_dims
    } : (!transform.any_op, !transform.any_value, !transform.any_value) -> !transform.any_op
    transform.yield
  }
}

// -----

// A value may be both an input and an output.
// CHECK-LABEL: func.func @f(
// CHECK-NEXT:    %[[IN:.*]] = tensor.cast %arg0 : tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT:    %[[R:.*]] = call @fast(%[[IN]])
// CHECK-NEXT:    "t.slow"(%[[R]])
func.func private @fast(tensor<4xf32>) -> tensor<?xf32>
func.func @f(%a: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "t.slow"(%a) : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %slow = transform.structured.match ops{["t.slow"]} in %root : (!transform.any_op) -> !transform.any_op
    %in = transform.get_operand %slow[all] : (!transform.any_op) -> !transform.any_value
    %out = transform.get_result %slow[all] : (!transform.any_op) -> !transform.any_value
    transform.func.cast_and_call @fast(%in) -> %in before %slow {
      transform.type_conversion.tensor.cast_shape_dynamic_dims ignore_dynamic_info
    } : (!transform.any_op, !transform.any_value, !transform.any_value) -> !transform.any_op
    transform.yield
  }
}

// -----

// Dead code goes in chains.
// CHECK-LABEL: func.func @f(
// CHECK-NEXT:    call @hook()
// CHECK-NEXT:    return
func.func private @hook()
func.func @f(%a: i32) {
  %0 = arith.addi %a, %a : i32
  %1 = arith.muli %0, %0 : i32
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %fs = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %f:2 = transform.split_handle %fs : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.func.cast_and_call %f#0 after %add : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.apply_dce to %f#1 : !transform.any_op
    transform.yield
  }
}

// -----

func.func private @fast(tensor<4xf32>) -> tensor<?xf32>
func.func @f(%a: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "t.slow"(%a) : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %slow = transform.structured.match ops{["t.slow"]} in %root : (!transform.any_op) -> !transform.any_op
    %in = transform.get_operand %slow[all] : (!transform.any_op) -> !transform.any_value
    %out = transform.get_result %slow[all] : (!transform.any_op) -> !transform.any_value
    // expected-error @+1 {{has no type conversion from tensor<?xf32> to tensor<4xf32>}}
    transform.func.cast_and_call @fast(%in) -> %out before %slow {
      transform.type_conversion.tensor.cast_shape_dynamic_dims
    } : (!transform.any_op, !transform.any_value, !transform.any_value) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func private @fast(tensor<?xf32>) -> tensor<?xf32>
func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "t.slow"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %slow = transform.structured.match ops{["t.slow"]} in %root : (!transform.any_op) -> !transform.any_op
    %in = transform.get_operand %slow[all] : (!transform.any_op) -> !transform.any_value
    %out = transform.get_result %slow[all] : (!transform.any_op) -> !transform.any_value
    // expected-error @+1 {{has no type conversion from tensor<4xf32> to tensor<?xf32>}}
    transform.func.cast_and_call @fast(%in) -> %out before %slow : (!transform.any_op, !transform.any_value, !transform.any_value) -> !transform.any_op
    transform.yield
  }
}

// -----

// expected-error @+1 {{has 0 parameters, but the script gives 1 values}}
func.func private @fast() -> i32
func.func @f(%a: i32) -> i32 {
  %0 = "t.slow"(%a) : (i32) -> i32
  return %0 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %slow = transform.structured.match ops{["t.slow"]} in %root : (!transform.any_op) -> !transform.any_op
    %in = transform.get_operand %slow[all] : (!transform.any_op) -> !transform.any_value
    %out = transform.get_result %slow[all] : (!transform.any_op) -> !transform.any_value
    // expected-note @+1 {{it is called here}}
    transform.func.cast_and_call @fast(%in) -> %out before %slow : (!transform.any_op, !transform.any_value, !transform.any_value) -> !transform.any_op
    transform.yield
  }
}

// -----

// expected-error @+1 {{has 0 results, but the script gives 1 values}}
func.func private @fast(i32)
func.func @f(%a: i32) -> i32 {
  %0 = "t.slow"(%a) : (i32) -> i32
  return %0 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %slow = transform.structured.match ops{["t.slow"]} in %root : (!transform.any_op) -> !transform.any_op
    %in = transform.get_operand %slow[all] : (!transform.any_op) -> !transform.any_value
    %out = transform.get_result %slow[all] : (!transform.any_op) -> !transform.any_value
    // expected-note @+1 {{it is called here}}
    transform.func.cast_and_call @fast(%in) -> %out before %slow : (!transform.any_op, !transform.any_value, !transform.any_value) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func private @fast(i32) -> i32
func.func @f(%a: i32) -> i32 {
  %0 = "t.slow"(%a) : (i32) -> i32
  return %0 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %slow = transform.structured.match ops{["t.slow"]} in %root : (!transform.any_op) -> !transform.any_op
    %in = transform.get_operand %slow[all] : (!transform.any_op) -> !transform.any_value
    %out = transform.get_result %slow[all] : (!transform.any_op) -> !transform.any_value
    // expected-error @+1 {{cannot find the symbol @nope}}
    transform.func.cast_and_call @nope(%in) -> %out before %slow : (!transform.any_op, !transform.any_value, !transform.any_value) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func private @fast(i32) -> (i32, i32)
func.func @f(%a: i32) -> i32 {
  // expected-note @+1 {{this is the payload}}
  %0 = "t.slow"(%a) : (i32) -> i32
  return %0 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %slow = transform.structured.match ops{["t.slow"]} in %root : (!transform.any_op) -> !transform.any_op
    %in = transform.get_operand %slow[all] : (!transform.any_op) -> !transform.any_value
    %out = transform.get_result %slow[all] : (!transform.any_op) -> !transform.any_value
    %two = transform.merge_handles %out, %out : !transform.any_value
    // expected-error @+1 {{lists one output twice}}
    transform.func.cast_and_call @fast(%in) -> %two before %slow : (!transform.any_op, !transform.any_value, !transform.any_value) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  // expected-note @+1 {{this is the payload}}
  return %0 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %end = transform.structured.match ops{["func.return"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{after a terminator}}
    transform.func.cast_and_call @f after %end : (!transform.any_op) -> !transform.any_op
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
    // expected-error @+1 {{can only call a 'func.func'}}
    transform.func.cast_and_call %add after %add : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module @inner {
  func.func private @g()
}
// expected-error @+1 {{cannot name a function of another symbol table}}
"t.a"() : () -> ()
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %a = transform.structured.match ops{["t.a"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.func.cast_and_call @inner::@g after %a : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func private @g()
"t.outer"() ({
  // expected-error @+1 {{would have no symbol table}}
  "t.a"() : () -> ()
}) : () -> ()
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %a = transform.structured.match ops{["t.a"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.func.cast_and_call @g after %a : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f() {
  // expected-note @+1 {{this is the payload}}
  "other.end"() : () -> ()
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %end = transform.structured.match ops{["other.end"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{after a terminator}}
    transform.func.cast_and_call @f after %end : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
