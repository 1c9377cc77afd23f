// RUN: weft-opt --split-input-file --convert-func-to-spirv %s | FileCheck %s
// RUN: weft-opt --split-input-file --convert-func-to-spirv='emulate-lt-32-bit-scalar-types=false emulate-unsupported-float-types=false' %s | FileCheck %s --check-prefix=PLAIN

// CHECK: spirv.func @narrow(i1, i32, si32, f32, vector<2xi32>, i32)
// PLAIN: func.func private @narrow
func.func private @narrow(i1, index, si8, f16, vector<2xi16>, vector<1xi4>)
// CHECK: spirv.func @small_float(i8)
// PLAIN: func.func private @small_float
func.func private @small_float(f8E5M2)
// CHECK: func.func private @wide(i64)
func.func private @wide(i64)
// CHECK: func.func private @odd(i3)
func.func private @odd(i3)
// CHECK: func.func private @long(vector<5xf32>)
func.func private @long(vector<5xf32>)
// CHECK: spirv.func @composite(!spirv.array<6 x i32>, vector<2xf32>)
func.func private @composite(tensor<2x3xi8>, complex<f32>)
// CHECK: spirv.func @packed(!spirv.ptr<!spirv.struct<(!spirv.array<2 x i32, stride=4> [0])>, StorageBuffer>)
func.func private @packed(memref<5xi8, #spirv.storage_class<StorageBuffer>>)
// CHECK: spirv.func @dynamic(!spirv.ptr<!spirv.struct<(!spirv.rtarray<f32>)>, Workgroup>)
func.func private @dynamic(memref<?xf32, #spirv.storage_class<Workgroup>>)
// CHECK: spirv.func @strided(!spirv.ptr<!spirv.struct<(!spirv.array<19 x f32>)>, Private>)
func.func private @strided(memref<2x4xf32, strided<[8, 1], offset: 3>, #spirv.storage_class<Private>>)
// CHECK: func.func private @no_class
func.func private @no_class(memref<4xf32>)
// CHECK: func.func private @huge
func.func private @huge(memref<4000000000x4000000000xf32, #spirv.storage_class<Private>>)

// -----

// Int64Atomics implies Int64, and version 1.5 has the extension for 8-bit storage.
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Int64Atomics, UniformAndStorageBuffer8BitAccess], []>, #spirv.resource_limits<>>} {
  // CHECK: spirv.func @implied(i64, i32, !spirv.ptr<!spirv.struct<(!spirv.array<5 x i8, stride=1> [0])>, StorageBuffer>)
  func.func private @implied(i64, i8, memref<5xi8, #spirv.storage_class<StorageBuffer>>)
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel], []>, #spirv.resource_limits<>>} {
  // CHECK: spirv.func @kernel(!spirv.ptr<f32, CrossWorkgroup>, !spirv.ptr<!spirv.array<4 x f32>, Function>)
  func.func private @kernel(memref<?xf32, #spirv.storage_class<CrossWorkgroup>>, memref<4xf32, #spirv.storage_class<Function>>)
}
