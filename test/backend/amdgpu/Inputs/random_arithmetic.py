"""Random expressions in floats, halves and carries, for random_kernels.py.

Floats start below 2 and expressions are shallow, so none is infinite or a NaN. Python's doubles hold each sum and
product of narrower floats closely enough to round as the hardware does. Nothing reads a 16-bit result's high half.
"""

import math
import struct
from operator import add, lt, mul, sub

from low_model import MASK, VCC, Kind, S, V

V2 = Kind("vgpr", 2)
FORMATS = {16: "<e", 32: "<f", 64: "<d"}
BELOW_TWO = 0xBFFFBFFF  # without the top bit of the exponent, in any format
CONSTANTS = [0.0, 0.5, -1.0, 2.0, 0.375, -1.75]  # the last two are literals


def number(width, bits):
    return struct.unpack(FORMATS[width], (bits % 2**width).to_bytes(width // 8, "little"))[0]


def encoded(width, value):
    return int.from_bytes(struct.pack(FORMATS[width], value), "little")


def fma(a, b, c):
    """An inexact sum is rounded to an odd double, so that rounding it again is as good as rounding once."""
    total = a * b + c
    error = math.fsum([a * b, c, -total])
    return math.nextafter(total, math.copysign(math.inf, error)) if error and encoded(64, total) % 2 == 0 else total


def signed_zeros(value):
    return value, math.copysign(1, value)


FLOAT_OPS = {"add": add, "mul": mul, "max": lambda *both: max(both, key=signed_zeros), "sub": sub,
             "subrev": lambda a, b: b - a}
SHORT_OPS = {"add_nc_u16": add, "sub_nc_u16": sub, "mul_lo_u16": mul, "max_u16": max,
             "lshrrev_b16": lambda by, half: half >> by % 16}


class Arithmetic:
    def __init__(self, author):
        self.author, self.code, self.rng, self.some = author, author.code, author.rng, author.some

    def word(self):
        return self.rng.choice([self.single, self.single, self.single, self.halves, self.packed, self.shorts,
                                self.least, self.root])()

    def pair(self):
        return self.rng.choice([self.double, self.long_sum, self.long_product])()

    # ---- Floats

    def leaf(self, kind=V):
        if kind == S:
            return self.code.scalar("s_and_b32.lit", [self.some(S)], S, BELOW_TWO.__and__, imm32=BELOW_TWO)
        return self.author.with_constant("v_and_b32.lit", self.some(V), int.__and__, BELOW_TWO)

    def instruction(self, key, width, operands, compute, has_signs=True, **immediates):
        """All its operands and its result are floats of that width."""
        signs = [name for i in range(len(operands)) for name in (f"abs_src{i}", f"neg_src{i}")
                 if has_signs and self.rng.random() < 0.1]

        def lane(*words):
            sources = [low | high << 32 for low, high in zip(words[::2], words[1::2])] if width == 64 else words
            values = [number(width, bits) for bits in sources]
            for name in signs:
                index = int(name[-1])
                values[index] = abs(values[index]) if name.startswith("abs") else -values[index]
            return encoded(width, compute(*values))

        return self.code.vector(key, operands, V2 if width == 64 else V, lane, **dict.fromkeys(signs, 1), **immediates)

    def expression(self, width):
        rng, values = self.rng, [self.leaf() for _ in range(3)]
        for _ in range(rng.randint(1, 4)):
            a, b, c = *rng.choices(values[:3], k=2), values[-1]
            name, constant, choice = rng.choice(list(FLOAT_OPS)), rng.choice(CONSTANTS), rng.randrange(7)
            key, compute, bits = f"v_{name}_f{width}", FLOAT_OPS[name], encoded(width, constant)
            if choice == 0:
                result = self.instruction(f"{key}.lit", width, [c], lambda x, f=compute, k=constant: f(k, x), False,
                                          imm32=bits)
            elif choice == 1:
                result = self.instruction(f"v_fmac_f{width}", width, [c, a, b], lambda z, x, y: fma(x, y, z), False)
            elif choice == 2:
                result = self.instruction(f"v_fma_f{width}", width, rng.sample([a, self.leaf(S), c], 3), fma)
            elif choice == 3:
                result = self.instruction(f"v_fmaak_f{width}", width, [a, c], lambda x, y, k=constant: fma(x, y, k),
                                          False, imm32=bits)
            else:
                result = self.instruction(key, width, rng.sample([self.leaf(S) if choice == 4 else a, c], 2), compute)
            values.append(result)
        return values[-1]

    def convert(self, width, source_width, source):
        return self.code.vector(f"v_cvt_f{width}_f{source_width}", [source], V2 if width == 64 else V,
                                lambda low, high=0: encoded(width, number(source_width, low | high << 32)))

    def single(self):
        return self.expression(32)

    def halves(self):
        if self.rng.random() < 0.3:
            return self.convert(32, 16, self.expression(16))
        parts = self.rng.sample([self.expression(16), self.convert(16, 32, self.single())], 2)
        return self.code.vector("v_pack_b32_f16", parts, V, lambda low, high: low % 2**16 | high % 2**16 << 16)

    def packed(self):
        name, selects = self.rng.choice(["add", "mul", "max"]), [self.rng.randrange(4), self.rng.randrange(4)]

        def half(select, words):
            sources = (number(16, word >> 16 * (select >> i & 1)) for i, word in enumerate(words))
            return encoded(16, FLOAT_OPS[name](*sources))

        operands = self.rng.sample([self.leaf(), self.leaf(self.rng.choice([V, S]))], 2)
        return self.code.vector(f"v_pk_{name}_f16", operands, V,
                                lambda *words: half(selects[0], words) | half(selects[1], words) << 16,
                                op_sel=selects[0], op_sel_hi=selects[1])

    def least(self):
        pair = [self.single(), self.leaf()]
        mask = self.code.vector("v_cmp_olt_f32", pair, self.rng.choice([MASK, VCC]),
                                lambda *words: lt(*(number(32, word) for word in words)))
        return self.code.vector("v_cndmask_b32", [*pair[::-1], mask], V, lambda no, yes, bit: yes if bit else no)

    def root(self):
        """A transcendental, for its hazard. Its source is an integer, since it would flush a subnormal."""
        source = self.code.vector("v_cvt_f32_u32", [self.some(V)], V, lambda word: encoded(32, word))
        return self.instruction("v_sqrt_f32", 32, [source], math.sqrt, False)

    def double(self):
        name = self.rng.choice(["add", "mul", "max"])
        operands = [self.convert(64, 32, self.single()), self.code.concat([self.some(V), self.leaf()])]
        return self.instruction(f"v_{name}_f64", 64, self.rng.sample(operands, 2), FLOAT_OPS[name])

    # ---- Integers of 16 and 64 bits

    def shorts(self):
        name, select = self.rng.choice(list(SHORT_OPS)), self.rng.randrange(4)

        def lane(*words):
            return SHORT_OPS[name](*(word >> 16 * (select >> i & 1) & 0xFFFF for i, word in enumerate(words)))

        operands = self.rng.sample([self.some(V), self.some(self.rng.choice([V, S]))], 2)
        low = self.code.vector(f"v_{name}", operands, V, lane, op_sel=select)
        return self.code.vector("v_mad_u32_u16", [low, self.some(V), self.some(V)], V,
                                lambda a, b, c: a % 2**16 * (b % 2**16) + c)

    def with_carry(self, key, operands, kind, compute):
        return self.code.vector(key, operands, kind, compute, carry=self.rng.choice([MASK, VCC]))

    def long_sum(self):
        low, carry = self.with_carry("v_add_co_u32", [self.some(self.rng.choice([V, S])), self.some(V)], V, add)
        high, _ = self.with_carry("v_add_co_ci_u32", [self.some(V), self.some(V), carry], V, lambda *words: sum(words))
        return self.code.concat([low, high])

    def long_product(self):
        return self.with_carry("v_mad_u64_u32", [self.some(V), self.some(V), self.some(V2)], V2,
                               lambda a, b, low, high: a * b + (high << 32 | low))[0]
