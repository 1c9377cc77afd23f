"""Runs the scalar instructions on edge cases and random values, and compares them with a model written here.

The model works on strings of bits where it can, so that it shares no formula with the .def files.
"""

import math
import operator
import random
import struct

from harness import Case, Stopped, bits, real, run

rng = random.Random(1)
EDGES = [0, 1, 31, 32, 63, 0x80, 0x8000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0x80004, 0x200000, 0x7F0003, 2**63, -1]
REALS = [0.0, -0.0, 0.5, -1.5, 2.5, 1e-7, 65504.0, 3e9, -3e9, 1e-40, math.inf, -math.inf, math.nan]
RELATIONS = {"eq": operator.eq, "lg": operator.ne, "gt": operator.gt, "ge": operator.ge, "lt": operator.lt,
             "le": operator.le}
LOGIC = {"and": lambda a, b: a & b, "or": lambda a, b: a | b, "xor": lambda a, b: a ^ b, "nand": lambda a, b: ~a | ~b,
         "nor": lambda a, b: ~a & ~b, "xnor": lambda a, b: a ^ ~b, "and_not1": lambda a, b: a & ~b,
         "or_not1": lambda a, b: a | ~b}
REPEATS = 12
cases, wanted = [], []


def signed(value, width=32):
    return (value + 2**(width - 1)) % 2**width - 2**(width - 1)


def text(value, width):
    """The bits, high one first."""
    return format(value % 2**width, f"0{width}b")


def pick(kind):
    if kind[0] == "f":
        return bits(rng.choice(REALS + [rng.uniform(-9, 9)] * 6), int(kind[1:]))
    return rng.choice(EDGES + [rng.getrandbits(64) >> rng.randrange(64) for _ in range(9)]) % 2**int(kind[1:])


def register(first, kind):
    return f"s[{first}:{first + 1}]" if kind.endswith("64") else f"s{first}"


def meaning(value, kind):
    width = int(kind[1:])
    return real(value, width) if kind[0] == "f" else signed(value, width) if kind[0] == "i" else value


def expect(code, inputs, outputs, result="b32"):
    cases.append(Case(code, inputs, list(outputs)))
    wanted.append((outputs, result))


def check(name, kinds, model, scc=None, extra=()):
    """`kinds` are those of the result, or "-", and of the sources. `model` takes the sources, and then what
    `extra` names: "old", the result's value before, and "scc". `scc` takes the model's answer and the sources; without
    it, SCC must not change."""
    result, *sources = kinds.split()
    for _ in range(REPEATS):
        values = [pick(kind) for kind in sources]
        inputs = {register(4 + 2 * i, kind): value for i, (kind, value) in enumerate(zip(sources, values))}
        names, state = list(inputs), {"scc": rng.randrange(2)}
        if result != "-":
            names.insert(0, register(2, result))
            inputs[names[0]] = pick(result)
            state["old"] = meaning(inputs[names[0]], result)
        numbers = [meaning(value, kind) for value, kind in zip(values, sources)]
        answer = model(*numbers, *(state[item] for item in extra))
        outputs = {"scc": int(answer if result == "-" else scc(answer, *numbers) if scc else state["scc"])}
        if result != "-":
            outputs[names[0]] = bits(answer, int(result[1:])) if result[0] == "f" else answer % 2**int(result[1:])
        expect(f"{name} {', '.join(names)}", {**inputs, "scc": state["scc"]}, outputs, result)


def field(value, where, width, is_signed):
    """A signed source goes on with copies of its sign."""
    start, size = where % width, min(where >> 16 & 127, width)
    taken = text(value, 200)[::-1][start:start + size][::-1]
    return 0 if not size else signed(int(taken, 2), size) if is_signed else int(taken, 2)


def add_bit_operations(w):
    b = f"b{w}"

    def nonzero(answer, *_):
        return answer % 2**w != 0

    def quads(a, count):
        return int("".join("01"["1" in text(a, w)[i:i + 4]] * count for i in range(0, w, 4)), 2)

    check(f"s_mov_{b}", f"{b} {b}", lambda a: a)
    check(f"s_cmov_{b}", f"{b} {b}", lambda a, old, scc: a if scc else old, extra=["old", "scc"])
    check(f"s_cselect_{b}", f"{b} {b} {b}", lambda a, c, scc: a if scc else c, extra=["scc"])
    check(f"s_brev_{b}", f"{b} {b}", lambda a: int(text(a, w)[::-1], 2))
    check(f"s_ctz_i32_{b}", f"b32 {b}", lambda a: text(a, w)[::-1].find("1"))
    check(f"s_clz_i32_u{w}", f"b32 {b}", lambda a: text(a, w).find("1"))
    check("s_cls_i32" + "_i64" * (w == 64), f"b32 i{w}", lambda a: text(a, w).find("10"[a < 0]))
    check(f"s_bitset0_{b}", f"{b} b32", lambda a, old: old & ~2**(a % w), extra=["old"])
    check(f"s_bitset1_{b}", f"{b} b32", lambda a, old: old | 2**(a % w), extra=["old"])
    for digit in "01":
        check(f"s_bcnt{digit}_i32_{b}", f"b32 {b}", lambda a: text(a, w).count(digit), nonzero)
        check(f"s_bitcmp{digit}_{b}", f"- {b} b32", lambda a, n: text(a, w)[-1 - n % w] == digit)
    check(f"s_quadmask_{b}", f"{b} {b}", lambda a: quads(a, 1), nonzero)
    check(f"s_wqm_{b}", f"{b} {b}", lambda a: quads(a, 4), nonzero)
    check(f"s_not_{b}", f"{b} {b}", lambda a: -1 - a, nonzero)
    for name, model in LOGIC.items():
        check(f"s_{name}_{b}", f"{b} {b} {b}", model, nonzero)
    check(f"s_lshl_{b}", f"{b} {b} b32", lambda a, n: a * 2**(n % w), nonzero)
    check(f"s_lshr_{b}", f"{b} {b} b32", lambda a, n: a // 2**(n % w), nonzero)
    check(f"s_ashr_i{w}", f"{b} i{w} b32", lambda a, n: a // 2**(n % w), nonzero)
    for sign in "ui":
        check(f"s_bfe_{sign}{w}", f"{b} {sign}{w} b32", lambda a, n: field(a, n, w, sign == "i"), nonzero)
    check(f"s_bfm_{b}", f"{b} b32 b32", lambda n, start: int("0" + "1" * (n % w) + "0" * (start % w), 2))


def add_exec_operations(w):
    """In a wave of 64, so that those of 32 bits are seen to leave the high half alone."""
    models = {**LOGIC, "and_not0": lambda a, b: ~a & b, "or_not0": lambda a, b: ~a | b}
    result, source = register(2, f"b{w}"), register(4, f"b{w}")
    for name, kind in [(name, "saveexec") for name in models] + [("and_not0", "wrexec"), ("and_not1", "wrexec")]:
        for a, old in [(0, 0), (-1, -1), (pick("b64"), rng.getrandbits(64))]:
            a, old = a % 2**w, old % 2**64
            new = models[name](a, old) % 2**w
            outputs = {"exec": old >> w << w | new, result: new if kind == "wrexec" else old % 2**w, "scc": new != 0}
            expect(f"s_{name}_{kind}_b{w} {result}, {source}", {source: a, "exec": old}, outputs)


def add_arithmetic():
    def carries(answer, *_):
        return not 0 <= answer < 2**32

    def overflows(answer, *_):
        return not -2**31 <= answer < 2**31

    for name, model in ("add", operator.add), ("sub", operator.sub):
        check(f"s_{name}_u32", "b32 b32 b32", model, carries)
        check(f"s_{name}_i32", "b32 i32 i32", model, overflows)
    check("s_addc_u32", "b32 b32 b32", lambda a, b, scc: a + b + scc, carries, ["scc"])
    check("s_subb_u32", "b32 b32 b32", lambda a, b, scc: a - b - scc, carries, ["scc"])
    for n in range(1, 5):
        check(f"s_lshl{n}_add_u32", "b32 b32 b32", lambda a, b: a * 2**n + b, carries)
    check("s_abs_i32", "b32 i32", abs, lambda answer, _: answer != 0)
    check("s_absdiff_i32", "b32 i32 i32", lambda a, b: abs(signed(a - b)), lambda _, a, b: a != b)
    check("s_mul_i32", "b32 b32 b32", operator.mul)
    for t in "i32", "u32":
        check(f"s_min_{t}", f"b32 {t} {t}", min, lambda _, a, b: a < b)
        check(f"s_max_{t}", f"b32 {t} {t}", max, lambda _, a, b: a >= b)
        check(f"s_mul_hi_{t}", f"b32 {t} {t}", lambda a, b: a * b // 2**32)
        for name, model in RELATIONS.items():
            check(f"s_cmp_{name}_{t}", f"- {t} {t}", model)
            for a in 0x8000, 0x8001, -0x8000, -0x8001:
                answer = model(a, -0x8000) if t == "i32" else model(a % 2**32, 0x8000)
                expect(f"s_cmpk_{name}_{t} s4, 0x8000", {"s4": a}, {"scc": answer})
    for name in "eq", "lg":
        check(f"s_cmp_{name}_u64", "- b64 b64", RELATIONS[name])
    for width in 8, 16:
        check(f"s_sext_i32_i{width}", "b32 b32", lambda a: signed(a, width))
    check("s_bitreplicate_b64_b32", "b64 b32", lambda a: int("".join(digit * 2 for digit in text(a, 32)), 2))
    half = {"l": slice(16, 32), "h": slice(0, 16)}
    for x, y in "ll", "lh", "hh", "hl":
        check(f"s_pack_{x}{y}_b32_b16", "b32 b32 b32", lambda a, b: int(text(b, 32)[half[y]] + text(a, 32)[half[x]], 2))
    expect("s_movk_i32 s2, 0x8000", {}, {"s2": 0xFFFF8000})
    expect("s_cmovk_i32 s2, -1", {"s2": 5, "scc": 0}, {"s2": 5})
    expect("s_cmovk_i32 s2, -1", {"s2": 5, "scc": 1}, {"s2": 0xFFFFFFFF})
    expect("s_addk_i32 s2, -1", {"s2": 2**31}, {"s2": 2**31 - 1, "scc": 1})
    expect("s_addk_i32 s2, -1", {"s2": 0}, {"s2": 0xFFFFFFFF, "scc": 0})
    expect("s_mulk_i32 s2, -2", {"s2": 3}, {"s2": 0xFFFFFFFA})


def add_floats(f):
    def extreme(choose):
        return lambda *pair: choose([x for x in pair if x == x] or pair, key=lambda x: (x, math.copysign(1, x)))

    for name, whole in ("ceil", math.ceil), ("floor", math.floor), ("trunc", math.trunc), ("rndne", round):
        check(f"s_{name}_{f}", f"{f} {f}", lambda a: math.copysign(whole(a), a) if math.isfinite(a) else a)
    for name, model in [("add", operator.add), ("sub", operator.sub), ("mul", operator.mul), ("min", extreme(min)),
                        ("max", extreme(max))]:
        check(f"s_{name}_{f}", f"{f} {f} {f}", model)
    check(f"s_fmac_{f}", f"{f} {f} {f}", lambda a, b, old: a * b + old, extra=["old"])
    for name, model in {**RELATIONS, "lg": lambda a, b: a < b or a > b}.items():
        check(f"s_cmp_{name}_{f}", f"- {f} {f}", model)
        check(f"s_cmp_n{name}_{f}", f"- {f} {f}", lambda a, b: not model(a, b))
    check(f"s_cmp_o_{f}", f"- {f} {f}", lambda a, b: not math.isnan(a) and not math.isnan(b))
    check(f"s_cmp_u_{f}", f"- {f} {f}", lambda a, b: math.isnan(a) or math.isnan(b))


def add_conversions():
    for t, least in ("i32", -2**31), ("u32", 0):
        check(f"s_cvt_f32_{t}", f"f32 {t}", float)
        check(f"s_cvt_{t}_f32", "b32 f32", lambda a: int(max(least, min(a, least + 2**32 - 1))) if a == a else 0)
    check("s_cvt_f16_f32", "f16 f32", float)
    check("s_cvt_f32_f16", "f32 f16", float)
    check("s_cvt_hi_f32_f16", "f32 b32", lambda a: real(a >> 16, 16))
    expect("s_cvt_pk_rtz_f16_f32 s2, s4, s5", {"s4": bits(1e9), "s5": bits(-1.0009)}, {"s2": 0xBC007BFF})
    expect("s_fmaak_f32 s2, s4, 2.0, 3.0", {"s4": bits(5)}, {"s2": bits(13)})
    expect("s_fmamk_f32 s2, s4, 3.0, 2.0", {"s4": bits(5)}, {"s2": bits(17)})


def add_control():
    branches = [("scc0", "scc", 0, 1), ("scc1", "scc", 1, 0), ("vccz", "vcc", 0, 2**40), ("vccnz", "vcc", 2**40, 0),
                ("execz", "exec", 0, 2**40), ("execnz", "exec", 2**40, 0)]
    for name, place, taken, not_taken in branches:
        for value in taken, not_taken:
            expect([f"s_cbranch_{name} 1", "s_mov_b32 s2, 0"], {"s2": 1, place: value}, {"s2": value == taken})
    expect(["s_add_u32 s2, s2, 3", "s_cmp_lt_u32 s2, 10", "s_cbranch_scc1 -3"], {"s2": 0}, {"s2": 12})
    expect(["s_call_b64 s[4:5], 2", "s_mulk_i32 s2, 3", "s_branch 2", "s_addk_i32 s2, 1", "s_setpc_b64 s[4:5]"],
           {"s2": 1}, {"s2": 6})
    expect(["s_getpc_b64 s[4:5]", "s_add_u32 s4, s4, 16", "s_addc_u32 s5, s5, 0", "s_swappc_b64 s[4:5], s[4:5]",
            "s_mov_b32 s2, 0", "s_getpc_b64 s[6:7]", "s_sub_u32 s3, s6, s4"], {"s2": 1}, {"s2": 1, "s3": 8})
    expect(["s_round_mode 0", "s_denorm_mode 15", "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 4), 15", "s_sleep 1",
            "s_setprio 1", "s_delay_alu instid0(VALU_DEP_1)", "s_dcache_inv", "s_wait_idle"], {"s2": 1}, {"s2": 1})


def add_loads():
    """Word n of the memory holds n + 100."""
    expect("s_load_b32 s2, s[102:103], 7", {}, {"s2": 101})
    expect("s_load_b64 s[2:3], s[102:103], s4 offset:-4", {"s4": 16}, {"s2": 103, "s3": 104})
    expect("s_load_b512 s[8:23], s[102:103], m0", {"m0": 8}, {"s8": 102, "s23": 117})
    for stride, records in (0, 16), (8, 2):
        code = ["s_mov_b64 s[4:5], s[102:103]", f"s_or_b32 s5, s5, {stride << 16}",
                "s_buffer_load_b128 s[8:11], s[4:7], 8"]
        expect(code, {"s6": records, "s7": 0}, {"s8": 102, "s9": 103, "s10": 0, "s11": 0})


def is_nan(value, kind):
    return kind[0] == "f" and math.isnan(real(value, int(kind[1:])))


def main():
    for width in 32, 64:
        add_bit_operations(width)
        add_exec_operations(width)
        add_floats(f"f{width // 2}")
    for add in add_arithmetic, add_conversions, add_control, add_loads:
        add()
    results = run(cases, "gfx1150", 64, bytearray(struct.pack("<32I", *range(100, 132))))
    for case, got, (outputs, kind) in zip(cases, results, wanted):
        for name, value in outputs.items():
            if got[name] != value and not (is_nan(value, kind) and is_nan(got[name], kind)):
                print(f"wrong: {case.code} of {case.inputs} gives {name} = {got[name]:#x}, not {value:#x}")
    print(f"ran {len(cases)} cases")
    for code in "s_trap 2", "s_round_mode 1", "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 2, 2), 1", "s_sendmsg 1":
        try:
            run([Case(code, {}, [])])
        except Stopped as stop:
            print(stop)


main()
