"""Each instruction runs with 0 in v1 and v2, and 1.0 in both halves of v3, and must leave that value in v1."""

from harness import Case, run

EXPECTED = {
    "v_add_nc_u16 v1, -0.5, v2": 0,  # the low half of an f32
    "v_add_nc_u16 v1, 0.15915494, v2": 0xf983,
    "v_pk_add_f16 v1, -1.0, v2": 0x0000bc00,
    "v_pk_add_u16 v1, -1, v2": 0xffffffff,
    "v_pk_fmac_f16 v1, 0xbc00bc00, v3": 0xbc00bc00,
    "v_fma_mix_f32 v1, 0xbc00, 1.0, v2": 0xbf800000,
}

results = run([Case(code, {"v1": 0, "v2": 0, "v3": 0x3c003c00}, ["v1"]) for code in EXPECTED])
for (code, expected), result in zip(EXPECTED.items(), results, strict=True):
    assert set(result["v1"]) == {expected}, (code, hex(result["v1"][0]))
