// RUN: weft-opt %s --allow-unregistered-dialect --mlir-print-local-scope > %t
// RUN: FileCheck %s < %t
// RUN: weft-opt %t --allow-unregistered-dialect --mlir-print-local-scope | diff - %t
// Dense elements and dense arrays.

// Lists nest as the shape does.
// CHECK{LITERAL}: {a = dense<[[[1, 2]], [[3, -4]]]> : tensor<2x1x2xi8>}
"t.op"() {a = dense<[[[1, 2]], [[3, -4]]]> : tensor<2x1x2xi8>} : () -> ()
// CHECK: {a = dense<[1.500000e+00, 0x7FC00000]> : vector<2xf32>}
"t.op"() {a = dense<[1.5, 0x7FC00000]> : vector<2xf32>} : () -> ()
// CHECK: {a = dense<[-1, -18446744073709551616]> : memref<2xi65>}
"t.op"() {a = dense<[-1, 18446744073709551616]> : memref<2xi65>} : () -> ()
// CHECK: {a = dense<[true, false]> : tensor<2xui1>}
"t.op"() {a = dense<[1, false]> : tensor<2xui1>} : () -> ()
// CHECK: {a = dense<[(1,-2), (3,4)]> : tensor<2xcomplex<i16>>}
"t.op"() {a = dense<[(1, -2), (3, 4)]> : tensor<2xcomplex<i16>>} : () -> ()
// CHECK: {a = dense<[(true,false), (true,true)]> : tensor<2xcomplex<i1>>}
"t.op"() {a = dense<[(true, false), (true, true)]> : tensor<2xcomplex<i1>>} : () -> ()
// CHECK: {a = dense<["a", "b\0A"]> : tensor<2x!t.string>}
"t.op"() {a = dense<["a", "b\n"]> : tensor<2x!t.string>} : () -> ()

// Equal elements are a splat, which costs nothing however large its shape.
// CHECK: {a = dense<7> : tensor<2xindex>}
"t.op"() {a = dense<[7, 7]> : tensor<2xindex>} : () -> ()
// CHECK: {a = dense<"a"> : tensor<2x!t.string>}
"t.op"() {a = dense<["a", "a"]> : tensor<2x!t.string>} : () -> ()
// CHECK: {a = dense<1> : tensor<4000000000x4000000000x4000000000xi8>}
"t.op"() {a = dense<1> : tensor<4000000000x4000000000x4000000000xi8>} : () -> ()

// No elements.
// CHECK: {a = [dense<> : tensor<0xi8>, dense<> : tensor<2x0xi8>]}
"t.op"() {a = [dense<> : tensor<0xi8>, dense<[[], []]> : tensor<2x0xi8>]} : () -> ()
// CHECK: {a = dense<> : tensor<4000000000x4000000000x0xi8>}
"t.op"() {a = dense<> : tensor<4000000000x4000000000x0xi8>} : () -> ()

// Hexadecimal data is little-endian, and may be one element for all.
// CHECK: {a = dense<[1, -1]> : tensor<2xi16>}
"t.op"() {a = dense<"0x0100FFff"> : tensor<2xi16>} : () -> ()
// CHECK: {a = dense<1.500000e+00> : tensor<3xf32>}
"t.op"() {a = dense<"0x0000C03F"> : tensor<3xf32>} : () -> ()

// Bits above the width are dropped.
// CHECK: {a = dense<1> : tensor<2xi4>}
"t.op"() {a = dense<"0xF101"> : tensor<2xi4>} : () -> ()

// One-bit elements are packed.
// CHECK: {a = dense<[true, false, true]> : tensor<3xi1>}
"t.op"() {a = dense<"0x05"> : tensor<3xi1>} : () -> ()
// CHECK: {a = dense<true> : tensor<300xi1>}
"t.op"() {a = dense<"0xFF"> : tensor<300xi1>} : () -> ()

// More than 100 elements are printed in hexadecimal.
// CHECK: {a = dense<"0x0100000000000000000000001F"> : tensor<101xi1>}
"t.op"() {a = dense<"0x0100000000000000000000001F"> : tensor<101xi1>} : () -> ()

// Dense arrays.
// CHECK: {a = [array<i8>, array<i1: true, false>, array<i16: -1, 2>]}
"t.op"() {a = [array<i8>, array<i1: true, false>, array<i16: 65535, 2>]} : () -> ()
// CHECK: {a = [array<ui8: 255>, array<f64: 1.500000e+00, 0.000000e+00>, array<i128: -1>]}
"t.op"() {a = [array<ui8: 255>, array<f64: 1.5, 0x0>, array<i128: -1>]} : () -> ()
