// RUN: weft-opt --split-input-file --verify-diagnostics %s | FileCheck %s

// Settings are printed in one order, and without the usual values.
// CHECK: a.a = #spirv.resource_limits<max_compute_workgroup_size = [1, 2, 3], max_subgroup_size = 8>
// CHECK-SAME: a.b = #spirv.target_env<#spirv.vce<v1.6, [], []>, Unknown:CPU, #spirv.resource_limits<>>
// CHECK-SAME: a.c = !spirv.array<4 x f32>
// CHECK-NEXT: spirv.func @f() "Inline|Pure"
// CHECK-NEXT: %cst-1_i32 =
// CHECK-NEXT: %cst_vec_2xf32 =
// CHECK-NEXT: %true =
module attributes {
  a.a = #spirv.resource_limits<max_subgroup_size = 8, subgroup_size = 32, max_compute_workgroup_size = [1, 2, 3]>,
  a.b = #spirv.target_env<#spirv.vce<v1.6, [], []>, api=Unknown, Unknown:CPU, #spirv.resource_limits<>>,
  a.c = !spirv.array<4xf32>
} {
  spirv.func @f() "Pure|Inline" {
    %0 = spirv.Constant -1 : i32
    %1 = spirv.Constant dense<1.0> : vector<2xf32>
    %2 = spirv.Constant true
    spirv.Return
  }
}

// -----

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
