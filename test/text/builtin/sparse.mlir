// RUN: weft-opt %s --allow-unregistered-dialect --mlir-print-local-scope > %t
// RUN: FileCheck %s < %t
// RUN: weft-opt %t --allow-unregistered-dialect --mlir-print-local-scope | diff - %t
// Sparse elements.

// Each value has a row of coordinates. Rank 1 may do without the rows.
// CHECK{LITERAL}: {a = sparse<[[0, 1], [1, 2]], [1.500000e+00, 2.500000e+00]> : tensor<2x3xf32>}
"t.op"() {a = sparse<[[0, 1], [1, 2]], [1.5, 2.5]> : tensor<2x3xf32>} : () -> ()
// CHECK: {a = sparse<[0, 3], ["a", "b"]> : tensor<4x!t.string>}
"t.op"() {a = sparse<[0, 3], ["a", "b"]> : tensor<4x!t.string>} : () -> ()
// CHECK: {a = sparse<> : tensor<4xi8>}
"t.op"() {a = sparse<> : tensor<4xi8>} : () -> ()

// Indices and values may be splats, and values may be hexadecimal.
// CHECK: {a = sparse<1, 5> : tensor<2x3xi8>}
"t.op"() {a = sparse<[[1, 1]], [5]> : tensor<2x3xi8>} : () -> ()
// CHECK{LITERAL}: {a = sparse<[[0, 1], [1, 0]], 7> : tensor<2x3xi8>}
"t.op"() {a = sparse<[[0, 1], [1, 0]], "0x07"> : tensor<2x3xi8>} : () -> ()

// Indices are written out where the short form would lose a value.
// CHECK{LITERAL}: {a = sparse<[[1], [1]], [1, 2]> : tensor<2xi8>}
"t.op"() {a = sparse<[[1], [1]], [1, 2]> : tensor<2xi8>} : () -> ()
// CHECK{LITERAL}: {a = sparse<[[]], 1> : tensor<i8>}
"t.op"() {a = sparse<[[]], [1]> : tensor<i8>} : () -> ()
