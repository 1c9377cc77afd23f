// RUN: weft-opt %s --emit=asm | FileCheck %s --implicit-check-not=gone
// RUN: %if llvm-22 %{ weft-opt %s --emit=obj | llvm-objdump-22 -r - | FileCheck %s --check-prefix=OBJECT %}

low.func.def inline target<amdgpu.rdna3.core>(@gfx1100) @gone() {
  low.op<amdgpu.s_nop>() {imm16 = 3} : ()
  low.return
}

// CHECK: kept:
low.func.def retain inline target<amdgpu.rdna3.core>(@gfx1100) @kept() {
  low.return
}

// CHECK: .protected theirs
low.func.decl import(object, "theirs") target<amdgpu.rdna3.core>(@gfx1100) @ours()

// CHECK:  k:
// CHECK:  s_nop 3
// CHECK:  theirs@rel32@lo+4
// CHECK:  theirs@rel32@hi+12
// CHECK:  .amdhsa_uses_dynamic_stack 1
// CHECK:  .amdhsa_next_free_vgpr 192
// CHECK:  .amdhsa_next_free_sgpr 106
// OBJECT: R_AMDGPU_REL32_LO theirs+0x4
// OBJECT: R_AMDGPU_REL32_HI theirs+0xc
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) workgroup_size(1024, 1, 1) @k() {
  low.func.call @gone() : ()
  low.func.call @kept() : ()
  low.func.call @ours() : ()
  low.return
}
