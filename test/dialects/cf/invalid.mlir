// RUN: weft-opt --split-input-file --verify-diagnostics %s

// expected-error @+1 {{expected ':' and the types of what the branch passes}}
cf.br ^a(%x)
// -----
// expected-error @+1 {{the branch passes 2 values, but lists 1 types}}
cf.br ^a(%x, %y : i1)
// -----
// expected-error @+1 {{expected ')' after what the branch passes}}
cf.br ^a(%x : i1]
// -----
// expected-error @+1 {{expected ',' or ']'}}
cf.cond_br %c weights([1 2]), ^a, ^b
// -----
// expected-error @+1 {{300 is not a value of type 'i8'}}
cf.switch %n : i8, [default: ^a, 300: ^a]
// -----
// expected-error @+1 {{there can be no number here, as T is not an integer or float type}}
cf.switch %n : none, [default: ^a, 1: ^a]
// -----
func.func @f(%c: i1) {
  // expected-error @+1 {{'cf.cond_br' op passes 1 value to successor #1, which takes 0}}
  cf.cond_br %c, ^a, ^a(%c : i1)
^a:
  return
}
// -----
func.func @f(%c: i1) {
  // expected-error @+1 {{'cf.br' op passes i1 as argument #0 of successor #0, which takes i8}}
  cf.br ^a(%c : i1)
^a(%x: i8):
  return
}
// -----
func.func @f(%c: i1) {
  // expected-error @+1 {{'cf.cond_br' op has 2 successors, but 3 weights}}
  cf.cond_br %c weights([1, 2, 3]), ^a, ^a
^a:
  return
}
// -----
func.func @f(%c: i1) {
  // expected-error @+1 {{'cf.cond_br' op has weights that are all zero}}
  cf.cond_br %c weights([0, 0]), ^a, ^a
^a:
  return
}
// -----
func.func @f(%n: index) {
  // expected-error @+1 {{'cf.switch' op operand 'flag' must be an integer, but is index}}
  cf.switch %n : index, [default: ^a]
^a:
  return
}
// -----
func.func @f(%n: i8) {
  // expected-error @+1 {{'cf.switch' op must have one case value for each of its 1 case destinations}}
  "cf.switch"(%n)[^a, ^a] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}>
    : (i8) -> ()
^a:
  return
}
// -----
func.func @f(%n: i8) {
  // expected-error @+1 {{needs 'case_operand_segments', an array of i32 that says how many operands each of}}
  "cf.switch"(%n)[^a] <{case_operand_segments = array<i32: 1>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^a:
  return
}

// -----

func.func @typed_message(%c: i1) {
  // expected-error @+1 {{attribute 'msg' must be a string, but is "a" : i32}}
  "cf.assert"(%c) <{msg = "a" : i32}> : (i1) -> ()
  return
}
