// RUN: weft-opt %s --allow-unregistered-dialect --mlir-elide-elementsattrs-if-larger=2 | FileCheck %s
// Elements are left out if there are more than the option allows.

// CHECK: {a = dense_resource<__elided__> : tensor<3xi8>}
"t.op"() {a = dense<[1, 2, 3]> : tensor<3xi8>} : () -> ()
// CHECK: {a = dense_resource<__elided__> : tensor<3x!t.string>}
"t.op"() {a = dense<["a", "b", "c"]> : tensor<3x!t.string>} : () -> ()
// CHECK: {a = dense_resource<__elided__> : tensor<3xi16>}
"t.op"() {a = sparse<[0, 1, 2], 1> : tensor<3xi16>} : () -> ()

// Short lists, splats and dense arrays stay.
// CHECK: {a = dense<[1, 2]> : tensor<2xi8>, b = dense<1> : tensor<9xi8>, c = array<i8: 1, 2, 3>}
"t.op"() {a = dense<[1, 2]> : tensor<2xi8>, b = dense<1> : tensor<9xi8>, c = array<i8: 1, 2, 3>} : () -> ()

// Sparse elements count by what is written, not by their shape.
// CHECK: {a = sparse<[0, 8], [1, 2]> : tensor<9xi8>}
"t.op"() {a = sparse<[0, 8], [1, 2]> : tensor<9xi8>} : () -> ()
