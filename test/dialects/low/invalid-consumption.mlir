// RUN: weft-opt %s --split-input-file --verify-diagnostics

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %u: reg<amdgpu.vgpr x1>, %c: reg<amdgpu.scc x1>) {
  // expected-note @+1 {{it is consumed here}}
  %a = low.move %v : reg<amdgpu.vgpr x1> -> reg<amdgpu.vgpr x1>
  // expected-error @+1 {{uses a value that has been consumed}}
  %b = low.copy %v : reg<amdgpu.vgpr x1> -> reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %u: reg<amdgpu.vgpr x1>, %c: reg<amdgpu.scc x1>) {
  // expected-note @+1 {{it is consumed here}}
  %a = low.op<amdgpu.v_fmac_f32>(%v, %u, %u) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> %v as reg<amdgpu.vgpr x1>
  low.cond_br %c, ^a, ^b : reg<amdgpu.scc x1>
^a:
  // expected-error @+1 {{uses a value that has been consumed}}
  %b = low.copy %v : reg<amdgpu.vgpr x1> -> reg<amdgpu.vgpr x1>
  low.return
^b:
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %u: reg<amdgpu.vgpr x1>, %c: reg<amdgpu.scc x1>) {
  low.br ^a
^a:
  // expected-error @+1 {{on the next trip round its loop}}
  %a = low.move %v : reg<amdgpu.vgpr x1> -> reg<amdgpu.vgpr x1>
  low.cond_br %c, ^a, ^b : reg<amdgpu.scc x1>
^b:
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %u: reg<amdgpu.vgpr x1>, %c: reg<amdgpu.scc x1>) {
  // expected-error @+1 {{but the instruction overwrites operand #0}}
  %a = low.op<amdgpu.v_fmac_f32>(%v, %u, %u) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> %u as reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %u: reg<amdgpu.vgpr x1>, %c: reg<amdgpu.scc x1>) {
  // expected-error @+1 {{must tie each result to an operand of the same type}}
  %a = low.op<amdgpu.v_fmac_f32>(%v, %u, %u) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> %v as reg<amdgpu.vgpr at 3>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %u: reg<amdgpu.vgpr x1>, %c: reg<amdgpu.scc x1>) {
  // expected-error @+1 {{'%c' is not an operand of this op}}
  %a = low.op<amdgpu.v_fmac_f32>(%v, %u, %u) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> %c as reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %u: reg<amdgpu.vgpr x1>, %c: reg<amdgpu.scc x1>) {
  // Each path consumes it once, and a plain type consumes nothing.
  %p = low.op<amdgpu.v_fmac_f32>(%v, %u, %u) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  low.cond_br %c, ^a, ^b : reg<amdgpu.scc x1>
^a:
  %a = low.move %v : reg<amdgpu.vgpr x1> -> reg<amdgpu.vgpr x1>
  low.return
^b:
  %b = low.move %v : reg<amdgpu.vgpr x1> -> reg<amdgpu.vgpr x1>
  low.return
}
