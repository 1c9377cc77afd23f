// RUN: weft-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics
// Mistakes in the types and attributes of dialects.

// expected-error @+1 {{the brackets here are not balanced: a ')' is missing}}
"t.op"() {a = !t.a<(>)>} : () -> ()

// -----
// expected-error @+1 {{the brackets here are not balanced: a '>' is missing; was the file cut short?}}
#a = #t.a<[1]

// -----
// expected-error @+1 {{'t-u' cannot be the name of a dialect}}
"t.op"() {a = !t-u.a} : () -> ()

// -----
// expected-error @+1 {{the dialect 'arith' has no attribute 'fastmat'; did you mean 'fastmath'?}}
"t.op"() {a = #arith.fastmat<fast>} : () -> ()

// -----
// expected-error @+1 {{the dialect 'arith' has no type 'fastmath'}}
"t.op"() {a = !arith<fastmath<fast>>} : () -> ()

// -----
// expected-error @+1 {{expected the name of an attribute of the dialect 'arith'}}
"t.op"() {a = #arith<"fastmath">} : () -> ()

// -----
// expected-error @+1 {{expected '>' to match the one after the dialect's name}}
"t.op"() {a = #arith<fastmath<fast>, 1>} : () -> ()
