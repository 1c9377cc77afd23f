// RUN: weft-opt --split-input-file --verify-diagnostics %s

func.func private
  // expected-error @+1 {{expected a symbol name, such as @name}}
  f()
// -----
// expected-error @+1 {{either all parameters have names, or none has}}
func.func private @f(%a: i1, i1)
// -----
// expected-error @+1 {{either all parameters have names, or none has}}
func.func private @f(i1, %a: i1)
// -----
func.func private @f(%a: i1,
  // expected-error @+1 {{expected the name of a parameter, such as %name}}
  )
// -----
// expected-error @+1 {{expected ':' and the parameter's type}}
func.func private @f(%a)
// -----
// expected-error @+1 {{expected ',' or ')' after a result}}
func.func private @f() -> (i1 i1)
// -----
// expected-error @+1 {{this region has no block; leave out its braces, or give it one}}
func.func @f() {
}
// -----
// expected-error @+1 {{'sym_visibility' has its own place in the syntax of 'func.func', and cannot be among the}}
func.func @f() attributes {sym_visibility = "private"}
// -----
// expected-error @+1 {{'func.func' op only declares its symbol, so it cannot be public}}
func.func @f()
// -----
// expected-error @+1 {{entry block argument 'parameters' must be function_type.inputs, which is (i1), but is (i8)}}
func.func @f(i1) {
^entry(%a: i8):
  return
}
// -----
// expected-error @+1 {{'func.func' op has 1 parameters, but attributes for 2}}
func.func private @f(i1) attributes {arg_attrs = [{}, {}]}
// -----
// expected-error @+1 {{'func.func' op has 0 results, but attributes for 1}}
func.func private @f() attributes {res_attrs = [{}]}
// -----
// expected-error @+1 {{'func.func' op has a parameter attribute whose name has no dialect prefix}}
func.func private @f(i1 {plain})
// -----
// expected-error @+1 {{'func.func' op has a result attribute whose name has no dialect prefix}}
func.func private @f() -> (i1 {plain})
// -----
func.func @f(%a: i1) -> i8 {
  // expected-error @+1 {{'func.return' op returns (i1), but the function's results are (i8)}}
  return %a : i1
}
// -----
// expected-error @+1 {{'func.return' op must be directly inside 'func.func'}}
func.return
