// RUN: weft-opt %s --inline | FileCheck %s
// RUN: weft-opt %s --symbol-dce | FileCheck %s --check-prefix=DCE --implicit-check-not=@unused

low.func.def target<amdgpu.rdna3.core> @unused(%v: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>) {
  low.return %v : reg<amdgpu.vgpr x1>
}

// DCE: @retained
low.func.def retain target<amdgpu.rdna3.core> @retained(%v: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>) {
  low.return %v : reg<amdgpu.vgpr x1>
}

low.func.def schedule(locked) target<amdgpu.rdna3.core> @locked(%v: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>) {
  %r = low.op<amdgpu.v_add_u32>(%v, %v) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  low.return %r : reg<amdgpu.vgpr x1>
}

low.func.def schedule(phased) target<amdgpu.rdna3.core> @phased(%v: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>) {
  low.schedule.phase
  %r = low.move %v : reg<amdgpu.vgpr x1> -> reg<amdgpu.vgpr x1>
  low.return %r : reg<amdgpu.vgpr x1>
}

low.func.def noinline target<amdgpu.rdna3.core> @stays(%v: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>) {
  %r = low.op<amdgpu.v_add_u32>(%v, %v) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  low.return %r : reg<amdgpu.vgpr x1>
}

low.func.def target<amdgpu.rdna3.core> @pinned(%v: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>) {
  %r = low.copy %v : reg<amdgpu.vgpr x1> -> reg<amdgpu.vgpr x1 at 9>
  low.return %r : reg<amdgpu.vgpr x1 at 9>
}

low.func.def target<amdgpu.rdna3.core> @branches(%v: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>) {
  %c = low.copy %v : reg<amdgpu.vgpr x1> -> reg<amdgpu.scc x1>
  low.cond_br %c, ^a, ^b : reg<amdgpu.scc x1>
^a:
  low.return %v : reg<amdgpu.vgpr x1>
^b:
  %r = low.op<amdgpu.v_add_u32>(%v, %v) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  low.return %r : reg<amdgpu.vgpr x1>
}

// DCE: @kernel
// CHECK-LABEL: @kernel(
// CHECK:      low.schedule.fence
// CHECK-NEXT: %[[SUM:.*]] = low.op<amdgpu.v_add_u32>(%id, %id)
// CHECK-NEXT: low.schedule.fence
// CHECK-NEXT: %[[OWN:.*]] = low.shuffle(%[[SUM]])
// CHECK-NEXT: low.schedule.begin
// CHECK-NEXT: low.schedule.phase
// CHECK-NEXT: low.move %[[OWN]]
// CHECK-NEXT: low.schedule.end
// CHECK-NEXT: low.func.call @stays
// CHECK-NEXT: low.func.call @pinned
// CHECK:      low.cond_br
// CHECK-NOT:  low.func.call
low.kernel.def target<amdgpu.rdna3.core> @kernel(%p: reg<amdgpu.sgpr x2>) {
  %id = low.live_in<amdgpu.workitem_id.x> : reg<amdgpu.vgpr x1>
  %a = low.func.call @locked(%id) : (reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>)
  %b = low.func.call @phased(%a) : (reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>)
  %c = low.func.call @stays(%b) : (reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>)
  %d = low.func.call @pinned(%c) : (reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>)
  %e = low.func.call @branches(%d) : (reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>)
  low.op<amdgpu.global_store_b32_saddr>(%a, %e, %p) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>, reg<amdgpu.sgpr x2>)
  low.return
}
