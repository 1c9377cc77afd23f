// RUN: rm -f %t; not weft-mc --mcpu=gfx1100 %s -o %t 2>&1 | grep -v CHECK | FileCheck %s --implicit-check-not=error:
// RUN: test ! -e %t
twice: twice: // CHECK: :[[@LINE]]:8: error: 'twice' is already defined
.glob x // CHECK: :[[@LINE]]:1: error: unknown directive '.glob'; did you mean '.globl'?
.byte 255, 256 // CHECK: :[[@LINE]]:12: error: 256 does not fit in 8 bits
.long (1 // CHECK: :[[@LINE]]:10: error: expected ')'
.long 1 2 // CHECK: :[[@LINE]]:9: error: expected the end of the line
.zero later // CHECK: :[[@LINE]]:7: error: 'later' is not defined yet
.fill 1<<28, 8 // CHECK: :[[@LINE]]:7: error: this passes the limit of 256 MiB
.balign 3 // CHECK: :[[@LINE]]:9: error: the alignment must be a power of two
.ascii "\q" // CHECK: :[[@LINE]]:9: error: unknown escape
.section .text,"w" // CHECK: :[[@LINE]]:10: error: this section already has another type or other flags
.section .x,"aG" // CHECK: :[[@LINE]]:13: error: only the section flags
.comm c, 4 // CHECK: :[[@LINE]]:7: error: a common symbol is not supported
s_mov_b32 s0, x@rel // CHECK: :[[@LINE]]:16: error: expected @rel32
.amdgcn_target "amdgcn-amd-amdhsa--gfx1101" // CHECK: :[[@LINE]]:16: error: this is not the target
.amdhsa_kernel k
  .amdhsa_next_free_vgpr 1
  .amdhsa_next_free_vgpr 1 // CHECK: :[[@LINE]]:3: error: '.amdhsa_next_free_vgpr' is given twice
  .amdhsa_iee_mode 1 // CHECK: :[[@LINE]]:3: error: {{.*}} has no 'iee_mode'; did you mean 'ieee_mode'?
.end_amdhsa_kernel // CHECK: :[[@LINE-4]]:16: error: this kernel needs '.amdhsa_next_free_sgpr'
.amdgpu_metadata
amdhsa.version: [1, 2]
.end_amdgpu_metadata // CHECK: :[[@LINE-1]]:1: error: this map of the metadata lacks 'amdhsa.kernels'
.bss
s_nop 0 // CHECK: :[[@LINE]]:1: error: '.bss' can hold only zeros
.macro m // CHECK: :[[@LINE]]:1: error: '.macro' is not supported
  s_nop \x
.endm
