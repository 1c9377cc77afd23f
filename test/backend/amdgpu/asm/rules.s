// RUN: not weft-mc --mcpu=gfx1100 %s 2>&1 | grep -v CHECK | FileCheck %s --implicit-check-not=error:
// Each rule of the hardware, and then the nearest instruction that keeps it.
v_fma_f32 v0, s0, s1, s2 // CHECK: :[[@LINE]]:23: error: {{.*}}constant bus
v_fma_f32 v0, s0, s1, s1
v_fma_f32 v0, 100, 101, v0 // CHECK: :[[@LINE]]:20: error: {{.*}}two literals
v_fma_f32 v0, 100, 100, v0
s_mov_b64 s[1:2], 0 // CHECK: :[[@LINE]]:11: error: {{.*}}is misaligned
s_mov_b64 s[2:3], 0
v_dual_mov_b32 v0, v2 :: v_dual_mov_b32 v1, v6 // CHECK: :[[@LINE]]:45: error: {{.*}}same register bank
v_dual_mov_b32 v0, v2 :: v_dual_mov_b32 v1, v7
global_load_b32 v0, v[0:1], off offset:4096 // CHECK: :[[@LINE]]:{{.*}}out of range: 4096 is not from -4096 to 4095
global_load_b32 v0, v[0:1], off offset:4095
s_add_f32 s0, s1, s2 // CHECK: :[[@LINE]]:1: error: this processor lacks 's_add_f32'
