"""Checks comparisons, dual issue, packed arithmetic and matrix products against values computed here.

Each group yields the code of a case, its inputs, and the outputs that it must give. Floats that are multiplied and
added have so few digits that the order of rounding does not matter.
"""

import itertools
import math
import operator
import random

from harness import Case, bits, real, run

rng = random.Random(1)


def signed(value, width):
    return (value + 2**(width - 1)) % 2**width - 2**(width - 1)


def pack(items, width):
    return sum(item % 2**width << width * i for i, item in enumerate(items))


def unpack(value, width, count):
    return [(value >> width * i) % 2**width for i in range(count)]


def encode(value, kind):
    """A kind is such as f16, bf16, i8 or u32."""
    return bits(value) >> 16 if kind == "bf16" else bits(value, width_of(kind)) if kind[0] == "f" else value


def decode(pattern, kind):
    width = width_of(kind)
    return real(pattern, width) if kind[0] == "f" else signed(pattern, width) if kind[0] == "i" else pattern % 2**width


def width_of(kind):
    return int(kind.lstrip("bfiu"))


def saturate(value, kind):
    if "f" in kind:
        return min(value, 1.0) if value > 0 else 0.0
    half = 2**(width_of(kind) - 1)
    return max(-half, min(value, half - 1)) if kind[0] == "i" else max(0, min(value, 2 * half - 1))


def small(count):
    return [rng.choice([-1, 1]) * rng.randint(1, 12) / 4 for _ in range(count)]


def coins(count):
    return [rng.randrange(2) for _ in range(count)]


def modifiers(**lists):
    return " ".join(f"{name}:{values}".replace(" ", "") for name, values in lists.items())


def registers(first, count):
    return f"v[{first}:{first + count - 1}]" if count > 1 else f"v{first}"


def source(first, kind):
    return registers(first, width_of(kind) // 32) + (".l" if width_of(kind) == 16 else "")


def comparisons(wave):
    # The outcomes for which each holds: less, equal, greater and unordered.
    floats = dict(f="", lt="<", eq="=", le="<=", gt=">", lg="<>", ge="=>", o="<=>", u="?", nge="<?", nlg="=?",
                  ngt="<=?", nle=">?", neq="<>?", nlt="=>?", t="<=>?")
    integers = dict(f="", lt="<", eq="=", le="<=", gt=">", ne="<>", ge="=>", t="<=>")
    for kind in "f16 f32 f64 i16 u16 i32 u32 i64 u64".split():
        width = width_of(kind)
        values = [math.nan, -math.inf, -0.0, 0.0, 1.5] if kind[0] == "f" else [0, 1, -1, 2**(width - 1), 2**(width - 2)]
        pairs = list(itertools.islice(itertools.cycle(itertools.product(values, values)), wave))
        a, b = ([encode(pair[i], kind) for pair in pairs] for i in (0, 1))
        numbers = [(decode(x, kind), decode(y, kind)) for x, y in zip(a, b)]
        outcomes = ["<" if x < y else "=" if x == y else ">" if x > y else "?" for x, y in numbers]
        for name, holds in (floats if kind[0] == "f" else integers).items():
            if kind in ("i16", "u16") and name in ("f", "t"):
                continue
            active = 2**wave - 1 - 2**rng.randrange(25, wave)
            inputs = {"v[2:3]": a, "v[4:5]": b, "vcc": -1, "exec": active}
            mask = pack([outcome in holds for outcome in outcomes], 1) & active
            operands = f"{source(2, kind)}, {source(4, kind)}"
            yield f"v_cmp_{name}_{kind} {operands}", inputs, {"vcc": mask, "exec": active}
            yield f"v_cmpx_{name}_{kind} {operands}", inputs, {"vcc": 2**wave - 1, "exec": mask}
    target = "s4" if wave == 32 else "s[4:5]"
    yield f"v_cmp_lt_f16 {target}, -v2.h, v2.l", {"v2": [0x40003C00, 0xC0003C00]}, {target: pack([1] * (wave // 2), 2)}
    yield "v_cmpx_gt_u32 v2, v2 row_shl:1", {"v2": range(wave)}, {"exec": pack([0x7FFF] * (wave // 16), 16)}


def classes(wave):
    for kind, fraction in ("f16", 10), ("f32", 23), ("f64", 52):
        sign, infinity = 2**(width_of(kind) - 1), encode(math.inf, kind)
        positive = [0, 2**fraction - 1, 2**fraction, infinity]
        members = [infinity + 1, infinity + 2**(fraction - 1)] + [sign + x for x in positive[::-1]] + positive
        lanes = [lane % 10 for lane in range(wave)]
        second = "v4.l" if kind == "f16" else "v4"
        for index in range(10):
            inputs = {"v[2:3]": members, "v4": 1 << index}
            mask = pack([lane == index for lane in lanes], 1)
            yield f"v_cmp_class_{kind} {source(2, kind)}, {second}", inputs, {"vcc": mask}
            mirror = index if index < 2 else 11 - index
            mask = pack([lane == mirror for lane in lanes], 1)
            yield f"v_cmpx_class_{kind} -{source(2, kind)}, {second}", inputs, {"exec": mask}
            if kind != "f64":
                mask = pack([lanes[lane ^ 7] == index for lane in range(wave)], 1)
                yield f"v_cmpx_class_{kind} {source(2, kind)}, {second} row_half_mirror", inputs, {"exec": mask}


def pairs(wave):
    if wave != 32:
        return
    a, b, d = small(32), small(32), small(32)
    inputs = {"v1": list(map(bits, d)), "v2": list(map(bits, a)), "v3": list(map(bits, b))}
    for text, function in {
        "fmac_f32 v1, v2, v3": lambda a, b, d: a * b + d,
        "fmaak_f32 v1, v2, v3, 8.0": lambda a, b, d: a * b + 8,
        "fmamk_f32 v1, v2, 8.0, v3": lambda a, b, d: a * 8 + b,
        "mul_f32 v1, v2, v3": lambda a, b, d: a * b,
        "add_f32 v1, v2, v3": lambda a, b, d: a + b,
        "sub_f32 v1, v2, v3": lambda a, b, d: a - b,
        "subrev_f32 v1, v2, v3": lambda a, b, d: b - a,
        "mul_dx9_zero_f32 v1, v2, v3": lambda a, b, d: a * b,
        "max_f32 v1, v2, v3": lambda a, b, d: max(a, b),
        "min_f32 v1, v2, v3": lambda a, b, d: min(a, b),
    }.items():
        # The move reads v1 as it was.
        outputs = {"v1": [bits(x) for x in map(function, a, b, d)], "v4": inputs["v1"]}
        yield f"v_dual_{text} :: v_dual_mov_b32 v4, v1", inputs, outputs
        yield f"v_dual_mov_b32 v4, v1 :: v_dual_{text}", inputs, outputs
    for text, first, second, result in [
        ("mul_dx9_zero_f32", bits(-0.0), bits(math.inf), 0),
        ("cndmask_b32", 5, 6, [6] + [5] * 31),
        ("dot2acc_f32_f16", 0x40003C00, 0xC4004200, bits(-4.5)),
        ("dot2acc_f32_bf16", 0x40003F80, 0xC0804040, bits(-4.5)),
        ("add_nc_u32", -1, 3, 2),
        ("lshlrev_b32", 33, 0x80000003, 6),
        ("and_b32", 6, 3, 2),
    ]:
        inputs = {"v1": bits(0.5), "v2": first, "v3": second, "vcc": 1}
        yield f"v_dual_mov_b32 v4, 0 :: v_dual_{text} v1, v2, v3", inputs, {"v1": result}


def halves(wave):
    def multiply_add(a, b, c):
        return a * b + c

    functions = {
        "mad_i16 mad_u16 fma_f16": multiply_add,
        "add_i16 add_u16 add_f16": operator.add,
        "sub_i16 sub_u16": operator.sub,
        "max_i16 max_u16 max_f16": max,
        "min_i16 min_u16 min_f16": min,
        "mul_f16": operator.mul,
        "mul_lo_u16": lambda a, b: a * b % 2**16,
        "lshlrev_b16": lambda a, b: (b << a % 16) % 2**16,
        "lshrrev_b16 ashrrev_i16": lambda a, b: b >> a % 16,
    }
    for names, function in functions.items():
        for name, clamp in itertools.product(names.split(), ["", " clamp"] * 2):
            kind, count = name[-3:], 3 if function is multiply_add else 2
            is_float = kind == "f16"
            choices, signs = [coins(count), coins(count)], [coins(count) if is_float else [0] * count for _ in "lh"]
            words = [[pack([bits(x, 16) for x in small(2)], 16) if is_float else rng.getrandbits(32)
                      for _ in range(count)] for _ in range(wave)]

            def half(sources, k):
                value = function(*(decode(word >> 16 * choice, kind) * (-1)**sign
                                   for word, choice, sign in zip(sources, choices[k], signs[k])))
                return encode(saturate(value, kind) if clamp else value, kind)

            inputs = {f"v{2 + i}": [sources[i] for sources in words] for i in range(count)}
            text = modifiers(op_sel=choices[0], op_sel_hi=choices[1], neg_lo=signs[0], neg_hi=signs[1]) + clamp
            result = [pack([half(sources, 0), half(sources, 1)], 16) for sources in words]
            yield f"v_pk_{name} v1, {', '.join(inputs)} {text}", inputs, {"v1": result}
    yield "v_pk_add_f16 v1, v2, 1.0", {"v2": 0x40004000}, {"v1": 0x40004200}
    yield "v_pk_add_f16 v1, v2, 1.0 op_sel_hi:[1,0]", {"v2": 0x40004000}, {"v1": 0x42004200}
    yield "v_pk_add_u16 v1, v2, -2", {"v2": 0x00050005}, {"v1": 0x00040003}


def dot_products(wave):
    for kind, _ in itertools.product(["f16", "bf16"], range(4)):
        a, b, (c,), low, high = small(2), small(2), small(1), coins(3), coins(3)
        inputs = {"v2": pack([encode(x, kind) for x in a], 16), "v3": pack([encode(x, kind) for x in b], 16)}
        total = a[1] * b[0] * (-1)**sum(low[:2]) + a[0] * b[1] * (-1)**sum(high[:2]) + c * (-1)**low[2]
        text = modifiers(op_sel=[1, 0, 0], op_sel_hi=[0, 1, 1], neg_lo=low, neg_hi=high)
        yield f"v_dot2_f32_{kind} v1, v2, v3, v4 {text}", {**inputs, "v4": bits(c)}, {"v1": bits(total)}
    for width, clamp, signs in itertools.product([8, 4], ["", " clamp"], [None, [0, 0], [0, 1], [1, 0], [1, 1]]):
        count, kind = 32 // width, "i32" if signs else "u32"
        a, b = ([rng.getrandbits(32) for _ in range(wave)] for _ in "ab")
        c = [0, 2**31 - 1, 2**31, 2**32 - 1] * (wave // 4)

        def total(x, y, z):
            factors = ([signed(item, width) if sign else item for item in unpack(word, width, count)]
                       for word, sign in zip([x, y], signs or [0, 0]))
            value = sum(map(operator.mul, *factors)) + decode(z, kind)
            return (saturate(value, kind) if clamp else value) % 2**32

        text = f"iu{width} v1, v2, v3, v4 {modifiers(neg_lo=signs + [0])}" if signs else f"u{width} v1, v2, v3, v4"
        yield f"v_dot{count}_{kind}_{text}{clamp}", {"v2": a, "v3": b, "v4": c}, {"v1": list(map(total, a, b, c))}


def mixed(wave):
    spellings = {"{}": operator.pos, "neg({})": operator.neg, "|{}|": abs, "-|{}|": lambda x: -abs(x)}
    for name, _ in itertools.product(["mix_f32", "mixlo_f16", "mixhi_f16"], range(16)):
        high, narrow, clamp = coins(3), coins(3), rng.choice(["", "", " clamp"])
        inputs, texts, values = {"v1": 0x12345678}, [], []
        for i in range(3):
            text, items, spelling = f"v{2 + i}", small(2), rng.choice(list(spellings))
            inputs[text] = pack([bits(x, 16) for x in items], 16) if narrow[i] else bits(items[high[i]])
            if not high[i] and rng.random() < 0.3:
                text, items = "-2.0", [-2.0]
            texts.append(spelling.format(text))
            values.append(spellings[spelling](items[high[i]]))
        value = values[0] * values[1] + values[2]
        value = saturate(value, "f32") if clamp else value
        results = {"mix_f32": bits(value), "mixlo_f16": 0x12340000 | bits(value, 16),
                   "mixhi_f16": bits(value, 16) << 16 | 0x5678}
        text = f"{', '.join(texts)} {modifiers(op_sel=high, op_sel_hi=narrow)}{clamp}"
        yield f"v_fma_{name} v1, {text}", inputs, {"v1": results[name]}


def matrix_case(wave, result, factor, constant=None, half=0, clamp=False):
    is_float, width, count, span = "f" in factor, width_of(factor), 256 // wave, range(16)
    low, high = coins(3), coins(3) if is_float else [0] * 3

    def items(sign):
        if is_float:
            return [float(rng.choice([-2, -1, 1, 2])) for _ in span]
        return [decode(rng.getrandbits(width), f"{'ui'[sign]}{width}") for _ in span]

    rows, columns = [items(low[0]) for _ in span], [items(low[1]) for _ in span]
    addends = [[constant] * 16 if constant else items(0) if is_float else [2**31 - 9, -2**31] * 8 for _ in span]

    def product(row, column):
        terms, addend = [x * y for x, y in zip(rows[row], columns[column])], addends[row][column]
        if is_float:
            terms = [term * (-1)**sum((high if k % 2 else low)[:2]) for k, term in enumerate(terms)]
            addend = (abs(addend) if high[2] else addend) * (-1)**low[2]
        return saturate(sum(terms) + addend, result) if clamp else sum(terms) + addend

    def spread(entry):
        """A matrix in the layout of the result, with 0x7777 in the halves that it does not use."""
        def word(value):
            return value if width_of(result) == 32 else value << 16 * half | 0x7777 << 16 * (1 - half)
        return [pack([word(encode(entry(row, lane % 16), result)) for row in range(lane // 16, 16, wave // 16)], 32)
                for lane in range(wave)]

    a, b, c, d = registers(8, width // 2), registers(16, width // 2), registers(24, count), registers(32, count)
    inputs = {name: [pack([encode(x, factor) for x in line], width) for line in lines]
              for name, lines in [(a, rows), (b, columns)]}
    inputs.update({c: spread(lambda row, column: addends[row][column]), d: pack([0x77777777] * count, 32)})
    text = ("op_sel:[0,0,1] " if half else "") + modifiers(neg_lo=low, neg_hi=high) + (" clamp" if clamp else "")
    return f"v_wmma_{result}_16x16x16_{factor} {d}, {a}, {b}, {constant or c} {text}", inputs, {d: spread(product)}


def matrices(wave):
    for kind, constant in itertools.product(["f16", "bf16"], [None, None, -2.0]):
        yield matrix_case(wave, "f32", kind, constant)
        yield from (matrix_case(wave, kind, kind, constant, half) for half in (0, 1))
    for kind, constant, clamp in itertools.product(["iu8", "iu4"], [None, None, -3], [False, True]):
        yield matrix_case(wave, "i32", kind, constant, clamp=clamp)


def check(group, wave):
    cases = list(group(wave))
    results = run([Case(code, inputs, list(outputs)) for code, inputs, outputs in cases], wave=wave)
    for (code, _, outputs), result in zip(cases, results):
        for name, wanted in outputs.items():
            wanted = [wanted] * wave if isinstance(result[name], list) and isinstance(wanted, int) else wanted
            if result[name] != wanted:
                print(f"wrong in a wave of {wave}: {code}: {name} is {result[name]}, not {wanted}"[:300])
    return len(cases)


for group in comparisons, classes, pairs, halves, dot_products, mixed, matrices:
    print(f"{group.__name__}: {check(group, 32) + check(group, 64)} cases")
