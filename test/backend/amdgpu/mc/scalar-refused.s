// RUN: not weft-mc --mcpu=gfx1150 %s 2>&1 | FileCheck %s --implicit-check-not=error:

s_add_u32 s0, 100, 101
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: 's_add_u32' would need two literals, but there is room for one

s_mov_b64 s[1:2], 0
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: 'dst' of 's_mov_b64' is misaligned

s_mov_b32 s0, v0
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: 'src' of 's_mov_b32' must be sgpr, vcc, ttmp, {{.*}} or a constant

s_movrels_b32 s0, 1
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: 'src' of 's_movrels_b32' must be sgpr, vcc, ttmp, {{.*}} or src_scc

s_add_f32 s0, -s1, s2
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: 'lhs' of 's_add_f32' takes no 'neg' or 'abs' in this form

s_cmpk_eq_u32 s0, -1
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: 'imm16' of 's_cmpk_eq_u32' is out of range: -1 is not from 0 to 65535

s_movk_i32 s0, 65536
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: 'imm16' of 's_movk_i32' is out of range: 65536 is not from -32768 to 65535

s_load_b32 m0, s[0:1], 0
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: 'dst' of 's_load_b32' must be sgpr, vcc, ttmp or null

s_load_b32 s0, s[0:1], 0x100000
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: 'imm' of 's_load_b32' is out of range: 1048576 is not from -1048576 to 1048575

s_load_b32 s0, s[0:1], 4 offset:4
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: 's_load_b32' takes no such operand or modifier

s_buffer_load_b32 s0, s[0:3], -4
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: 'imm' of 's_buffer_load_b32' is out of range: -4 is not from 0 to 1048575

s_atc_probe 1, s[0:1], 0 glc
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: 's_atc_probe' takes no such operand or modifier

s_waitcnt
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: 'vmcnt' of 's_waitcnt' or another modifier is needed, as in 'vmcnt(0)'

s_waitcnt vmcnt(64)
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: 'vmcnt' of 's_waitcnt' is out of range: 64 is not from 0 to 63

s_waitcnt_vscnt s0, 0
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: 'count' of 's_waitcnt_vscnt' is not written like this

s_delay_alu instid0(VALU_DEP_5)
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: 'instid0' of 's_delay_alu' is not written like this

s_getreg_b32 s0, hwreg(HW_REG_MODE, 0, 33)
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: 'field' of 's_getreg_b32' is not written like this

s_sendmsg sendmsg(MSG_GS)
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: 'message' of 's_sendmsg' is not written like this
