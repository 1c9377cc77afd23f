// The keys for masks and `exec` mean the same in both sizes of wave.
// RUN: weft-opt --emit=hsaco %s -o %t.32
// RUN: sed 's/size = 32}/size = 64}/' %s | weft-opt --emit=hsaco -o %t.64
// RUN: weft-run %t.32 --kernel=split --grid=4 --workgroup=4 --arg='u32[8]' --print=0 | tr '\n' ' ' | FileCheck %s
// RUN: weft-run %t.64 --kernel=split --grid=4 --workgroup=4 --arg='u32[8]' --print=0 | tr '\n' ' ' | FileCheck %s
// CHECK: 10 10 10 20 7 7 7 7

amdgpu.target<gfx1100> @gpu {subgroup_size = 32}

low.kernel.def target<amdgpu.rdna3.core>(@gpu) workgroup_size(4, 1, 1) @split() {
  %id = low.live_in<amdgpu.workitem_id.x> : reg<amdgpu.vgpr>
  %out = low.resource<hal_binding> {index = 0, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  %at = low.op<amdgpu.v_lshlrev_b32.src0_inline>(%id) {imm32 = 2} : (reg<amdgpu.vgpr>) -> reg<amdgpu.vgpr>
  %ten = low.const<amdgpu.v_mov_b32> {imm32 = 10} : reg<amdgpu.vgpr>
  %twenty = low.const<amdgpu.v_mov_b32> {imm32 = 20} : reg<amdgpu.vgpr>
  %seven = low.const<amdgpu.v_mov_b32> {imm32 = 7} : reg<amdgpu.vgpr>
  %is_low = low.op<amdgpu.v_cmp_ult_u32.src1_inline>(%id) {rhs = 3} : (reg<amdgpu.vgpr>) -> reg<amdgpu.sgpr x2>
  %all, %any = low.op<amdgpu.s_and_saveexec_b64>(%is_low) : (reg<amdgpu.sgpr x2>) -> reg<amdgpu.sgpr x2>, reg<amdgpu.scc>
  low.op<amdgpu.global_store_b32_saddr>(%at, %ten, %out) : (reg<amdgpu.vgpr>, reg<amdgpu.vgpr>, reg<amdgpu.sgpr x2>)
  %any_other = low.op<amdgpu.s_xor_b64_exec>(%all) : (reg<amdgpu.sgpr x2>) -> reg<amdgpu.scc>
  low.op<amdgpu.global_store_b32_saddr>(%at, %twenty, %out) : (reg<amdgpu.vgpr>, reg<amdgpu.vgpr>, reg<amdgpu.sgpr x2>)
  low.op<amdgpu.s_mov_b64_exec>(%all) : (reg<amdgpu.sgpr x2>)
  low.op<amdgpu.global_store_b32_saddr>(%at, %seven, %out) {offset = 16} : (reg<amdgpu.vgpr>, reg<amdgpu.vgpr>, reg<amdgpu.sgpr x2>)
  low.return
}
