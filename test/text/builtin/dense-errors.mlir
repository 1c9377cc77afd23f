// RUN: weft-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics
// Mistakes in dense elements and dense arrays.

// expected-error @+1 {{expected an element: a number, 'true', 'false' or a string}}
"t.op"() {a = dense<[1, x]> : tensor<2xi8>} : () -> ()

// -----
// expected-error @+1 {{expected ',' or ']' in the list of elements}}
"t.op"() {a = dense<[1 2]> : tensor<2xi8>} : () -> ()

// -----
// expected-error @+1 {{the items of this list differ in shape}}
"t.op"() {a = dense<[[1], [2, 3]]> : tensor<2x2xi8>} : () -> ()

// -----
// expected-error @+1 {{the items of this list differ in shape}}
"t.op"() {a = dense<[1, []]> : tensor<2xi8>} : () -> ()

// -----
// expected-error @+1 {{expected ',' between the parts of a complex number}}
"t.op"() {a = dense<(1)> : tensor<complex<i8>>} : () -> ()

// -----
// expected-error @+1 {{expected ')' to end the complex number}}
"t.op"() {a = dense<(1, 2, 3)> : tensor<complex<i8>>} : () -> ()

// -----
// expected-error @+1 {{expected '>' to end the elements}}
"t.op"() {a = dense<1, 2> : tensor<2xi8>} : () -> ()

// -----
// expected-error @+1 {{expected ':' and the type of the elements}}
"t.op"() {a = dense<1>} : () -> ()

// -----
// expected-error @+1 {{elements need a vector, tensor or memref of static shape, not 'i8'}}
"t.op"() {a = dense<1> : i8} : () -> ()

// -----
// expected-error @+1 {{elements need a vector, tensor or memref of static shape, not 'tensor<?xi8>'}}
"t.op"() {a = dense<1> : tensor<?xi8>} : () -> ()

// -----
// expected-error @+1 {{these elements do not have the shape of 'tensor<2xi8>'}}
"t.op"() {a = dense<[1]> : tensor<2xi8>} : () -> ()

// -----
// expected-error @+1 {{these elements do not have the shape of 'tensor<i8>'}}
"t.op"() {a = dense<> : tensor<i8>} : () -> ()

// -----
// expected-error @+1 {{elements of type 'complex<i8>' must be written as (real, imaginary)}}
"t.op"() {a = dense<[1, 2]> : tensor<2xcomplex<i8>>} : () -> ()

// -----
// expected-error @+1 {{elements of type 'i8' cannot be written as (real, imaginary)}}
"t.op"() {a = dense<(1, 2)> : tensor<2xi8>} : () -> ()

// -----
// expected-error @+1 {{elements of type '!t.string' must be written as strings}}
"t.op"() {a = dense<1> : tensor<2x!t.string>} : () -> ()

// -----
// expected-error @+2 {{300 is not a value of type 'i8': it is out of range}}
"t.op"() {a = dense<[1,
  300]> : tensor<2xi8>} : () -> ()

// -----
// expected-error @+1 {{true is not a value of type 'i8'}}
"t.op"() {a = dense<true> : tensor<2xi8>} : () -> ()

// -----
// expected-error @+1 {{"1" is not a value of type 'i8'}}
"t.op"() {a = dense<["1"]> : tensor<1xi8>} : () -> ()

// -----
// expected-error @+1 {{expected a string of "0x" and two hexadecimal digits for each byte}}
"t.op"() {a = dense<"0x1"> : tensor<2xi8>} : () -> ()

// -----
// expected-error @+1 {{expected a string of "0x" and two hexadecimal digits for each byte}}
"t.op"() {a = dense<"0x1g"> : tensor<2xi8>} : () -> ()

// -----
// expected-error @+1 {{3 bytes are neither one element nor all the elements of 'tensor<2xi8>'}}
"t.op"() {a = dense<"0x010203"> : tensor<2xi8>} : () -> ()

// -----
// expected-error @+1 {{2 bytes are neither one element nor all the elements of 'tensor<2xi1>'}}
"t.op"() {a = dense<"0x0100"> : tensor<2xi1>} : () -> ()

// -----
// expected-error @+1 {{a dense array holds i1, or integers or floats of whole bytes, not 'i4'}}
"t.op"() {a = array<i4: 1>} : () -> ()

// -----
// expected-error @+1 {{a dense array holds i1, or integers or floats of whole bytes, not 'index'}}
"t.op"() {a = array<index: 1>} : () -> ()

// -----
// expected-error @+1 {{expected ':' or '>' after the type of a dense array}}
"t.op"() {a = array<i8 1>} : () -> ()

// -----
// expected-error @+1 {{expected a number, 'true' or 'false'}}
"t.op"() {a = array<i8: >} : () -> ()

// -----
// expected-error @+1 {{expected 'true' or 'false'}}
"t.op"() {a = array<i1: 1>} : () -> ()

// -----
// expected-error @+1 {{expected ',' or '>' in the dense array}}
"t.op"() {a = array<i8: 1 2>} : () -> ()

// -----
// expected-error @+1 {{-1 is not a value of type 'ui8': it is out of range}}
"t.op"() {a = array<ui8: -1>} : () -> ()
