// A load after the invalidation of a cache must see fresh data, so it stays after it. It does pass a store to LDS.
// RUN: weft-opt %s --emit=asm | FileCheck %s

// CHECK-LABEL: acquire:
// CHECK:       buffer_gl1_inv
// CHECK-NEXT:  buffer_gl0_inv
// CHECK-NEXT:  global_load_b32
// CHECK-NEXT:  ds_store_b32
low.func.def target<amdgpu.rdna3.core> @acquire(%p: reg<amdgpu.vgpr x2>, %at: reg<amdgpu.vgpr>) -> (reg<amdgpu.vgpr>) asm {
  buffer_gl1_inv
  buffer_gl0_inv
  ds_write_b32 %at, %at
  %x = global_load_b32_vaddr %p
  return %x
}
