"""Compiles every key, in both sizes of wave, and holds the result against llvm-mc.

Usage: every_key.py MODEL.json SCRATCH_PREFIX [SEED]

The keys are read from what weft-gen says of the machine, so a new instruction is covered as soon as it is declared.
Each case is a function with one op under test, whose values are all pinned. Its listing must show those registers and
constants in the instruction's order, and llvm-mc must make of the listing the bytes that weft-opt does.
"""

import json
import random
import re
import subprocess
import sys

INLINE = [0, 1, 64, -1, -16]
LITERALS = [0x41, 0x1234, 0x7BFF]
# What some instructions require, by how their keys start.
ATTRIBUTES = {"image_msaa": {"dmask": 1, "dim": 6}, "image_atomic_cmpswap": {"dmask": 3}, "image_bvh": {},
              "image_": {"dmask": 1}}
VECTOR_ONLY = "_dpp|v_pk_fmac|v_dot2(ac)?c|v_fmaak"  # their forms have no room for a second scalar
WORD, PAIR = "reg<amdgpu.sgpr>", "reg<amdgpu.sgpr x2>"
rng = random.Random()


def run(command, text=None):
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def output(command, text=None):
    done = run(command, text)
    assert done.returncode == 0, "\n".join(re.findall(".*error.*\n.*", done.stderr)[:30])
    return done.stdout


class Case:
    """One use of a key. `units` has the size of each value, and `classes` its register class."""

    def __init__(self, key, instruction, wave):
        self.key, self.instruction, self.wave = key, instruction, wave
        self.operands = {operand["name"]: operand for operand in instruction["operands"]}
        self.names = list(dict.fromkeys(key["results"] + key["operands"]))
        self.tied = key["operands"][key["tie"]] if key["tie"] >= 0 else None
        self.given = {given["operand"]: given["value"] for given in key["given"]}
        self.attributes, self.constants = {}, {}
        self.choose_attributes()
        self.choose_classes()
        self.units = {name: self.usual_units(name) for name in self.names}

    def choose_attributes(self):
        for attribute in self.key["attributes"]:
            operand = self.operands[attribute["operand"]]
            if "data" in operand and not attribute["sign"]:
                value = rng.choice(INLINE if attribute["inline"] else LITERALS)
                self.attributes[attribute["name"]] = self.constants[operand["name"]] = value
            elif not attribute["optional"] or operand["name"] == "gds" and operand["least"]:
                self.attributes[attribute["name"]] = max(operand["least"], 0)
        self.attributes.update(next((a for start, a in ATTRIBUTES.items() if self.key["name"].startswith(start)), {}))

    def choose_classes(self):
        """At random, but with no more scalar sources than the instruction can read."""
        choices = {}
        for name in self.names:
            operand = self.operands[name]
            usual = [c for c in operand["registers"] if c in ("sgpr", "vgpr")] or operand["registers"]
            choices[name] = [self.given[name]] if name in self.given else usual
        for name in self.names:
            if "vgpr" in choices[name] and (name == self.tied or re.search(VECTOR_ONLY, self.key["name"])):
                choices[name] = ["vgpr"]
        limit = self.instruction["scalar_limit"] or 99
        literals = sum(value in LITERALS for value in self.constants.values())
        while True:
            self.classes = {name: rng.choice(choices[name]) for name in self.names}
            if literals + sum(self.classes[name] != "vgpr" for name in self.key["operands"]) <= limit:
                return

    def usual_units(self, name):
        return max((self.operands[name]["bits"] + 31) // 32, 1) if self.classes[name] in ("sgpr", "vgpr") else 1

    def place(self):
        """Gives each value registers of its own, apart from the tied one."""
        self.places, free = {}, {"sgpr": 0, "vgpr": rng.choice([0, 3, 64])}
        for name in self.names:
            kind = self.classes[name]
            self.places[name] = self.places[self.key["results"][0]] if name == self.tied else free.get(kind, 0)
            if kind in free and name != self.tied:
                free[kind] += (self.units[name] + 3) // 4 * 4

    def type_of(self, name):
        return f"reg<amdgpu.{self.classes[name]} x{self.units[name]} at {self.places[name]}>"

    def supply(self, name, arguments, lines):
        """Only general registers can be arguments; the other classes are written from those."""
        kind = self.type_of(name)
        if self.classes[name] == "m0":
            lines.append(f"%{name} = low.const<amdgpu.s_mov_b32> {{imm32 = 1}} : {kind}")
        elif self.classes[name] == "vcc":
            arguments.append(f"%pair: {PAIR}")
            lines.append(f"%{name} = low.op<amdgpu.s_mov_b64>(%pair) : ({PAIR}) -> {kind}")
        elif self.classes[name] == "scc":
            arguments.append(f"%word: {WORD}")
            lines.append(f"%{name} = low.op<amdgpu.s_cmp_eq_u32>(%word, %word) : ({WORD}, {WORD}) -> {kind}")
        else:
            arguments.append(f"%{name}: {kind}")

    def function(self, number):
        """All on one line, so that the line of an error tells the case."""
        key, arguments, lines = self.key, [], []
        self.place()
        for name in key["operands"]:
            self.supply(name, arguments, lines)
        results, sources = (", ".join(map(self.type_of, key[side])) for side in ("results", "operands"))
        attributes = ", ".join(f"{name} = {value}" for name, value in self.attributes.items())
        attributes = f"{{{attributes}}}" if attributes else ""
        if key["const"]:
            op = f"low.const<amdgpu.{key['name']}> {attributes} : {results}"
        else:
            values = ", ".join(f"%{name}" for name in key["operands"])
            op = f"low.op<amdgpu.{key['name']}>({values}) {attributes} : ({sources})" + (results and f" -> {results}")
        lines.append(", ".join(f"%new_{name}" for name in key["results"]) + (results and " = ") + op)
        head = f"low.func.def target<amdgpu.rdna3_5.core>(@gpu) @f{number}({', '.join(arguments)})"
        return f"{head} {{ {' '.join(lines)} low.return }}\n"

    def is_narrow(self, name):
        is_mask = self.operands[name]["data"] == "mask" or self.key["narrow"] != self.key["instruction"]
        return self.wave == 32 and is_mask

    def spelling(self, name):
        """A pattern for how the listing shows an operand; None if this script does not know."""
        given = self.given.get(name)
        if name in self.constants:
            return f"({self.constants[name]}|{hex(self.constants[name])})"
        if "data" not in self.operands[name] or self.operands[name]["implicit"] or given == "off":
            return None
        kind = self.classes.get(name, given)
        if kind not in ("sgpr", "vgpr"):
            return f"{kind}_lo" if kind in ("vcc", "exec") and self.is_narrow(name) else str(kind)
        first, units = self.places[name], 1 if self.is_narrow(name) else self.units[name]
        return kind[0] + (rf"\[{first}:{first + units - 1}\]" if units > 1 else rf"{first}(\.l)?")

    def is_in(self, listing):
        mnemonic = self.key["narrow" if self.wave == 32 else "instruction"]
        sources = [name for name, operand in self.operands.items() if operand["kind"] == "operand"]
        mirror = mnemonic if self.instruction["commutative"] else self.instruction["mirror"]
        for mnemonic, swap in [(mnemonic, {})] + [(mirror, dict(zip(sources[:2], sources[1::-1])))] * bool(mirror):
            shown = filter(None, (self.spelling(swap.get(name, name)) for name in self.operands))
            if re.search(rf"\t{mnemonic}(_e32|_e64)?(_dpp)?\b" + "".join(rf".* {s}(?![^,\s])" for s in shown), listing):
                return True
        return False


def module(cases, wave):
    functions = "".join(case.function(i) for i, case in enumerate(cases))
    return f"amdgpu.target<gfx1150> @gpu {{subgroup_size = {wave}}}\n{functions}"


def learn_sizes(cases):
    """Where a size depends on other operands, the verifier says what it is, and llvm-mc will judge that."""
    cases = [case for case in cases if any(case.operands[name]["bits"] == 0 for name in case.names)]
    while cases:
        text = "// -----\n".join(case.function(i).replace("@gpu", "@gfx1150") for i, case in enumerate(cases))
        errors = run(["weft-opt", "--split-input-file"], text).stderr
        found = re.findall(r" as (operand|result) #(\d), but .* needs vgpr x(\d+) there\n.*?@f(\d+)", errors)
        cases = [cases[int(number)] for *_, number in found]
        for case, (side, index, units, _) in zip(cases, found):
            case.units[case.key[side + "s"][int(index)]] = int(units)


def check(cases, wave, scratch):
    learn_sizes(cases)
    text = module(cases, wave)
    listing = output(["weft-opt", "--emit=asm"], text)
    bodies = dict(re.findall(r"^f(\d+):(.*?)s_setpc_b64", listing, re.M | re.S))
    wrong = [f"{case.key['name']}:{bodies[str(i)]}" for i, case in enumerate(cases) if not case.is_in(bodies[str(i)])]
    assert not wrong, "\n".join(wrong[:20])

    output(["weft-opt", "--emit=bin", "-o", scratch + ".bin"], text)
    assembler = ["llvm-mc-22", "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1150", f"-mattr=+wavefrontsize{wave}"]
    output(assembler + ["-filetype=obj", "-o", scratch + ".o"], listing)
    output(["llvm-objcopy-22", "-O", "binary", "--only-section=.text", scratch + ".o", scratch + ".text"])
    with open(scratch + ".bin", "rb") as ours, open(scratch + ".text", "rb") as theirs:
        assert ours.read() == theirs.read(), "the bytes differ"
    print(f"wave{wave}: {len(cases)} keys agree")


def why_no_key(instruction):
    if "jump" in instruction["effects"]:
        return "jumps"
    return "half of a pair" if instruction["name"].startswith("v_dual_") else "no reason"


def main(model, scratch, seed="1"):
    rng.seed(seed)
    with open(model, encoding="utf-8") as file:
        machine = json.load(file)["machine"]
    instructions = {row["name"]: row for row in machine["instructions"] if not row["pseudo"]}
    for wave in 32, 64:
        keys = [key for key in machine["keys"] if key["wave"] in (0, wave) and key["instruction"] in instructions]
        cases = [Case(key, instructions[key["instruction"]], wave) for key in keys]
        check(cases, wave, scratch)
    keyed = {key["name"] for key in machine["keys"] if key["name"] == key["instruction"]}
    for reason in "jumps", "half of a pair", "no reason":
        names = [name for name in sorted(instructions.keys() - keyed) if why_no_key(instructions[name]) == reason]
        print(f"No key, {reason}: [{' '.join(names)}]")


main(*sys.argv[1:])
