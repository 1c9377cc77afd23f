// RUN: weft-opt %s --emit=asm | grep -v s_delay_alu | FileCheck %s
// RUN: weft-opt %s --emit=hsaco -o %t
// RUN: weft-run %t --kernel=carry --grid=3 --arg='u32[3]' --print=0 | FileCheck %s --check-prefix=VALUES

!v = !low.reg<amdgpu.vgpr>
!mask = !low.reg<amdgpu.sgpr x2>

// A carry goes in and out through `vcc`, even one that is not used.
// CHECK-LABEL: carry:
// CHECK:       v_add_co_u32 v{{[0-9]+}}, vcc_lo,
// CHECK:       v_subrev_co_ci_u32_e32 v{{[0-9]+}}, vcc_lo, s{{[0-9]+}}, v{{[0-9]+}}, vcc_lo
// VALUES:      {{^}}4294967286
// VALUES-NEXT: {{^}}4294967286
// VALUES-NEXT: {{^}}4294967287
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) workgroup_size(3, 1, 1) @carry() asm {
  %id = live_in<amdgpu.workitem_id.x> : !v
  %out = resource<hal_binding> {index = 0, source_type = hal.buffer} : !mask
  %most = v_mov_b32 -1
  %ten = s_mov_b32 10
  %low, %carry = v_add_co_u32 %id, %most
  %high, %unused = v_sub_co_ci_u32 %id, %ten, %carry
  %at = v_lshlrev_b32_src0_inline %id, 2
  global_store_b32_saddr %at, %high, %out
  return
}

// Of masks that are live together, one has it.
// CHECK-LABEL: together:
// CHECK:       v_cmp_lt_u32_e64 s0, v0, v1
// CHECK-NEXT:  v_cmp_eq_u32_e32 vcc_lo, v0, v1
// CHECK-NEXT:  v_cndmask_b32_e32 v0, v0, v1, vcc_lo
// CHECK-NEXT:  v_cndmask_b32_e64 v0, v0, v1, s0
low.func.def target<amdgpu.rdna3.core>(@gfx1100) @together(%a: !v, %b: !v) -> (!v) asm {
  %less = v_cmp_lt_u32 %a, %b
  %same = v_cmp_eq_u32 %a, %b
  %x = v_cndmask_b32 %a, %b, %same
  %y = v_cndmask_b32 %x, %b, %less
  return %y
}

// The author's use of `vcc` comes first,
// CHECK-LABEL: taken:
// CHECK:       v_cmp_lt_u32_e32 vcc_lo, v0, v1
// CHECK-NEXT:  v_cmp_eq_u32_e64 s0, v0, v1
low.func.def target<amdgpu.rdna3.core>(@gfx1100) @taken(%a: !v, %b: !v) -> (!v) asm {
  %less = v_cmp_lt_u32 %a, %b : reg<amdgpu.vcc>
  %same = v_cmp_eq_u32 %a, %b
  %x = v_cndmask_b32 %a, %b, %same
  %y = v_cndmask_b32 %x, %b, %less
  return %y
}

// a pin holds,
// CHECK-LABEL: pinned:
// CHECK:       v_cmp_lt_u32_e64 s6, v0, v1
low.func.def target<amdgpu.rdna3.core>(@gfx1100) @pinned(%a: !v, %b: !v) -> (!v) asm {
  %less = v_cmp_lt_u32 %a, %b : reg<amdgpu.sgpr x2 at 6>
  %x = v_cndmask_b32 %a, %b, %less
  return %x
}

// and a call overwrites `vcc`.
// CHECK-LABEL: called:
// CHECK:       v_cmp_lt_u32_e64 s34, v0, v1
low.func.def target<amdgpu.rdna3.core>(@gfx1100) @called(%a: !v, %b: !v) -> (!v) asm {
  %less = v_cmp_lt_u32 %a, %b
  %x = low.func.call @pinned(%a, %b) : (!v, !v) -> (!v)
  %y = v_cndmask_b32 %x, %x, %less
  return %y
}
