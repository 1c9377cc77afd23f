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

// -----
func.func @f(%a: i8) {
  // expected-error @+1 {{the 'predicate' of 'tiny.less' must be a value of Order, but would be sge}}
  %0 = arith.cmpi sge, %a, %a : i8
  return
}

// -----
func.func @f(%a: si8) {
  // expected-error @+1 {{but would be si8}}
  %0 = to_tiny.double %a : si8
  return
}

// -----
func.func @f(%a: i1) {
  // expected-error @+1 {{its rule needs the number 3, which does not fit in i1}}
  %0 = to_tiny.triple %a : i1
  return
}

// -----
func.func @f(%a: vector<2xi8>) {
  // expected-note @+2 {{it comes from the lowering of 'to_tiny.double'}}
  // expected-error @+1 {{'arith.addi' op cannot be lowered to tiny: it has no type}}
  %0 = to_tiny.double %a : vector<2xi8>
  return
}

// -----
func.func @f(%a: i64) {
  // expected-note @+2 {{it comes from the lowering of 'to_tiny.widen'}}
  // expected-error @+1 {{'arith.extsi' op must widen}}
  %0 = to_tiny.widen %a : i64 to i32
  return
}

// -----
func.func @f(%a: memref<4xi8>) {
  // expected-note @+2 {{it comes from the lowering of 'to_tiny.first'}}
  // expected-error @+1 {{'memref.load' op}}
  %0 = to_tiny.first %a : memref<4xi8> to i8
  return
}
