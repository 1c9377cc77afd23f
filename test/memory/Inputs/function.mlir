low.func.def target<amdgpu.gfx11.generic.core>(@gfx1100) @f(%a: reg<amdgpu.vgpr>, %b: reg<amdgpu.vgpr>)
    -> (reg<amdgpu.vgpr>, reg<amdgpu.vgpr>) {
  %c = low.op<amdgpu.v_add_u32>(%a, %b) : (reg<amdgpu.vgpr>, reg<amdgpu.vgpr>) -> reg<amdgpu.vgpr>
  low.return %c, %a : reg<amdgpu.vgpr>, reg<amdgpu.vgpr>
}
