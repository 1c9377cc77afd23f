// The text and the bytes are those of llvm-mc.
// RUN: weft-mc --mcpu=gfx1150 --show-encoding %s | FileCheck %s

s_load_dwordx2 s[0:1], s[2:3], -8
// CHECK: s_load_b64 s[0:1], s[2:3], -0x8 ; encoding: [0x01,0x00,0x04,0xf4,0xf8,0xff,0x1f,0xf8]

s_load_b32 s0, s[2:3], null
// CHECK: s_load_b32 s0, s[2:3], null ; encoding: [0x01,0x00,0x00,0xf4,0x00,0x00,0x00,0xf8]

s_load_b32 s0, s[2:3], m0 glc
// CHECK: s_load_b32 s0, s[2:3], m0 glc ; encoding: [0x01,0x40,0x00,0xf4,0x00,0x00,0x00,0xfa]

s_buffer_load_b128 ttmp[0:3], s[4:7], s8 offset:0xfffff
// CHECK:      s_buffer_load_b128 ttmp[0:3], s[4:7], s8 offset:0xfffff
// CHECK-SAME: [0x02,0x1b,0x28,0xf4,0xff,0xff,0x0f,0x10]

s_andn2_saveexec_b32 s0, vcc_lo
// CHECK: s_and_not1_saveexec_b32 s0, vcc_lo ; encoding: [0x6a,0x30,0x80,0xbe]

s_mov_b32 s0, lit(5)
// CHECK: s_mov_b32 s0, lit(0x5) ; encoding: [0xff,0x00,0x80,0xbe,0x05,0x00,0x00,0x00]

s_fmaak_f32 s0, s1, 1.0, 1.0
// CHECK: s_fmaak_f32 s0, s1, 1.0, 0x3f800000 ; encoding: [0x01,0xf2,0x80,0xa2,0x00,0x00,0x80,0x3f]

s_cmp_lt_f16 s0, 0x3800
// CHECK: s_cmp_lt_f16 s0, 0x3800 ; encoding: [0x00,0xff,0x51,0xbf,0x00,0x38,0x00,0x00]

s_add_f16 s0, s1, 0x3800
// CHECK: s_add_f16 s0, s1, 0.5 ; encoding: [0x01,0xf0,0x80,0xa4]

s_getreg_b32 s0, hwreg(1, 0, 32)
// CHECK: s_getreg_b32 s0, hwreg(HW_REG_MODE) ; encoding: [0x01,0xf8,0x80,0xb8]

s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 0xffffffff
// CHECK: s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), -1 ; encoding: [0x01,0x09,0x80,0xb9,0xff,0xff,0xff,0xff]

s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)
// CHECK: s_sendmsg sendmsg(MSG_DEALLOC_VGPRS) ; encoding: [0x03,0x00,0xb6,0xbf]

s_sendmsg_rtn_b64 s[0:1], sendmsg(200)
// CHECK: s_sendmsg_rtn_b64 s[0:1], sendmsg(200, 0, 0) ; encoding: [0xc8,0x4d,0x80,0xbe]

s_version 1|UC_VERSION_W64_BIT
// CHECK: s_version 1|UC_VERSION_W64_BIT ; encoding: [0x01,0x20,0x80,0xb0]

s_waitcnt lgkmcnt(1) & vmcnt(2)
// CHECK: s_waitcnt vmcnt(2) lgkmcnt(1) ; encoding: [0x17,0x08,0x89,0xbf]

s_waitcnt_vscnt null, 0
// CHECK: s_waitcnt_vscnt null, 0x0 ; encoding: [0x00,0x00,0x7c,0xbc]

s_waitcnt_depctr depctr_va_vdst(0)
// CHECK: s_waitcnt_depctr depctr_va_vdst(0) ; encoding: [0x9f,0x0f,0x88,0xbf]

s_waitcnt_depctr 0xfff
// CHECK: s_waitcnt_depctr 0xfff ; encoding: [0xff,0x0f,0x88,0xbf]

s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(SALU_CYCLE_1)
// CHECK: s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(SALU_CYCLE_1) ; encoding: [0x91,0x04,0x87,0xbf]

s_delay_alu 0
// CHECK: s_delay_alu 0 ; encoding: [0x00,0x00,0x87,0xbf]

s_endpgm 3
// CHECK: s_endpgm 3 ; encoding: [0x03,0x00,0xb0,0xbf]

s_waitcnt vmcnt_sat(100) expcnt_sat(8) lgkmcnt_sat(3)
// CHECK: s_waitcnt lgkmcnt(3) ; encoding: [0x37,0xfc,0x89,0xbf]

s_sendmsg sendmsg(2, 3, 1)
// CHECK: s_sendmsg 306 ; encoding: [0x32,0x01,0xb6,0xbf]

s_sendmsg sendmsg(MSG_SYSMSG, SYSMSG_OP_REG_RD)
// CHECK: s_sendmsg sendmsg(47, 0, 0) ; encoding: [0x2f,0x00,0xb6,0xbf]
