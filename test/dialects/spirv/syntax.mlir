// RUN: weft-opt %s | weft-opt | FileCheck %s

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
