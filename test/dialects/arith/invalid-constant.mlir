// RUN: weft-opt --split-input-file --verify-diagnostics %s

// expected-error @below {{'arith.constant' op has the value "text" : i32, which is not an integer, a float or elements}}
%0 = arith.constant "text" : i32

// -----

// expected-error @below {{'arith.constant' op has the type si8, but an integer constant must be signless}}
%0 = arith.constant 1 : si8

// -----

// expected-error @below {{'arith.constant' op of a scalable vector must give all elements one value}}
%0 = arith.constant dense<[1, 2]> : vector<[2]xi32>

// -----

// expected-error @below {{'arith.constant' op result 'result' must be T, which is i32, but is i64}}
%0 = "arith.constant"() <{value = 1 : i32}> : () -> i64
