// RUN: weft-opt %s --allow-unregistered-dialect --mlir-print-local-scope > %t
// RUN: FileCheck %s < %t
// RUN: weft-opt %t --allow-unregistered-dialect --mlir-print-local-scope | diff - %t
// Vectors, tensors, memrefs and layouts.

// A shape is not made of tokens: `0xf32` is no hexadecimal number here, and spaces are allowed.
// CHECK: {a = [tensor<0xf32>, tensor<0x0x1xbf16>, tensor<2x?x3xi8>]}
"t.op"() {a = [tensor<0xf32>, tensor<0x0x1xbf16>, tensor<2 x ? x3 xi8>]} : () -> ()
// CHECK: {a = tensor<9223372036854775807x9223372036854775807xi1>}
"t.op"() {a = tensor<9223372036854775807x9223372036854775807xi1>} : () -> ()

// Vectors.
// CHECK: {a = [vector<f32>, vector<2x[4]x[8]xindex>]}
"t.op"() {a = [vector<f32>, vector<2x[4]x[ 8 ] x index>]} : () -> ()

// Tensors.
// CHECK: {a = [tensor<i1>, tensor<*xcomplex<f32>>, tensor<?xvector<2xi8>>]}
"t.op"() {a = [tensor<i1>, tensor<*xcomplex<f32>>, tensor<?xvector<2xi8>>]} : () -> ()
// CHECK: {a = [tensor<2x!t.thing>, tensor<2xf32, "csr">, tensor<2xf32, 1 : i64>]}
"t.op"() {a = [tensor<2x!t.thing>, tensor<2xf32, "csr">, tensor<2xf32, 1>]} : () -> ()

// Memory space 0 is the default, and i64 is implied.
// CHECK: {a = [memref<2xf32>, memref<*xf32>, memref<2xf32>]}
"t.op"() {a = [memref<2xf32, 0>, memref<*xf32, 0 : i8>, memref<2xf32, 0 : i128>]} : () -> ()
// CHECK: {a = [memref<2xf32, 3>, memref<*xf32, 3 : i32>, memref<f32, "lds">]}
"t.op"() {a = [memref<2xf32, 3>, memref<*xf32, 3 : i32>, memref<f32, "lds">]} : () -> ()
// CHECK: {a = memref<2xmemref<*xf32>, {bank = 1 : i64}>}
"t.op"() {a = memref<2xmemref<*xf32>, {bank = 1}>} : () -> ()

// The identity layout is dropped.
// CHECK: {a = memref<2x3xf32, 1>}
"t.op"() {a = memref<2x3xf32, affine_map<(i, j) -> (i, j)>, 1>} : () -> ()
// CHECK: {a = memref<2x3xf32, affine_map<(d0, d1) -> (d1, d0)>, 1>}
"t.op"() {a = memref<2x3xf32, affine_map<(i, j) -> (j, i)>, 1>} : () -> ()

// Strides.
// CHECK: {a = memref<2x?xf32, strided<[?, -1], offset: 16>>}
"t.op"() {a = memref<2x?xf32, strided<[?, -1], offset: 0x10>>} : () -> ()
// CHECK: {a = [strided<[]>, strided<[1]>, strided<[0], offset: ?>]}
"t.op"() {a = [strided<[]>, strided<[1], offset: 0>, strided<[0], offset: ?>]} : () -> ()
