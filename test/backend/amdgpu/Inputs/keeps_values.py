"""Checks that allocation keeps every value, by running the listings of random functions on symbols.

Usage: keeps_values.py SEED COUNT

A register holds the number of an expression. The listing must leave in v0, v1... the expressions that the source
returns, must write pinned values where their types say, and must write no register that LLVM's convention preserves.
"""

import random
import re
import subprocess
import sys

# The results and operands of each instruction, as a class and a number of registers.
V, V2, S, S2 = ("v", 1), ("v", 2), ("s", 1), ("s", 2)
SIGNATURES = [
    ("v_sub_f32", V, [V, V]),
    ("v_sub_f32", V, [V, S]),
    ("v_bfe_u32", V, [V, S, V]),
    ("v_lshlrev_b64", V2, [V, V2]),
    ("v_lshlrev_b64", V2, [V, S2]),
    ("v_cvt_f32_f64", V, [V2]),
    ("v_readfirstlane_b32", S, [V]),
    ("s_sub_i32", S, [S, S]),
    ("s_lshl_b64", S2, [S2, S]),
]
ARGUMENTS = {"v": list(range(31)), "s": [0, 1, 2, 3, *range(16, 30)]}
expressions = {}


def number(*expression):
    return expressions.setdefault(expression, len(expressions))


def is_preserved(bank, index):
    if bank == "v":
        return index >= 40 and index % 16 >= 8
    return 30 <= index < 40 or (index >= 48 and index % 16 < 8) or index >= 96


class Value:
    def __init__(self, name, kind, start, contents):
        self.name, (self.bank, self.units), self.contents = name, kind, contents
        self.start, self.end, self.place = start, start, None

    def type(self):
        return f"reg<amdgpu.{self.bank}gpr x{self.units}" + ("" if self.place is None else f" at {self.place}") + ">"

    def registers(self):
        return [(self.bank, self.place + i) for i in range(self.units)]


def pin(rng, values):
    """Pins some values, mostly to the low registers that arguments and results compete for."""
    pinned, share = [], rng.choice([0, 0.2, 0.9])
    for value in rng.sample(values, int(len(values) * share)):
        value.place = rng.randrange(0, rng.choice([6, 12, 28]), value.units if value.bank == "s" else 1)
        rivals = (other for other in pinned if other.start <= value.end and value.start <= other.end)
        if any(set(other.registers()) & set(value.registers()) for other in rivals):
            value.place = None
        else:
            pinned.append(value)


class Function:
    def __init__(self, rng):
        kinds = [V, V2, S, S2] + rng.choices([V, V2, S, S2], k=rng.randrange(7))
        rng.shuffle(kinds)
        arriving = {bank: iter(registers) for bank, registers in ARGUMENTS.items()}
        self.arguments = [
            Value(f"%a{i}", kind, 1, [number(kind[0], next(arriving[kind[0]])) for _ in range(kind[1])])
            for i, kind in enumerate(kinds)
        ]
        values, self.ops = list(self.arguments), []
        for i in range(rng.choice([0, 3, 20, 80])):
            mnemonic, kind, operand_kinds = rng.choice(SIGNATURES)
            operands = [rng.choice([v for v in values if (v.bank, v.units) == k]) for k in operand_kinds]
            inputs = [content for operand in operands for content in operand.contents]
            values.append(Value(f"%r{i}", kind, 2 * i + 3, [number(mnemonic, u, *inputs) for u in range(kind[1])]))
            self.ops.append((mnemonic, values[-1], operands))
            for operand in operands:
                operand.end = 2 * i + 2
        self.results = rng.choices(values, k=rng.randint(1, 16))
        for value in self.results:
            value.end = 2 * len(self.ops) + 2
        pin(rng, values)

    def text(self, name):
        def names(values):
            return ", ".join(value.name for value in values)

        def types(values):
            return ", ".join(value.type() for value in values)

        header = ", ".join(f"{value.name}: {value.type()}" for value in self.arguments)
        signature = f"@{name}({header}) -> ({types(self.results)})"
        lines = [f"low.func.def schedule(locked) target<amdgpu.rdna3.core> {signature} {{"]
        for mnemonic, result, operands in self.ops:
            signature = f"({types(operands)}) -> {result.type()}"
            lines.append(f"{result.name} = low.op<amdgpu.{mnemonic}>({names(operands)}) : {signature}")
        return "\n".join(lines + [f"low.return {names(self.results)} : {types(self.results)}", "}\n"])

    def check(self, lines):
        state = {(bank, index): number(bank, index) for bank, registers in ARGUMENTS.items() for index in registers}
        ops = iter(self.ops)
        for line in lines:
            mnemonic = re.sub("_e(32|64)$", "", line.split()[0])
            written, *read = [
                [(bank, index) for index in range(int(first), int(last or first) + 1)]
                for bank, first, last in re.findall(r" ([sv])\[?(\d+):?(\d*)", line)
            ]
            if "subrev" in mnemonic:
                mnemonic, read = mnemonic.replace("subrev", "sub"), read[::-1]
            inputs = [state[register] for operand in read for register in operand]
            if not mnemonic.endswith("_mov_b32"):
                _, result, operands = next(ops)
                for value, registers in zip([result] + operands, [written] + read):
                    assert value.place is None or value.registers() == registers, f"{value.name} moved: {line}"
                    assert value.bank == "v" or registers[0][1] % value.units == 0, f"misaligned: {line}"
            for unit, register in enumerate(written):
                assert not is_preserved(*register), line
                state[register] = inputs[0] if mnemonic.endswith("_mov_b32") else number(mnemonic, unit, *inputs)
        wanted = [content for value in self.results for content in value.contents]
        assert [state["v", i] for i in range(len(wanted))] == wanted, self.text("wrong") + "\n".join(lines)


def main(seed, count):
    rng = random.Random(seed)
    functions = [Function(rng) for _ in range(count)]
    source = "".join(function.text(f"f{i}") for i, function in enumerate(functions))
    listing = subprocess.check_output(["weft-opt", "--emit=asm"], input=source, text=True)
    bodies = re.findall(r"s_waitcnt[^\n]*\n(.*?)\ts_setpc_b64", listing, re.S)
    assert len(bodies) == count
    for function, body in zip(functions, bodies):
        function.check(body.splitlines())
    print(f"{count} functions keep their values")


main(*map(int, sys.argv[1:]))
