// Adds two integers in every lane. Compile it with `weft-opt --emit=asm` or `--emit=bin`.
amdgpu.target<gfx11-generic> @gpu

low.func.def public target<amdgpu.gfx11.generic.core>(@gpu) @add(%a: reg<amdgpu.vgpr x1>, %b: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>) {
  %total = low.op<amdgpu.v_add_u32>(%a, %b) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  low.return %total : reg<amdgpu.vgpr x1>
}
