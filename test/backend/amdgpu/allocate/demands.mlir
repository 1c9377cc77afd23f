// Some instructions ask more of the places of their values than the verifier does.
// RUN: weft-opt %s --split-input-file --verify-diagnostics --emit=asm | FileCheck %s

// The only form of `v_fmaak_f16` reaches 128 registers, so its values are placed before the wide one.
// CHECK-LABEL: low_registers:
// CHECK: v_fmaak_f16 v0.l, v0.l, v0.l, 0x1234
low.func.def schedule(locked) target<amdgpu.rdna3.core> @low_registers(%p: reg<amdgpu.vgpr x2 at 200>) asm {
  %word = global_load_b128_vaddr %p
  %quarter = concat(%word, %word, %word, %word) : (reg<amdgpu.vgpr x4>, reg<amdgpu.vgpr x4>, reg<amdgpu.vgpr x4>, reg<amdgpu.vgpr x4>) -> reg<amdgpu.vgpr x16>
  %half = concat(%quarter, %quarter, %quarter, %quarter) : (reg<amdgpu.vgpr x16>, reg<amdgpu.vgpr x16>, reg<amdgpu.vgpr x16>, reg<amdgpu.vgpr x16>) -> reg<amdgpu.vgpr x64>
  %wide = concat(%half, %half) : (reg<amdgpu.vgpr x64>, reg<amdgpu.vgpr x64>) -> reg<amdgpu.vgpr x128>
  %x = v_mov_b32 1
  %y = v_fmaak_f16 %x, %x, 0x1234
  %last = slice %wide[127] : reg<amdgpu.vgpr x128> -> reg<amdgpu.vgpr>
  return
}

// CHECK-LABEL: apart:
// CHECK: v_mqsad_pk_u16_u8 v[3:4], v[0:1], v2, v[0:1]
low.func.def target<amdgpu.rdna3.core> @apart(%a: reg<amdgpu.vgpr x2>, %b: reg<amdgpu.vgpr>) asm {
  %sums = v_mqsad_pk_u16_u8 %a, %b, %a
  return
}

// -----

low.func.def target<amdgpu.rdna3.core> @high_pin(%x: reg<amdgpu.vgpr at 127>) asm {
  %fine = v_fmaak_f16 %x, %x, 0x1234
  // expected-error @+1 {{has a value pinned to register 128, but 'v_fmaak_f16' reaches only the first 128}}
  %y = v_fmaak_f16 %x, %x, 0x1234 : reg<amdgpu.vgpr at 128>
  return
}

// -----

low.func.def target<amdgpu.rdna3.core> @early_pin(%a: reg<amdgpu.vgpr at 1>, %c: reg<amdgpu.vgpr x2>) asm {
  // expected-error @+1 {{cannot have its result in the registers of operand #0: on this processor, 'v_mad_u64_u32' starts to write before it has read its sources}}
  %sum, %carry = v_mad_u64_u32 %a, %a, %c : reg<amdgpu.vgpr x2 at 0>, reg<amdgpu.sgpr x2>
  return
}

// -----

low.func.def target<amdgpu.rdna3.core> @early_tie(%a: reg<amdgpu.vgpr>, %c: reg<amdgpu.vgpr x2>) asm {
  // expected-error @+1 {{cannot have its result in the registers of operand #2}}
  %sum, %carry = v_mad_u64_u32 %a, %a, %c : %c as reg<amdgpu.vgpr x2>, reg<amdgpu.sgpr x2>
  return
}

// -----

// CHECK-LABEL: late_tie:
// CHECK: v_mad_u64_u32 v[1:2], s0, v0, v0, v[1:2]
low.func.def target<amdgpu.rdna3_5.core>(@gfx1150) @late_tie(%a: reg<amdgpu.vgpr>, %c: reg<amdgpu.vgpr x2>) asm {
  %sum, %carry = v_mad_u64_u32 %a, %a, %c : %c as reg<amdgpu.vgpr x2>, reg<amdgpu.sgpr x2>
  return
}

// -----

low.func.def target<amdgpu.rdna3.core> @copied_over(%sum: reg<amdgpu.vgpr>, %x: reg<amdgpu.vgpr at 1>) asm {
  // expected-error @+1 {{needs operand #0 in the place of result #0, where operand #1 is pinned}}
  %more = v_fmac_f32 %sum, %x, %x : reg<amdgpu.vgpr at 1>
  return
}

// -----

low.func.def target<amdgpu.rdna3.core> @indexed(%x: reg<amdgpu.vgpr>, %i: reg<amdgpu.sgpr>) asm {
  %index = s_mov_b32_m0 %i
  // expected-error @+1 {{reaches registers that it does not name, so its values, and those that it reaches, need places}}
  %item = v_movrels_b32 %x, %index
  return
}

// -----

low.func.def target<amdgpu.rdna3.core> @two_in_vcc(%x: reg<amdgpu.vgpr>, %y: reg<amdgpu.vgpr>) asm {
  %less = v_cmp_lt_f32 %x, %y : reg<amdgpu.vcc>
  %more = v_cmp_gt_f32 %x, %y : reg<amdgpu.vcc>
  // expected-error @+1 {{this needs two values in 'vcc' at once; give one of them another class}}
  %either = s_or_b64 %less, %more
  return
}
