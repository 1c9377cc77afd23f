// RUN: weft-mc --mcpu=gfx1100 --filetype=hsaco %s -o %t.hsaco
// RUN: weft-run %t.hsaco --kernel=k --grid=1 --workgroup=1 --arg='u32[2]' --print=0 | FileCheck %s
// RUN: %if llvm-22 %{ %python %S/Inputs/same_object.py %s --mcpu=gfx1100 %}
// The first comes through the table of addresses and a pointer, and the second is relative to the code.
// CHECK: 41
// CHECK-NEXT: 42
.globl k
.type k,@function
.p2align 8
k:
  s_load_b64 s[0:1], s[0:1], 0
  s_getpc_b64 s[4:5]
  s_add_u32 s4, s4, pointer@gotpcrel32@lo+4
  s_addc_u32 s5, s5, pointer@gotpcrel32@hi+12
  s_getpc_b64 s[6:7]
  s_add_u32 s6, s6, numbers@rel32@lo+8
  s_addc_u32 s7, s7, numbers@rel32@hi+16
  s_load_b64 s[4:5], s[4:5], 0
  s_waitcnt lgkmcnt(0)
  s_load_b64 s[4:5], s[4:5], 0
  s_waitcnt lgkmcnt(0)
  s_load_b32 s8, s[4:5], 0
  s_load_b32 s9, s[6:7], 0
  s_waitcnt lgkmcnt(0)
  s_branch store
  s_endpgm
.globl store
store:
  v_mov_b32 v0, s8
  v_mov_b32 v1, s9
  v_mov_b32 v2, 0
  global_store_b64 v2, v[0:1], s[0:1]
  s_endpgm
.data
.globl pointer
pointer: .quad numbers
.rodata
.p2align 6
.amdhsa_kernel k
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_kernarg_size 8
  .amdhsa_next_free_vgpr vgprs
  .amdhsa_next_free_sgpr 10
.end_amdhsa_kernel
vgprs = 9
numbers: .long 41, 42
.amdgpu_metadata
---
amdhsa.version: [1, 2]
amdhsa.kernels:
- .name: k # a comment
  .symbol: 'k.kd'
  .args:
    - { .size: 8, .offset: 0, .value_kind: global_buffer, .address_space: global, .name: "a\tb" }
  .kernarg_segment_size: 8
  .kernarg_segment_align: 8
  .group_segment_fixed_size: 0
  .private_segment_fixed_size: 0
  .wavefront_size: 32
  .sgpr_count: 10
  .vgpr_count: 9
  .max_flat_workgroup_size: 0x100
...
.end_amdgpu_metadata
