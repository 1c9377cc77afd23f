// RUN: weft-opt %s --emit=hsaco -o %t && weft-run %t --grid=4 --arg='u32[4]' --print=0 | FileCheck %s

// Lane N leaves the loop after N trips, and keeps what `%last` was then, though that lives in a slot.
// CHECK:      {{^}}100
// CHECK-NEXT: 101
// CHECK-NEXT: 102
// CHECK-NEXT: 103
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) workgroup_size(4, 1, 1) @kernel() {
  %id = low.live_in<amdgpu.workitem_id.x> : reg<amdgpu.vgpr>
  %out = low.resource<hal_binding> {index = 0, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  %all = low.op<amdgpu.s_mov_b64_exec_read>() : () -> reg<amdgpu.sgpr x2>
  %zero = low.const<amdgpu.v_mov_b32> {imm32 = 0} : reg<amdgpu.vgpr>
  low.br ^loop(%zero: reg<amdgpu.vgpr>)
^loop(%trip: reg<amdgpu.vgpr>):
  %last = low.op<amdgpu.v_add_u32.lit>(%trip) {imm32 = 100} : (reg<amdgpu.vgpr>) -> reg<amdgpu.vgpr>
  %slot = low.copy %last : reg<amdgpu.vgpr> -> reg<amdgpu.vgpr at 0 spilled>
  %next = low.op<amdgpu.v_add_u32.lit>(%trip) {imm32 = 1} : (reg<amdgpu.vgpr>) -> reg<amdgpu.vgpr>
  %mask = low.op<amdgpu.v_cmp_ult_u32>(%trip, %id) : (reg<amdgpu.vgpr>, reg<amdgpu.vgpr>) -> reg<amdgpu.sgpr x2>
  %old, %any = low.op<amdgpu.s_and_saveexec_b64>(%mask) : (reg<amdgpu.sgpr x2>) -> reg<amdgpu.sgpr x2>, reg<amdgpu.scc>
  low.cond_br %any, ^again, ^done : reg<amdgpu.scc>
^again:
  low.br ^loop(%next: reg<amdgpu.vgpr>)
^done:
  low.op<amdgpu.s_mov_b64_exec>(%all) : (reg<amdgpu.sgpr x2>)
  %kept = low.copy %slot : reg<amdgpu.vgpr at 0 spilled> -> reg<amdgpu.vgpr>
  %at = low.op<amdgpu.v_lshlrev_b32.src0_inline>(%id) {imm32 = 2} : (reg<amdgpu.vgpr>) -> reg<amdgpu.vgpr>
  low.op<amdgpu.global_store_b32_saddr>(%at, %kept, %out) : (reg<amdgpu.vgpr>, reg<amdgpu.vgpr>, reg<amdgpu.sgpr x2>)
  low.return
}
