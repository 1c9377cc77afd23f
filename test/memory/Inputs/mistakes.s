top: v_ad_f32 v0, v1, v2
top: s_mov_b32 s0, v0
.lung 1
s_branch .Ltpo
