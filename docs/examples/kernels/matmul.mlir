// C = A B, with WMMA. A is m by k, in f16 and by rows; B is k by n, in f16 and by columns; C is m by n, in f32 and by
// rows. A workgroup is one wave, and makes a tile of 16 rows and 32 columns, so the grid is n by m / 16 work-items.
// m and k are multiples of 16, n is one of 32, and none is 0.
amdgpu.target<gfx1100> @gpu {subgroup_size = 32}

// A factor of a WMMA: lane l has all 16 numbers of row l % 16 of A, or of that column of B.
low.func.def inline target<amdgpu.rdna3.core>(@gpu) @load_factor(%matrix: reg<amdgpu.sgpr x2>, %at: reg<amdgpu.vgpr>) -> (reg<amdgpu.vgpr x8>) asm {
  %low = global_load_b128_saddr %at, %matrix
  %high = global_load_b128_saddr %at, %matrix {offset = 16}
  %factor = concat(%low, %high) : (reg<amdgpu.vgpr x4>, reg<amdgpu.vgpr x4>) -> reg<amdgpu.vgpr x8>
  return %factor
}

// The result of a WMMA: register i of lane l has row 2 i + l / 16 of column l % 16. A row of C has `n` numbers.
low.func.def inline target<amdgpu.rdna3.core>(@gpu) @store_sum(%c: reg<amdgpu.sgpr x2>, %n: reg<amdgpu.sgpr>, %at0: reg<amdgpu.vgpr>, %sum: reg<amdgpu.vgpr x8>) asm {
  %sum0 = slice %sum[0] : reg<amdgpu.vgpr x8> -> reg<amdgpu.vgpr>
  global_store_b32_saddr %at0, %sum0, %c
  %at1 = v_lshl_add_u32_shift_imm %n, %at0, 3
  %sum1 = slice %sum[1] : reg<amdgpu.vgpr x8> -> reg<amdgpu.vgpr>
  global_store_b32_saddr %at1, %sum1, %c
  %at2 = v_lshl_add_u32_shift_imm %n, %at1, 3
  %sum2 = slice %sum[2] : reg<amdgpu.vgpr x8> -> reg<amdgpu.vgpr>
  global_store_b32_saddr %at2, %sum2, %c
  %at3 = v_lshl_add_u32_shift_imm %n, %at2, 3
  %sum3 = slice %sum[3] : reg<amdgpu.vgpr x8> -> reg<amdgpu.vgpr>
  global_store_b32_saddr %at3, %sum3, %c
  %at4 = v_lshl_add_u32_shift_imm %n, %at3, 3
  %sum4 = slice %sum[4] : reg<amdgpu.vgpr x8> -> reg<amdgpu.vgpr>
  global_store_b32_saddr %at4, %sum4, %c
  %at5 = v_lshl_add_u32_shift_imm %n, %at4, 3
  %sum5 = slice %sum[5] : reg<amdgpu.vgpr x8> -> reg<amdgpu.vgpr>
  global_store_b32_saddr %at5, %sum5, %c
  %at6 = v_lshl_add_u32_shift_imm %n, %at5, 3
  %sum6 = slice %sum[6] : reg<amdgpu.vgpr x8> -> reg<amdgpu.vgpr>
  global_store_b32_saddr %at6, %sum6, %c
  %at7 = v_lshl_add_u32_shift_imm %n, %at6, 3
  %sum7 = slice %sum[7] : reg<amdgpu.vgpr x8> -> reg<amdgpu.vgpr>
  global_store_b32_saddr %at7, %sum7, %c
  return
}

low.kernel.def schedule(phased) target<amdgpu.rdna3.core>(@gpu) workgroup_size(32, 1, 1) @matmul(%n: reg<amdgpu.sgpr>, %k: reg<amdgpu.sgpr>) asm {
  %tile_x = live_in<amdgpu.workgroup_id.x> : reg<amdgpu.sgpr>
  %tile_y = live_in<amdgpu.workgroup_id.y> : reg<amdgpu.sgpr>
  %lane = live_in<amdgpu.workitem_id.x> : reg<amdgpu.vgpr>
  %c = resource<hal_binding> {index = 0, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  %a = resource<hal_binding> {index = 1, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  %b = resource<hal_binding> {index = 2, source_type = hal.buffer} : reg<amdgpu.sgpr x2>

  // Where this lane's row of A starts, and its column in the left half of the tile. Each is `length` bytes long.
  %length = s_lshl_b32_rhs_inline %k, 1
  %line = v_and_b32_src0_inline %lane, 15
  %row = v_lshl_add_u32_shift_imm %tile_y, %line, 4
  %column = v_lshl_add_u32_shift_imm %tile_x, %line, 5
  %row_start = v_mul_lo_u32 %row, %length
  %column_start = v_mul_lo_u32 %column, %length
  %start = s_mov_b32 0
  %zero = v_mov_b32 0
  %zeros = concat(%zero, %zero, %zero, %zero, %zero, %zero, %zero, %zero) : (reg<amdgpu.vgpr>, reg<amdgpu.vgpr>, reg<amdgpu.vgpr>, reg<amdgpu.vgpr>, reg<amdgpu.vgpr>, reg<amdgpu.vgpr>, reg<amdgpu.vgpr>, reg<amdgpu.vgpr>) -> reg<amdgpu.vgpr x8>
  low.br ^step(%start: reg<amdgpu.sgpr>, %zeros: reg<amdgpu.vgpr x8>, %zeros: reg<amdgpu.vgpr x8>)

^step(%done: reg<amdgpu.sgpr>, %left: reg<amdgpu.vgpr x8>, %right: reg<amdgpu.vgpr x8>):
  // The first phase starts all six loads, so that they are under way together.
  %a_at = v_add_u32 %done, %row_start
  %left_at = v_add_u32 %done, %column_start
  %right_at = v_lshl_add_u32_shift_imm %length, %left_at, 4
  %a_factor = low.func.call @load_factor(%a, %a_at) : (reg<amdgpu.sgpr x2>, reg<amdgpu.vgpr>) -> (reg<amdgpu.vgpr x8>)
  %left_factor = low.func.call @load_factor(%b, %left_at) : (reg<amdgpu.sgpr x2>, reg<amdgpu.vgpr>) -> (reg<amdgpu.vgpr x8>)
  %right_factor = low.func.call @load_factor(%b, %right_at) : (reg<amdgpu.sgpr x2>, reg<amdgpu.vgpr>) -> (reg<amdgpu.vgpr x8>)
  low.schedule.phase

  // The second multiplies, and uses the factor from A twice.
  %left_sum = v_wmma_f32_16x16x16_f16 %a_factor, %left_factor, %left
  %right_sum = v_wmma_f32_16x16x16_f16 %a_factor, %right_factor, %right
  %next = s_add_u32_rhs_inline %done, 32
  %more = s_cmp_lt_u32 %next, %length
  low.cond_br %more, ^again, ^finish : reg<amdgpu.scc>

^again:
  low.br ^step(%next: reg<amdgpu.sgpr>, %left_sum: reg<amdgpu.vgpr x8>, %right_sum: reg<amdgpu.vgpr x8>)

^finish:
  %parity = v_lshrrev_b32_src0_inline %lane, 4
  %first_row = v_lshl_add_u32_shift_imm %tile_y, %parity, 4
  %first = v_mad_u32_u24 %first_row, %n, %column
  %left_out = v_lshlrev_b32_src0_inline %first, 2
  %right_out = v_add_u32_src0_inline %left_out, 64
  low.func.call @store_sum(%c, %n, %left_out, %left_sum) : (reg<amdgpu.sgpr x2>, reg<amdgpu.sgpr>, reg<amdgpu.vgpr>, reg<amdgpu.vgpr x8>)
  low.func.call @store_sum(%c, %n, %right_out, %right_sum) : (reg<amdgpu.sgpr x2>, reg<amdgpu.sgpr>, reg<amdgpu.vgpr>, reg<amdgpu.vgpr x8>)
  return
}
