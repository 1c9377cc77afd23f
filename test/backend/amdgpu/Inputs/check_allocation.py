"""Proves that an allocation keeps every value. It knows nothing of how the allocator works.

Usage: check_allocation.py FILE [-]

It allocates the functions of FILE and checks the result; with `-`, the result is on standard input.

Each word of a value is named after the word that it is a copy of, if any. Dataflow over the blocks then finds which
word each place holds on every path, and each operand must find its own. It does not tell lanes apart.
"""

import re
import subprocess
import sys
from collections import namedtuple

Run = namedtuple("Run", "registers units place is_spilled")
Op = namedtuple("Op", "name results operands successors properties location")
Block = namedtuple("Block", "arguments ops")

TYPE = r"!low\.(?:reg|storage)<[^>]*>"
OP = re.compile(r'(?:(%.*?) = )?"([\w.]+)"\((.*?)\)(?:\[(.*?)\])?(.*) : \(.*\) -> (.*?)(?: loc\((.*)\))?$')
COUNTS = {"vgpr": 256, "sgpr": 106}
COPIES = {"low.copy", "low.move", "low.slice", "low.concat", "low.shuffle", "low.assume"}
TAKE_SLOTS = COPIES | {"low.br", "low.return", "low.func.call", "low.spill", "low.reload"}

# From AMD's manual, and from LLVM's calling convention.
WRITES_SCC = re.compile(r"amdgpu\.s_(addc?|subb?|min|max|abs|n?and|n?or|xn?or|not|lsh[lr]|ashr|bfe)_")
ACCUMULATES = re.compile(r"amdgpu\.v_fmac_")
PRESERVED = {("vgpr", n) for n in range(40, 256) if n & 8} | {
    ("sgpr", n) for n in [*range(30, 40), *range(48, 56), *range(64, 72), *range(80, 88), *range(96, 106)]
}
LINK_AND_STACK = {("sgpr", n) for n in range(30, 34)}


class Wrong(Exception):
    pass


def require(condition, message):
    if not condition:
        raise Wrong(message)


def read_run(text):
    found = re.match(r"!low\.reg<amdgpu\.(\w+) x(\d+)(?: at (\d+))?( spilled)?", text)
    return found and Run(found[1], int(found[2]), found[3] and int(found[3]), bool(found[4]))


def read_names(text):
    for name, count in re.findall(r"(%[\w$.-]+)(?::(\d+))?", text or ""):
        yield from [f"{name}#{i}" for i in range(int(count))] if count else [name]


class Function:
    def __init__(self, is_kernel):
        self.is_kernel, self.blocks, self.runs, self.copied = is_kernel, {}, {}, {}

    def read_line(self, line):
        if line.startswith("^"):
            arguments = dict(re.findall(rf"(%[\w$.-]+): ({TYPE})", line))
            self.runs.update((name, read_run(text)) for name, text in arguments.items())
            self.blocks[re.match(r"[^(:]+", line)[0]] = Block(list(arguments), [])
            return
        results, name, operands, successors, properties, types, location = OP.match(line).groups()
        op = Op(name, list(read_names(results)), re.findall(r"%[^,]+", operands),
                re.findall(r"\^[^,]+", successors or ""), properties, location)
        self.runs.update(zip(op.results, map(read_run, re.findall(TYPE, types))))
        if not self.blocks:
            self.blocks["^"] = Block([], [])
        next(reversed(self.blocks.values())).ops.append(op)

    def ops(self):
        return [op for block in self.blocks.values() for op in block.ops]

    def words(self, values):
        return [(value, unit) for value in values if self.runs[value] for unit in range(self.runs[value].units)]

    def place(self, word):
        run = self.runs[word[0]]
        if not run.is_spilled:
            return run.registers, (run.place or 0) + word[1]
        return "scratch word" if run.registers == "vgpr" else "lane", run.place + word[1]

    def original(self, word):
        while word in self.copied:
            word = self.copied[word]
        return word

    def find_copies(self):
        for op in self.ops():
            if op.name in COPIES and len({self.runs[v].registers for v in op.results[:1] + op.operands[:1]}) == 1:
                offset = int(re.search(r"offset = (\d+)", op.properties)[1]) if op.name == "low.slice" else 0
                self.copied.update(zip(self.words(op.results), self.words(op.operands)[offset:]))

    def check_runs(self):
        has_frame = not self.is_kernel or any(op.name == "low.func.call" for op in self.ops())
        for value, run in self.runs.items():
            if not run or run.registers not in COUNTS:
                continue
            require(run.place is not None, f"{value} has no place")
            if not run.is_spilled:
                alignment = 1 if run.registers == "vgpr" or run.units == 1 else 2 if run.units == 2 else 4
                require(run.place % alignment == 0, f"{value} is misaligned")
                require(run.place + run.units <= COUNTS[run.registers], f"{value} is past the last register")
                require(not has_frame or LINK_AND_STACK.isdisjoint(map(self.place, self.words([value]))),
                        f"{value} is in the link or the stack pointer")

    def check_op(self, op):
        def places(value):
            return [self.place(word) for word in self.words([value])]

        for value in op.results + op.operands:
            require(op.name in TAKE_SLOTS or not self.runs[value] or not self.runs[value].is_spilled,
                    f"an instruction cannot reach the slot of {value}")
        ties = re.search(r"ties = array<i32: (.*?)>", op.properties)
        ties = map(int, ties[1].split(",")) if ties else [0] if ACCUMULATES.search(op.properties) else []
        for result, tie in zip(op.results, ties):
            require(tie < 0 or places(result) == places(op.operands[tie]), f"{result} is not where it is tied")
        if op.name == "low.br":
            for value, argument in zip(op.operands, self.blocks[op.successors[0]].arguments):
                require(places(value) == places(argument), f"{value} is not where its block takes {argument}")

    def write(self, held, values):
        """What an earlier trip left of these values, anywhere, is no longer theirs."""
        words = self.words(values)
        fresh = {word for word in words if word not in self.copied}
        for place in [place for place, word in held.items() if word in fresh]:
            del held[place]
        held.update((self.place(word), self.original(word)) for word in words)

    def run_block(self, block, held, checks):
        self.write(held, block.arguments)
        for op in block.ops:
            for word in self.words(op.operands) if checks else []:
                require(held.get(self.place(word)) == self.original(word),
                        "{} {} does not hold {} at {}".format(*self.place(word), word[0], op.location))
            if op.name == "low.func.call":
                held = {p: word for p, word in held.items() if p in PRESERVED or p[0] in ("scratch word", "lane")}
            elif WRITES_SCC.search(op.properties):
                held.pop(("scc", 0), None)
            self.write(held, op.results)
        return held

    def check(self):
        self.find_copies()
        self.check_runs()
        for op in self.ops():
            self.check_op(op)
        pending = [next(iter(self.blocks))]
        entries = {pending[0]: {}}
        while pending:
            block = self.blocks[label := pending.pop(0)]
            held = self.run_block(block, dict(entries[label]), False)
            for successor in block.ops[-1].successors:
                common = dict(held.items() & entries.get(successor, held).items())
                if common != entries.get(successor):
                    entries[successor] = common
                    pending += [successor] * (successor not in pending)
        for label, held in entries.items():
            self.run_block(self.blocks[label], held, True)

    def pins(self):
        return {(op.name, op.location, index, run) for op in self.ops() for index, value in enumerate(op.results)
                if (run := self.runs[value]) and run.place is not None}


def read_functions(text):
    functions, function = [], None
    for line in map(str.strip, text.splitlines()):
        if line.startswith(('"low.func.def"', '"low.kernel.def"')):
            functions.append(function := Function(line.startswith('"low.kernel')))
        elif line.startswith("})"):
            function = None
        elif function:
            function.read_line(line)
    return functions


def generic(path, *flags):
    style = ["--mlir-print-op-generic", "--mlir-print-debuginfo", "--mlir-print-local-scope"]
    done = subprocess.run(["weft-opt", path, *flags, *style], capture_output=True, text=True, timeout=60)
    require(done.returncode == 0, f"weft-opt {' '.join(flags)} fails: {done.stderr[:1000]}")
    return done.stdout


def check(before, after):
    """Both are generic forms with locations. Returns how many functions there are, or raises Wrong."""
    functions = read_functions(after)
    for source, function in zip(read_functions(before), functions, strict=True):
        function.check()
        for name, location, _, _ in source.pins() - function.pins():
            raise Wrong(f"the {name} at {location} has left its pinned place")
    return len(functions)


if __name__ == "__main__":
    try:
        allocated = sys.stdin.read() if sys.argv[2:] else generic(sys.argv[1], "--low-allocate")
        print(check(generic(sys.argv[1]), allocated), "functions keep their values")
    except Wrong as wrong:
        sys.exit(f"error: {wrong}")
