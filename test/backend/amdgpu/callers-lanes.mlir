// RUN: weft-opt %s --emit=asm | FileCheck %s
// RUN: weft-opt %s --emit=hsaco -o %t && weft-run %t --grid=64 --arg='u32[64]' --print=0 | FileCheck %s --check-prefix=VALUES
// RUN: sed 's/size = 32/size = 64/' %s | weft-opt --emit=hsaco -o %t
// RUN: weft-run %t --grid=64 --arg='u32[64]' --print=0 | FileCheck %s --check-prefix=VALUES

amdgpu.target<gfx1100> @gpu {subgroup_size = 32}
!v = !low.reg<amdgpu.vgpr>
!s = !low.reg<amdgpu.sgpr>
!mask = !low.reg<amdgpu.sgpr x2>

// One that only turns lanes off, and on again, pays nothing.
// CHECK-LABEL: polite:
// CHECK-NOT:   {{scratch_|s_mov_b32}}
// CHECK:       s_setpc_b64
low.func.def target<amdgpu.rdna3.core>(@gpu) @polite(%x: !v, %y: !v) -> (!v) asm {
  %less = v_cmp_lt_u32 %x, %y
  %old, %any = s_and_saveexec_b64 %less
  %then = v_add_u32_lhs_tied %x, %y
  %others = s_xor_b64_exec %old
  %else = v_sub_u32_lhs_tied %then, %y
  %all = s_or_b64_exec %old
  return %else
}

// One that leaves lanes off has them turned on for it.
// CHECK-LABEL: careless:
// CHECK-NOT:   scratch_
// CHECK:       s_mov_b32 [[ENTRY:s[0-9]+]], exec_lo
// CHECK:       v_cmpx_lt_u32
// CHECK:       s_mov_b32 exec_lo, [[ENTRY]]
low.func.def target<amdgpu.rdna3.core>(@gpu) @careless(%x: !v) asm {
  v_cmpx_lt_u32 %x, %x
  return
}

// One that turns on all lanes saves its registers in those that were off. It returns 7, from lane 5.
// CHECK-LABEL: greedy:
// CHECK:       s_not_b32 exec_lo, exec_lo
// CHECK-NEXT:  scratch_store_b32 off, v0, s32
// CHECK:       scratch_load_b32 v0, off, s32
low.func.def target<amdgpu.rdna3.core>(@gpu) @greedy() -> (!v) asm {
  %lane = s_mov_b32 5
  s_mov_b64_exec_full
  %seven = v_mov_b32 7 : reg<amdgpu.vgpr at 40>
  %copy = copy %seven : reg<amdgpu.vgpr at 40> -> reg<amdgpu.vgpr at 41>
  %found = v_readlane_b32 %copy, %lane
  %result = v_mov_b32_copy %found
  return %result
}

// The calls are made in the first two lanes, and the others keep their numbers in `v40` and `v41`.
// VALUES:          {{^}}8
// VALUES-NEXT:     {{^}}9
// VALUES-COUNT-62: {{^}}1{{$}}
low.kernel.def target<amdgpu.rdna3.core>(@gpu) workgroup_size(64, 1, 1) @kernel() asm {
  %id = live_in<amdgpu.workitem_id.x> : !v
  %out = resource<hal_binding> {index = 0, source_type = hal.buffer} : !mask
  %at = v_lshlrev_b32_src0_inline %id, 2 : reg<amdgpu.vgpr at 41>
  %one = v_mov_b32 1 : reg<amdgpu.vgpr at 40>
  %first = v_cmp_lt_u32_src1_inline %id {rhs = 2}
  %old, %any = s_and_saveexec_b64 %first
  low.func.call @careless(%id) : (!v) -> ()
  %seven = low.func.call @greedy() : () -> (!v)
  %more = v_add_u32 %seven, %id
  %sum = v_add_u32_lhs_tied %one, %more
  s_mov_b64_exec %old
  global_store_b32_saddr %at, %sum, %out
  return
}
