// A buffer has its stride and offset, and needs the extensions that its version lacks.
// REQUIRES: spirv-tools
// RUN: weft-opt --emit=spirv %s -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=OpCapability --implicit-check-not=OpExtension
// RUN: sed 's/<v1[.]0/<v1.3/' %s | weft-opt --emit=spirv -o %t.later.spv
// RUN: spirv-val %t.later.spv
// RUN: spirv-dis %t.later.spv | FileCheck %s --check-prefix=LATER --implicit-check-not=OpExtension

// LATER: Version: 1.3
// CHECK: Version: 1.0
// CHECK: OpCapability Shader
// CHECK: OpCapability Linkage
// CHECK: OpCapability StorageBuffer16BitAccess
// CHECK: OpCapability VariablePointersStorageBuffer
// CHECK: OpExtension "SPV_KHR_storage_buffer_storage_class"
// CHECK: OpExtension "SPV_KHR_16bit_storage"
// CHECK: OpExtension "SPV_KHR_variable_pointers"
// CHECK: OpDecorate %_runtimearr_ushort ArrayStride 2
// CHECK: OpMemberDecorate %[[BLOCK:.+]] 0 Offset 0
// CHECK: OpDecorate %[[BLOCK]] Block
// CHECK: %[[BLOCK]] = OpTypeStruct %_runtimearr_ushort
// CHECK: OpTypePointer StorageBuffer %[[BLOCK]]
!buffer = memref<?xi16, #spirv.storage_class<StorageBuffer>>
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0,
    [Shader, Int16, Float64, StorageBuffer16BitAccess, VariablePointers],
    [SPV_KHR_storage_buffer_storage_class, SPV_KHR_16bit_storage, SPV_KHR_8bit_storage, SPV_KHR_variable_pointers]>,
    #spirv.resource_limits<>>} {
  func.func private @fill(!buffer)
  func.func @forward(%buffer: !buffer) {
    call @fill(%buffer) : (!buffer) -> ()
    return
  }

  // A variable goes first in its function, and is initialised where it was.
  // CHECK: %late = OpFunction
  // CHECK: OpLabel
  // CHECK-NEXT: %[[PLACE:.+]] = OpVariable %_ptr_Function_uint Function
  // CHECK-NEXT: %[[SUM:.+]] = OpIAdd
  // CHECK-NEXT: OpStore %[[PLACE]] %[[SUM]]
  func.func @late(%x: i32) -> i32 {
    %sum = arith.addi %x, %x : i32
    %place = spirv.Variable init(%sum) : !spirv.ptr<i32, Function>
    %value = "spirv.Load"(%place) : (!spirv.ptr<i32, Function>) -> i32
    return %value : i32
  }
}
