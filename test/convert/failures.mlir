// RUN: tiny-opt --split-input-file --verify-diagnostics --convert-to-tiny='only=arith,to_tiny demand=1' %s | FileCheck %s
// RUN: echo '%%0 = ub.poison : i8' | not tiny-opt --convert-to-tiny=demand=2 2>&1 | FileCheck %s --check-prefix=FULL
// FULL: 1:6: error: 'ub.poison' op cannot be lowered to tiny: it has no lowering

// CHECK-LABEL: @other_dialects_stay(
// CHECK-NEXT:    cf.cond_br
func.func @other_dialects_stay(%c: i1) {
  cf.cond_br %c, ^exit, ^exit
^exit:
  return
}

// -----
func.func @f(%a: i8) {
  // expected-error @+1 {{'arith.xori' op cannot be lowered to tiny: it has no lowering}}
  %0 = arith.xori %a, %a : i8
  return
}

// -----
func.func @f(%a: vector<2xi8>) {
  // expected-error @+1 {{cannot be lowered to tiny: it has no type for vector<2xi8>}}
  %0 = arith.addi %a, %a : vector<2xi8>
  return
}

// -----
func.func @f(%a: i8) {
  // expected-error @+1 {{cannot be lowered to tiny: none of its lowerings takes these types and attributes}}
  %0 = arith.cmpi eq, %a, %a : i8
  return
}

// -----
func.func @f(%a: i8, %b: i8) {
  // expected-error @+1 {{cannot be lowered to tiny: its operands differ}}
  %0 = arith.muli %a, %b : i8
  return
}

// -----
func.func @f(%a: i8) {
  // expected-error @+1 {{cannot be lowered to tiny: its lowerings go round in a circle}}
  %0 = to_tiny.ping %a : i8
  return
}
