"""Checks the simulator's engine against exact arithmetic on fractions."""

import random
from fractions import Fraction

from harness import Case, bits, real, run

FRACTION_BITS = {16: 10, 32: 23, 64: 52}
rng = random.Random(1)


def rounded(value, width):
    """The bits of the float nearest to a fraction that is not 0."""
    fraction = FRACTION_BITS[width]
    top = 2**(width - 1 - fraction) - 1
    size = abs(value)
    exponent = size.numerator.bit_length() - size.denominator.bit_length()
    exponent = max(exponent - (size < Fraction(2)**exponent), 1 - top // 2)
    magnitude = ((exponent + top // 2 - 1) << fraction) + round(size / Fraction(2)**(exponent - fraction))
    return (value < 0) << width - 1 | min(magnitude, top << fraction)


def finite(width):
    """Has few bits set, or few clear, so that sums and products often land on a tie."""
    fraction = FRACTION_BITS[width]
    top = 2**(width - 1 - fraction) - 1
    exponent = rng.choice([0, 1, top - 1, rng.randrange(top), *range(top // 2 - 3, top // 2 + 3)])
    sparse = 1 << rng.randrange(fraction) | rng.getrandbits(1)
    return (rng.getrandbits(1) << width - 1 | exponent << fraction |
            rng.choice([sparse, 2**fraction - sparse, rng.randrange(1, 2**fraction)]))


def expect(cases, **settings):
    """Each is some code, its inputs and its outputs."""
    results = run([Case(code, inputs, list(outputs)) for code, inputs, outputs in cases], **settings)
    for (code, inputs, outputs), result in zip(cases, results):
        for register, wanted in outputs.items():
            got = result[register]
            got = got[0] if isinstance(wanted, int) and isinstance(got, list) else got
            assert got == wanted, f"{code} of {inputs}: {register} is {got}, not {wanted}"


def exact(code, width, result_width, function):
    """`code` has its sources in v2, v4 and v6 or the pairs there, and its result in v0."""
    def name(number, size):
        return f"v[{number}:{number + 1}]" if size == 64 else f"v{number}"
    values, rows = [], []
    while len(rows) < 32:
        row = [finite(width) for _ in range(3)]
        value = function(*(Fraction(real(pattern, width)) for pattern in row))
        if value:
            rows.append(row)
            values.append(rounded(value, result_width))
    inputs = {name(2 + 2 * i, width): [row[i] for row in rows] for i in range(3)}
    return code, {"v0": 0, **inputs}, {name(0, result_width): values}


expect([exact(*row) for _ in range(30) for row in [
    ("v_fma_f16 v0.l, v2.l, v4.l, v6.l", 16, 16, lambda a, b, c: a * b + c),
    ("v_fma_f32 v0, v2, v4, v6", 32, 32, lambda a, b, c: a * b + c),
    ("v_fma_f64 v[0:1], v[2:3], v[4:5], v[6:7]", 64, 64, lambda a, b, c: a * b + c),
    ("v_add_f16 v0.l, v2.l, v4.l", 16, 16, lambda a, b, c: a + b),
    ("v_mul_f32 v0, v2, v4", 32, 32, lambda a, b, c: a * b),
    ("v_cvt_f16_f32 v0.l, v2", 32, 16, lambda a, b, c: a),
    ("v_cvt_f32_f64 v0, v[2:3]", 64, 32, lambda a, b, c: a),
    ("v_cvt_f32_f16 v0, v2.l", 16, 32, lambda a, b, c: a),
]])

expect([
    # The product is a tie, which only an addend that a double would lose can break.
    ("v_fma_f32 v0, v1, v1, v2", {"v1": bits(1 + 2**-12), "v2": bits(2**-100)}, {"v0": bits(1 + 2**-11) + 1}),
    ("v_fma_f32 v0, v1, v1, -v2", {"v1": bits(1 + 2**-12), "v2": bits(2**-100)}, {"v0": bits(1 + 2**-11)}),
    ("v_cndmask_b32 v0, v1, -v1, vcc_lo", {"v1": 0x7f800001, "vcc": 1}, {"v0": [0xff800001] + [0x7f800001] * 31}),
    ("v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v0", {"v0": 1, "v1": 2}, {"v0": 2, "v1": 1}),
    ("v_mov_b32 v0, src_scc", {"scc": 1}, {"v0": 1}),
    (["s_mov_b32 null, 5", "s_mov_b64 s[4:5], null"], {}, {"s[4:5]": 0}),
    ("v_movrels_b32 v0, v1", {"m0": 2, "v1": 5, "v3": 7}, {"v0": 7}),
    ("v_movreld_b32 v1, 9", {"m0": 2, "v1": 5, "v3": 7, "exec": 1}, {"v1": 5, "v3": [9] + [7] * 31}),
    ("v_swaprel_b32 v1, v2", {"m0": 0x40001, "v3": 3, "v5": 5}, {"v3": 5, "v5": 3}),
    ("s_movreld_b64 s[4:5], -1", {"m0": 2, "s[4:5]": 0}, {"s[4:5]": 0, "s[6:7]": 2**64 - 1}),
    (["v_mov_b32 v0, v99", "ds_load_b32 v1, v255"], {}, {"v0": 0xfffafffb, "v1": 0xfffafffb, "s50": 0xfffafffb}),
    (["scratch_store_b32 off, v255, off", "scratch_load_b32 v0, off, off"], {}, {"v0": list(range(0, 128, 4))}),
], group_segment_fixed_size=128, private_segment_fixed_size=4)

for mode in range(4):
    least_normal = 0x00800000
    expect([
        ("v_mul_f32 v0, 2.0, v1", {"v1": least_normal // 2}, {"v0": least_normal if mode & 1 else 0}),
        ("v_mul_f32 v0, -0.5, v1", {"v1": least_normal}, {"v0": 1 << 31 | (least_normal // 2 if mode & 2 else 0)}),
        ("v_add_f16 v0.l, v0.l, v0.l", {"v0": 1}, {"v0": 2}),
        (["s_denorm_mode 3", "v_add_f32 v0, v0, v0", "v_add_f16 v1.l, v1.l, v1.l"], {"v0": 1, "v1": 1},
         {"v0": 2, "v1": 0}),
        (["s_setreg_imm32_b32 hwreg(HW_REG_MODE, 6, 2), 3", "v_add_f32 v0, v0, v0", "v_add_f16 v1.l, v1.l, v1.l"],
         {"v0": 1, "v1": 1}, {"v0": 2, "v1": 2}),
    ], float_denorm_mode_32=mode)
