// Each constraint accepts one thing, and refuses a near miss in its own words.
// RUN: weft-test-opt %s --split-input-file --verify-diagnostics

"test.accepts"() <{
  a_function = () -> i1,
  a_tuple = tuple<i1>,
  a_complex = complex<f32>,
  a_none = none,
  a_signed = ui8,
  a_vector = vector<2xbf16>,
  a_tensor = tensor<*xi1>,
  a_memref = memref<*xf32>,
  a_wide = i33,
  a_sized = !kit.fixed<1>,
  a_small = !kit.token,
  a_flat = @a,
  a_path = @a::@b,
  a_map = affine_map<(d0) -> (d0)>,
  a_location = loc("a":1:2),
  a_dense = dense<1> : tensor<2xi8>,
  a_elements = sparse<0, 1> : tensor<2xi8>,
  a_power = 64,
  a_mixed = ["a", 1 : index],
  a_weighed = #kit.feather
}> : () -> ()

// -----
// expected-error @+1 {{must be a function type, but is}}
"test.accepts"() <{a_function = i1}> : () -> ()

// -----
// expected-error @+1 {{must be a tuple, but is}}
"test.accepts"() <{a_tuple = i1}> : () -> ()

// -----
// expected-error @+1 {{must be none, but is}}
"test.accepts"() <{a_none = i0}> : () -> ()

// -----
// expected-error @+1 {{must be si8 or ui8, but is}}
"test.accepts"() <{a_signed = i8}> : () -> ()

// -----
// expected-error @+1 {{must be a vector of bf16, but is}}
"test.accepts"() <{a_vector = vector<2xf16>}> : () -> ()

// -----
// expected-error @+1 {{must be a ranked tensor of any type with a static shape or an unranked tensor of i1, but is}}
"test.accepts"() <{a_tensor = tensor<?xi1>}> : () -> ()

// -----
// expected-error @+1 {{must be a memref of a float and not f64, but is}}
"test.accepts"() <{a_memref = memref<2xf64>}> : () -> ()

// -----
// expected-error @+1 {{must be an integer of more than 32 bits, but is}}
"test.accepts"() <{a_wide = i32}> : () -> ()

// -----
// expected-error @+1 {{must be a type that implements Sized, but is}}
"test.accepts"() <{a_sized = !kit.odd<1>}> : () -> ()

// -----
// expected-error @+1 {{must be any type where has(self, Small), but is}}
"test.accepts"() <{a_small = !kit.odd<1>}> : () -> ()

// -----
// expected-error @+1 {{must be a symbol reference with one name, but is}}
"test.accepts"() <{a_flat = @a::@b}> : () -> ()

// -----
// expected-error @+1 {{must be a symbol reference, but is}}
"test.accepts"() <{a_path = "a"}> : () -> ()

// -----
// expected-error @+1 {{must be an affine map, but is}}
"test.accepts"() <{a_map = []}> : () -> ()

// -----
// expected-error @+1 {{must be a location, but is}}
"test.accepts"() <{a_location = "a"}> : () -> ()

// -----
// expected-error @+1 {{must be dense elements whose type is a tensor of i8, but is}}
"test.accepts"() <{a_dense = dense<1> : vector<2xi8>}> : () -> ()

// -----
// expected-error @+1 {{must be elements, but is}}
"test.accepts"() <{a_elements = [1]}> : () -> ()

// -----
// expected-error @+1 {{must be an i64 that is a power of two, but is}}
"test.accepts"() <{a_power = 48}> : () -> ()

// -----
// expected-error @+1 {{must be an array whose items are each a string or a value of index, but is}}
"test.accepts"() <{a_mixed = ["a", 1]}> : () -> ()

// -----
// expected-error @+1 {{must be an attribute that implements Weighed, but is}}
"test.accepts"() <{a_weighed = #kit.parcel}> : () -> ()

// -----
// expected-error @+1 {{must be a complex of a float, but is}}
"test.accepts"() <{a_complex = complex<i8>}> : () -> ()
