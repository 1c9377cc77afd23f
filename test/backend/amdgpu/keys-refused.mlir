// RUN: weft-opt --split-input-file --verify-diagnostics --emit=asm %s -o %t

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr>) {
  // expected-error @+1 {{'amdgpu.v_cmp_eq_i32' needs sgpr x2 or vcc x1 there}}
  %m = low.op<amdgpu.v_cmp_eq_i32>(%v, %v) : (reg<amdgpu.vgpr>, reg<amdgpu.vgpr>) -> reg<amdgpu.sgpr>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%p: reg<amdgpu.sgpr x2>) {
  // expected-error @+1 {{'amdgpu.s_mov_b64' needs sgpr x2 or vcc x1 there}}
  %m = low.op<amdgpu.s_mov_b64>(%p) : (reg<amdgpu.sgpr x2>) -> reg<amdgpu.exec>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%s: reg<amdgpu.sgpr>) {
  // expected-error @+1 {{'amdgpu.s_mov_b32_m0' needs m0 x1 there}}
  %m = low.op<amdgpu.s_mov_b32_m0>(%s) : (reg<amdgpu.sgpr>) -> reg<amdgpu.sgpr>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr>) {
  // expected-error @+1 {{as operand #0, but 'amdgpu.global_load_b32' needs vgpr x2 there}}
  %r = low.op<amdgpu.global_load_b32>(%v) : (reg<amdgpu.vgpr>) -> reg<amdgpu.vgpr>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%s: reg<amdgpu.sgpr>, %v: reg<amdgpu.vgpr>) {
  // expected-error @+1 {{but 'amdgpu.v_add_f32.lhs_tied' puts that in operand #0, which is !low.reg<amdgpu.sgpr x1>}}
  %r = low.op<amdgpu.v_add_f32.lhs_tied>(%s, %v) : (reg<amdgpu.sgpr>, reg<amdgpu.vgpr>) -> reg<amdgpu.vgpr>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr>) {
  // expected-error @+1 {{lacks the immediate 'dpp_ctrl', which 'amdgpu.v_mov_b32_dpp16' needs}}
  %r = low.op<amdgpu.v_mov_b32_dpp16>(%v) : (reg<amdgpu.vgpr>) -> reg<amdgpu.vgpr>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr>) {
  // expected-error @+1 {{has 'neg_src0' = 2, but it must be from 0 to 1}}
  %r = low.op<amdgpu.v_floor_f32>(%v) {neg_src0 = 2} : (reg<amdgpu.vgpr>) -> reg<amdgpu.vgpr>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%a: reg<amdgpu.vgpr x8>) {
  // expected-error @+1 {{names a key for waves of 64 lanes, but the target's have 32}}
  %r = low.op<amdgpu.v_wmma_f32_16x16x16_f16.w64.acc_zero>(%a, %a) : (reg<amdgpu.vgpr x8>, reg<amdgpu.vgpr x8>) -> reg<amdgpu.vgpr x4>
  low.return
}
