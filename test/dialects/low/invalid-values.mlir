// RUN: weft-opt %s --split-input-file --verify-diagnostics

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %w: reg<amdgpu.vgpr x2>, %s: reg<amdgpu.sgpr x1>, %t: reg<amdgpu.vgpr x2 : f64>) {
  // expected-error @+1 {{copies 1 registers to 2}}
  %r = low.copy %v : reg<amdgpu.vgpr x1> -> reg<amdgpu.vgpr x2>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %w: reg<amdgpu.vgpr x2>, %s: reg<amdgpu.sgpr x1>, %t: reg<amdgpu.vgpr x2 : f64>) {
  // expected-error @+1 {{cannot change what the bits mean}}
  %r = low.copy %v : reg<amdgpu.vgpr x1> -> reg<amdgpu.vgpr : f32>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %w: reg<amdgpu.vgpr x2>, %s: reg<amdgpu.sgpr x1>, %t: reg<amdgpu.vgpr x2 : f64>) {
  // expected-error @+1 {{has the unknown key}}
  %r = low.copy %v {detach = true} : reg<amdgpu.vgpr x1> -> reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %w: reg<amdgpu.vgpr x2>, %s: reg<amdgpu.sgpr x1>, %t: reg<amdgpu.vgpr x2 : f64>) {
  // expected-error @+1 {{needs 'detached' to be true or false}}
  %r = low.copy %v {detached = 2} : reg<amdgpu.vgpr x1> -> reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %w: reg<amdgpu.vgpr x2>, %s: reg<amdgpu.sgpr x1>, %t: reg<amdgpu.vgpr x2 : f64>) {
  // expected-error @+1 {{cannot change the class}}
  %r = low.move %s : reg<amdgpu.sgpr x1> -> reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %w: reg<amdgpu.vgpr x2>, %s: reg<amdgpu.sgpr x1>, %t: reg<amdgpu.vgpr x2 : f64>) {
  // expected-error @+1 {{cannot change the class}}
  %r = low.slice %w[0] : reg<amdgpu.vgpr x2> -> reg<amdgpu.sgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %w: reg<amdgpu.vgpr x2>, %s: reg<amdgpu.sgpr x1>, %t: reg<amdgpu.vgpr x2 : f64>) {
  // expected-error @+1 {{takes 1 registers at offset 2, but its source has 2}}
  %r = low.slice %w[2] : reg<amdgpu.vgpr x2> -> reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %w: reg<amdgpu.vgpr x2>, %s: reg<amdgpu.sgpr x1>, %t: reg<amdgpu.vgpr x2 : f64>) {
  // expected-error @+1 {{cannot split or change what the bits mean}}
  %r = low.slice %t[0] : reg<amdgpu.vgpr x2 : f64> -> reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %w: reg<amdgpu.vgpr x2>, %s: reg<amdgpu.sgpr x1>, %t: reg<amdgpu.vgpr x2 : f64>) {
  // expected-error @+1 {{has a part that is not of its result's class}}
  %r = low.concat(%v, %s) : (reg<amdgpu.vgpr x1>, reg<amdgpu.sgpr x1>) -> reg<amdgpu.vgpr x2>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %w: reg<amdgpu.vgpr x2>, %s: reg<amdgpu.sgpr x1>, %t: reg<amdgpu.vgpr x2 : f64>) {
  // expected-error @+1 {{joins 3 registers, but its result has 2}}
  %r = low.concat(%v, %w) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x2>) -> reg<amdgpu.vgpr x2>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %w: reg<amdgpu.vgpr x2>, %s: reg<amdgpu.sgpr x1>, %t: reg<amdgpu.vgpr x2 : f64>) {
  // expected-error @+1 {{cannot join or change what the bits mean}}
  %r = low.concat(%v, %v) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x2 : f64>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %w: reg<amdgpu.vgpr x2>, %s: reg<amdgpu.sgpr x1>, %t: reg<amdgpu.vgpr x2 : f64>) {
  // expected-error @+1 {{must give back what it is given}}
  %r = low.shuffle(%v) : (reg<amdgpu.vgpr x1>) -> (reg<amdgpu.sgpr x1>)
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %w: reg<amdgpu.vgpr x2>, %s: reg<amdgpu.sgpr x1>, %t: reg<amdgpu.vgpr x2 : f64>) {
  // expected-error @+1 {{'%s' is not an operand of this op}}
  %r = low.assume %v [lt(%v, %s)] : reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %w: reg<amdgpu.vgpr x2>, %s: reg<amdgpu.sgpr x1>, %t: reg<amdgpu.vgpr x2 : f64>) {
  // expected-error @+1 {{has a predicate for integers on argument #0}}
  %r = low.assume %t [pow2(%t)] : reg<amdgpu.vgpr x2 : f64>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %w: reg<amdgpu.vgpr x2>, %s: reg<amdgpu.sgpr x1>, %t: reg<amdgpu.vgpr x2 : f64>) {
  // expected-error @+1 {{which is not the condition code}}
  low.cond_br %s, ^a, ^a : reg<amdgpu.sgpr x1>
^a:
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %w: reg<amdgpu.vgpr x2>, %s: reg<amdgpu.sgpr x1>, %t: reg<amdgpu.vgpr x2 : f64>) {
  %c = low.copy %s : reg<amdgpu.sgpr x1> -> reg<amdgpu.scc x1>
  // expected-error @+1 {{passes 0 values to successor #0, which takes 1}}
  low.cond_br %c, ^a, ^a : reg<amdgpu.scc x1>
^a(%x: reg<amdgpu.sgpr x1>):
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%pair: reg<amdgpu.sgpr x2>) {
  %mask = low.copy %pair : reg<amdgpu.sgpr x2> -> reg<amdgpu.vcc x1>
  // expected-error @+1 {{copies 2 words to 1}}
  %half = low.copy %mask : reg<amdgpu.vcc x1> -> reg<amdgpu.sgpr x1>
  low.return
}
