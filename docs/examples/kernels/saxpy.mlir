// y[i] = a * x[i] + y[i] for each i below n. The arguments are the two buffers, y and x, and then a and n.
amdgpu.target<gfx1100> @gpu

low.kernel.def target<amdgpu.rdna3.core>(@gpu) workgroup_size(64, 1, 1) @saxpy(%a: reg<amdgpu.sgpr>, %n: reg<amdgpu.sgpr>) asm {
  %group = live_in<amdgpu.workgroup_id.x> : reg<amdgpu.sgpr>
  %item = live_in<amdgpu.workitem_id.x> : reg<amdgpu.vgpr>
  %y = resource<hal_binding> {index = 0, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  %x = resource<hal_binding> {index = 1, source_type = hal.buffer} : reg<amdgpu.sgpr x2>

  // i = group * 64 + item. The lanes at or past n are turned off, and a wave with none left skips the work.
  %i = v_lshl_add_u32_shift_imm %group, %item, 6
  %inside = v_cmp_lt_u32 %i, %n
  %all_lanes, %any_left = s_and_saveexec_b64 %inside
  low.cond_br %any_left, ^work, ^done : reg<amdgpu.scc>

^work:
  %at = v_lshlrev_b32_src0_inline %i, 2
  %xi = global_load_b32_saddr %at, %x
  %yi = global_load_b32_saddr %at, %y
  %sum = v_fma_f32 %a, %xi, %yi
  global_store_b32_saddr %at, %sum, %y
  low.br ^done

^done:
  return
}
