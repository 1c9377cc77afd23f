// REQUIRES: llvm-22
// RUN: %python %S/Inputs/same_object.py %s --mcpu=gfx1100
# Comments /* of */ ; all kinds
.globl entry
entry: s_nop 1 /* here
  too */
1: s_branch 1b
  s_cbranch_scc0 1f
  s_branch entry
  s_mov_b32 s0, outside
  s_mov_b32 s0, inner
  s_mov_b32 s0, 1f-entry
  s_mov_b32 s0, inner@abs32@lo+4
  s_mov_b32 s0, entry@gotpcrel32@lo+4
  s_mov_b32 s0, alias@rel32@hi+12
1: inner:
  s_mov_b32 s0, 1b-entry
n = 3
n = n * 2
  v_add_f32_e64 v[n], |n|, v[n+1]
  v_add_f32 v0, -.25, v0
  s_load_b32 s0, s[0:1], n << 2
alias = inner + 4
.p2align 5
  s_endpgm
.p2align 6,,4
.balign 16, 7
.p2alignl 6, 0xbf9f0000
.data
"odd name": .long inner, entry-., outside-"odd name", 1<2, 1&&2, !0, ~5, -8>>33, 1+2|4*2, 'a', 7/-2, 5!1, max(1, n, 2)
.quad outside-., alias, 0b101, 017
.short -1, .Lend-"odd name"
.fill 2, 3, 0x10203
.zero 3, 1
.ascii "a;\t\x41\101", "//"
.Lend:
.weak maybe
.lcomm room, 12
