"""Compares every key, with a sample of its mixes of register classes, against llvm-mc.

Usage: every_key.py MODEL.json SCRATCH_PREFIX [SEED]

The keys are read from what --emit=json writes, so a new instruction is covered as soon as it is declared. Each
case is a function whose last instruction is the one under test, with all its values pinned. This script spells that
instruction by itself, with no suffix, so that llvm-mc judges the operand order and the choice of form too.
"""

import itertools
import json
import random
import re
import subprocess
import sys

MC = ["llvm-mc-22", "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1150"]
FLOATS = [0x3F000000, 0xBF000000, 0x3F800000, 0xBF800000, 0x40000000, 0xC0000000, 0x40800000, 0xC0800000, 0x3E22F983]
INLINE = [0, 1, 64, -1, -16]
LITERALS = [65, -17, 0x7FFFFFFF, 0x80000000, 0xDEADBEEF]
PLACES = {"sgpr": [0, 2, 28, 40, 62, 94], "vgpr": [0, 3, 38, 129, 246]}  # none is preserved, and no two pairs overlap
CATEGORIES = {"salu", "valu", "slow", "trans", "permlane", "wide_mad"}  # the others leave a wait or a hazard open
CASES_PER_KEY = 4
rng = random.Random()


def run(command, text=None):
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def output(command, text=None):
    done = run(command, text)
    assert done.returncode == 0, done.stderr[:2000]
    return done.stdout


def classes_of(operand):
    """Those that `low` can put an operand in, and that a function may overwrite."""
    wanted = ["sgpr", "vgpr", "scc", "vcc" if operand["bits"] == 64 else "m0"]
    return [name for name in operand["registers"] if name in wanted]


def is_covered(instruction):
    """The cases have no effects, and only `scc`, whole registers and pairs of them."""
    sizes = {operand["bits"] for operand in instruction["operands"] if "bits" in operand}
    return not instruction["effects"] and set(instruction["categories"]) <= CATEGORIES and sizes <= {1, 32, 64}


class Case:
    """One instruction, as a `low` function and as assembly."""

    def __init__(self, operands):
        self.operands, self.texts, self.types = operands, {}, {}
        self.arguments, self.lines, self.values = [], [], {}
        self.free = {name: rng.sample(places, len(places)) for name, places in PLACES.items()}
        self.scalars = set()

    def place(self, name, register_class):
        units = 2 if self.operands[name]["bits"] == 64 and register_class in PLACES else 1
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

    def setting(self, attribute):
        name, operand = attribute["operand"], self.operands[attribute["operand"]]
        if "least" in operand:
            value = rng.randint(operand["least"], operand["most"])
            self.texts[name] = str(value)
        else:
            inline = INLINE if operand["bits"] == 64 else INLINE + FLOATS + [0xFFFFFFFF]
            value = rng.choice(inline if attribute["inline"] or rng.random() < 0.3 else LITERALS)
            self.texts[name] = hex(value) if value > 64 else str(value)
            if value not in inline:
                self.scalars.add(value)
        return f"{attribute['name']} = {value}"


def make_case(key, operands, classes):
    results, sources = key["results"], key["operands"]
    case = Case(operands)
    for name in results:
        case.place(name, classes[name])
    values = ", ".join(case.source(name, classes[name]) for name in sources)
    settings = [case.setting(item) for item in key["attributes"] if not operands[item["operand"]].get("optional")]
    immediates = "{" + ", ".join(settings) + "}" if settings else ""
    result_types, source_types = (", ".join(case.types[name] for name in names) for names in (results, sources))
    line = f"low.const<amdgpu.{key['name']}> {immediates} : {result_types}"
    if not key["const"]:
        line = f"low.op<amdgpu.{key['name']}>({values}) {immediates} : ({source_types})"
        line += f" -> {result_types}" if results else ""
    case.lines.append((", ".join(f"%{name}" for name in results) + " = " if results else "") + line)
    case.assembly = key["instruction"] + " " + ", ".join(case.texts[name] for name in operands if name in case.texts)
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


def main(model, scratch, seed="1"):
    rng.seed(seed)
    with open(model, encoding="utf-8") as file:
        machine = json.load(file)["machine"]
    instructions = {instruction["name"]: instruction for instruction in machine["instructions"]}
    legal, illegal = [], []
    for key in machine["keys"]:
        instruction = instructions[key["instruction"]]
        is_plain = not key["given"] and key["tie"] < 0 and "_dpp" not in key["name"] and all(
            operand["kind"] != "update" and operand.get("data") != "mask" and operand.get("registers") != []
            for operand in instruction["operands"]
        )
        key["attributes"] = [attribute for attribute in key["attributes"] if not attribute["sign"]]
        if not is_plain or not is_covered(instruction):
            continue
        operands = {operand["name"]: operand for operand in instruction["operands"]}
        names, limit = key["results"] + key["operands"], instruction["scalar_limit"]
        choices = list(itertools.product(*(classes_of(operands[name]) for name in names)))
        for classes in rng.sample(choices, min(len(choices), CASES_PER_KEY)):
            case = make_case(key, operands, dict(zip(names, classes)))
            case.is_commutative = instruction["commutative"]
            (illegal if limit and len(case.scalars) > limit else legal).append(case)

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
