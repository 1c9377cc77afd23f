// RUN: weft-opt --allow-unregistered-dialect --transform-interpreter --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK-LABEL: func.func @rotate(%arg0: i16, %arg1: i32, %arg2: i8 {t.a}) -> (i32, i8 {t.r}, i16) attributes {no_inline}
// CHECK:         return %arg1, %arg2, %arg0
// CHECK:         return %arg1, %arg2, %arg0
func.func @rotate(%a: i8 {t.a}, %b: i16, %c: i32) -> (i8 {t.r}, i16, i32) attributes {no_inline} {
  "t.either"()[^x, ^y] : () -> ()
^x:
  return %a, %b, %c : i8, i16, i32
^y:
  return %a, %b, %c : i8, i16, i32
}
// CHECK:      %[[R:.*]]:3 = call @rotate(%arg1, %arg2, %arg0) {t.kept}
// CHECK-NEXT: return %[[R]]#1
func.func @user(%a: i8, %b: i16, %c: i32) -> i8 {
  %r:3 = call @rotate(%a, %b, %c) {t.kept} : (i8, i16, i32) -> (i8, i16, i32)
  return %r#0 : i8
}
// Another function of that name is left alone.
// CHECK: func.call @rotate() : () -> ()
module {
  func.func private @rotate()
  func.call @rotate() : () -> ()
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %m, %g = transform.func.replace_func_signature @rotate args_interchange = [1, 2, 0] results_interchange = [2, 0, 1] at %root {adjust_func_calls} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @f(%arg0: i32, %arg1: i8 {t.b})
// CHECK-NEXT:    "t.use"(%arg0, %arg1, %arg0)
// expected-remark @+1 {{changed}}
func.func @f(%a: i32, %b: i8 {t.b}, %c: i32) {
  "t.use"(%a, %b, %c) : (i32, i8, i32) -> ()
  return
}
// CHECK: call @f(%arg0, %arg1) : (i32, i8) -> ()
func.func @g(%a: i32, %b: i8) {
  call @f(%a, %b, %a) : (i32, i8, i32) -> ()
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %m, %g = transform.func.deduplicate_func_args @f at %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.debug.emit_remark_at %g, "changed" : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: i32, %b: i32) {
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{function with name '@h' not found}}
    %m, %g = transform.func.replace_func_signature @h args_interchange = [0] results_interchange = [0] at %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: i32, %b: i32) {
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{function with name '@h' is not found}}
    %m, %g = transform.func.deduplicate_func_args @h at %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: i32, %b: i32) {
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{has 2 arguments, but 1 args interchange were given}}
    %m, %g = transform.func.replace_func_signature @f args_interchange = [0] results_interchange = [0] at %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: i32, %b: i32) {
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{has 0 results, but 1 results interchange were given}}
    %m, %g = transform.func.replace_func_signature @f args_interchange = [0, 1] results_interchange = [0] at %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: i32, %b: i32) {
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{args interchange must be unique}}
    %m, %g = transform.func.replace_func_signature @f args_interchange = [1, 1] results_interchange = [0] at %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: i32, %b: i32) {
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{args interchange index -1 is out of bounds}}
    %m, %g = transform.func.replace_func_signature @f args_interchange = [0, -1] results_interchange = [0] at %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// expected-note @+1 {{this is the payload}}
func.func private @f()
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{cannot change '@f', which has no body}}
    %m, %g = transform.func.replace_func_signature @f args_interchange = [0] results_interchange = [0] at %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// expected-note @+1 {{this is the payload}}
func.func @f(%a: i32, %b: i32) {
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{needs a handle to a module}}
    %m, %g = transform.func.replace_func_signature @f args_interchange = [0] results_interchange = [0] at %f : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: i32, %b: i32) {
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{of function f: it is never called}}
    %m, %g = transform.func.deduplicate_func_args @f at %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: i32, %b: i32) {
  return
}
func.func @g(%a: i32, %b: i32) {
  call @f(%a, %a) : (i32, i32) -> ()
  call @f(%a, %a) : (i32, i32) -> ()
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{it is called more than once}}
    %m, %g = transform.func.deduplicate_func_args @f at %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%a: i32, %b: i32) {
  return
}
func.func @g(%a: i32, %b: i32) {
  call @f(%a, %b) : (i32, i32) -> ()
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{its call passes no value twice}}
    %m, %g = transform.func.deduplicate_func_args @f at %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// The type would stay the same, so nothing else would notice the old order of an indirect call.
func.func @f(%a: i32, %b: i32) {
  // expected-note @+1 {{this is the payload}}
  %f = constant @f : (i32, i32) -> ()
  call_indirect %f(%a, %b) : (i32, i32) -> ()
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @+1 {{cannot adjust every call of '@f', as a 'func.constant' also refers to it}}
    %m, %g = transform.func.replace_func_signature @f args_interchange = [1, 0] results_interchange = [] at %root
      {adjust_func_calls} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
