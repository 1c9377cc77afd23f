module {
  amdgpu.target<gfx1100> @gpu
  low.kernel.def target<amdgpu.rdna3.core>(@gpu) workgroup_size(256, 1, 1) @reduce() {
    %group = low.live_in<amdgpu.workgroup_id.x> : reg<amdgpu.sgpr x1>
    %item = low.live_in<amdgpu.workitem_id.x> : reg<amdgpu.vgpr x1>
    %sums = low.resource<hal_binding> {index = 0, source_type = "hal.buffer"} : reg<amdgpu.sgpr x2>
    %x = low.resource<hal_binding> {index = 1, source_type = "hal.buffer"} : reg<amdgpu.sgpr x2>
    %tree = low.storage.reserve {byte_alignment = 4, byte_length = 1024} : low.storage<workgroup>
    %root = low.storage.address %tree : low.storage<workgroup> -> reg<amdgpu.vgpr x1>
    %offset = low.op<amdgpu.v_lshlrev_b32.src0_inline>(%item) {imm32 = 2} : (reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
    %at = low.op<amdgpu.v_lshl_add_u32.shift_imm>(%group, %offset) {shift = 10} : (reg<amdgpu.sgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
    %xi = low.op<amdgpu.global_load_b32_saddr>(%at, %x) : (reg<amdgpu.vgpr x1>, reg<amdgpu.sgpr x2>) -> reg<amdgpu.vgpr x1>
    %slot = low.op<amdgpu.v_add_u32>(%root, %offset) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
    low.op<amdgpu.ds_write_b32>(%slot, %xi) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>)
    %half = low.const<amdgpu.s_mov_b32> {imm32 = 128} : reg<amdgpu.sgpr x1>
    low.br ^bb1(%half: reg<amdgpu.sgpr x1>)
  ^bb1(%width: reg<amdgpu.sgpr x1>):  // 2 preds: ^bb0, ^bb2
    low.op<amdgpu.s_waitcnt>() {lgkmcnt = 0} : ()
    low.op<amdgpu.s_barrier>() : ()
    %is_adder = low.op<amdgpu.v_cmp_lt_u32>(%item, %width) : (reg<amdgpu.vgpr x1>, reg<amdgpu.sgpr x1>) -> reg<amdgpu.sgpr x2>
    %all_lanes, %any_adder = low.op<amdgpu.s_and_saveexec_b64>(%is_adder) : (reg<amdgpu.sgpr x2>) -> reg<amdgpu.sgpr x2>, reg<amdgpu.scc x1>
    %far_slot = low.op<amdgpu.v_lshl_add_u32.shift_imm>(%width, %slot) {shift = 2} : (reg<amdgpu.sgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
    %near = low.op<amdgpu.ds_read_b32>(%slot) : (reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
    %far = low.op<amdgpu.ds_read_b32>(%far_slot) : (reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
    %sum = low.op<amdgpu.v_add_f32>(%near, %far) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
    low.op<amdgpu.ds_write_b32>(%slot, %sum) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>)
    %next = low.op<amdgpu.s_lshr_b32.rhs_inline>(%width) {imm32 = 1} : (reg<amdgpu.sgpr x1>) -> reg<amdgpu.sgpr x1>
    %more = low.op<amdgpu.s_cmp_lg_u32.rhs_inline>(%next) {imm32 = 0} : (reg<amdgpu.sgpr x1>) -> reg<amdgpu.scc x1>
    low.cond_br %more, ^bb2, ^bb3 : reg<amdgpu.scc x1>
  ^bb2:  // pred: ^bb1
    low.op<amdgpu.s_mov_b64_exec>(%all_lanes) : (reg<amdgpu.sgpr x2>)
    low.br ^bb1(%next: reg<amdgpu.sgpr x1>)
  ^bb3:  // pred: ^bb1
    %result_at = low.op<amdgpu.v_lshl_add_u32.shift_imm>(%group, %offset) {shift = 2} : (reg<amdgpu.sgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
    low.op<amdgpu.global_store_b32_saddr>(%result_at, %sum, %sums) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>, reg<amdgpu.sgpr x2>)
    low.return
  }
}

