// RUN: weft-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics
// Mistakes in affine maps and sets.

// expected-error @+1 {{expected '(' to start the dimensions}}
"t.op"() {a = affine_map<i -> (i)>} : () -> ()

// -----
// expected-error @+1 {{expected a name for a dimension or symbol}}
"t.op"() {a = affine_map<(1) -> ()>} : () -> ()

// -----
// expected-error @+1 {{expected ',' or ')' in the dimensions}}
"t.op"() {a = affine_map<(i j) -> ()>} : () -> ()

// -----
// expected-error @+1 {{expected ',' or ']' in the symbols}}
"t.op"() {a = affine_map<()[m n] -> ()>} : () -> ()

// -----
// expected-error @+1 {{'i' already names a dimension or symbol}}
"t.op"() {a = affine_map<(i)[i] -> ()>} : () -> ()

// -----
// expected-error @+1 {{expected '->' before the results of the map}}
"t.op"() {a = affine_map<(i) : (i >= 0)>} : () -> ()

// -----
// expected-error @+1 {{expected ':' before the constraints of the set}}
"t.op"() {a = affine_set<(i) -> (i)>} : () -> ()

// -----
// expected-error @+1 {{expected '(' to start the affine expressions}}
"t.op"() {a = affine_map<(i) -> i>} : () -> ()

// -----
// expected-error @+1 {{'j' is not one of the dimensions or symbols}}
"t.op"() {a = affine_map<(i) -> (j)>} : () -> ()

// -----
// expected-error @+1 {{expected a dimension, a symbol or an integer}}
"t.op"() {a = affine_map<(i) -> (i + )>} : () -> ()

// -----
// expected-error @+1 {{this is too large for an affine constant}}
"t.op"() {a = affine_map<(i) -> (9223372036854775808)>} : () -> ()

// -----
// expected-error @+1 {{expected an operator or ')' in the affine expression}}
"t.op"() {a = affine_map<(i) -> ((i, i))>} : () -> ()

// -----
// expected-error @+1 {{expected an operator, ',' or ')' in the affine expressions}}
"t.op"() {a = affine_map<(i) -> (i / 2)>} : () -> ()

// -----
// expected-error @+1 {{expected '>' after the affine expressions}}
"t.op"() {a = affine_map<(i) -> (i), 1>} : () -> ()

// -----
// expected-error @+1 {{this is not affine: both factors depend on a dimension}}
"t.op"() {a = affine_map<(i, j) -> (i * (j + 1))>} : () -> ()

// -----
// expected-error @+1 {{this is not affine: the divisor depends on a dimension}}
"t.op"() {a = affine_map<(i) -> (4 mod i)>} : () -> ()

// -----
// expected-error @+1 {{expected '>=', '<=' or '==' in the constraint}}
"t.op"() {a = affine_set<(i) : (i > 0)>} : () -> ()
