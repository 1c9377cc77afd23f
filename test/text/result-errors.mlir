// RUN: weft-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

// expected-error @+1 {{expected the name of a result, such as %name}}
%a, = "t.op"() : () -> i1
// -----
// expected-error @+1 {{expected the number of results}}
%a: = "t.op"() : () -> i1
// -----
// expected-error @+1 {{a name stands for at least one result}}
%a:0 = "t.op"() : () -> ()
// -----
// expected-error @+1 {{expected '=' after the names of the results}}
%a "t.op"() : () -> i1
// -----
// expected-error @+1 {{the op has 1 result, but there are names for 3}}
%a, %b:2 = "t.op"() : () -> i1
// -----
// The sum does not wrap round.
// expected-error @+1 {{the op has 1 result, but there are names for 4294967297}}
%a:4294967295, %b:2 = "t.op"() : () -> i1
// -----
%a:2 = "t.op"() : () -> (i1, i1)
// expected-error @+1 {{'%a' names 2 values, so there is no #2}}
"t.use"(%a#2) : (i1) -> ()
// -----
// expected-error @+1 {{'%a' names 1 value, so there is no #1}}
"t.use"(%a#1) : (i1) -> ()
%a = "t.op"() : () -> i1
// -----
// expected-error @+1 {{this result number is too large}}
"t.use"(%a#4294967296) : (i1) -> ()
