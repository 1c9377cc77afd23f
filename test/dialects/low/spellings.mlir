// What may be written in more than one way prints in one.
// RUN: weft-opt %s | FileCheck %s

// CHECK: @counts(%a: reg<amdgpu.vgpr x1>, %b: reg<amdgpu.sgpr x2>, %c: reg<amdgpu.sgpr x4>) {
low.func.def target<amdgpu.rdna3.core> @counts(%a: reg<amdgpu.vgpr>, %b: reg<amdgpu.sgpr x 2>, %c: !low.reg<amdgpu.sgpr x4>) {
  low.return
}

// CHECK: @nothing() {
low.func.def target<amdgpu.rdna3.core> @nothing() -> () where [] {
  low.return
}

// CHECK: export("e", {linkage = "default"}) @words() {
// CHECK-NEXT: {imm32 = 255}
low.func.def target<amdgpu.rdna3.core> export("e", {linkage = default}) @words() {
  %k = low.const<amdgpu.v_mov_b32> {imm32 = 0xff} : reg<amdgpu.vgpr x1>
  low.return
}
