// RUN: weft-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

// The first in the text is reported, though an op looks up its operands after reading its regions.
// expected-error @+1 {{'%outer' is not defined}}
"t.op"(%outer) ({
  "t.use"(%inner) : (i1) -> ()
}) : (i1) -> ()
// -----
"t.op"() ({ %a = "t.op"() : () -> i1 }) : () -> ()
// expected-error @+1 {{'%a' is not defined}}
"t.use"(%a) : (i1) -> ()
// -----
%a = "t.op"() : () -> i1 // expected-note {{it is defined here}}
// expected-error @+1 {{'%a' is already defined}}
"t.op"() ({ %a = "t.op"() : () -> i1 }) : () -> ()
// -----
%a = "t.op"() : () -> i1 // expected-note {{it is defined here}}
// expected-error @+1 {{'%a' is used as i2 here, but its type is i1}}
"t.use"(%a) : (i2) -> ()
// -----
"t.use"(%a) : (i1) -> () // expected-note {{by this earlier use}}
// expected-error @+1 {{'%a' is used as i2 here, but its type is i1}}
"t.use"(%a) : (i2) -> ()
// -----
"t.use"(%a) : (i1) -> () // expected-note {{it is used here}}
// expected-error @+1 {{'%a' has the type i2, but is used as i1}}
%a = "t.op"() : () -> i2
// -----
"t.use"(%a) : (i1) -> () // expected-note {{it is used here}}
// expected-error @+1 {{'%a' is used before the region that it is an argument of}}
func.func @f(%a: i1) {
  return
}
