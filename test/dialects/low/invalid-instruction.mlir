// RUN: weft-opt %s --split-input-file --verify-diagnostics

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %s: reg<amdgpu.sgpr x1>, %w: reg<amdgpu.vgpr x2>) {
  // expected-error @+1 {{'low.op' op names the unknown instruction 'amdgpu.v_ad_u32'; did you mean 'amdgpu.v_add_u32'?}}
  %r = low.op<amdgpu.v_ad_u32>(%v, %v) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %s: reg<amdgpu.sgpr x1>, %w: reg<amdgpu.vgpr x2>) {
  // expected-error @+1 {{'low.op' op names the unknown instruction 'v_add_u32'; did you mean 'amdgpu.v_add_u32'?}}
  %r = low.op<v_add_u32>(%v, %v) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %s: reg<amdgpu.sgpr x1>, %w: reg<amdgpu.vgpr x2>) {
  // expected-error @+1 {{'low.op' op names 'amdgpu.v_mov_b32', which is a key of 'low.const'}}
  %r = low.op<amdgpu.v_mov_b32>() {imm32 = 1} : () -> reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %s: reg<amdgpu.sgpr x1>, %w: reg<amdgpu.vgpr x2>) {
  // expected-error @+1 {{'low.const' op names 'amdgpu.v_not_b32', which is a key of 'low.op'}}
  %r = low.const<amdgpu.v_not_b32> : reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %s: reg<amdgpu.sgpr x1>, %w: reg<amdgpu.vgpr x2>) {
  // expected-error @+1 {{'low.op' op names 'amdgpu.s_add_f32', which is not in the descriptor set 'amdgpu.rdna3.core'}}
  %r = low.op<amdgpu.s_add_f32>(%s, %s) : (reg<amdgpu.sgpr x1>, reg<amdgpu.sgpr x1>) -> reg<amdgpu.sgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %s: reg<amdgpu.sgpr x1>, %w: reg<amdgpu.vgpr x2>) {
  // expected-error @+1 {{'low.op' op has 1 operand, but 'amdgpu.v_add_u32' has 2}}
  %r = low.op<amdgpu.v_add_u32>(%v) : (reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %s: reg<amdgpu.sgpr x1>, %w: reg<amdgpu.vgpr x2>) {
  // expected-error @+1 {{'low.op' op has 2 results, but 'amdgpu.s_sub_u32' has 1}}
  %r, %c = low.op<amdgpu.s_sub_u32>(%s, %s) : (reg<amdgpu.sgpr x1>, reg<amdgpu.sgpr x1>) -> reg<amdgpu.sgpr x1>, reg<amdgpu.scc x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %s: reg<amdgpu.sgpr x1>, %w: reg<amdgpu.vgpr x2>) {
  // expected-error @+1 {{'low.op' op has !low.reg<amdgpu.vgpr x1> as operand #1, but 'amdgpu.s_mul_i32' needs sgpr x1 or m0 x1 there}}
  %r = low.op<amdgpu.s_mul_i32>(%s, %v) : (reg<amdgpu.sgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.sgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %s: reg<amdgpu.sgpr x1>, %w: reg<amdgpu.vgpr x2>) {
  // expected-error @+1 {{'low.op' op has !low.reg<amdgpu.vgpr x2> as operand #0, but 'amdgpu.v_add_u32' needs vgpr x1 or sgpr x1 or m0 x1 there}}
  %r = low.op<amdgpu.v_add_u32>(%w, %v) : (reg<amdgpu.vgpr x2>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %s: reg<amdgpu.sgpr x1>, %w: reg<amdgpu.vgpr x2>) {
  // expected-error @+1 {{'low.op' op has !low.reg<amdgpu.sgpr x1> as result #0, but 'amdgpu.v_add_u32' needs vgpr x1 there}}
  %r = low.op<amdgpu.v_add_u32>(%v, %v) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.sgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %s: reg<amdgpu.sgpr x1>, %w: reg<amdgpu.vgpr x2>) {
  // expected-error @+1 {{'low.const' op lacks the immediate 'imm32', which 'amdgpu.v_mov_b32' needs}}
  %r = low.const<amdgpu.v_mov_b32> : reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %s: reg<amdgpu.sgpr x1>, %w: reg<amdgpu.vgpr x2>) {
  // expected-error @+1 {{'low.const' op has the immediate 'imm23', which 'amdgpu.v_mov_b32' does not take; did you mean 'imm32'?}}
  %r = low.const<amdgpu.v_mov_b32> {imm23 = 1} : reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %s: reg<amdgpu.sgpr x1>, %w: reg<amdgpu.vgpr x2>) {
  // expected-error @+1 {{'low.const' op has 'imm32' = 1.500000e+00 : f64, but it must be a plain integer; write a float as its bits}}
  %r = low.const<amdgpu.v_mov_b32> {imm32 = 1.5} : reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %s: reg<amdgpu.sgpr x1>, %w: reg<amdgpu.vgpr x2>) {
  // expected-error @+1 {{'low.const' op has 'imm32' = "one", but it must be a plain integer}}
  %r = low.const<amdgpu.v_mov_b32> {imm32 = "one"} : reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %s: reg<amdgpu.sgpr x1>, %w: reg<amdgpu.vgpr x2>) {
  // expected-error @+1 {{'low.const' op has 'imm32' = 4294967296, but it must be from -2147483648 to 4294967295}}
  %r = low.const<amdgpu.v_mov_b32> {imm32 = 0x100000000} : reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %s: reg<amdgpu.sgpr x1>, %w: reg<amdgpu.vgpr x2>) {
  // expected-error @+1 {{'low.op' op has 'expcnt' = 8, but it must be from 0 to 7}}
  low.op<amdgpu.s_waitcnt>() {expcnt = 8} : ()
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %s: reg<amdgpu.sgpr x1>, %w: reg<amdgpu.vgpr x2>) {
  // expected-error @+1 {{'low.op' op has 'imm32' = 65, which is not an inline constant of 'u32'}}
  %r = low.op<amdgpu.v_add_u32.src0_inline>(%v) {imm32 = 65} : (reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f() {
  // expected-error @+1 {{'low.op' op names 'amdgpu.s_endpgm', which jumps; write 'low.br',}}
  low.op<amdgpu.s_endpgm>() : ()
  low.return
}
