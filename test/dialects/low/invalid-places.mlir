// RUN: weft-opt %s --split-input-file --verify-diagnostics

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %u: reg<amdgpu.vgpr x1>, %c: reg<amdgpu.scc x1>) {
  // expected-note @+1 {{the other is defined here}}
  %a = low.copy %v : reg<amdgpu.vgpr x1> -> reg<amdgpu.vgpr x1 at 1>
  low.br ^a
^a:
  // expected-error @+1 {{both live in register 1 of 'vgpr'}}
  %b = low.copy %u : reg<amdgpu.vgpr x1> -> reg<amdgpu.vgpr x1 at 1>
  low.br ^b
^b:
  %r = low.copy %a : reg<amdgpu.vgpr x1 at 1> -> reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %u: reg<amdgpu.vgpr x1>, %c: reg<amdgpu.scc x1>) {
  // expected-note @+1 {{the other is defined here}}
  %a = low.copy %v : reg<amdgpu.vgpr x1> -> reg<amdgpu.vgpr x1 at 1>
  low.br ^a
^a:
  %r = low.copy %a : reg<amdgpu.vgpr x1 at 1> -> reg<amdgpu.vgpr x1>
  // expected-error @+1 {{both live in register 1}}
  %b = low.copy %u : reg<amdgpu.vgpr x1> -> reg<amdgpu.vgpr x1 at 1>
  low.cond_br %c, ^a, ^b : reg<amdgpu.scc x1>
^b:
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %w: reg<amdgpu.vgpr x2>) {
  // expected-note @+1 {{the other is defined here}}
  %a = low.copy %w : reg<amdgpu.vgpr x2> -> reg<amdgpu.vgpr x2 at 3 spilled>
  // expected-error @+1 {{both live in slot 4}}
  %b = low.copy %v : reg<amdgpu.vgpr x1> -> reg<amdgpu.vgpr x1 at 4 spilled>
  %r = low.copy %a : reg<amdgpu.vgpr x2 at 3 spilled> -> reg<amdgpu.vgpr x2>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%a: reg<amdgpu.vgpr x1 at 0 spilled>) {
  // expected-error @+1 {{only the ops that move values can use a slot}}
  %r = low.op<amdgpu.v_add_u32>(%a, %a) : (reg<amdgpu.vgpr x1 at 0 spilled>, reg<amdgpu.vgpr x1 at 0 spilled>) -> reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%a: reg<amdgpu.vgpr x1 at 0>, %v: reg<amdgpu.vgpr x1>) {
  // expected-error @+1 {{so they must have one place}}
  %r = low.op<amdgpu.v_fmac_f32>(%a, %v, %v) : (reg<amdgpu.vgpr x1 at 0>, reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1 at 1>
  low.return
}

// -----

// expected-note @+1 {{the other is defined here}}
low.func.def target<amdgpu.rdna3.core> @f(%w: reg<amdgpu.vgpr x2 at 0>) {
  // expected-error @+1 {{both live in register 1}}
  %a = low.slice %w[0] : reg<amdgpu.vgpr x2 at 0> -> reg<amdgpu.vgpr x1 at 1>
  %r = low.copy %w : reg<amdgpu.vgpr x2 at 0> -> reg<amdgpu.vgpr x2>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%w: reg<amdgpu.vgpr x2 at 0>, %s: reg<amdgpu.sgpr x1>) {
  // Equal bits may share a place, and scalar slots are not vector ones.
  %a = low.slice %w[1] : reg<amdgpu.vgpr x2 at 0> -> reg<amdgpu.vgpr x1 at 1>
  %b = low.copy %a : reg<amdgpu.vgpr x1 at 1> -> reg<amdgpu.vgpr x1 at 0 spilled>
  %c = low.copy %s : reg<amdgpu.sgpr x1> -> reg<amdgpu.sgpr x1 at 0 spilled>
  %r:3 = low.shuffle(%w, %a, %b) : (reg<amdgpu.vgpr x2 at 0>, reg<amdgpu.vgpr x1 at 1>, reg<amdgpu.vgpr x1 at 0 spilled>) -> (reg<amdgpu.vgpr x2>, reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>)
  low.return
}
