// RUN: weft-opt --split-input-file --verify-diagnostics %s

// expected-error @+1 {{expected ','}}
%r = arith.addi %a
  %b : i32
// -----
// A wrong word is reported where it stands.
%r = unrealized_conversion_cast %a : i32
  // expected-error @+1 {{expected 'to'}}
  into i64
// -----
// expected-error @+1 {{'builtin.unrealized_conversion_cast' op has 2 'inputs', but types for 1}}
%r = unrealized_conversion_cast %a, %b : i32 to i64
// -----
// expected-error @+1 {{'arith.constant' op cannot work out the type of 'result' as T}}
%r = arith.constant "text"
// -----
// expected-error @+1 {{the 'msg' of 'cf.assert' must be a string}}
cf.assert %c, 1
// -----
// expected-error @+1 {{expected one of none, nsw, nuw; did you mean 'nsw'?}}
%r = arith.addi %a, %b overflow<nws> : i32
// -----
func.func @f(%c: i1) {
  // expected-error @+1 {{'operandSegmentSizes' is given as array<i32: 5>, but the op implies array<i32: 1, 0, 0>}}
  cf.cond_br %c, ^a, ^a {operandSegmentSizes = array<i32: 5>}
^a:
  return
}
