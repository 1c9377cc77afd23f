// RUN: weft-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

%a = ub.poison : i1 // expected-note {{it is defined here}}
func.func @f() {
  "t.region"() ({
    // expected-error @+1 {{'t.use' op uses a value from outside 'func.func', which is isolated from above}}
    "t.use"(%a) : (i1) -> ()
  }) : () -> ()
  return
}
// -----
func.func @f(%a: i1) { // expected-note {{it is defined here}}
  builtin.module {
    // expected-error @+1 {{uses a value from outside 'builtin.module'}}
    "t.use"(%a) : (i1) -> ()
  }
  return
}
