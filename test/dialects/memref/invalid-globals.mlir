// RUN: weft-opt --split-input-file --verify-diagnostics %s

// expected-error @below {{'memref.global' op attribute 'type' must be a ranked memref of any type with a static shape, but is memref<?xf32>}}
memref.global @g : memref<?xf32>

// -----

// expected-error @below {{'memref.global' op is a memref<2xi8>, but its value is a tensor<3xi8>}}
"memref.global"() <{sym_name = "g", type = memref<2xi8>, initial_value = dense<1> : tensor<3xi8>}> : () -> ()

// -----

memref.global @g : memref<f32>
// expected-error @below {{'memref.get_global' op has the type memref<i32>, but that of @g is memref<f32>}}
%0 = memref.get_global @g : memref<i32>

// -----

// expected-error @below {{'memref.get_global' op refers to @g, but the symbol table has no memref.global of that name}}
%0 = memref.get_global @g : memref<i32>

// -----

// expected-error @below {{a tensor cannot have elements of type 'memref<?xi32>'}}
memref.global @g : memref<memref<?xi32>> = dense_resource<blob>
