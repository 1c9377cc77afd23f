// RUN: weft-opt %s --emit=asm | grep -v 's_delay_alu' | FileCheck %s
// RUN: %python %S/../Inputs/check_allocation.py %s

// A tuple, its parts and their copies share registers.
// CHECK-LABEL: coalesced:
// CHECK-NEXT:    s_waitcnt
// CHECK-NEXT:    v_lshlrev_b64 v[0:1], v1, v[0:1]
// CHECK-NEXT:    s_setpc_b64
low.func.def target<amdgpu.rdna3.core>(@gfx1100) @coalesced(%a: reg<amdgpu.vgpr>, %b: reg<amdgpu.vgpr>) -> (reg<amdgpu.vgpr>) {
  %c = low.copy %b : reg<amdgpu.vgpr> -> reg<amdgpu.vgpr>
  %pair = low.concat(%a, %c) : (reg<amdgpu.vgpr>, reg<amdgpu.vgpr>) -> reg<amdgpu.vgpr x2>
  %wide = low.op<amdgpu.v_lshlrev_b64>(%b, %pair) : (reg<amdgpu.vgpr>, reg<amdgpu.vgpr x2>) -> reg<amdgpu.vgpr x2>
  %low = low.slice %wide[0] : reg<amdgpu.vgpr x2> -> reg<amdgpu.vgpr>
  low.return %low : reg<amdgpu.vgpr>
}

// Two values change places through a third register.
// CHECK-LABEL: swapped:
// CHECK:         s_mov_b32 [[SIDING:s[0-9]+]], [[A:s[0-9]+]]
// CHECK-NEXT:    s_mov_b32 [[A]], [[B:s[0-9]+]]
// CHECK-NEXT:    s_mov_b32 [[B]], [[SIDING]]
low.func.def target<amdgpu.rdna3.core>(@gfx1100) @swapped(%a: reg<amdgpu.sgpr>, %b: reg<amdgpu.sgpr>) -> (reg<amdgpu.sgpr>) {
  low.br ^loop(%a: reg<amdgpu.sgpr>, %b: reg<amdgpu.sgpr>)
^loop(%x: reg<amdgpu.sgpr>, %y: reg<amdgpu.sgpr>):
  %less = low.op<amdgpu.s_cmp_lt_u32>(%x, %y) : (reg<amdgpu.sgpr>, reg<amdgpu.sgpr>) -> reg<amdgpu.scc>
  low.cond_br %less, ^again, ^done : reg<amdgpu.scc>
^again:
  low.br ^loop(%y: reg<amdgpu.sgpr>, %x: reg<amdgpu.sgpr>)
^done:
  low.return %x : reg<amdgpu.sgpr>
}

// A condition waits in a scalar register while another instruction writes `scc`.
// CHECK-LABEL: kept_condition:
// CHECK:         s_cmp_lt_u32 s0, s1
// CHECK-NEXT:    s_cselect_b32 [[KEPT:s[0-9]+]], 1, 0
// CHECK-NEXT:    s_add_u32
// CHECK-NEXT:    s_cmp_lg_u32 [[KEPT]], 0
// CHECK-NEXT:    s_cselect_b32
low.func.def schedule(locked) target<amdgpu.rdna3.core>(@gfx1100) @kept_condition(%a: reg<amdgpu.sgpr>, %b: reg<amdgpu.sgpr>) -> (reg<amdgpu.sgpr>) {
  %less = low.op<amdgpu.s_cmp_lt_u32>(%a, %b) : (reg<amdgpu.sgpr>, reg<amdgpu.sgpr>) -> reg<amdgpu.scc>
  %sum = low.op<amdgpu.s_add_u32>(%a, %b) : (reg<amdgpu.sgpr>, reg<amdgpu.sgpr>) -> reg<amdgpu.sgpr>
  %r = low.op<amdgpu.s_cselect_b32>(%sum, %a, %less) : (reg<amdgpu.sgpr>, reg<amdgpu.sgpr>, reg<amdgpu.scc>) -> reg<amdgpu.sgpr>
  low.return %r : reg<amdgpu.sgpr>
}

// A block can take more conditions than there is room for in `scc`.
// CHECK-LABEL: two_conditions:
// CHECK:         s_cmp_lt_u32
// CHECK-NEXT:    s_cselect_b32 [[KEPT:s[0-9]+]], 1, 0
// CHECK:         s_cmp_lg_u32 [[KEPT]], 0
low.func.def schedule(locked) target<amdgpu.rdna3.core>(@gfx1100) @two_conditions(%a: reg<amdgpu.sgpr>, %b: reg<amdgpu.sgpr>) -> (reg<amdgpu.sgpr>) {
  %less = low.op<amdgpu.s_cmp_lt_u32>(%a, %b) : (reg<amdgpu.sgpr>, reg<amdgpu.sgpr>) -> reg<amdgpu.scc>
  %same = low.op<amdgpu.s_cmp_eq_u32>(%a, %b) : (reg<amdgpu.sgpr>, reg<amdgpu.sgpr>) -> reg<amdgpu.scc>
  low.br ^next(%less: reg<amdgpu.scc>, %same: reg<amdgpu.scc>)
^next(%p: reg<amdgpu.scc>, %q: reg<amdgpu.scc>):
  %x = low.op<amdgpu.s_cselect_b32>(%a, %b, %q) : (reg<amdgpu.sgpr>, reg<amdgpu.sgpr>, reg<amdgpu.scc>) -> reg<amdgpu.sgpr>
  %y = low.op<amdgpu.s_cselect_b32>(%x, %b, %p) : (reg<amdgpu.sgpr>, reg<amdgpu.sgpr>, reg<amdgpu.scc>) -> reg<amdgpu.sgpr>
  low.return %y : reg<amdgpu.sgpr>
}

// Once lanes may be off, a copy turns on all that the function was called with.
// CHECK-LABEL: every_lane:
// CHECK:         s_mov_b32 [[ENTRY:s[0-9]+]], exec_lo
// CHECK:         s_mov_b32 [[NOW:s[0-9]+]], exec_lo
// CHECK-NEXT:    s_mov_b32 exec_lo, [[ENTRY]]
// CHECK-NEXT:    v_mov_b32_e32 v7, v0
// CHECK-NEXT:    s_mov_b32 exec_lo, [[NOW]]
low.func.def schedule(locked) target<amdgpu.rdna3.core>(@gfx1100) @every_lane(%x: reg<amdgpu.vgpr at 0>, %mask: reg<amdgpu.sgpr x2>) -> (reg<amdgpu.vgpr>) {
  %saved, %any = low.op<amdgpu.s_and_saveexec_b64>(%mask) : (reg<amdgpu.sgpr x2>) -> reg<amdgpu.sgpr x2>, reg<amdgpu.scc>
  %y = low.copy %x : reg<amdgpu.vgpr at 0> -> reg<amdgpu.vgpr at 7>
  low.op<amdgpu.s_mov_b64_exec>(%saved) : (reg<amdgpu.sgpr x2>)
  low.return %y : reg<amdgpu.vgpr at 7>
}

// A value that outlasts a call is in a preserved register, which is saved in the frame. The return address is in lanes.
// CHECK-LABEL: framed:
// CHECK:         s_mov_b32 exec_lo, -1
// CHECK-NEXT:    scratch_store_b32 off, [[HOLDER:v[0-9]+]], s32 offset:4
// CHECK:         v_writelane_b32 [[HOLDER]], s30, 0
// CHECK:         scratch_store_b32 off, v40, s32{{$}}
// CHECK:         s_add_u32 s32, s32, 16
// CHECK:         s_swappc_b64 s[30:31], s[30:31]
// CHECK:         s_add_u32 s32, s32, -16
// CHECK:         v_readlane_b32 s30, [[HOLDER]], 0
// CHECK:         scratch_load_b32 v40, off, s32{{$}}
// CHECK:         scratch_load_b32 [[HOLDER]], off, s32 offset:4
low.func.def target<amdgpu.rdna3.core>(@gfx1100) @framed(%x: reg<amdgpu.vgpr>) -> (reg<amdgpu.vgpr>) {
  %y = low.func.call @coalesced(%x, %x) : (reg<amdgpu.vgpr>, reg<amdgpu.vgpr>) -> (reg<amdgpu.vgpr>)
  %z = low.op<amdgpu.v_add_u32>(%x, %y) : (reg<amdgpu.vgpr>, reg<amdgpu.vgpr>) -> reg<amdgpu.vgpr>
  low.return %z : reg<amdgpu.vgpr>
}
