// RUN: weft-opt %s --emit=asm --split-input-file --verify-diagnostics | FileCheck %s --implicit-check-not=s_swappc

low.func.def inline target<amdgpu.rdna3.core> @square(%v: reg<amdgpu.vgpr>) -> (reg<amdgpu.vgpr>) {
  %r = low.op<amdgpu.v_mul_f32>(%v, %v) : (reg<amdgpu.vgpr>, reg<amdgpu.vgpr>) -> reg<amdgpu.vgpr at 9>
  low.return %r : reg<amdgpu.vgpr at 9>
}

// CHECK-LABEL: fourth:
// CHECK-COUNT-2: v_mul_f32{{.*}} v9,
low.func.def public target<amdgpu.rdna3.core> @fourth(%v: reg<amdgpu.vgpr>) -> (reg<amdgpu.vgpr>) {
  %n = low.assume %v [finite(%v)] : reg<amdgpu.vgpr>
  %a = low.func.call @square(%n) : (reg<amdgpu.vgpr>) -> (reg<amdgpu.vgpr>)
  %b = low.func.call @square(%a) : (reg<amdgpu.vgpr>) -> (reg<amdgpu.vgpr>)
  low.return %b : reg<amdgpu.vgpr>
}

// -----

low.func.def inline target<amdgpu.rdna3.core> @again() {
  // expected-error @+1 {{cannot be inlined: it is recursive}}
  low.func.call @again() : ()
  low.return
}

// -----

low.func.decl target<amdgpu.rdna3.core> @far()
low.func.def target<amdgpu.rdna3.core> @near() {
  // expected-error @+1 {{cannot be inlined: its callee has no body here}}
  low.func.call inline @far() : ()
  low.return
}

// -----

low.func.def inline target<amdgpu.rdna3.core> @bound() {
  %p = low.resource<native_pointer> {index = 0, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  low.return
}
low.func.def target<amdgpu.rdna3.core> @user() {
  // expected-error @+1 {{cannot be inlined: its callee has a 'low.resource'}}
  low.func.call @bound() : ()
  low.return
}
