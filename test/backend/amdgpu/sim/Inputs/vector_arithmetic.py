"""Compares vector arithmetic in the simulator with Python's, on corner cases and random values."""

import math
import random
from fractions import Fraction

from harness import Case, bits, real, run

rng = random.Random(1)
INF, NAN = math.inf, math.nan
PRECISION, LEAST = {16: 11, 32: 24, 64: 53}, {16: -24, 32: -149, 64: -1074}


def signed(n, width):
    return (n + 2**(width - 1)) % 2**width - 2**(width - 1)


def limits(kind):
    width = int(kind[1:])
    return (-2**(width - 1), 2**(width - 1) - 1) if kind[0] == "i" else (0, 2**width - 1)


def clamp(x, kind):
    return int(max(limits(kind)[0], min(x, limits(kind)[1]))) if x == x else 0


def rounded(exact, width, rounding=round):
    """A Fraction, rounded once."""
    top = abs(exact.numerator).bit_length() - exact.denominator.bit_length()
    unit = Fraction(2) ** max(top + (abs(exact) >= Fraction(2) ** top) - PRECISION[width], LEAST[width])
    value = abs(rounding(exact / unit) * unit)
    return (-1 if exact < 0 else 1) * (float(value) if value < 2**1024 else INF)


def fma(width, a, b, c):
    if not (math.isfinite(a) and math.isfinite(b)):
        return a * b + c
    if not math.isfinite(c):
        return c
    exact = Fraction(a) * Fraction(b) + Fraction(c)
    return rounded(exact, width) if exact else a * b + c


def whole(function):
    return lambda x: math.copysign(function(x), x) if math.isfinite(x) else x


def divide(a, b):
    return a / b if b else a * math.copysign(INF, b)


def pick(choose):
    return lambda *all: choose([x for x in all if x == x] or [NAN], key=lambda x: (x, math.copysign(1, x)))


least, greatest = pick(min), pick(max)


def median(*all):
    return least(*all) if any(x != x for x in all) else sorted(all, key=lambda x: (x, math.copysign(1, x)))[1]


def root(x):
    return NAN if x < 0 else math.sqrt(x)


def ldexp(width, x, n):
    return rounded(Fraction(x) * Fraction(2) ** max(-3000, min(n, 3000)), width) if x and math.isfinite(x) else x


def flushing(function):
    def flush(x):
        return x * 0 if abs(x) < 2**-126 else x
    return lambda x: flush(function(flush(x)))


def to_half_towards_zero(x):
    return bits(rounded(Fraction(max(-65504, min(x, 65504))), 16, math.trunc) if x and math.isfinite(x) else x, 16)


def octets(n, count=4):
    return list((n % 256**count).to_bytes(count, "little"))


def pack(items, width):
    return sum(item % 2**width << width * i for i, item in enumerate(items))


def sad(a, b, is_masked=False):
    return sum(abs(x - y) for x, y in zip(octets(a), octets(b)) if y or not is_masked)


def permute(a, b, selectors):
    table = octets(b) + octets(a)
    table += [255 * (table[i] > 127) for i in (1, 3, 5, 7)] + [0]
    return pack([table[n] if n < 13 else 255 for n in octets(selectors)], 8)


def norm(x, kind):
    return round(max(-(kind == "i16"), min(x, 1)) * limits(kind)[1]) if x == x else 0


# The instruction, the kinds of its result and sources, and its meaning. `=` says that the result is a source too.
ROWS = [
    ("v_bfrev_b32", "u32 u32", lambda a: int(f"{a:032b}"[::-1], 2)),
    ("v_clz_i32_u32", "i32 u32", lambda a: f"{a:032b}".find("1")),
    ("v_ctz_i32_b32", "i32 u32", lambda a: f"{a:032b}"[::-1].find("1")),
    ("v_cls_i32", "i32 u32", lambda a: f"{a:032b}".find("10"[a >> 31])),
    ("v_cvt_off_f32_i4", "f32 u32", lambda a: signed(a, 4) / 16),
    ("v_cvt_nearest_i32_f32", "i32 f32", lambda a: clamp(whole(math.floor)(a + 0.5), "i32")),
    ("v_cvt_floor_i32_f32", "i32 f32", lambda a: clamp(whole(math.floor)(a), "i32")),
    ("v_sat_pk_u8_i16", "u16 i32", lambda a: pack([clamp(signed(a, 16), "u8"), clamp(a >> 16, "u8")], 8)),
    ("v_rcp_f32", "f32 f32", flushing(lambda a: divide(1, a))),
    ("v_rcp_iflag_f32", "f32 f32", flushing(lambda a: divide(1, a))),
    ("v_sqrt_f32", "f32 f32", flushing(root)),
    ("v_rsq_f32", "f32 f32", flushing(lambda a: divide(1, root(a)))),
    ("v_exp_f32", "f32 f32", flushing(lambda a: INF if a > 200 else 2**a)),
    ("v_log_f32", "f32 f32", flushing(lambda a: math.log2(a) if a > 0 else NAN if a else -INF)),
    ("v_exp_f16", "f16 f16", lambda a: INF if a > 200 else 2**a),
    ("v_log_f16", "f16 f16", lambda a: math.log2(a) if a > 0 else NAN if a else -INF),
    ("v_cvt_f32_i32 v2, v2\nv_mul_f32 v2, 0x3d800000, v2\nv_cos_f32", "f32 i32",
     lambda a: round(math.cos(real(bits(float(a))) % 16 * math.pi / 8), 13) + 0.0),
    ("v_cvt_f16_i16 v2.l, v2.l\nv_mul_f16 v2.l, 0x2c00, v2.l\nv_sin_f16 v0.l, |v2.l|", "f16 i16",
     lambda a: round(math.sin(real(bits(float(abs(a)), 16), 16) % 16 * math.pi / 8), 13) + 0.0),
    ("v_pack_b32_f16 v2, v2.l, 2.0\nv_pack_b32_f16 v4, v4.l, 4.0\nv_dot2acc_f32_f16 v0, v2, v4", "=f32 f16 f16",
     lambda c, a, b: a * b + 8 + c),
    ("v_pk_fmac_f16 v0, v2, v4", "=f16 f16 f16", lambda c, a, b: fma(16, a, b, c)),
    ("v_mul_dx9_zero_f32", "f32 f32 f32", lambda a, b: a * b if a and b else 0),
    ("v_fma_dx9_zero_f32", "f32 f32 f32 f32", lambda a, b, c: fma(32, a, b, c) if a and b else c),
    ("v_fmac_f32", "=f32 f32 f32", lambda c, a, b: fma(32, a, b, c)),
    ("v_fmac_f16", "=f16 f16 f16", lambda c, a, b: fma(16, a, b, c)),
    ("v_fmamk_f32 {0}, {1}, 0x40400000, {2}", "f32 f32 f32", lambda a, b: fma(32, a, 3, b)),
    ("v_fmaak_f16 {0}, {1}, {2}, 0x4200", "f16 f16 f16", lambda a, b: fma(16, a, b, 3)),
    ("v_add_f32 {0}, -{1}, |{2}| div:2", "f32 f32 f32", lambda a, b: (abs(b) - a) / 2),
    ("v_mul_f32 {0}, {1}, {2} clamp", "f32 f32 f32", lambda a, b: min(a * b, 1) if a * b > 0 else 0),
    ("v_cvt_f16_u16 v0.h, v2.h", "=u32 u32", lambda d, a: pack([d, bits(float(a >> 16), 16)], 16)),
    ("v_add_nc_u16 v0.l, v2.h, v4.h", "=u32 u32 u32", lambda d, a, b: pack([(a >> 16) + (b >> 16), d >> 16], 16)),
    ("v_cvt_pk_rtz_f16_f32", "u32 f32 f32", lambda *all: pack(map(to_half_towards_zero, all), 16)),
    ("v_pack_b32_f16", "u32 u16 u16", lambda *all: pack(all, 16)),
    ("v_mul_i32_i24", "i32 i32 i32", lambda a, b: signed(a, 24) * signed(b, 24)),
    ("v_mul_hi_i32_i24", "i32 i32 i32", lambda a, b: signed(a, 24) * signed(b, 24) >> 32),
    ("v_mul_u32_u24", "u32 u32 u32", lambda a, b: (a % 2**24) * (b % 2**24)),
    ("v_mul_hi_u32_u24", "u32 u32 u32", lambda a, b: (a % 2**24) * (b % 2**24) >> 32),
    ("v_mad_i32_i24", "i32 i32 i32 i32", lambda a, b, c: signed(a, 24) * signed(b, 24) + c),
    ("v_mad_u32_u24", "u32 u32 u32 u32", lambda a, b, c: (a % 2**24) * (b % 2**24) + c),
    ("v_mul_lo_u32", "u32 u32 u32", lambda a, b: a * b),
    ("v_mul_lo_u16", "u16 u16 u16", lambda a, b: a * b),
    ("v_xnor_b32", "u32 u32 u32", lambda a, b: ~a ^ b),
    ("v_subrev_nc_u32", "u32 u32 u32", lambda a, b: b - a),
    ("v_bfe_u32", "u32 u32 u32 u32", lambda a, b, c: (a >> b % 32) % 2**(c % 32)),
    ("v_bfe_i32", "i32 i32 u32 u32", lambda a, b, c: signed(a >> b % 32, c % 32) if c % 32 else 0),
    ("v_bfi_b32", "u32 u32 u32 u32", lambda a, b, c: c ^ (a & (b ^ c))),
    ("v_bfm_b32", "u32 u32 u32", lambda a, b: int("0" + "1" * (a % 32) + "0" * (b % 32), 2)),
    ("v_bcnt_u32_b32", "u32 u32 u32", lambda a, b: bin(a).count("1") + b),
    ("v_alignbit_b32", "u32 u32 u32 u16", lambda a, b, c: pack([b, a], 32) >> c % 32),
    ("v_alignbyte_b32", "u32 u32 u32 u16", lambda a, b, c: pack((octets(b) + octets(a))[c % 4:], 8)),
    ("v_lerp_u8", "u32 u32 u32 u32",
     lambda *all: pack([(a + b + c % 2) // 2 for a, b, c in zip(*map(octets, all))], 8)),
    ("v_and_b32 v6, 0x0f0f0f0f, v6\nv_perm_b32", "u32 u32 u32 u32", lambda a, b, c: permute(a, b, c & 0x0F0F0F0F)),
    ("v_perm_b32", "u32 u32 u32 u32", permute),
    ("v_sad_u8", "u32 u32 u32 u32", lambda a, b, c: sad(a, b) + c),
    ("v_sad_hi_u8", "u32 u32 u32 u32", lambda a, b, c: sad(a, b) * 65536 + c),
    ("v_msad_u8", "u32 u32 u32 u32", lambda a, b, c: sad(a, b, True) + c),
    ("v_sad_u16", "u32 u32 u32 u32", lambda a, b, c: abs(a % 65536 - b % 65536) + abs(a // 65536 - b // 65536) + c),
    ("v_sad_u32", "u32 u32 u32 u32", lambda a, b, c: abs(a - b) + c),
    ("v_qsad_pk_u16_u8", "u64 u64 u32 u64",
     lambda a, b, c: pack([sad(a >> 8 * i, b) + (c >> 16 * i) for i in range(4)], 16)),
    ("v_mqsad_pk_u16_u8", "u64 u64 u32 u64",
     lambda a, b, c: pack([sad(a >> 8 * i, b, True) + (c >> 16 * i) for i in range(4)], 16)),
    ("v_xor3_b32", "u32 u32 u32 u32", lambda a, b, c: a ^ b ^ c),
    ("v_or3_b32", "u32 u32 u32 u32", lambda a, b, c: a | b | c),
    ("v_add3_u32", "u32 u32 u32 u32", lambda a, b, c: a + b + c),
    ("v_xad_u32", "u32 u32 u32 u32", lambda a, b, c: (a ^ b) + c),
    ("v_and_or_b32", "u32 u32 u32 u32", lambda a, b, c: (a & b) | c),
    ("v_lshl_or_b32", "u32 u32 u32 u32", lambda a, b, c: (a << b % 32) | c),
    ("v_lshl_add_u32", "u32 u32 u32 u32", lambda a, b, c: (a << b % 32) + c),
    ("v_add_lshl_u32", "u32 u32 u32 u32", lambda a, b, c: (a + b) << c % 32),
]


def add(name, kinds, meaning):
    ROWS.append((name, " ".join(kinds), meaning))


for n in range(4):
    add(f"v_cvt_f32_ubyte{n}", ["f32", "u32"], lambda a, n=n: octets(a)[n])
for to, source in [("f32", "f64"), ("f32", "f16"), ("f32", "i32"), ("f32", "u32"), ("f64", "i32"), ("f64", "u32"),
                   ("f16", "i16"), ("f16", "u16")]:
    add(f"v_cvt_{to}_{source}", [to, source], lambda a: a)
    add(f"v_cvt_{source}_{to}", [source, to], lambda a, kind=source: a if kind[0] == "f" else clamp(a, kind))
for t in ["i16", "u16"]:
    wide = t[0] + "32"
    add(f"v_cvt_{wide}_{t}", [wide, t], lambda a: a)
    add(f"v_cvt_norm_{t}_f16", [t, "f16"], lambda a, t=t: norm(a, t))
    add(f"v_mad_{wide}_{t}", [wide, t, t, wide], lambda a, b, c: a * b + c)
    add(f"v_mad_{t} {{0}}, {{1}}, {{2}}, {{3}} clamp", [t] * 4, lambda a, b, c, t=t: clamp(a * b + c, t))
    for source in [wide, "f32"]:
        add(f"v_cvt_pk_{t}_{source}", ["u32", source, source], lambda *all, t=t: pack([clamp(x, t) for x in all], 16))
    for source in ["f16", "f32"]:
        add(f"v_cvt_pk_norm_{t}_{source}", ["u32", source, source],
            lambda *all, t=t: pack([norm(x, t) for x in all], 16))
for t in ["i16", "u16", "i32", "u32"]:
    add(f"v_add_nc_{t}", [t] * 3, lambda a, b: a + b)
    add(f"v_sub_nc_{t} {{0}}, {{1}}, {{2}} clamp", [t] * 3, lambda a, b, t=t: clamp(a - b, t))
for t in ["i32", "u32"]:
    add(f"v_mul_hi_{t}", [t] * 3, lambda a, b: a * b >> 32)
for t in ["i16", "u16", "i32", "u32", "f16", "f32"]:
    for name, count, meaning in [("min", 2, least), ("max", 2, greatest), ("min3", 3, least), ("max3", 3, greatest),
                                 ("med3", 3, median)]:
        add(f"v_{name}_{t}", [t] * (1 + count), meaning)
for t in ["i32", "u32", "f16", "f32"]:
    add(f"v_minmax_{t}", [t] * 4, lambda a, b, c: greatest(least(a, b), c))
    add(f"v_maxmin_{t}", [t] * 4, lambda a, b, c: least(greatest(a, b), c))
for w in [16, 32, 64]:
    f, small = f"f{w}", f"i{min(w, 32)}"
    add(f"v_lshlrev_b{w}", [f"u{w}", small, f"u{w}"], lambda n, a, w=w: a << n % w)
    add(f"v_lshrrev_b{w}", [f"u{w}", small, f"u{w}"], lambda n, a, w=w: a >> n % w)
    add(f"v_ashrrev_i{w}", [f"i{w}", small, f"i{w}"], lambda n, a, w=w: a >> n % w)
    add(f"v_add_{f}", [f] * 3, lambda a, b: a + b)
    add(f"v_mul_{f}", [f] * 3, lambda a, b: a * b)
    add(f"v_fma_{f}", [f] * 4, lambda a, b, c, w=w: fma(w, a, b, c))
    add(f"v_ldexp_{f}", [f, f, small], lambda a, n, w=w: ldexp(w, a, n))
    add(f"v_fract_{f}", [f, f], lambda a, w=w: min(a % 1, 1 - 2.0**-PRECISION[w]) if math.isfinite(a) else NAN)
    add(f"v_frexp_mant_{f}", [f, f], lambda a: math.frexp(a)[0])
    add(f"v_frexp_exp_{small}_{f}", [small, f], lambda a: math.frexp(a)[1])
    for name, function in [("floor", math.floor), ("ceil", math.ceil), ("trunc", math.trunc), ("rndne", round)]:
        add(f"v_{name}_{f}", [f, f], whole(function))
for f in ["f16", "f64"]:
    add(f"v_rcp_{f}", [f, f], lambda a: divide(1, a))
    add(f"v_sqrt_{f}", [f, f], root)
    add(f"v_rsq_{f}", [f, f], lambda a: divide(1, root(a)))
for f in ["f16", "f32"]:
    add(f"v_sub_{f}", [f] * 3, lambda a, b: a - b)
    add(f"v_subrev_{f}", [f] * 3, lambda a, b: b - a)
for name, meaning in [("and", int.__and__), ("or", int.__or__), ("xor", int.__xor__)]:
    add(f"v_{name}_b16", ["u16"] * 3, meaning)


def sample(kind):
    width = int(kind[1:])
    if rng.random() < 0.3:
        return rng.getrandbits(width)
    if kind[0] != "f":
        return rng.choice([0, 1, -1, 2**(width - 1), 2**(width - 1) - 1, rng.randint(-70, 70)]) % 2**width
    corners = [0.0, 1.0, 0.5, 2.5, 2.0**31, 2.0**-30, INF, NAN, 3 * 2.0**LEAST[width]]
    return bits(rng.choice([-1, 1]) * rng.choice(corners + [rng.uniform(0, 2**n) for n in range(0, 18, 2)]), width)


def value_of(pattern, kind):
    width = int(kind[1:])
    return real(pattern, width) if kind[0] == "f" else signed(pattern, width) if kind[0] == "i" else pattern % 2**width


def is_same(pattern, expected, kind):
    width = int(kind[1:])
    if kind[0] != "f":
        return (pattern - expected) % 2**width == 0
    if expected != expected:
        return math.isnan(real(pattern, width))
    return pattern % 2**width == bits(float(expected), width)


def main():
    cases, checks = [], []
    for code, kinds, meaning in ROWS * 2:
        is_updated, kinds = kinds[0] == "=", kinds.lstrip("=").split()
        places = [f"v[{2 * i}:{2 * i + 1}]" if "64" in kind else f"v{2 * i}" for i, kind in enumerate(kinds)]
        texts = [place + ".l" * ("16" in kind) for place, kind in zip(places, kinds)]
        code = code.format(*texts) if " " in code.split("\n")[-1] else f"{code} {', '.join(texts)}"
        inputs = {place: [sample(kind) for _ in range(64)] for place, kind in zip(places, kinds)}
        columns = [[value_of(x, kind) for x in inputs[place]] for place, kind in zip(places, kinds)]
        cases.append(Case(code, inputs, places[:1]))
        checks.append((kinds[0], meaning, zip(*columns[not is_updated:])))
    wrong = {}
    for case, result, (kind, meaning, lanes) in zip(cases, run(cases, wave=64), checks):
        for got, sources in zip(result[case.outputs[0]], lanes):
            if not is_same(got, meaning(*sources), kind):
                wrong[case.code] = f"{case.code} of {sources} is {value_of(got, kind)}, not {meaning(*sources)}"
    assert not wrong, "\n".join(wrong.values())
    print(len(cases), "cases agree")


if __name__ == "__main__":
    main()
