// RUN: weft-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

// expected-error @+1 {{'cf.assert' op must have 1 operand, but has 0}}
"cf.assert"() <{msg = ""}> : () -> ()
// -----
// expected-error @+1 {{'func.call_indirect' op must have at least 1 operand, but has 0}}
"func.call_indirect"() : () -> ()
// -----
// expected-error @+1 {{'ub.poison' op must have 1 result, but has 2}}
"ub.poison"() : () -> (i1, i1)
// -----
// expected-error @+1 {{'ub.poison' op must have 0 regions, but has 1}}
"ub.poison"() ({}) : () -> i1
// -----
// expected-error @+1 {{'cf.br' op must have 1 successor, but has 0}}
"cf.br"() : () -> ()
// -----
// expected-error @+1 {{'arith.constant' op needs the attribute 'value'}}
"arith.constant"() : () -> i1
// -----
%c = ub.poison : i1
// expected-error @+1 {{'cf.assert' op attribute 'msg' must be a string, but is 1 : i64}}
"cf.assert"(%c) <{msg = 1}> : (i1) -> ()
// -----
%c = ub.poison : i8
// expected-error @+1 {{'cf.assert' op operand 'condition' must be i1, but is i8}}
"cf.assert"(%c) <{msg = ""}> : (i8) -> ()
// -----
%a = ub.poison : i8
// expected-error @+1 {{'arith.addi' op result 'result' must be T, which is i8, but is i16}}
"arith.addi"(%a, %a) : (i8, i8) -> i16
// -----
func.func @f(%c: i1) {
  // expected-error @+1 {{needs 'operandSegmentSizes', an array of 3 i32 that add up to its 1 operands}}
  "cf.cond_br"(%c)[^a, ^a] <{operandSegmentSizes = array<i32: 1, 1, -1>}> : (i1) -> ()
^a:
  return
}
// -----
func.func @f(%c: i1) {
  // expected-error @+1 {{'cf.cond_br' op has 2 of the operand 'condition', which is not variadic}}
  "cf.cond_br"(%c, %c)[^a, ^a] <{operandSegmentSizes = array<i32: 2, 0, 0>}> : (i1, i1) -> ()
^a:
  return
}
// -----
func.func @f(%c: i1) {
  // expected-error @+1 {{'scf.if' op region 'then_region' must end with 'scf.yield'}}
  "scf.if"(%c) ({
    ub.unreachable // expected-note {{it ends with 'ub.unreachable'}}
  }, {}) : (i1) -> ()
  return
}
