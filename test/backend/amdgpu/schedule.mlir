// RUN: weft-opt %s --low-schedule | FileCheck %s

!v = !low.reg<amdgpu.vgpr>
!s = !low.reg<amdgpu.sgpr>
!pointer = !low.reg<amdgpu.sgpr x2>
!scc = !low.reg<amdgpu.scc>

// A load comes up, with its address.
// CHECK-LABEL: @load(
// CHECK-NEXT: %at =
// CHECK-NEXT: %y =
// CHECK-NEXT: %x =
// CHECK-NEXT: %z =
low.func.def target<amdgpu.rdna3.core>(@gfx1100) @load(%a: !v, %p: !pointer) -> (!v) {
  %x = low.op<amdgpu.v_add_u32>(%a, %a) : (!v, !v) -> !v
  %at = low.op<amdgpu.v_lshlrev_b32.src0_inline>(%a) {imm32 = 2} : (!v) -> !v
  %y = low.op<amdgpu.global_load_b32_saddr>(%at, %p) : (!v, !pointer) -> !v
  %z = low.op<amdgpu.v_add_u32>(%x, %y) : (!v, !v) -> !v
  low.return %z : !v
}

// Not in a locked function,
// CHECK-LABEL: @locked(
// CHECK-NEXT: %x =
// CHECK-NEXT: %at =
// CHECK-NEXT: %y =
low.func.def schedule(locked) target<amdgpu.rdna3.core>(@gfx1100) @locked(%a: !v, %p: !pointer) -> (!v) {
  %x = low.op<amdgpu.v_add_u32>(%a, %a) : (!v, !v) -> !v
  %at = low.op<amdgpu.v_lshlrev_b32.src0_inline>(%a) {imm32 = 2} : (!v) -> !v
  %y = low.op<amdgpu.global_load_b32_saddr>(%at, %p) : (!v, !pointer) -> !v
  %z = low.op<amdgpu.v_add_u32>(%x, %y) : (!v, !v) -> !v
  low.return %z : !v
}

// nor into an earlier phase,
// CHECK-LABEL: @phased(
// CHECK-NEXT: %x =
// CHECK-NEXT: low.schedule.phase
// CHECK-NEXT: %at =
// CHECK-NEXT: %y =
low.func.def schedule(phased) target<amdgpu.rdna3.core>(@gfx1100) @phased(%a: !v, %p: !pointer) -> (!v) {
  %x = low.op<amdgpu.v_add_u32>(%a, %a) : (!v, !v) -> !v
  low.schedule.phase
  %at = low.op<amdgpu.v_lshlrev_b32.src0_inline>(%a) {imm32 = 2} : (!v) -> !v
  %y = low.op<amdgpu.global_load_b32_saddr>(%at, %p) : (!v, !pointer) -> !v
  %z = low.op<amdgpu.v_add_u32>(%x, %y) : (!v, !v) -> !v
  low.return %z : !v
}

// nor across a fence,
// CHECK-LABEL: @fenced(
// CHECK-NEXT: %x =
// CHECK-NEXT: low.schedule.fence
// CHECK-NEXT: %y =
low.func.def target<amdgpu.rdna3.core>(@gfx1100) @fenced(%a: !v, %p: !pointer) -> (!v) {
  %x = low.op<amdgpu.v_add_u32>(%a, %a) : (!v, !v) -> !v
  low.schedule.fence
  %y = low.op<amdgpu.global_load_b32_saddr>(%a, %p) : (!v, !pointer) -> !v
  %z = low.op<amdgpu.v_add_u32>(%x, %y) : (!v, !v) -> !v
  low.return %z : !v
}

// nor across a write of exec,
// CHECK-LABEL: @masked(
// CHECK-NEXT: %x =
// CHECK-NEXT: s_mov_b64_exec
// CHECK-NEXT: %y =
low.func.def target<amdgpu.rdna3.core>(@gfx1100) @masked(%a: !v, %p: !pointer) -> (!v) {
  %x = low.op<amdgpu.v_add_u32>(%a, %a) : (!v, !v) -> !v
  low.op<amdgpu.s_mov_b64_exec>(%p) : (!pointer)
  %y = low.op<amdgpu.global_load_b32_saddr>(%a, %p) : (!v, !pointer) -> !v
  %z = low.op<amdgpu.v_add_u32>(%x, %y) : (!v, !v) -> !v
  low.return %z : !v
}

// nor past a store to its own kind of memory.
// CHECK-LABEL: @stored(
// CHECK-NEXT: global_store
// CHECK-NEXT: %y =
low.func.def target<amdgpu.rdna3.core>(@gfx1100) @stored(%a: !v, %p: !pointer) -> (!v) {
  low.op<amdgpu.global_store_b32_saddr>(%a, %a, %p) : (!v, !v, !pointer)
  %y = low.op<amdgpu.global_load_b32_saddr>(%a, %p) : (!v, !pointer) -> !v
  low.return %y : !v
}

// A store to LDS is no obstacle.
// CHECK-LABEL: @shared(
// CHECK-NEXT: %y =
// CHECK-NEXT: ds_write
low.func.def target<amdgpu.rdna3.core>(@gfx1100) @shared(%a: !v, %p: !pointer) -> (!v) {
  low.op<amdgpu.ds_write_b32>(%a, %a) : (!v, !v)
  %y = low.op<amdgpu.global_load_b32_saddr>(%a, %p) : (!v, !pointer) -> !v
  low.return %y : !v
}

// Other work fills a stall.
// CHECK-LABEL: @stall(
// CHECK-NEXT: %x =
// CHECK-NEXT: %w =
// CHECK-NEXT: %y =
low.func.def target<amdgpu.rdna3.core>(@gfx1100) @stall(%a: !v, %b: !v) -> (!v) {
  %x = low.op<amdgpu.v_add_u32>(%a, %a) : (!v, !v) -> !v
  %y = low.op<amdgpu.v_add_u32>(%x, %x) : (!v, !v) -> !v
  %w = low.op<amdgpu.v_add_u32>(%b, %b) : (!v, !v) -> !v
  %z = low.op<amdgpu.v_add_u32>(%y, %w) : (!v, !v) -> !v
  low.return %z : !v
}

// Not if it needs a register more than the peak,
// CHECK-LABEL: @frugal(
// CHECK-NEXT: %x =
// CHECK-NEXT: %y =
// CHECK-NEXT: %w =
low.func.def target<amdgpu.rdna3.core>(@gfx1100) @frugal(%a: !v) -> (!v) {
  %x = low.op<amdgpu.v_add_u32>(%a, %a) : (!v, !v) -> !v
  %y = low.op<amdgpu.v_add_u32>(%x, %a) : (!v, !v) -> !v
  %w = low.const<amdgpu.v_mov_b32> {imm32 = 1} : !v
  %z = low.op<amdgpu.v_add_u32>(%y, %w) : (!v, !v) -> !v
  low.return %z : !v
}

// or a pinned one that is still in use,
// CHECK-LABEL: @pinned(
// CHECK-NEXT: %x =
// CHECK-NEXT: %y =
// CHECK-NEXT: %w =
low.func.def target<amdgpu.rdna3.core>(@gfx1100) @pinned(%a: !v, %b: !v) -> (!v) {
  %x = low.op<amdgpu.v_add_u32>(%a, %a) : (!v, !v) -> reg<amdgpu.vgpr at 9>
  %y = low.op<amdgpu.v_add_u32>(%x, %x) : (reg<amdgpu.vgpr at 9>, reg<amdgpu.vgpr at 9>) -> !v
  %w = low.op<amdgpu.v_add_u32>(%b, %b) : (!v, !v) -> reg<amdgpu.vgpr at 9>
  %z = low.op<amdgpu.v_add_u32>(%y, %w) : (!v, reg<amdgpu.vgpr at 9>) -> !v
  low.return %z : !v
}

// or overwrites a live condition code.
// CHECK-LABEL: @condition(
// CHECK-NEXT: %c =
// CHECK-NEXT: %x =
// CHECK-NEXT: %w =
low.func.def target<amdgpu.rdna3.core>(@gfx1100) @condition(%a: !s, %b: !s) -> (!v) {
  %c = low.op<amdgpu.s_cmp_lg_u32>(%a, %a) : (!s, !s) -> !scc
  %x = low.op<amdgpu.s_cselect_b32>(%a, %a, %c) : (!s, !s, !scc) -> !s
  %w = low.op<amdgpu.s_add_u32>(%b, %b) : (!s, !s) -> !s
  %z = low.op<amdgpu.v_add_u32>(%x, %w) : (!s, !s) -> !v
  low.return %z : !v
}
