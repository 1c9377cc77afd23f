// Constants and halves are listed as the assembler would read them, and what has no encoding is refused.
// RUN: weft-opt %s --split-input-file --verify-diagnostics --emit=asm | FileCheck %s

// CHECK-LABEL: constants:
// CHECK: v_fmaak_f32 {{.*}}, 0x3f800000
// CHECK: v_fmamk_f16 {{.*}}, 0x0, v
// CHECK: v_add_nc_u16 {{.*}}, 0xffef, v
// CHECK: v_add_nc_u16 {{.*}}, -16, v
low.func.def schedule(locked) target<amdgpu.rdna3.core> @constants(%x: reg<amdgpu.vgpr>) asm {
  %a = v_fmaak_f32 %x, %x, 0x3f800000
  %b = v_fmamk_f16 %x, %x, 0
  %c = v_add_nc_u16_lit %x, -17
  %d = v_add_nc_u16_lit %x, -16
  return
}

// CHECK-LABEL: halves:
// CHECK: v_add_f16_e64 v1.h, v0.h, v0.l op_sel:[1,0,1]
// CHECK: v_add_f16_e64 v1.l, s0, v0.h op_sel:[1,1,0]
low.func.def schedule(locked) target<amdgpu.rdna3.core> @halves(%x: reg<amdgpu.vgpr>, %s: reg<amdgpu.sgpr>) asm {
  %a = v_add_f16 %x, %x {op_sel = 5} : reg<amdgpu.vgpr at 1>
  %b = v_add_f16 %s, %x {op_sel = 3} : reg<amdgpu.vgpr at 1>
  return
}

// -----

// With its sources swapped this has a form, but one that moves the other source between lanes.
low.func.def target<amdgpu.rdna3_5.core> @no_swap(%x: reg<amdgpu.vgpr>, %s: reg<amdgpu.sgpr>) asm {
  %fine = v_add_f32 %x, %s {dpp_ctrl = 0x111}
  // expected-error @+1 {{no form of 'v_add_f32' has all of: dst in vgpr, src0 in sgpr, neg of src1 in vgpr, dpp_ctrl = 273}}
  %a = v_add_f32 %s, %x {dpp_ctrl = 0x111, neg_src1 = 1}
  return
}

// -----

low.func.def target<amdgpu.rdna3.core> @reserved(%x: reg<amdgpu.vgpr>) asm {
  // expected-error @+1 {{'dpp_ctrl' of 'v_add_f32' has no meaning for 256}}
  %a = v_add_f32 %x, %x {dpp_ctrl = 0x100}
  return
}

// -----

low.func.def target<amdgpu.rdna3.core> @real(%x: reg<amdgpu.vgpr>) asm {
  // expected-error @+1 {{must be a plain integer; write a float as its bits}}
  %a = v_mul_f32_lit %x, -1.5
  return
}
