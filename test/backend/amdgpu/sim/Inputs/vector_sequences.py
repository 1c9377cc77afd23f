"""Checks the vector instructions whose meaning spans lanes, masks or several steps."""

import math
import random
import sys
from fractions import Fraction

from harness import Case, bits, real, run
from vector_arithmetic import LEAST, PRECISION, divide, is_same, rounded, sample, signed

rng = random.Random(2)
SETTLE = "s_waitcnt_depctr 0"


def mask(flags):
    return sum(bool(flag) << lane for lane, flag in enumerate(flags))


def carries(wave):
    """Yields each case, with the outputs that it should have. So do the next two."""
    vcc, other = ("vcc_lo", "s4") if wave == 32 else ("vcc", "s[4:5]")
    a, b, old = ([sample("u32") for _ in range(wave)] for _ in range(3))
    wide = [sample("u64") for _ in range(wave)]
    carry, active = rng.getrandbits(wave), rng.getrandbits(wave)
    inputs = {"v0": old, "v1": a, "v2": b, "v[4:5]": wide, "vcc": carry, "exec": active}
    for name, sign, (x, y) in [("add", 1, (a, b)), ("sub", -1, (a, b)), ("subrev", -1, (b, a))]:
        for code, out, taken in [(f"v_{name}_co_ci_u32 v0, {vcc}, v1, v2, {vcc}", "vcc", carry),
                                 (f"v_{name}_co_ci_u32 v0, {other}, v1, v2, {vcc}", other, carry),
                                 (f"v_{name}_co_u32 v0, {other}, v1, v2", other, 0)]:
            sums = [x[i] + sign * (y[i] + (taken >> i & 1)) for i in range(wave)]
            yield code, inputs, {"v0": [sums[i] % 2**32 if active >> i & 1 else old[i] for i in range(wave)],
                                 out: active & mask(not 0 <= n < 2**32 for n in sums)}
    inputs = {**inputs, "exec": -1}
    for name, read in [("u64_u32", lambda n, width: n), ("i64_i32", signed)]:
        sums = [read(x, 32) * read(y, 32) + read(z, 64) for x, y, z in zip(a, b, wide)]
        yield (f"v_mad_{name} v[6:7], {other}, v1, v2, v[4:5]", inputs,
               {"v[6:7]": [n % 2**64 for n in sums], other: mask(not 0 <= n < 2**64 for n in sums)})
    yield (f"v_cndmask_b32 v0, -v1, |v2|, {vcc}", inputs,
           {"v0": [b[i] % 2**31 if carry >> i & 1 else a[i] ^ 2**31 for i in range(wave)]})
    yield (f"v_cndmask_b16 v0.h, v1.l, v2.h, {vcc}", inputs,
           {"v0": [(b[i] >> 16 if carry >> i & 1 else a[i] % 2**16) << 16 | old[i] % 2**16 for i in range(wave)]})


def permutations(wave):
    lanes, active, table = range(wave), rng.getrandbits(wave) & ~7 | 8, rng.getrandbits(64)
    inputs = {"v0": 7, "v1": [100 + i for i in lanes], "v2": 0, "s[2:3]": table, "s4": 5 + wave, "exec": active}

    def moved(source, fetches=False, zeroes=False, writes=lambda i: True):
        def result(i, origin):
            if not (active >> i & 1 and writes(i)):
                return 7
            return 100 + origin if origin is not None and (fetches or active >> origin & 1) else 0 if zeroes else 7
        return {"v0": [result(i, source(i)) for i in lanes]}

    def in_row(column):
        return lambda i: i // 16 * 16 + column(i % 16) if 0 <= column(i % 16) < 16 else None

    yield "v_readfirstlane_b32 s0, v1", inputs, {"s0": 103}
    yield "v_readfirstlane_b32 s0, v1", {**inputs, "exec": 0}, {"s0": 100}
    yield "v_readlane_b32 s0, v1, s4", inputs, {"s0": 105}
    yield "v_writelane_b32 v0, s4, 1", inputs, {"v0": [5 + wave if i == 1 else 7 for i in lanes]}
    yield ("v_mbcnt_lo_u32_b32 v0, s2, 0\nv_mbcnt_hi_u32_b32 v0, s3, v0", {"s[2:3]": table},
           {"v0": [bin(table % 2**i).count("1") for i in lanes]})
    yield "v_swap_b32 v0, v1", {"v0": 5, "v1": 6}, {"v0": [6] * wave, "v1": [5] * wave}
    yield "v_swap_b16 v0.l, v0.h", {"v0": 0x10002}, {"v0": [0x20001] * wave}
    yield "v_permlane64_b32 v0, v1", inputs, moved(lambda i: i ^ 32 if wave == 64 else None, True)
    for name, across in [("v_permlane16_b32", 0), ("v_permlanex16_b32", 16)]:
        for fetches, zeroes in [(0, 0), (0, 1), (1, 0)]:
            yield (f"{name} v0, v1, s2, s3 op_sel:[{fetches},{zeroes}]", inputs,
                   moved(lambda i: in_row(lambda n: table // 16**n % 16)(i) ^ across, fetches, zeroes))
    for control, column in [("quad_perm:[2,0,3,3]", lambda n: n // 4 * 4 + [2, 0, 3, 3][n % 4]),
                            ("row_shl:3", lambda n: n + 3), ("row_shr:5", lambda n: n - 5),
                            ("row_ror:7", lambda n: (n - 7) % 16), ("row_mirror", lambda n: 15 - n),
                            ("row_half_mirror", lambda n: n // 8 * 8 + 7 - n % 8),
                            ("row_share:9", lambda n: 9), ("row_xmask:6", lambda n: n ^ 6)]:
        code, source = f"v_mov_b32 v0, v1 {control}", in_row(column)
        yield code, inputs, moved(source)
        yield code + " fi:1", inputs, moved(source, fetches=True)
        yield (code + " row_mask:0x6 bank_mask:0xb bound_ctrl:1", inputs,
               moved(source, zeroes=True, writes=lambda i: i // 16 in (1, 2) and i % 16 // 4 != 2))
    for fetches in [0, 1]:
        yield (f"v_or3_b32 v0, v1, v2, 0 dpp8:[7,7,0,1,5,4,3,2] fi:{fetches}", inputs,
               moved(lambda i: i // 8 * 8 + [7, 7, 0, 1, 5, 4, 3, 2][i % 8], fetches, True))


def two_over_pi(wave):
    """Three pieces of 2 / pi are enough to find what is left of an angle after whole turns."""
    def arctangent(n):
        return sum((-1)**k * (2**1400 // n**(2 * k + 1)) // (2 * k + 1) for k in range(320))
    ratio = Fraction(2**1401, 16 * arctangent(5) - 4 * arctangent(239))
    powers = [rng.randint(0, 1023) for _ in range(wave)]
    for piece in range(3):
        ends = [53 * (piece + 1) + max(power - 54, 0) for power in powers]
        pieces = [Fraction(int(ratio * 2**end) % 2**53, 2**end) * 2**(128 * (power >= 945))
                  for end, power in zip(ends, powers)]
        yield (f"v_trig_preop_f64 v[0:1], v[2:3], {piece}", {"v[2:3]": [bits(2.0**n, 64) for n in powers]},
               {"v[0:1]": [bits(float(x), 64) for x in pieces]})


# What clang makes of n / d.
DIVISIONS = {
    32: """v_div_scale_f32 {a}, null, {d}, {d}, {n}; v_rcp_f32 {r}, {a}; v_div_scale_f32 {b}, vcc, {n}, {d}, {n}
           v_fma_f32 {e}, -{a}, {r}, 1.0; v_fmac_f32 {r}, {e}, {r}; v_mul_f32 {q}, {b}, {r}
           v_fma_f32 {e}, -{a}, {q}, {b}; v_fmac_f32 {q}, {e}, {r}; v_fma_f32 {e}, -{a}, {q}, {b}
           v_div_fmas_f32 {q}, {e}, {r}, {q}; v_div_fixup_f32 {q}, {q}, {d}, {n}""",
    64: """v_div_scale_f64 {a}, null, {d}, {d}, {n}; v_rcp_f64 {r}, {a}; v_div_scale_f64 {b}, vcc, {n}, {d}, {n}
           v_fma_f64 {e}, -{a}, {r}, 1.0; v_fma_f64 {r}, {r}, {e}, {r}; v_fma_f64 {e}, -{a}, {r}, 1.0
           v_fma_f64 {r}, {r}, {e}, {r}; v_mul_f64 {q}, {b}, {r}; v_fma_f64 {e}, -{a}, {q}, {b}
           v_div_fmas_f64 {q}, {e}, {r}, {q}; v_div_fixup_f64 {q}, {q}, {d}, {n}""",
}


def operands_of_division(width):
    """A third are any two numbers. The others have a quotient near the greatest, or halfway between two subnormals."""
    d = sample(f"f{width}") if rng.random() < 0.3 else rng.getrandbits(width)
    if not math.isfinite(real(d, width)) or rng.random() < 1 / 3:
        return sample(f"f{width}"), d
    odd = rng.getrandbits(rng.randint(1, PRECISION[width] + 1)) | 1
    power = LEAST[width] - 1 if rng.random() < 0.7 else 5 - LEAST[width] - 2 * PRECISION[width]
    return bits(rounded(Fraction(real(d, width)) * odd * Fraction(2)**power, width), width), d


def check_divisions(width, count):
    place = {name: f"v{2 * i}" if width == 32 else f"v[{2 * i}:{2 * i + 1}]" for i, name in enumerate("ndabreq")}
    code = DIVISIONS[width].format(**place).replace(";", "\n").replace("\n", f"\n{SETTLE}\n")
    pairs = [[operands_of_division(width) for _ in range(64)] for _ in range(count)]
    cases = [Case(code, dict(zip([place["n"], place["d"]], zip(*lanes))), [place["q"]]) for lanes in pairs]
    for lanes, result in zip(pairs, run(cases, wave=64)):
        for (n, d), got in zip(lanes, result[place["q"]]):
            n, d = real(n, width), real(d, width)
            assert is_same(got, divide(n, d), f"f{width}"), f"{n.hex()} / {d.hex()} is {real(got, width).hex()}"
    print(64 * count, f"quotients of {width} bits agree")


def main(count="60"):
    for wave in [32, 64]:
        rows = [*carries(wave), *permutations(wave), *two_over_pi(wave)]
        results = run([Case(code, inputs, list(outputs)) for code, inputs, outputs in rows], wave=wave)
        for (code, _, outputs), result in zip(rows, results):
            assert result == outputs, f"{code} gives\n{result}, not\n{outputs}"
        print(len(rows), f"cases agree in a wave of {wave}")
    for width in DIVISIONS:
        check_divisions(width, int(count))


if __name__ == "__main__":
    main(*sys.argv[1:])
