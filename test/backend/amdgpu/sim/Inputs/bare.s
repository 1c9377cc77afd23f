// A kernel with no metadata, of the arguments (u16, buffer). It stores what the hardware and the launch gave it.
.text
.globl bare
.p2align 8
bare:
  s_load_b64 s[20:21], s[2:3], 8
  s_load_b32 s22, s[2:3], 0
  s_load_b32 s23, s[2:3], 28 // the size of a workgroup, among the hidden arguments
  s_load_b32 s24, s[0:1], 28 // the LDS, in the dispatch packet
  s_waitcnt lgkmcnt(0)
  v_mov_b32 v1, s22
  v_mov_b32 v2, s23
  v_mov_b32 v3, s24
  v_mov_b32 v4, s4  // the scratch
  v_mov_b32 v5, s13 // the workgroup's Y, after the padding and its X
  v_mov_b32 v6, s14 // the workgroup info
  v_mov_b32 v7, exec_lo
  v_readfirstlane_b32 s25, v0
  v_mov_b32 v8, s25
  v_mov_b32 v0, 0
  global_store_b128 v0, v[1:4], s[20:21]
  global_store_b128 v0, v[5:8], s[20:21] offset:16
  s_endpgm

.rodata
.p2align 6
.amdhsa_kernel bare
  .amdhsa_group_segment_fixed_size 100
  .amdhsa_private_segment_fixed_size 24
  .amdhsa_kernarg_size 32
  .amdhsa_user_sgpr_count 12
  .amdhsa_user_sgpr_dispatch_ptr 1
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_user_sgpr_private_segment_size 1
  .amdhsa_wavefront_size32 1
  .amdhsa_enable_private_segment 1
  .amdhsa_system_sgpr_workgroup_id_y 1
  .amdhsa_system_sgpr_workgroup_info 1
  .amdhsa_system_vgpr_workitem_id 1
  .amdhsa_next_free_vgpr 9
  .amdhsa_next_free_sgpr 26
.end_amdhsa_kernel
