// RUN: weft-opt %s --cse | FileCheck %s

low.func.decl pure target<amdgpu.rdna3.core> @pure(%v: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>)

// CHECK-LABEL: @lanes(
// CHECK-NEXT: %a = low.op<amdgpu.v_add_u32>
// CHECK-NEXT: %c = low.func.call @pure
// CHECK-NEXT: low.op<amdgpu.global_store_b32_saddr>
// CHECK-NEXT: low.op<amdgpu.s_and_saveexec_b64>
// CHECK-NEXT: %e = low.op<amdgpu.v_add_u32>
// CHECK-NEXT: low.return %a, %a, %c, %e
low.func.def target<amdgpu.rdna3.core> @lanes(%v: reg<amdgpu.vgpr x1>, %m: reg<amdgpu.sgpr x2>) -> (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) {
  %a = low.op<amdgpu.v_add_u32>(%v, %v) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  %c = low.func.call @pure(%v) : (reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>)
  low.op<amdgpu.global_store_b32_saddr>(%c, %v, %m) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>, reg<amdgpu.sgpr x2>)
  %b = low.op<amdgpu.v_add_u32>(%v, %v) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  %d = low.func.call @pure(%v) : (reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>)
  %dead = low.op<amdgpu.v_mul_f32>(%v, %v) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  %old, %any = low.op<amdgpu.s_and_saveexec_b64>(%m) : (reg<amdgpu.sgpr x2>) -> reg<amdgpu.sgpr x2>, reg<amdgpu.scc x1>
  %e = low.op<amdgpu.v_add_u32>(%v, %v) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  low.return %b, %a, %d, %e : reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>
}

// CHECK-LABEL: @consumed(
// CHECK: low.move %b
// CHECK-NEXT: low.return %a, %c
low.func.def target<amdgpu.rdna3.core> @consumed(%v: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) {
  %a = low.op<amdgpu.v_add_u32>(%v, %v) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  %b = low.op<amdgpu.v_add_u32>(%v, %v) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  %c = low.move %b : reg<amdgpu.vgpr x1> -> reg<amdgpu.vgpr x1>
  low.return %a, %c : reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>
}

// CHECK-LABEL: @reloaded(
// CHECK:      %a = low.reload
// CHECK-NEXT: low.spill
// CHECK-NEXT: %c = low.reload
// CHECK-NEXT: low.return %a, %a, %c
low.func.def target<amdgpu.rdna3.core> @reloaded(%v: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) {
  %slot = low.storage.reserve {byte_alignment = 4, byte_length = 4} : low.storage<scratch>
  %a = low.reload %slot : low.storage<scratch> -> reg<amdgpu.vgpr x1>
  %b = low.reload %slot : low.storage<scratch> -> reg<amdgpu.vgpr x1>
  low.spill %v, %slot : reg<amdgpu.vgpr x1>, low.storage<scratch>
  %c = low.reload %slot : low.storage<scratch> -> reg<amdgpu.vgpr x1>
  low.return %a, %b, %c : reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>
}
