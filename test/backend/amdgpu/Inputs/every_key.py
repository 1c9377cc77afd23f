"""Compares every key, with every mix of register classes, against llvm-mc.

Usage: every_key.py REFERENCE.md SCRATCH_PREFIX

The keys are read from the generated reference page, so a new instruction is covered as soon as it is declared. Each
case is a function whose last instruction is the one under test, with all its values pinned. This script spells that
instruction by itself, with no suffix, so that llvm-mc judges the operand order and the choice of form too.
"""

import itertools
import random
import re
import subprocess
import sys

MC = ["llvm-mc-22", "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1150"]
FLOATS = [0x3F000000, 0xBF000000, 0x3F800000, 0xBF800000, 0x40000000, 0xC0000000, 0x40800000, 0xC0800000, 0x3E22F983]
INLINE = [0, 1, 64, -1, -16]
LITERALS = [65, -17, 0x7FFFFFFF, 0x80000000, 0xDEADBEEF]
PLACES = {"sgpr": [0, 2, 28, 40, 62, 94], "vgpr": [0, 3, 38, 129, 246]}  # none is preserved, and no two pairs overlap
MODIFIERS = ["clamp", "omod", "op_sel", "dpp_ctrl", "dpp8", "row_mask", "bank_mask", "bound_ctrl", "fi"]
MODIFIERS += ["op_sel_hi", "neg_lo", "neg_hi"]
rng = random.Random(1)


def run(command, text=None):
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def output(command, text=None):
    done = run(command, text)
    assert done.returncode == 0, done.stderr[:2000]
    return done.stdout


def table(page, title):
    lines = page.split(f"\n## {title}\n\n")[1].split("\n\n")[0].splitlines()
    return [line[2:-2].replace("`", "").split(" | ") for line in lines[2:]]


def items(cell):
    return [] if cell == "—" else cell.split(", ")


def classes_of(operand):
    """Those that `low` can put an operand in, and that a function may overwrite."""
    data, classes = operand.split(" in ")
    return [name for name in items(classes) if name in ["sgpr", "vgpr", "scc", "vcc" if "64" in data else "m0"]]


class Case:
    """One instruction, as a `low` function and as assembly."""

    def __init__(self, operands):
        self.operands, self.texts, self.types = operands, {}, {}
        self.arguments, self.lines, self.values = [], [], {}
        self.free = {name: rng.sample(places, len(places)) for name, places in PLACES.items()}
        self.scalars = set()

    def place(self, name, register_class):
        units = 2 if "64" in self.operands[name].split()[0] and register_class in PLACES else 1
        first = self.free[register_class].pop() if register_class in PLACES else 0
        self.types[name] = f"reg<amdgpu.{register_class} x{units} at {first}>"
        if register_class in PLACES:
            self.texts[name] = register_class[0] + (f"[{first}:{first + 1}]" if units == 2 else str(first))
        elif register_class != "scc":
            self.texts[name] = register_class

    def source(self, name, register_class):
        self.place(name, register_class)
        kind = self.types[name]
        if register_class != "vgpr":
            self.scalars.add(kind)
        if kind in self.values:
            return self.values[kind]
        value = self.values[kind] = f"%{name}"
        word, pair = "reg<amdgpu.sgpr>", "reg<amdgpu.sgpr x2>"
        if register_class == "m0":
            self.lines.append(f"{value} = low.const<amdgpu.s_mov_b32> {{imm32 = 1}} : {kind}")
        elif register_class == "vcc":
            self.arguments.append(f"%pair: {pair}")
            self.lines.append(f"{value} = low.op<amdgpu.s_mov_b64>(%pair) : ({pair}) -> {kind}")
        elif register_class == "scc":
            self.arguments.append(f"%word: {word}")
            signature = f"({word}, {word}) -> {word}, {kind}"
            self.lines.append(f"%sum, {value} = low.op<amdgpu.s_add_co_u32>(%word, %word) : {signature}")
        else:
            self.arguments.append(f"{value}: {kind}")
        return value

    def setting(self, description):
        name, _, operand = description.removesuffix(" (inline)").partition(" for ")
        if not operand:
            value = rng.randint(*map(int, re.match(r"(-?\d+) to (\d+)", self.operands[name]).groups()))
            self.texts[name] = f"{name}({value})" if name.endswith("cnt") else str(value)
        else:
            inline = INLINE if "64" in self.operands[operand].split()[0] else INLINE + FLOATS + [0xFFFFFFFF]
            value = rng.choice(inline if description.endswith("(inline)") or rng.random() < 0.3 else LITERALS)
            self.texts[operand] = hex(value) if value > 64 else str(value)
            if value not in inline:
                self.scalars.add(value)
        return f"{name} = {value}"


def make_case(key, operands, classes):
    op, mnemonic, results, sources, settings = key[0], key[1], items(key[2]), items(key[3]), items(key[4])
    case = Case(operands)
    for name in results:
        case.place(name, classes[name])
    values = ", ".join(case.source(name, classes[name]) for name in sources)
    immediates = "{" + ", ".join(map(case.setting, settings)) + "}" if settings else ""
    result_types, source_types = (", ".join(case.types[name] for name in names) for names in (results, sources))
    line = f"{op} {immediates} : {result_types}"
    if op.startswith("low.op"):
        line = f"{op}({values}) {immediates} : ({source_types})" + (f" -> {result_types}" if results else "")
    case.lines.append((", ".join(f"%{name}" for name in results) + " = " if results else "") + line)
    case.assembly = mnemonic + " " + ", ".join(case.texts[name] for name in operands if name in case.texts)
    return case


def module(cases):
    return "".join(
        f"low.func.def target<amdgpu.rdna3_5.core> @f{i}({', '.join(case.arguments)}) {{\n"
        + "".join(f"  {line}\n" for line in case.lines)
        + "  low.return\n}\n"
        for i, case in enumerate(cases)
    )


def encodings(lines):
    return re.findall(r"encoding: \[(.*)\]", output(MC + ["-show-encoding"], "\n".join(lines)))


def operand_set(line):
    """The operands of a line in no order, as llvm-mc spells them."""
    return sorted(line.split(";")[0].replace(",", " ").split()[1:])


def main(reference, scratch):
    page = open(reference, encoding="utf-8").read()
    rows = {row[0]: row for row in table(page, "Instructions")}
    legal, illegal = [], []
    for key in table(page, "Keys"):
        row = rows[key[1]]
        if "May " in row[3]:  # `low` compiles few effects, and the comparison of whole listings covers those
            continue
        operands = dict(part.removeprefix("result ").split(": ") for part in row[1].split("; ") if part != "—")
        if any("16 in" in operand for operand in operands.values()):  # llvm-mc wants to be told which half
            continue
        if "×" in row[1]:  # the cases have single registers and pairs
            continue
        if re.match("v_(exp|log|rcp|rsq|sqrt|sin|cos|permlane)", key[1]):  # `low` does not mend their hazards
            continue
        if key[1].startswith("ds_"):  # `low` does not wait for the moves between lanes
            continue
        names = items(key[2]) + items(key[3])
        limit = re.search(r"at most (\d)", row[3])
        key[4] = ", ".join(s for s in items(key[4]) if s.split()[0] not in MODIFIERS) or "—"
        choices = list(itertools.product(*(classes_of(operands[name]) for name in names)))
        for classes in choices * (1 if key[4] == "—" else 3):
            case = make_case(key, operands, dict(zip(names, classes)))
            case.is_commutative = "Commutative" in row[3]
            (illegal if limit and len(case.scalars) > int(limit[1]) else legal).append(case)

    listing = output(["weft-opt", "--emit=asm"], module(legal))
    output(["weft-opt", "--emit=bin", "-o", scratch + ".bin"], module(legal))
    output(MC + ["-filetype=obj", "-o", scratch + ".o"], listing)
    output(["llvm-objcopy-22", "-O", "binary", "--only-section=.text", scratch + ".o", scratch + ".text"])
    assert open(scratch + ".bin", "rb").read() == open(scratch + ".text", "rb").read(), "the bytes differ"

    ours = re.findall(r"\t(.*)\n\ts_setpc_b64", listing)
    assert len(ours) == len(legal)
    spelt = output(MC, "\n".join(ours + [case.assembly for case in legal])).strip().splitlines()[-2 * len(legal):]
    for i, (case, got, wanted) in enumerate(zip(legal, encodings(ours), encodings(c.assembly for c in legal))):
        is_shorter = len(got) < len(wanted) and operand_set(spelt[i]) == operand_set(spelt[len(legal) + i])
        assert got == wanted or (case.is_commutative and is_shorter), f"{ours[i]} is not {case.assembly}"

    for command, text in (["weft-opt", "--emit=asm"], module(illegal)), (MC, "\n".join(c.assembly for c in illegal)):
        assert len(re.findall("error: .*constant bus", run(command, text).stderr)) == len(illegal), command

    print(f"{len(legal)} cases agree, and {len(illegal)} are refused by both")


main(*sys.argv[1:])
