// The refusals that only the machines in Inputs/ can reach.
// RUN: machines-opt %s --split-input-file --verify-diagnostics --emit=asm

low.func.def target<more.rdna3.core> @f() {
  %shared = low.op<more.two_constants>() {a = 100, b = 100} : () -> reg<more.sgpr>
  // expected-error @+1 {{this cannot be encoded: 'two_constants' would need two literals}}
  %r = low.op<more.two_constants>() {a = 100, b = 101} : () -> reg<more.sgpr>
  low.return
}

// -----

low.func.def target<more.rdna3.core> @f(%s: reg<more.sgpr>) {
  // expected-error @+1 {{this cannot be encoded: no form of 'short_only' has all of}}
  %r = low.op<more.short_only>(%s, %s) : (reg<more.sgpr>, reg<more.sgpr>) -> reg<more.vgpr>
  low.return
}

// -----

// expected-error @+1 {{'low.func.def' op cannot be compiled: its machine does not have the registers of an AMDGPU}}
low.func.def target<bare.core> @f() {
  low.return
}

// -----

// expected-error @+1 {{'low.func.def' op has the type !low.reg<amdgpu.vgpr x1>, which is not a register of its descriptor set}}
low.func.def target<tiny.core> @f(%a: reg<amdgpu.vgpr>) {
  low.return
}

// -----

low.func.def target<tiny.core> @f() {
  // expected-error @+1 {{'low.op' op names 'amdgpu.s_barrier', which is not in the descriptor set 'tiny.core'}}
  low.op<amdgpu.s_barrier>() : ()
  low.return
}

// -----

// expected-note @+1 {{it is defined here}}
amdgpu.target<gfx1100> @t
// expected-error @+1 {{'low.func.def' op has the target @t, which is a record of another machine}}
low.func.def target<more.rdna3.core>(@t) @f() {
  low.return
}
