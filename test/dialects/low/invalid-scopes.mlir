// RUN: weft-opt %s --split-input-file --verify-diagnostics

low.func.def schedule(phased) target<amdgpu.rdna3.core> @f(%c: reg<amdgpu.scc x1>) {
  // expected-error @+1 {{has no 'low.schedule.begin' to close}}
  low.schedule.end
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%c: reg<amdgpu.scc x1>) {
  low.schedule.begin
  // expected-error @+1 {{leaves a 'low.schedule.begin' open}}
  low.return
^a:
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%c: reg<amdgpu.scc x1>) {
  // expected-note @+1 {{that branch is here}}
  low.cond_br %c, ^a, ^b : reg<amdgpu.scc x1>
^a:
  low.schedule.begin
  // expected-error @+1 {{enters a block with 1 scope open, but another branch does with 0}}
  low.br ^b
^b:
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%c: reg<amdgpu.scc x1>) {
  // A scope may span blocks.
  low.schedule.begin
  low.br ^a
^a:
  low.schedule.phase
  low.schedule.end
  low.return
}
