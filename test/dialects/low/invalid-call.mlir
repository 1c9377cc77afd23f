// RUN: weft-opt %s --split-input-file --verify-diagnostics

low.kernel.def target<amdgpu.rdna3.core> @g() {
  low.return
}
low.func.def target<amdgpu.rdna3.core> @f() {
  // expected-error @+1 {{calls a kernel}}
  low.func.call @g() : ()
  low.return
}

// -----

// expected-note @+1 {{the callee is here}}
func.func private @g()
low.func.def target<amdgpu.rdna3.core> @f() {
  // expected-error @+1 {{is not of 'low'}}
  low.func.call @g() : ()
  low.return
}

// -----

// expected-note @+1 {{the callee is here}}
low.func.decl target<amdgpu.rdna3.core>(@gfx1100) @g()
low.func.def target<amdgpu.rdna3.core> @f() {
  // expected-error @+1 {{whose target is not the caller's}}
  low.func.call @g() : ()
  low.return
}

// -----

// expected-note @+1 {{the callee is here}}
low.func.decl target<amdgpu.rdna3.core> @g()
low.func.def target<amdgpu.rdna3.core> @f() {
  // expected-error @+1 {{is 'pure', but its callee is not}}
  low.func.call pure @g() : ()
  low.return
}

// -----

// expected-note @+1 {{the callee is here}}
low.func.decl noinline target<amdgpu.rdna3.core> @g()
low.func.def target<amdgpu.rdna3.core> @f() {
  // expected-error @+1 {{disagree on whether to inline it}}
  low.func.call inline @g() : ()
  low.return
}

// -----

low.func.decl target<amdgpu.rdna3.core> @g()
low.func.def pure target<amdgpu.rdna3.core> @f() {
  // expected-error @+1 {{calls a function that is not 'pure'}}
  low.func.call @g() : ()
  low.return
}

// -----

low.func.def pure target<amdgpu.rdna3.core> @f(%v: reg<amdgpu.vgpr x1>, %p: reg<amdgpu.sgpr x2>) {
  // expected-error @+1 {{touches memory, but is in a 'pure' function}}
  %x = low.op<amdgpu.global_load_b32_saddr>(%v, %p) : (reg<amdgpu.vgpr x1>, reg<amdgpu.sgpr x2>) -> reg<amdgpu.vgpr x1>
  low.return
}

// -----

// expected-error @+1 {{imports an empty name}}
low.func.decl import(object, "") target<amdgpu.rdna3.core> @g()

// -----

// expected-error @+1 {{has a body}}
low.func.decl target<amdgpu.rdna3.core> @g() {
  low.return
}

// -----

// expected-error @+1 {{must tie each result to an argument of its type}}
low.func.decl target<amdgpu.rdna3.core> @g(%a: reg<amdgpu.vgpr x1>) -> (%a as reg<amdgpu.sgpr x1>)

// -----

// expected-error @+1 {{'%a' is already defined}}
low.func.decl target<amdgpu.rdna3.core> @g(%a: reg<amdgpu.vgpr x1>) -> (%a: reg<amdgpu.vgpr x1>)

// -----

// expected-error @+1 {{'%b' is not a parameter of this function}}
low.func.decl target<amdgpu.rdna3.core> @g(%a: reg<amdgpu.vgpr x1>) -> (%b as reg<amdgpu.vgpr x1>)
