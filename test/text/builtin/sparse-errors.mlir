// RUN: weft-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics
// Mistakes in sparse elements.

// expected-error @+1 {{expected ',' between the indices and the values}}
"t.op"() {a = sparse<[0]> : tensor<2xi8>} : () -> ()

// -----
// expected-error @+1 {{sparse indices cannot be written as a string}}
"t.op"() {a = sparse<"0x00", [1]> : tensor<2xi8>} : () -> ()

// -----
// expected-error @+1 {{each sparse index must be a list of 2 coordinates}}
"t.op"() {a = sparse<[0, 1], [1, 2]> : tensor<2x2xi8>} : () -> ()

// -----
// expected-error @+1 {{expected a list of 2 values, one for each sparse index}}
"t.op"() {a = sparse<[0, 1], [1]> : tensor<2xi8>} : () -> ()

// -----
// expected-error @+1 {{coordinate 3 of sparse index 1 is outside 'tensor<2x3xi8>'}}
"t.op"() {a = sparse<[[0, 0], [1, 3]], 1> : tensor<2x3xi8>} : () -> ()

// -----
// expected-error @+1 {{coordinate -1 of sparse index 0 is outside 'tensor<2xi8>'}}
"t.op"() {a = sparse<-1, 1> : tensor<2xi8>} : () -> ()
