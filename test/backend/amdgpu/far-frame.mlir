// A function's frame may be larger than the offset of a scratch access, and reaching into it keeps `scc`.
// RUN: weft-opt %s --emit=hsaco -o %t && weft-run %t --grid=2 --arg='u32[2]' --print=0 | FileCheck %s
// CHECK:      {{^}}105
// CHECK-NEXT: {{^}}107

!v = !low.reg<amdgpu.vgpr>
!s = !low.reg<amdgpu.sgpr>

// `v40` is saved beyond the storage.
low.func.def schedule(locked) target<amdgpu.rdna3.core>(@gfx1100) @deep(%x: !v) -> (!v) asm {
  %room = storage {byte_length = 20000, byte_alignment = 4} : low.storage<scratch>
  %five = s_mov_b32 5
  %nine = s_mov_b32 9
  %less = s_cmp_lt_u32 %nine, %five
  low.spill %x, %room {offset = 19996} : !v, low.storage<scratch>
  %hundred = v_mov_b32 100 : reg<amdgpu.vgpr at 40>
  low.spill %hundred, %room {offset = 3612} : reg<amdgpu.vgpr at 40>, low.storage<scratch>
  %back = low.reload %room {offset = 19996} : low.storage<scratch> -> !v
  %least = s_cselect_b32 %nine, %five, %less
  %sum = v_add3_u32 %back, %least, %hundred
  return %sum
}

low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) workgroup_size(2, 1, 1) @kernel() asm {
  %id = live_in<amdgpu.workitem_id.x> : !v
  %out = resource<hal_binding> {index = 0, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  %kept = copy %id : !v -> reg<amdgpu.vgpr at 40>
  %result = low.func.call @deep(%id) : (!v) -> (!v)
  %sum = v_add_u32 %result, %kept
  %at = v_lshlrev_b32_src0_inline %kept, 2
  global_store_b32_saddr %at, %sum, %out
  return
}
