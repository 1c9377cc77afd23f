// RUN: weft-opt %s --low-schedule | FileCheck %s
// RUN: weft-opt %s --emit=hsaco -o %t
// RUN: weft-run %t --kernel=twice --grid=2 --arg='u32[4]=iota' --print=0 | FileCheck %s --check-prefix=VALUES

!v = !low.reg<amdgpu.vgpr>
!pointer = !low.reg<amdgpu.sgpr x2>

low.func.def inline schedule(phased) target<amdgpu.rdna3.core>(@gfx1100) @square(%at: !v, %p: !pointer) -> (!v) {
  %x = low.op<amdgpu.global_load_b32_saddr>(%at, %p) : (!v, !pointer) -> !v
  low.schedule.phase
  %y = low.op<amdgpu.v_mul_lo_u32>(%x, %x) : (!v, !v) -> !v
  low.return %y : !v
}

// Two calls interleave: the second's load does not wait for the first's product. Fences are left for the phases.
// CHECK-LABEL: @twice(
// CHECK:       global_load
// CHECK-NOT:   v_mul_lo_u32
// CHECK:       global_load
// CHECK-NEXT:  low.schedule.fence
// CHECK:       v_mul_lo_u32
// CHECK:       v_mul_lo_u32
// VALUES:      {{^}}4
// VALUES-NEXT: {{^}}10
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) workgroup_size(2, 1, 1) @twice() {
  %id = low.live_in<amdgpu.workitem_id.x> : !v
  %p = low.resource<hal_binding> {index = 0, source_type = hal.buffer} : !pointer
  %near = low.op<amdgpu.v_lshlrev_b32.src0_inline>(%id) {imm32 = 2} : (!v) -> !v
  %far = low.op<amdgpu.v_add_u32.lit>(%near) {imm32 = 8} : (!v) -> !v
  %a = low.func.call @square(%near, %p) : (!v, !pointer) -> (!v)
  %b = low.func.call @square(%far, %p) : (!v, !pointer) -> (!v)
  %sum = low.op<amdgpu.v_add_u32>(%a, %b) : (!v, !v) -> !v
  low.op<amdgpu.global_store_b32_saddr>(%near, %sum, %p) : (!v, !v, !pointer)
  low.return
}

// A later phase comes up once all of the one before it has.
// CHECK-LABEL: @follows(
// CHECK-NEXT:  %first =
// CHECK-NEXT:  low.schedule.fence
// CHECK-NEXT:  %second =
// CHECK-NEXT:  %x =
low.func.def target<amdgpu.rdna3.core>(@gfx1100) @follows(%a: !v, %p: !pointer) -> (!v, !v, !v) {
  %x = low.op<amdgpu.v_add_u32>(%a, %a) : (!v, !v) -> !v
  low.schedule.begin
  %first = low.op<amdgpu.global_load_b32_saddr>(%a, %p) : (!v, !pointer) -> !v
  low.schedule.phase
  %second = low.op<amdgpu.global_load_b32_saddr>(%a, %p) {offset = 4} : (!v, !pointer) -> !v
  low.schedule.end
  low.return %x, %first, %second : !v, !v, !v
}

// It stays behind any op of that phase that cannot, though what follows the scope need not.
// CHECK-LABEL: @waits(
// CHECK-NEXT:  %after =
// CHECK-NEXT:  %x =
// CHECK-NEXT:  %first =
// CHECK-NEXT:  low.schedule.fence
// CHECK-NEXT:  %second =
low.func.def target<amdgpu.rdna3.core>(@gfx1100) @waits(%a: !v, %p: !pointer) -> (!v, !v, !v) {
  %x = low.op<amdgpu.v_add_u32>(%a, %a) : (!v, !v) -> !v
  low.schedule.begin
  %first = low.op<amdgpu.v_add_u32>(%x, %x) : (!v, !v) -> !v
  low.schedule.phase
  %second = low.op<amdgpu.global_load_b32_saddr>(%a, %p) : (!v, !pointer) -> !v
  low.schedule.end
  %after = low.op<amdgpu.ds_read_b32>(%a) : (!v) -> !v
  low.return %first, %second, %after : !v, !v, !v
}

// A scope belongs to its parent's phase, and so does what follows it.
// CHECK-LABEL: @nested(
// CHECK-NEXT:  %x =
// CHECK-NEXT:  low.schedule.fence
// CHECK-NEXT:  %inner =
// CHECK-NEXT:  %after =
// CHECK-NEXT:  %y =
low.func.def schedule(phased) target<amdgpu.rdna3.core>(@gfx1100) @nested(%a: !v, %p: !pointer) -> (!v, !v, !v) {
  %x = low.op<amdgpu.v_add_u32>(%a, %a) : (!v, !v) -> !v
  low.schedule.phase
  %y = low.op<amdgpu.v_add_u32>(%x, %x) : (!v, !v) -> !v
  low.schedule.begin
  %inner = low.op<amdgpu.global_load_b32_saddr>(%a, %p) : (!v, !pointer) -> !v
  low.schedule.end
  %after = low.op<amdgpu.ds_read_b32>(%a) : (!v) -> !v
  low.return %y, %inner, %after : !v, !v, !v
}

// Nothing crosses a fence, whichever scope that is in.
// CHECK-LABEL: @fenced(
// CHECK-NEXT:  %x =
// CHECK-NEXT:  low.schedule.fence
// CHECK-NEXT:  %y =
low.func.def target<amdgpu.rdna3.core>(@gfx1100) @fenced(%a: !v, %p: !pointer) -> (!v, !v) {
  low.schedule.begin
  %x = low.op<amdgpu.v_add_u32>(%a, %a) : (!v, !v) -> !v
  low.schedule.fence
  low.schedule.end
  %y = low.op<amdgpu.global_load_b32_saddr>(%a, %p) : (!v, !pointer) -> !v
  low.return %x, %y : !v, !v
}
