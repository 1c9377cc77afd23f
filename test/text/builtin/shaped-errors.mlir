// RUN: weft-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics
// Mistakes in vectors, tensors, memrefs and layouts.

// expected-error @+1 {{expected 'x' after a dimension}}
"t.op"() {a = tensor<4 f32>} : () -> ()

// -----
// expected-error @+1 {{expected 'x' after a dimension}}
"t.op"() {a = tensor<*f32>} : () -> ()

// -----
// expected-error @+1 {{this dimension does not fit in a signed 64-bit integer}}
"t.op"() {a = tensor<9223372036854775808xf32>} : () -> ()

// -----
// expected-error @+1 {{expected '>' to end the tensor type}}
"t.op"() {a = tensor<2xf32 1>} : () -> ()

// -----
// expected-error @+1 {{a tensor cannot have elements of type 'none'}}
"t.op"() {a = tensor<2xnone>} : () -> ()

// -----
// expected-error @+1 {{an unranked tensor cannot have an encoding}}
"t.op"() {a = tensor<*xf32, "csr">} : () -> ()

// -----
// expected-error @+1 {{expected a fixed size: the shape of a vector cannot be dynamic}}
"t.op"() {a = vector<?xf32>} : () -> ()

// -----
// expected-error @+1 {{expected the size of a scalable dimension}}
"t.op"() {a = vector<[?]xf32>} : () -> ()

// -----
// expected-error @+1 {{expected ']' to end the scalable dimension}}
"t.op"() {a = vector<[2x2]xf32>} : () -> ()

// -----
// expected-error @+1 {{expected '>' to end the vector type}}
"t.op"() {a = vector<2xf32, 1>} : () -> ()

// -----
// expected-error @+1 {{a vector cannot have a dimension of size 0}}
"t.op"() {a = vector<2x0xf32>} : () -> ()

// -----
// expected-error @+1 {{a vector cannot have elements of type 'complex<f32>'}}
"t.op"() {a = vector<2xcomplex<f32>>} : () -> ()

// -----
// expected-error @+1 {{a memref cannot have elements of type 'tensor<f32>'}}
"t.op"() {a = memref<2xtensor<f32>>} : () -> ()

// -----
// expected-error @+1 {{expected ',' or '>' in the memref type}}
"t.op"() {a = memref<2xf32 1>} : () -> ()

// -----
// expected-error @+1 {{an unranked memref cannot have a layout}}
"t.op"() {a = memref<*xf32, strided<[1]>>} : () -> ()

// -----
// expected-error @+1 {{the layout of a memref goes before its memory space}}
"t.op"() {a = memref<2xf32, 1, strided<[1]>>} : () -> ()

// -----
// expected-error @+1 {{a memref has only one layout}}
"t.op"() {a = memref<2xf32, strided<[1]>, strided<[2]>>} : () -> ()

// -----
// expected-error @+1 {{a memref has only one memory space}}
"t.op"() {a = memref<2xf32, 1, 2>} : () -> ()

// -----
// expected-error @+1 {{this memref has rank 1, but its layout is for rank 2}}
"t.op"() {a = memref<2xf32, strided<[4, 1]>>} : () -> ()

// -----
// expected-error @+1 {{this memref has rank 2, but its layout is for rank 1}}
"t.op"() {a = memref<2x2xf32, affine_map<(i) -> (i)>>} : () -> ()

// -----
// expected-error @+1 {{a memory space must be an integer, a string, a dictionary or an attribute of a}}
"t.op"() {a = memref<2xf32, [1]>} : () -> ()

// -----
// expected-error @+1 {{expected '[' to start the strides}}
"t.op"() {a = strided<1>} : () -> ()

// -----
// expected-error @+1 {{expected an integer or '?'}}
"t.op"() {a = strided<[1.0]>} : () -> ()

// -----
// expected-error @+1 {{this is too large for a stride or offset}}
"t.op"() {a = strided<[-9223372036854775808]>} : () -> ()

// -----
// expected-error @+1 {{expected ',' or ']' in the strides}}
"t.op"() {a = strided<[1 2]>} : () -> ()

// -----
// expected-error @+1 {{expected 'offset' after the strides}}
"t.op"() {a = strided<[1], 2>} : () -> ()

// -----
// expected-error @+1 {{expected ':' after 'offset'}}
"t.op"() {a = strided<[1], offset 2>} : () -> ()

// -----
// expected-error @+1 {{expected '>' to end the strided layout}}
"t.op"() {a = strided<[1] offset: 2>} : () -> ()
