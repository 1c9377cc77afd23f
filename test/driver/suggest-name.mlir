// RUN: weft-opt --split-input-file --verify-diagnostics %s

// expected-error @below {{unknown op 'arith.constnat'; did you mean 'arith.constant'?}}
%0 = arith.constnat 1

// -----

// expected-error @below {{unknown op 'airth.constant'; did you mean 'arith.constant'?}}
%0 = "airth.constant"() <{value = 1}> : () -> i64

// -----

// expected-error @below {{'arith.constant' has no property 'valeu'; did you mean 'value'?}}
%0 = "arith.constant"() <{valeu = 1}> : () -> i64

// -----

// expected-error @below {{the dialect 'arith' has no attribute 'fastmat'; did you mean 'fastmath'?}}
module attributes {app.flags = #arith.fastmat<fast>} {
}
