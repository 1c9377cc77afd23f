// Something for each part of the assembler that allocates.
.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
.globl k, pointer
.type k,@function
.p2align 8
n = 1 + 2
k:
  s_add_u32 s4, s4, pointer@gotpcrel32@lo+4
  s_add_u32 s6, s6, name@rel32@lo+8
1:
  v_add_f32 v[n], 1.5, v0
  s_cbranch_scc0 1f
  s_branch 1b
1:
  s_endpgm
.size k, .-k
.lcomm room, 12
.ident "weft"
.data
pointer: .quad name
.section .rodata.text,"a",@progbits
name: .asciz "a\tb"
.fill 2, 3, 7
.rodata
.p2align 6
.amdhsa_kernel k
  .amdhsa_next_free_vgpr n + 1
  .amdhsa_next_free_sgpr 8
.end_amdhsa_kernel
.amdgpu_metadata
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: "k"
    .symbol: k.kd
    .kernarg_segment_size: 0
    .kernarg_segment_align: 4
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .wavefront_size: 32
    .sgpr_count: 8
    .vgpr_count: 4
    .max_flat_workgroup_size: 64
.end_amdgpu_metadata
