// RUN: weft-opt --split-input-file --verify-diagnostics %s

// expected-error @+1 {{the 'value' of 'ub.poison' must be an attribute that implements PoisonAttrInterface}}
%a = ub.poison <1> : i32
// -----
// expected-error @+1 {{must be an attribute that implements PoisonAttrInterface, but is #arith.overflow<none>}}
%a = ub.poison <#arith.overflow<none>> : i32
// -----
func.func @f() {
  // expected-error @+1 {{'ub.unreachable' op must be the last op of its block}}
  ub.unreachable
  return
}
