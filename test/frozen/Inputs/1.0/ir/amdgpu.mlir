module {
  amdgpu.target<gfx11-generic> @wide {subgroup_size = 64}
}

