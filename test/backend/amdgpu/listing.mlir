// RUN: weft-opt %s --emit=asm | grep -v s_delay_alu | FileCheck %s

amdgpu.target<gfx1100> @wide {subgroup_size = 64}

// CHECK:      .text
// CHECK:      ; gfx1100, wave64
// CHECK-NEXT: .globl add
// CHECK-NEXT: .p2align 2
// CHECK-NEXT: .type add,@function
// CHECK-NEXT: add:
// CHECK-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
// CHECK-NEXT: v_add_nc_u32_e32 v0, v0, v1
// CHECK-NEXT: s_setpc_b64 s[30:31]
// CHECK-NEXT: .size add, .-add
low.func.def public target<amdgpu.rdna3.core>(@wide) @add(%a: reg<amdgpu.vgpr x1>, %b: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>) {
  %sum = low.op<amdgpu.v_add_u32>(%a, %b) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  low.return %sum : reg<amdgpu.vgpr x1>
}

// A scalar gets into the short form by a swap, which may take another instruction.
// CHECK-NOT:   .globl
// CHECK-LABEL: forms:
// CHECK:       v_add_f32_e32 v0, s0, v0
// CHECK-NEXT:  v_subrev_f32_e32 v0, s0, v0
// CHECK-NEXT:  v_mul_f32_e32 v0, 2.0, v0
// CHECK-NEXT:  v_and_b32_e32 v0, -1, v0
// CHECK-NEXT:  v_and_b32_e32 v0, 0x41, v0
// CHECK-NEXT:  s_waitcnt lgkmcnt(1){{$}}
// CHECK-NEXT:  s_waitcnt vmcnt(63) expcnt(7) lgkmcnt(63)
low.func.def target<amdgpu.rdna3.core> @forms(%v: reg<amdgpu.vgpr x1>, %s: reg<amdgpu.sgpr x1>) {
  %a = low.op<amdgpu.v_add_f32>(%v, %s) : (reg<amdgpu.vgpr x1>, reg<amdgpu.sgpr x1>) -> reg<amdgpu.vgpr x1>
  %b = low.op<amdgpu.v_sub_f32>(%a, %s) : (reg<amdgpu.vgpr x1>, reg<amdgpu.sgpr x1>) -> reg<amdgpu.vgpr x1>
  %c = low.op<amdgpu.v_mul_f32.lit>(%b) {imm32 = 0x40000000} : (reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  %d = low.op<amdgpu.v_and_b32.lit>(%c) {imm32 = 0xffffffff} : (reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  %e = low.op<amdgpu.v_and_b32.lit>(%d) {imm32 = 65} : (reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  low.op<amdgpu.s_waitcnt>() {lgkmcnt = 1} : ()
  low.op<amdgpu.s_waitcnt>() : ()
  low.return
}

// CHECK-LABEL: swap:
// CHECK-NEXT:  s_waitcnt
// CHECK-NEXT:  v_mov_b32_e32 v2, v0
// CHECK-NEXT:  v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v2
// CHECK-NEXT:  s_setpc_b64
low.func.def target<amdgpu.rdna3.core> @swap(%a: reg<amdgpu.vgpr x1>, %b: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) {
  low.return %b, %a : reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>
}

// The pair arrives in s3 and s16, and scalar results leave in vector registers.
// CHECK-LABEL: split_pair:
// CHECK-NEXT:  s_waitcnt
// CHECK-NEXT:  s_mov_b32 s4, s3
// CHECK-NEXT:  s_mov_b32 s5, s16
// CHECK-NEXT:  v_dual_mov_b32 v0, s4 :: v_dual_mov_b32 v1, s5
low.func.def target<amdgpu.rdna3.core> @split_pair(%unused: reg<amdgpu.sgpr x3>, %pair: reg<amdgpu.sgpr x2>) -> (reg<amdgpu.sgpr x2>) {
  low.return %pair : reg<amdgpu.sgpr x2>
}

// %a arrives where %k is pinned.
// CHECK-LABEL: pinned:
// CHECK-NEXT:  s_waitcnt
// CHECK-NEXT:  v_dual_mov_b32 v1, v0 :: v_dual_mov_b32 v0, 7
// CHECK-NEXT:  v_sub_nc_u32_e32 v9, v1, v0
// CHECK-NEXT:  v_mov_b32_e32 v0, v9
low.func.def schedule(phased) target<amdgpu.rdna3.core> @pinned(%a: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1 at 9>) {
  %k = low.const<amdgpu.v_mov_b32> {imm32 = 7} : reg<amdgpu.vgpr x1 at 0>
  low.schedule.phase
  %r = low.op<amdgpu.v_sub_u32>(%a, %k) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1 at 0>) -> reg<amdgpu.vgpr x1 at 9>
  low.return %r : reg<amdgpu.vgpr x1 at 9>
}

// CHECK-LABEL: carry:
// CHECK:       s_add_u32 s0, s0, s2
// CHECK-NEXT:  s_addc_u32 s1, s1, s3
low.func.def allocation(fixed) target<amdgpu.rdna3.core> @carry(%a: reg<amdgpu.sgpr x1 at 0>, %b: reg<amdgpu.sgpr x1 at 1>, %c: reg<amdgpu.sgpr x1 at 2>, %d: reg<amdgpu.sgpr x1 at 3>) {
  %low, %carry = low.op<amdgpu.s_add_co_u32>(%a, %c) : (reg<amdgpu.sgpr x1 at 0>, reg<amdgpu.sgpr x1 at 2>) -> reg<amdgpu.sgpr x1 at 0>, reg<amdgpu.scc x1>
  %high, %out = low.op<amdgpu.s_addc_u32>(%b, %d, %carry) : (reg<amdgpu.sgpr x1 at 1>, reg<amdgpu.sgpr x1 at 3>, reg<amdgpu.scc x1>) -> reg<amdgpu.sgpr x1 at 1>, reg<amdgpu.scc x1>
  low.return
}
