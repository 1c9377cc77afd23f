// sums[g] = x[256 g] + ... + x[256 g + 255]. The waves of a workgroup add up a tree in LDS, halving it at each step.
amdgpu.target<gfx1100> @gpu

low.kernel.def target<amdgpu.rdna3.core>(@gpu) workgroup_size(256, 1, 1) @reduce() asm {
  %group = live_in<amdgpu.workgroup_id.x> : reg<amdgpu.sgpr>
  %item = live_in<amdgpu.workitem_id.x> : reg<amdgpu.vgpr>
  %sums = resource<hal_binding> {index = 0, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  %x = resource<hal_binding> {index = 1, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  %tree = storage {byte_alignment = 4, byte_length = 1024} : low.storage<workgroup>
  %root = storage_address %tree : low.storage<workgroup> -> reg<amdgpu.vgpr>

  // Each work-item brings one number to its own slot.
  %offset = v_lshlrev_b32_src0_inline %item, 2
  %at = v_lshl_add_u32_shift_imm %group, %offset, 10
  %xi = global_load_b32_saddr %at, %x
  %slot = v_add_u32 %root, %offset
  ds_write_b32 %slot, %xi
  %half = s_mov_b32 128
  low.br ^step(%half: reg<amdgpu.sgpr>)

^step(%width: reg<amdgpu.sgpr>):
  // Once every wave has stored, the first `width` work-items add the slot that is `width` further on to their own.
  s_waitcnt {lgkmcnt = 0}
  s_barrier
  %is_adder = v_cmp_lt_u32 %item, %width
  %all_lanes, %any_adder = s_and_saveexec_b64 %is_adder
  %far_slot = v_lshl_add_u32_shift_imm %width, %slot, 2
  %near = ds_read_b32 %slot
  %far = ds_read_b32 %far_slot
  %sum = v_add_f32 %near, %far
  ds_write_b32 %slot, %sum
  %next = s_lshr_b32_rhs_inline %width, 1
  %more = s_cmp_lg_u32_rhs_inline %next, 0
  low.cond_br %more, ^again, ^finish : reg<amdgpu.scc>

^again:
  s_mov_b64_exec %all_lanes
  low.br ^step(%next: reg<amdgpu.sgpr>)

^finish:
  // The last step has left only work-item 0 on, and it has the total.
  %result_at = v_lshl_add_u32_shift_imm %group, %offset, 2
  global_store_b32_saddr %result_at, %sum, %sums
  return
}
