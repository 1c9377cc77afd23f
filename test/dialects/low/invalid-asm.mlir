// RUN: weft-opt %s --split-input-file --verify-diagnostics

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>) asm {
  // expected-error @+1 {{unknown instruction 'v_add_u23'; did you mean}}
  %a = v_add_u23 %v, %v
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>) asm {
  // expected-error @+1 {{'v_add_u32' takes 2 registers, not 1}}
  %a = v_add_u32 %v
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>) asm {
  // expected-error @+1 {{'v_add_u32' takes only registers here}}
  %a = v_add_u32 %v, 1
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>) asm {
  // expected-error @+1 {{takes nothing after its number}}
  %a = v_lshlrev_b32_src0_inline 2, %v
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>) asm {
  // expected-error @+1 {{'imm32' is given twice}}
  %a = v_mov_b32 1 {imm32 = 2}
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>) asm {
  // expected-error @+1 {{'imm32' must be an integer}}
  %a = v_mov_b32 {imm32 = 2.0}
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>) asm {
  // expected-error @+1 {{'%later' is not defined above}}
  %a = v_add_u32 %v, %later
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>) asm {
  // expected-error @+1 {{has 1 result, but there are types for 2}}
  %a = v_add_u32 %v, %v : reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>) asm {
  // expected-error @+1 {{expected the end of the line}}
  return %v : reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>) asm {
  // expected-note @+1 {{it is consumed here}}
  %a = v_fmac_f32 %v, %v, %v
  // expected-error @+1 {{uses a value that has been consumed}}
  %b = v_add_u32 %v, %a
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%s: reg<amdgpu.sgpr x2>) asm {
  // expected-error @+1 {{'s_setpc_b64' jumps; write 'low.br', 'low.cond_br', 'low.func.call' or 'low.return'}}
  s_setpc_b64 %s
  return
}

// -----

low.func.def target<nosuch.core> @f() asm {
  // expected-error @+1 {{no instruction can be read, as the descriptor set 'nosuch.core' is unknown}}
  s_nop 0
  return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>) asm {
  // expected-error @+1 {{unknown instruction 'v_add_u32_lat'; did you mean 'v_add_u32_lit'?}}
  %a = v_add_u32_lat %v, 100
  return
}
