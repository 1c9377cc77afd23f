low.func.def public target<amdgpu.rdna3.core>(@gfx1100) @same(%v: reg<amdgpu.vgpr>) -> (reg<amdgpu.vgpr>) {
  low.return %v : reg<amdgpu.vgpr>
}
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) workgroup_size(8, 8, 1) @fill(%n: reg<amdgpu.sgpr>) {
  %y = low.live_in<amdgpu.workitem_id.y> : reg<amdgpu.vgpr>
  %p = low.resource<hal_binding> {index = 0, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  %v = low.copy %n : reg<amdgpu.sgpr> -> reg<amdgpu.vgpr>
  %w = low.func.call @same(%v) : (reg<amdgpu.vgpr>) -> (reg<amdgpu.vgpr>)
  low.op<amdgpu.global_store_b32_saddr>(%y, %w, %p) : (reg<amdgpu.vgpr>, reg<amdgpu.vgpr>, reg<amdgpu.sgpr x2>)
  low.return
}
