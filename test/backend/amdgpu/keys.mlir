// Loom's keys name these instructions, with their operands in this order.
// RUN: weft-opt --emit=asm %s | FileCheck %s --check-prefixes=CHECK,WAVE32
// RUN: sed 's/size = 32}/size = 64}/' %s | weft-opt --emit=asm | FileCheck %s --check-prefixes=CHECK,WAVE64

amdgpu.target<gfx1100> @gpu {subgroup_size = 32}

// CHECK-LABEL: {{^}}compare:
// WAVE32: v_cmp_nge_f32_e64 s8, v0, v1{{$}}
// WAVE64: v_cmp_nge_f32_e64 s[8:9], v0, v1{{$}}
low.func.def target<amdgpu.rdna3.core>(@gpu) @compare(%a: reg<amdgpu.vgpr x1 at 0>, %b: reg<amdgpu.vgpr x1 at 1>) {
  %result = low.op<amdgpu.v_cmp_ult_f32>(%a, %b) : (reg<amdgpu.vgpr x1 at 0>, reg<amdgpu.vgpr x1 at 1>) -> reg<amdgpu.sgpr x2 at 8>
  low.return
}

// CHECK-LABEL: {{^}}compare_constant:
// WAVE32: v_cmp_lt_i32_e64 s8, v0, 7{{$}}
// WAVE64: v_cmp_lt_i32_e64 s[8:9], v0, 7{{$}}
low.func.def target<amdgpu.rdna3.core>(@gpu) @compare_constant(%a: reg<amdgpu.vgpr x1 at 0>) {
  %result = low.op<amdgpu.v_cmp_slt_i32.src1_inline>(%a) {rhs = 7} : (reg<amdgpu.vgpr x1 at 0>) -> reg<amdgpu.sgpr x2 at 8>
  low.return
}

// CHECK-LABEL: {{^}}select:
// WAVE32: v_cndmask_b32_e64 v8, 1.0, v1, s2{{$}}
// WAVE64: v_cndmask_b32_e64 v8, 1.0, v1, s[2:3]{{$}}
low.func.def target<amdgpu.rdna3.core>(@gpu) @select(%b: reg<amdgpu.vgpr x1 at 1>, %pair: reg<amdgpu.sgpr x2 at 2>) {
  %result = low.op<amdgpu.v_cndmask_b32.src0_inline>(%b, %pair) {false_value = 0x3f800000} : (reg<amdgpu.vgpr x1 at 1>, reg<amdgpu.sgpr x2 at 2>) -> reg<amdgpu.vgpr x1 at 8>
  low.return
}

// CHECK-LABEL: {{^}}save_lanes:
// WAVE32: s_and_saveexec_b32 s8, s2{{$}}
// WAVE64: s_and_saveexec_b64 s[8:9], s[2:3]{{$}}
low.func.def target<amdgpu.rdna3.core>(@gpu) @save_lanes(%pair: reg<amdgpu.sgpr x2 at 2>) {
  %result, %flag = low.op<amdgpu.s_and_saveexec_b64>(%pair) : (reg<amdgpu.sgpr x2 at 2>) -> reg<amdgpu.sgpr x2 at 8>, reg<amdgpu.scc x1>
  low.return
}

// CHECK-LABEL: {{^}}flip_lanes:
// WAVE32: s_xor_b32 exec_lo, s2, exec_lo{{$}}
// WAVE64: s_xor_b64 exec, s[2:3], exec{{$}}
low.func.def target<amdgpu.rdna3.core>(@gpu) @flip_lanes(%pair: reg<amdgpu.sgpr x2 at 2>) {
  %result = low.op<amdgpu.s_xor_b64_exec>(%pair) : (reg<amdgpu.sgpr x2 at 2>) -> reg<amdgpu.scc x1>
  low.return
}

// CHECK-LABEL: {{^}}all_lanes:
// WAVE32: s_mov_b32 exec_lo, -1{{$}}
// WAVE64: s_mov_b64 exec, -1{{$}}
low.func.def target<amdgpu.rdna3.core>(@gpu) @all_lanes() {
  low.op<amdgpu.s_mov_b64_exec.full>() : ()
  low.return
}

// CHECK-LABEL: {{^}}pair_is_not_narrowed:
// CHECK: s_xor_b64 s[8:9], s[2:3], s[2:3]{{$}}
low.func.def target<amdgpu.rdna3.core>(@gpu) @pair_is_not_narrowed(%pair: reg<amdgpu.sgpr x2 at 2>) {
  %result = low.op<amdgpu.s_xor_b64>(%pair, %pair) : (reg<amdgpu.sgpr x2 at 2>, reg<amdgpu.sgpr x2 at 2>) -> reg<amdgpu.sgpr x2 at 8>
  low.return
}

// CHECK-LABEL: {{^}}modifiers:
// CHECK: v_add_f32_e64 v8, -v0, |v1| clamp{{$}}
low.func.def target<amdgpu.rdna3.core>(@gpu) @modifiers(%a: reg<amdgpu.vgpr x1 at 0>, %b: reg<amdgpu.vgpr x1 at 1>) {
  %result = low.op<amdgpu.v_add_f32>(%a, %b) {abs_src1 = 1, clamp = 1, neg_src0 = 1} : (reg<amdgpu.vgpr x1 at 0>, reg<amdgpu.vgpr x1 at 1>) -> reg<amdgpu.vgpr x1 at 8>
  low.return
}

// CHECK-LABEL: {{^}}lanes:
// CHECK: v_mov_b32_dpp v8, v0 row_shr:1 row_mask:0xf bank_mask:0xf{{$}}
low.func.def target<amdgpu.rdna3.core>(@gpu) @lanes(%a: reg<amdgpu.vgpr x1 at 0>) {
  %result = low.op<amdgpu.v_mov_b32_dpp16>(%a) {dpp_ctrl = 0x111} : (reg<amdgpu.vgpr x1 at 0>) -> reg<amdgpu.vgpr x1 at 8>
  low.return
}

// CHECK-LABEL: {{^}}accumulator_first:
// CHECK: v_fmac_f32_e32 v0, s0, v1{{$}}
low.func.def target<amdgpu.rdna3.core>(@gpu) @accumulator_first(%a: reg<amdgpu.vgpr x1 at 0>, %s: reg<amdgpu.sgpr x1 at 0>, %b: reg<amdgpu.vgpr x1 at 1>) {
  %result = low.op<amdgpu.v_fmac_f32>(%a, %s, %b) : (reg<amdgpu.vgpr x1 at 0>, reg<amdgpu.sgpr x1 at 0>, reg<amdgpu.vgpr x1 at 1>) -> reg<amdgpu.vgpr x1 at 0>
  low.return
}

// CHECK-LABEL: {{^}}signed_dot:
// CHECK: v_dot4_i32_iu8 v8, v0, v1, s0 neg_lo:[1,1,0]{{$}}
low.func.def target<amdgpu.rdna3.core>(@gpu) @signed_dot(%a: reg<amdgpu.vgpr x1 at 0>, %b: reg<amdgpu.vgpr x1 at 1>, %s: reg<amdgpu.sgpr x1 at 0>) {
  %result = low.op<amdgpu.v_dot4_i32_i8>(%a, %b, %s) : (reg<amdgpu.vgpr x1 at 0>, reg<amdgpu.vgpr x1 at 1>, reg<amdgpu.sgpr x1 at 0>) -> reg<amdgpu.vgpr x1 at 8>
  low.return
}

// CHECK-LABEL: {{^}}mixed:
// CHECK: v_fma_mix_f32 v8, v0, v1, s0 op_sel:[0,1,0] op_sel_hi:[1,1,0]{{$}}
low.func.def target<amdgpu.rdna3.core>(@gpu) @mixed(%a: reg<amdgpu.vgpr x1 at 0>, %b: reg<amdgpu.vgpr x1 at 1>, %s: reg<amdgpu.sgpr x1 at 0>) {
  %result = low.op<amdgpu.v_fma_mix_f32.f16lo_f16hi_f32>(%a, %b, %s) : (reg<amdgpu.vgpr x1 at 0>, reg<amdgpu.vgpr x1 at 1>, reg<amdgpu.sgpr x1 at 0>) -> reg<amdgpu.vgpr x1 at 8>
  low.return
}

// CHECK-LABEL: {{^}}scalar_load:
// CHECK: s_load_b64 s[8:9], s[2:3], 0x10{{$}}
low.func.def target<amdgpu.rdna3.core>(@gpu) @scalar_load(%pair: reg<amdgpu.sgpr x2 at 2>) {
  %result = low.op<amdgpu.s_load_dwordx2_offset_only>(%pair) {offset = 16} : (reg<amdgpu.sgpr x2 at 2>) -> reg<amdgpu.sgpr x2 at 8>
  low.return
}

// CHECK-LABEL: {{^}}load:
// CHECK: global_load_b32 v8, v[2:3], off offset:-8{{$}}
low.func.def target<amdgpu.rdna3.core>(@gpu) @load(%wide: reg<amdgpu.vgpr x2 at 2>) {
  %result = low.op<amdgpu.global_load_b32>(%wide) {offset = -8} : (reg<amdgpu.vgpr x2 at 2>) -> reg<amdgpu.vgpr x1 at 8>
  low.return
}

// CHECK-LABEL: {{^}}half_load:
// CHECK: global_load_d16_b16 v8, v0, s[2:3]{{$}}
low.func.def target<amdgpu.rdna3.core>(@gpu) @half_load(%a: reg<amdgpu.vgpr x1 at 0>, %pair: reg<amdgpu.sgpr x2 at 2>) {
  %result = low.op<amdgpu.global_load_b16_d16_saddr>(%a, %pair) : (reg<amdgpu.vgpr x1 at 0>, reg<amdgpu.sgpr x2 at 2>) -> reg<amdgpu.vgpr x1 at 8>
  low.return
}

// CHECK-LABEL: {{^}}atomic:
// CHECK: global_atomic_add_u32 v0, v1, s[2:3]{{$}}
low.func.def target<amdgpu.rdna3.core>(@gpu) @atomic(%a: reg<amdgpu.vgpr x1 at 0>, %b: reg<amdgpu.vgpr x1 at 1>, %pair: reg<amdgpu.sgpr x2 at 2>) {
  low.op<amdgpu.global_atomic_add_u32_saddr>(%a, %b, %pair) : (reg<amdgpu.vgpr x1 at 0>, reg<amdgpu.vgpr x1 at 1>, reg<amdgpu.sgpr x2 at 2>)
  low.return
}

// CHECK-LABEL: {{^}}returning_atomic:
// CHECK: global_atomic_add_u32 v8, v0, v1, s[2:3] glc{{$}}
low.func.def target<amdgpu.rdna3.core>(@gpu) @returning_atomic(%a: reg<amdgpu.vgpr x1 at 0>, %b: reg<amdgpu.vgpr x1 at 1>, %pair: reg<amdgpu.sgpr x2 at 2>) {
  %result = low.op<amdgpu.global_atomic_add_u32_rtn_saddr>(%a, %b, %pair) : (reg<amdgpu.vgpr x1 at 0>, reg<amdgpu.vgpr x1 at 1>, reg<amdgpu.sgpr x2 at 2>) -> reg<amdgpu.vgpr x1 at 8>
  low.return
}

// CHECK-LABEL: {{^}}buffer_store:
// CHECK: buffer_store_b32 v1, v0, s[16:19], s0 offen offset:4{{$}}
low.func.def target<amdgpu.rdna3.core>(@gpu) @buffer_store(%b: reg<amdgpu.vgpr x1 at 1>, %buffer: reg<amdgpu.sgpr x4 at 16>, %a: reg<amdgpu.vgpr x1 at 0>, %s: reg<amdgpu.sgpr x1 at 0>) {
  low.op<amdgpu.buffer_store_dword>(%b, %buffer, %a, %s) {offset = 4} : (reg<amdgpu.vgpr x1 at 1>, reg<amdgpu.sgpr x4 at 16>, reg<amdgpu.vgpr x1 at 0>, reg<amdgpu.sgpr x1 at 0>)
  low.return
}

// CHECK-LABEL: {{^}}buffer_load:
// CHECK: buffer_load_b32 v8, off, s[16:19], 0{{$}}
low.func.def target<amdgpu.rdna3.core>(@gpu) @buffer_load(%buffer: reg<amdgpu.sgpr x4 at 16>) {
  %result = low.op<amdgpu.buffer_load_dword_off_zero>(%buffer) : (reg<amdgpu.sgpr x4 at 16>) -> reg<amdgpu.vgpr x1 at 8>
  low.return
}

// CHECK-LABEL: {{^}}shared_store:
// CHECK: ds_store_2addr_b32 v0, v1, v1 offset1:3{{$}}
low.func.def target<amdgpu.rdna3.core>(@gpu) @shared_store(%a: reg<amdgpu.vgpr x1 at 0>, %b: reg<amdgpu.vgpr x1 at 1>) {
  low.op<amdgpu.ds_write2_b32>(%a, %b, %b) {offset1 = 3} : (reg<amdgpu.vgpr x1 at 0>, reg<amdgpu.vgpr x1 at 1>, reg<amdgpu.vgpr x1 at 1>)
  low.return
}

// CHECK-LABEL: {{^}}wait:
// CHECK: s_waitcnt_vscnt null, 0x2{{$}}
low.func.def target<amdgpu.rdna3.core>(@gpu) @wait() {
  low.op<amdgpu.s_waitcnt_vscnt>() {vscnt = 2} : ()
  low.return
}
