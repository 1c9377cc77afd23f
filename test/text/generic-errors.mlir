// RUN: weft-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

// expected-error @+1 {{expected '(' to start the operands}}
"t.op" : () -> ()
// -----
// expected-error @+1 {{expected ')' to end the operands}}
"t.op"(%a %b) : () -> ()
// -----
// expected-error @+1 {{expected a value, such as %name}}
"t.op"(%a,) : () -> ()
// -----
// expected-error @+1 {{expected a block, such as ^name}}
"t.op"()[] : () -> ()
// -----
// expected-error @+1 {{expected ',' or ']' after a successor}}
"t.op"()[^a ^b] : () -> ()
// -----
// expected-error @+1 {{expected '>' to end the properties}}
"t.op"() <{} : () -> ()
// -----
// expected-error @+1 {{the properties of 'ub.poison' are a dictionary}}
"ub.poison"() <[]> : () -> i1
// -----
// expected-error @+1 {{'ub.poison' has no property 'valeu'; did you mean 'value'?}}
"ub.poison"() <{valeu = #ub.poison}> : () -> i1
// -----
// expected-error @+1 {{the attribute 'value' is given twice}}
"ub.poison"() <{value = #ub.poison}> {value = #ub.poison} : () -> i1
// -----
// expected-error @+1 {{expected '{' to start a region}}
"t.op"() () : () -> ()
// -----
// expected-error @+1 {{expected ',' or ')' after a region}}
"t.op"() ({} {}) : () -> ()
// -----
// What is missing is reported at the end of the token before.
// expected-error @+1 {{expected ':' and the op's type}}
"t.op"()

"t.next"() : () -> ()
// -----
// expected-error @+1 {{the type of an op is a function type, such as (i32) -> i32}}
"t.op"() : i32
// -----
// expected-error @+1 {{the op has 1 operand, but its type lists 0}}
"t.op"(%a) : () -> ()
