// Each trip serves one lane. The others keep their results from earlier trips, though a copy writes every lane.
// RUN: weft-opt %s --emit=hsaco -o %t
// RUN: weft-run %t --kernel=calls --grid=3 --arg='u32[3]' --print=0 | FileCheck %s
// RUN: weft-run %t --kernel=widens --grid=3 --arg='u32[3]' --print=0 | FileCheck %s
// CHECK:      {{^}}100
// CHECK-NEXT: 101
// CHECK-NEXT: 102

low.func.def noinline target<amdgpu.rdna3.core>(@gfx1100) @add(%x: reg<amdgpu.vgpr>) -> (reg<amdgpu.vgpr>) asm {
  %y = v_add_u32_lit %x, 100
  return %y
}

low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) workgroup_size(3, 1, 1) @calls() asm {
  %id = live_in<amdgpu.workitem_id.x> : reg<amdgpu.vgpr>
  %out = resource<hal_binding> {index = 0, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  %all = s_mov_b64_exec_read
  low.br ^loop
^loop:
  %first = v_readfirstlane_b32 %id
  %served = v_cmp_eq_u32 %first, %id
  %waiting, %any = s_and_saveexec_b64 %served
  %spread = copy %first : reg<amdgpu.sgpr> -> reg<amdgpu.vgpr>
  %sum = low.func.call @add(%spread) : (reg<amdgpu.vgpr>) -> (reg<amdgpu.vgpr>)
  %more = s_xor_b64_exec %waiting
  low.cond_br %more, ^loop, ^done : reg<amdgpu.scc>
^done:
  s_mov_b64_exec %all
  %at = v_lshlrev_b32_src0_inline %id, 2
  global_store_b32_saddr %at, %sum, %out
  return
}

// The only use is in the same block, but has more lanes.
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) workgroup_size(3, 1, 1) @widens() asm {
  %id = live_in<amdgpu.workitem_id.x> : reg<amdgpu.vgpr>
  %out = resource<hal_binding> {index = 0, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  %all = s_mov_b64_exec_read
  %at = v_lshlrev_b32_src0_inline %id, 2
  low.br ^loop
^loop:
  %first = v_readfirstlane_b32 %id
  %served = v_cmp_eq_u32 %first, %id
  %waiting, %any = s_and_saveexec_b64 %served
  %spread = copy %first : reg<amdgpu.sgpr> -> reg<amdgpu.vgpr>
  %sum = v_add_u32_lit %spread, 100
  s_mov_b64_exec %all
  global_store_b32_saddr %at, %sum, %out
  s_mov_b64_exec %served
  %more = s_xor_b64_exec %waiting
  low.cond_br %more, ^loop, ^done : reg<amdgpu.scc>
^done:
  return
}
