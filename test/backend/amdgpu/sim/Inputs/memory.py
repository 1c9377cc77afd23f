"""Runs the memory instructions in the simulator, and compares what they do with a model of bytes."""

import random

from harness import Case, Stopped, bits, real, run

SIZES = {"group_segment_fixed_size": 16384, "private_segment_fixed_size": 64}
LANES, WAIT = range(32), "s_waitcnt 0"
rng = random.Random(1)
checks = []  # each case, with the outputs that it should have


def expect(code, inputs, outputs):
    checks.append((Case(code, inputs, list(outputs)), outputs))


def check(wave=32):
    results = run([case for case, _ in checks], wave=wave, memory=bytearray(4096), **SIZES)
    for (case, wanted), got in zip(checks, results):
        assert got == wanted, f"{case}\ngives {got}\nand not {wanted}"
    print(len(checks), "cases agree")
    checks.clear()


def numbers(width, count=32):
    return [rng.getrandbits(width) for _ in range(count)]


def signed(value, width):
    return (value + 2**(width - 1)) % 2**width - 2**(width - 1)


def registers(first, width):
    return f"v{first}" if width <= 32 else f"v[{first}:{first + width // 32 - 1}]"


def resource(stride, records, range_check, more=0):
    """Makes s[8:11] describe `memory`."""
    return ["s_mov_b32 s8, s102", f"s_or_b32 s9, s103, {stride << 16}", f"s_mov_b32 s10, {records}",
            f"s_mov_b32 s11, {range_check << 28 | 22 << 12 | more}"]


# ---- Ways to reach 16 bytes of each lane's own. v1 is 16 times its number. {0} is a result, and {1} is data.

def flat_at(high, low):
    return [f"s_mov_b64 s[4:5], {high}", f"v_add_co_u32 v2, vcc_lo, s4, {low}",
            "v_add_co_ci_u32 v3, vcc_lo, s5, 0, vcc_lo"]


WAYS = [
    ("global", [], "{0}v1, {1}s[102:103] offset:32"),
    ("global", flat_at("s[102:103]", "v1") + ["v_add_nc_u32 v2, 64, v2"], "{0}v[2:3], {1}off offset:-32"),
    ("flat", flat_at("s[102:103]", "v1"), "{0}v[2:3], {1} offset:32"),
    ("flat", flat_at("src_shared_base", "v1"), "{0}v[2:3], {1} offset:32"),
    ("buffer", resource(0, 4096, 3), "{0}{1}v1, s[8:11], 16 offen offset:16"),
    ("buffer", resource(16, 32, 1) + ["v_lshrrev_b32 v2, 4, v1", "v_mov_b32 v3, 32"],
     "{0}{1}v[2:3], s[8:11], 0 idxen offen"),
    ("scratch", [], "{0}off, {1}off offset:16"),
    ("scratch", ["v_mov_b32 v2, 40", "s_mov_b32 s4, -8"], "{0}v2, {1}s4 offset:-16"),
    ("ds", [], "{0}v1, {1} offset:32"),
]
OWN = {"v1": [16 * lane for lane in LANES]}


def access(way, operation, result="", data=""):
    operands = way[2].format(result and result + ", ", data and data + ", ").replace(",  ", " ")
    return [f"{way[0]}_{operation} {operands}", WAIT]


def around(way, code, inputs, before, after, outputs):
    """Expects `code` to change a lane's 16 bytes from `before` to `after`."""
    lines = way[1] + access(way, "store_b128", data="v[20:23]") + code + access(way, "load_b128", "v[24:27]")
    expect(lines, {**OWN, "v[20:23]": before, **inputs}, {"v[24:27]": after, **outputs})


def half_name(way, verb, kind, half):
    if way[0] == "ds":
        return f"{verb}_{'u16' if (verb, kind) == ('load', 'b16') else kind}_{half}"
    return f"{verb}_{half}_{kind}"


def loads_and_stores(way):
    held, data = numbers(128), numbers(128)
    low = [value % 2**32 for value in data]

    def loaded(kind):
        width = int(kind[1:])
        return [signed(value, width) % 2**32 if kind[0] == "i" else value % 2**width for value in held]

    def stores(name, width, shift):
        after = [old >> width << width | (new >> shift) % 2**width for old, new in zip(held, data)]
        around(way, access(way, name, data=registers(4, width)), {"v[4:7]": data}, held, after, {})

    for kind in "u8 i8 u16 i16 b32 b64 b96 b128".split():
        result = registers(4, int(kind[1:]))
        around(way, access(way, f"load_{kind}", result), {}, held, held, {result: loaded(kind)})
    for kind in "u8", "i8", "b16":
        for half, shift in ("d16", 0), ("d16_hi", 16):
            merged = [old & ~(0xffff << shift) | new % 2**16 << shift for old, new in zip(low, loaded(kind))]
            around(way, access(way, half_name(way, "load", kind, half), "v4"), {"v4": low}, held, held, {"v4": merged})
    for width in 8, 16, 32, 64, 96, 128:
        stores(f"store_b{width}", width, 0)
    for width in 8, 16:
        stores(half_name(way, "store", f"b{width}", "d16_hi"), width, 16)


# ---- Atomics

UPDATES = {
    "swap": lambda old, x, y: x,
    "cmpswap": lambda old, x, y: x if old == y else old,
    "add": lambda old, x, y: old + x,
    "sub": lambda old, x, y: old - x,
    "rsub": lambda old, x, y: x - old,
    "csub": lambda old, x, y: 0 if x > old else old - x,
    "min": lambda old, x, y: min(old, x),
    "max": lambda old, x, y: max(old, x),
    "and": lambda old, x, y: old & x,
    "or": lambda old, x, y: old | x,
    "xor": lambda old, x, y: old ^ x,
    "mskor": lambda old, x, y: old & ~x | y,
    "inc": lambda old, x, y: old + 1 if old < x else 0,
    "dec": lambda old, x, y: old - 1 if 0 < old <= x else x,
    "wrap": lambda old, x, y: old + y if old < x else old - x,
}
EVERYWHERE = [f"{name}{width}" for width in (32, 64) for name in
              "swap_b cmpswap_b add_u sub_u min_i min_u max_i max_u and_b or_b xor_b inc_u dec_u".split()]
EVERYWHERE += ["cmpswap_f32", "min_f32", "max_f32", "add_f32"]
ATOMICS = {"global": EVERYWHERE + ["csub_u32"], "buffer": EVERYWHERE + ["csub_u32"], "flat": EVERYWHERE, "scratch": [],
           "ds": EVERYWHERE + "rsub_u32 rsub_u64 mskor_b32 mskor_b64 wrap_b32 cmpswap_f64 min_f64 max_f64".split()}


def atomic(way, name, returns):
    operation, kind = name.split("_")
    width, is_float = int(kind[1:]), kind[0] == "f"
    pool = [bits(x, width) for x in (1.5, -2, 0.25)] if is_float else [0, 1, 2**width - 1, rng.getrandbits(width)]
    old, x, y = ([rng.choice(pool) for _ in LANES] for _ in range(3))
    number = real if is_float else signed if kind[0] == "i" else lambda value, width: value
    new = [UPDATES[operation](*(number(value, width) for value in lane)) for lane in zip(old, x, y)]
    new = [bits(value, width) if is_float else value % 2**width for value in new]
    first, second, result = (registers(start, width) for start in (4, 4 + width // 32, 4 if way[0] == "buffer" else 8))
    has_second = operation in ("cmpswap", "mskor", "wrap")
    if way[0] == "ds":
        spelt = {"swap": "storexchg", "cmpswap": "cmpstore"}.get(operation, operation) + "_rtn" * returns
        code = access(way, f"{spelt}_{kind}", result * returns, first + f", {second}" * has_second)
    else:
        code = access(way, f"atomic_{name}", result * (returns and way[0] != "buffer"),
                      registers(4, width * (1 + has_second)))
        code[0] += " glc" * returns
    around(way, code, {first: x, second: y}, old, new, {result: old} if returns else {first: x})


# ---- LDS alone

def pairs():
    for width, stride, name in (32, 1, ""), (64, 1, ""), (32, 64, "_stride64"), (64, 64, "_stride64"):
        x, y = numbers(width), numbers(width)
        a, b, both = registers(4, width), registers(6, width), registers(8, 2 * width)
        c, d, apart = registers(12, width), registers(14, width), 32 if stride == 1 else 1
        offsets = f"offset0:{apart} offset1:{3 * apart}"
        step = apart * stride * width // 8
        expect([f"ds_store_2addr{name}_b{width} v1, {a}, {b} {offsets}",
                f"ds_storexchg_2addr{name}_rtn_b{width} {registers(16, 2 * width)}, v1, {b}, {a} {offsets}",
                f"ds_load_2addr{name}_b{width} {both}, v1 {offsets}",
                f"ds_load_b{width} {c}, v1 offset:{step}", f"ds_load_b{width} {d}, v1 offset:{3 * step}"],
               {"v1": [lane * width // 8 for lane in LANES], a: x, b: y},
               {registers(16, 2 * width): [p | q << width for p, q in zip(x, y)],
                both: [q | p << width for p, q in zip(x, y)], c: y, d: x})


def by_lane_and_counters():
    data = numbers(32)
    expect(["ds_store_addtid_b32 v4 offset:8", "ds_load_b32 v5, v255 offset:72", "ds_load_addtid_b32 v6 offset:8",
            "global_store_addtid_b32 v4, s[102:103] offset:8", "global_load_b32 v7, v255, s[102:103] offset:8",
            "global_load_addtid_b32 v8, s[102:103] offset:8"],
           {"m0": 64, "v4": data}, {f"v{n}": data for n in range(5, 9)})
    expect(["ds_store_b32 v1, v4", "ds_append v5 offset:4", "ds_consume v6 offset:4", "ds_add_rtn_u32 v7, v1, v4"],
           {"m0": 8, "v1": 12, "v4": 100, "v5": 0, "v6": 0, "v7": 0, "exec": 0b1101},
           {name: values + [0] * 28 for name, values in
            [("v5", [100, 0, 100, 100]), ("v6", [103, 0, 103, 103]), ("v7", [100, 0, 200, 300])]})
    expect(["ds_store_b64 v1, v[4:5]", "ds_condxchg32_rtn_b64 v[8:9], v1, v[6:7]", "ds_load_b64 v[10:11], v1"],
           {**OWN, "v4": 1, "v5": 2, "v6": 3, "v7": 0x80000004},
           {"v[8:9]": [0x200000001] * 32, "v[10:11]": [0x400000001] * 32})


SWIZZLES = {
    "SWAP,4": lambda n: n ^ 4,
    "REVERSE,8": lambda n: n // 8 * 8 + 7 - n % 8,
    "BROADCAST,16,3": lambda n: n // 16 * 16 + 3,
    'BITMASK_PERM,"01pi0"': lambda n: 8 | n & 4 | ~n & 2,
    "QUAD_PERM,2,0,3,3": lambda n: n // 4 * 4 + [2, 0, 3, 3][n % 4],
    "ROTATE,0,5": lambda n: (n + 5) % 32,
    "ROTATE,1,5": lambda n: (n - 5) % 32,
    "FFT,0": lambda n: int(f"{n:05b}"[::-1], 2),
}


def moves(wave):
    data, addresses, active = numbers(32, wave), numbers(10, wave), rng.getrandbits(wave) | rng.getrandbits(wave)
    aims = [lane & 32 | (address + 8) // 4 % 32 for lane, address in enumerate(addresses)]

    def gives(code, sources):
        wanted = [7 if not active >> lane & 1 else data[source] if source is not None and active >> source & 1 else 0
                  for lane, source in enumerate(sources)]
        expect(code, {"v1": addresses, "v2": data, "v3": 7, "exec": active}, {"v3": wanted})

    senders = {aim: lane for lane, aim in enumerate(aims) if active >> lane & 1}
    gives("ds_bpermute_b32 v3, v1, v2 offset:8", aims)
    gives("ds_permute_b32 v3, v1, v2 offset:8", [senders.get(lane) for lane in range(wave)])
    for name, source in SWIZZLES.items():
        gives(f"ds_swizzle_b32 v3, v2 offset:swizzle({name})", [lane & 32 | source(lane % 32) for lane in range(wave)])


# ---- The range of a buffer

def ranges():
    """Each lane has 8 bytes, of which the resource lets it reach only so many."""
    for setup, address, reach in [
        (resource(0, 20, 3), "v1, s[8:11], 0 offen", [8, 8, 4]),
        (resource(8, 2, 1), "v2, s[8:11], 0 idxen", [8, 8]),
        (resource(8, 3, 1, 1 << 23), "off, s[8:11], 0", [8, 8, 8]),
        (resource(8, 3, 0), "v2, s[8:11], 0 idxen", [8, 8, 8]),
        (resource(8, 3, 0), "v2, s[8:11], 0 idxen offset:8", []),
        (resource(8, 1, 2), "v2, s[8:11], 0 idxen", [8] * 32),
        (resource(8, 0, 2), "v2, s[8:11], 0 idxen", []),
    ]:
        old, new, masks = numbers(64), numbers(64), [256**size - 1 for size in reach + [0] * (32 - len(reach))]
        expect(setup + ["global_store_b64 v1, v[4:5], s[102:103]", f"buffer_atomic_or_b32 v12, {address} glc",
                        f"buffer_load_b64 v[8:9], {address}", f"buffer_store_b64 v[6:7], {address}", "buffer_gl0_inv",
                        "global_load_b64 v[10:11], v1, s[102:103]"],
               {"v1": [8 * lane for lane in LANES], "v2": LANES, "v[4:5]": old, "v[6:7]": new, "v12": 0},
               {"v12": [value & mask % 2**32 for value, mask in zip(old, masks)],
                "v[8:9]": [value & mask for value, mask in zip(old, masks)],
                "v[10:11]": [a & ~mask | b & mask for a, b, mask in zip(old, new, masks)]})


for way in WAYS:
    loads_and_stores(way)
    for name in ATOMICS[way[0]]:
        atomic(way, name, True)
        if way[0] != "ds" or not name.startswith(("swap", "wrap")):
            atomic(way, name, False)
pairs()
by_lane_and_counters()
ranges()
for wave in 32, 64:
    moves(wave)
    check(wave)

for code in (["ds_load_b32 v1, v255 gds"], resource(1 << 14, 4, 3) + ["buffer_load_b32 v1, off, s[8:11], 0"],
             resource(0, 4, 3) + ["buffer_load_b32 v[1:2], off, s[8:11], 0 tfe"]):
    try:
        run([Case(code, {}, [])], memory=bytearray(4), **SIZES)
    except Stopped as error:
        print(error)
