// RUN: weft-opt --split-input-file --verify-diagnostics %s

// expected-error @+1 {{unknown op 'func.fucn'; did you mean 'func.func'?}}
func.fucn private @f()
// -----
// expected-error @+1 {{unknown op 'unreachable'; did you mean 'ub.unreachable'?}}
unreachable
// -----
func.func @f() {
  // expected-error @+1 {{unknown op 'retrun'; did you mean 'return'?}}
  retrun
}
// -----
// expected-error @+1 {{unknown op 'cf.nothing_like_it'}}
"cf.nothing_like_it"() : () -> ()
// -----
// expected-error @+1 {{unknown dialect 'elsewhere'; --allow-unregistered-dialect lets its ops pass through}}
"elsewhere.op"() : () -> ()
// -----
// expected-error @+1 {{the name of an op cannot be empty or hold a NUL}}
""() : () -> ()
// -----
// expected-error @+1 {{the name of an op cannot be empty or hold a NUL}}
"t.\00"() : () -> ()
// -----
// expected-error @+1 {{expected the name of an op}}
%a = 1
// -----
// expected-error @+1 {{expected an op}}
module {} }
