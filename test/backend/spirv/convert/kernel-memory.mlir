// OpenCL has no struct round an array, and steps a pointer where the length is unknown.
// RUN: weft-opt --convert-memref-to-spirv --convert-func-to-spirv --reconcile-unrealized-casts %s | FileCheck %s

!Open = memref<?xf32, #spirv.storage_class<CrossWorkgroup>>
!Fixed = memref<4xf32, #spirv.storage_class<CrossWorkgroup>>
#opencl = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses], []>, #spirv.resource_limits<>>

// CHECK:      %[[FROM:.*]] = spirv.PtrAccessChain %arg0[%arg2] : !spirv.ptr<f32, CrossWorkgroup>
// CHECK-NEXT: %[[X:.*]] = spirv.Load "CrossWorkgroup" %[[FROM]]
// CHECK-NEXT: %[[TO:.*]] = spirv.AccessChain %arg1[%arg2] : !spirv.ptr<!spirv.array<4 x f32>, CrossWorkgroup>
// CHECK-NEXT: spirv.Store "CrossWorkgroup" %[[TO]], %[[X]]
module attributes {spirv.target_env = #opencl} {
  func.func @copy(%from: !Open, %to: !Fixed, %i: index) {
    %x = memref.load %from[%i] : !Open
    memref.store %x, %to[%i] : !Fixed
    return
  }
}
