// RUN: weft-opt %s --verify-roundtrip | FileCheck %s

// CHECK-LABEL: @twice() {
// CHECK-NEXT: %id = low.live_in<amdgpu.workitem_id.x> : reg<amdgpu.vgpr x1>
// CHECK-NEXT: %buf = low.resource<hal_binding>
// CHECK-NEXT: %at = low.op<amdgpu.v_lshlrev_b32.src0_inline>(%id) {imm32 = 2} : (reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
// CHECK-NEXT: %x = low.op<amdgpu.global_load_b32_saddr>(%at, %buf) : (reg<amdgpu.vgpr x1>, reg<amdgpu.sgpr x2>) -> reg<amdgpu.vgpr x1>
// CHECK-NEXT: low.op<amdgpu.s_barrier>() : ()
// CHECK-NEXT: %m = low.op<amdgpu.v_cmp_lt_u32>(%x, %id) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.sgpr x2>
// CHECK-NEXT: %k = low.const<amdgpu.v_mov_b32> {imm32 = -1} : reg<amdgpu.vgpr x1 at 7>
// CHECK-NEXT: %y = low.op<amdgpu.v_fmac_f32>(%x, %id, %id) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> %x as reg<amdgpu.vgpr x1>
// CHECK-NEXT: %lds = low.storage.reserve {byte_alignment = 4, byte_length = 4} : low.storage<workgroup>
// CHECK-NEXT: low.op<amdgpu.global_store_b32_saddr>(%at, %y, %buf) {offset = 128}
// CHECK-NEXT: low.return
low.kernel.def target<amdgpu.rdna3.core> @twice() asm {
  %id = live_in<amdgpu.workitem_id.x> : reg<amdgpu.vgpr>
  %buf = resource<hal_binding> {index = 0, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  %at = v_lshlrev_b32_src0_inline %id, 2
  %x = global_load_b32_saddr %at, %buf
  s_barrier
  %m = v_cmp_lt_u32 %x, %id
  %k = v_mov_b32 -1 : reg<amdgpu.vgpr at 7>
  %y = v_fmac_f32 %x, %id, %id
  %lds = storage {byte_alignment = 4, byte_length = 4} : low.storage<workgroup>
  global_store_b32_saddr %at, %y, %buf {offset = 128}
  return
}

// CHECK-LABEL: @named(%a: reg<amdgpu.sgpr x1>, %b: reg<amdgpu.vgpr x1>) -> (%n: reg<amdgpu.sgpr x1>, %b as reg<amdgpu.vgpr x1>) where [lt(%n, %a)] {
// CHECK-NEXT: %c = low.assume %a [range(%a, 1, 8)] : reg<amdgpu.sgpr x1>
// CHECK-NEXT: low.return %c, %b : reg<amdgpu.sgpr x1>, reg<amdgpu.vgpr x1>
low.func.def target<amdgpu.rdna3.core> @named(%a: reg<amdgpu.sgpr x1>, %b: reg<amdgpu.vgpr x1>) -> (%n: reg<amdgpu.sgpr x1>, %b as reg<amdgpu.vgpr x1>) where [lt(%n, %a)] asm {
  %c = low.assume %a [range(%a, 1, 8)] : reg<amdgpu.sgpr x1>
  return %c, %b
}

// CHECK: low.func.decl import(native, "x", module = "m") target<amdgpu.rdna3.core> @far(%arg0: reg<amdgpu.sgpr x1>) -> (%arg0 as reg<amdgpu.sgpr x1>) where [pow2(%arg0)]
low.func.decl import(native, "x", module = "m") target<amdgpu.rdna3.core> @far(%a: reg<amdgpu.sgpr x1>) -> (%a as reg<amdgpu.sgpr x1>) where [pow2(%a)]
