// RUN: weft-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{unknown register class 'amdgpu.vgrp'; did you mean 'amdgpu.vgpr'?}}
low.func.def target<amdgpu.rdna3.core> @f(%a: reg<amdgpu.vgrp>) {
  low.return
}

// -----

// expected-error @+1 {{unknown register class 'vgpr'; did you mean 'amdgpu.vgpr'?}}
low.func.def target<amdgpu.rdna3.core> @f(%a: reg<vgpr>) {
  low.return
}

// -----

// expected-error @+1 {{a run of 'amdgpu.sgpr' has from 1 to 106 registers, not 0}}
low.func.def target<amdgpu.rdna3.core> @f(%a: reg<amdgpu.sgpr x0>) {
  low.return
}

// -----

// expected-error @+1 {{a run of 'amdgpu.vcc' has from 1 to 1 registers, not 2}}
low.func.def target<amdgpu.rdna3.core> @f(%a: reg<amdgpu.vcc x2>) {
  low.return
}

// -----

// expected-error @+1 {{'amdgpu.vgpr x2' can be at 0 to 254, not at 255}}
low.func.def target<amdgpu.rdna3.core> @f(%a: reg<amdgpu.vgpr x2 at 255>) {
  low.return
}

// -----

// expected-error @+1 {{'amdgpu.sgpr x2' must be at a multiple of 2, not at 3}}
low.func.def target<amdgpu.rdna3.core> @f(%a: reg<amdgpu.sgpr x2 at 3>) {
  low.return
}

// -----

// expected-error @+1 {{'amdgpu.sgpr x3' must be at a multiple of 4, not at 2}}
low.func.def target<amdgpu.rdna3.core> @f(%a: reg<amdgpu.sgpr x3 at 2>) {
  low.return
}

// -----

// expected-note @+1 {{the other is defined here}}
low.func.def target<amdgpu.rdna3.core> @f(%a: reg<amdgpu.vgpr x2 at 4>) -> (reg<amdgpu.vgpr x2 at 4>) {
  // expected-error @+1 {{this value and another are both live in register 5 of 'vgpr'}}
  %k = low.const<amdgpu.v_mov_b32> {imm32 = 0} : reg<amdgpu.vgpr x1 at 5>
  low.return %a : reg<amdgpu.vgpr x2 at 4>
}

// -----

// A result may take the place of an operand that dies.
low.func.def target<amdgpu.rdna3.core> @f(%a: reg<amdgpu.vgpr x1 at 4>) -> (reg<amdgpu.vgpr x1 at 4>) {
  %b = low.op<amdgpu.v_not_b32>(%a) : (reg<amdgpu.vgpr x1 at 4>) -> reg<amdgpu.vgpr x1 at 4>
  low.return %b : reg<amdgpu.vgpr x1 at 4>
}
