// RUN: weft-opt --split-input-file --verify-diagnostics %s

// expected-error @+1 {{expected a function control}}
spirv.func @f() "Inline|"

// -----

// expected-error @+1 {{expected a version from v1.0 to v1.6}}
module attributes {a.a = #spirv.vce<v2.0, [], []>} {}

// -----

// expected-error @+1 {{expected the name of a setting that has not been given}}
module attributes {a.a = #spirv.resource_limits<subgroup_size = 1, subgroup_size = 2>} {}

// -----

// expected-error @+1 {{expected '='}}
module attributes {a.a = #spirv.resource_limits<subgroup_size 1>} {}

// -----

// expected-error @+1 {{expected an integer}}
module attributes {a.a = #spirv.resource_limits<subgroup_size = "x">} {}

// -----

// expected-error @+1 {{expected a list of integers}}
module attributes {a.a = #spirv.entry_point_abi<workgroup_size = [unit]>} {}

// -----

// expected-error @+1 {{expected '=' and a client API}}
module attributes {a.a = #spirv.target_env<#spirv.vce<v1.0, [], []>, api=Glide, #spirv.resource_limits<>>} {}

// -----

// expected-error @+1 {{expected a type of device}}
module attributes {a.a = #spirv.target_env<#spirv.vce<v1.0, [], []>, AMD:Toaster, #spirv.resource_limits<>>} {}

// -----

%p = spirv.Variable : !spirv.ptr<f32, Function>
// expected-error @+1 {{expected a storage class}}
%x = spirv.Load "Stack" %p : f32
