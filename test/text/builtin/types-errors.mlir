// RUN: weft-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics
// Mistakes in types that are not shaped.

// expected-error @+1 {{this integer type is past the limit of 16777215 bits}}
"t.op"() {a = i16777216} : () -> ()

// -----
// expected-error @+1 {{this integer type is past the limit of 16777215 bits}}
"t.op"() {a = ui99999999999999999999} : () -> ()

// -----
// expected-error @+1 {{expected a type}}
"t.op"() {a = tuple<i1, int>} : () -> ()

// -----
// expected-error @+1 {{expected '<' after 'tuple'}}
"t.op"() {a = tuple i1} : () -> ()

// -----
// expected-error @+1 {{expected ',' or '>' in the tuple type}}
"t.op"() {a = tuple<i1 i1>} : () -> ()

// -----
// expected-error @+1 {{expected ',' or ')' in the list of types}}
"t.op"() {a = (i1 i1) -> ()} : () -> ()

// -----
// expected-error @+1 {{expected '->' after the inputs of a function type}}
"t.op"() {a = (i1)} : () -> ()

// -----
// expected-error @+1 {{expected '>' to end the complex type}}
"t.op"() {a = complex<f32, f32>} : () -> ()

// -----
// expected-error @+1 {{the parts of a complex number must be integers or floats, not 'index'}}
"t.op"() {a = complex<index>} : () -> ()
