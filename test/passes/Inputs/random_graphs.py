"""Checks that lift-cf-to-scf, and convert-scf-to-cf after it, keep the meaning of random control-flow graphs.

Each function is run by the small interpreter here, before and after the passes. What it does is the list of the values
that it traces, and the way in which it ends. Poison may be passed round, but not traced, returned or branched on.
"""

import random
import re
import subprocess
import sys
from dataclasses import dataclass, field

TRACE_LIMIT = 150  # a run is cut short after this many values, since a graph may loop for ever
INPUTS = range(5)
OP_LINE = re.compile(r'(?:(%\w+)(?::(\d+))? = )?"(.*?)"\((.*?)\)(.*)')

# ---- The generator


def dominators(successors):
    """The blocks that dominate each reachable one."""
    found, changed = {0: {0}}, True
    while changed:
        changed = False
        for block in list(found):
            for target in successors[block]:
                narrowed = found.get(target, found[block]) & found[block] | {target}
                changed |= narrowed != found.get(target)
                found[target] = narrowed
    return found


def random_successors(rng):
    """A graph that is a tangle, or a long chain with a few jumps aside, which is deep enough to be flattened."""
    is_chain = rng.random() < 0.2
    count = rng.randint(40, 70) if is_chain else rng.randint(2, 14)
    backward = rng.choice([0, 0.03] if is_chain else [0, 0.2, 0.6])

    def aside(block):
        if rng.random() < backward:
            return rng.randrange(1, count)
        return rng.randrange(max(block + 1, count - 4 if is_chain else 0), count)

    def successors(block):
        if is_chain:
            return [block + 1, aside(block)]
        return [aside(block) for _ in range(rng.choice([0, 1, 1, 2, 2, 2, 2, 3, 4]) or int(block == 0))]

    return [successors(block) for block in range(count - 1)] + [[]], is_chain


def terminator(rng, block, edges, values, is_chain):
    value = f"%v{block}"
    if not edges:
        return rng.choice([f"return {value} : i32"] * 4 + [f'"test.stop"({value}) : (i32) -> ()', "ub.unreachable"])
    if len(edges) == 1:
        return f"cf.br {edges[0]}"
    flag = f'%f{block} = "test.pick"({value}, {rng.choice(values)}) {{value = {40 if is_chain else 4}}} : (i32, i32) ->'
    if len(edges) == 2:
        return f"{flag} i1\ncf.cond_br %f{block}, {edges[0]}, {edges[1]}"
    width = rng.choice([8, 32, 64])
    cases = "".join(f", {rng.randrange(4)}: {edge}" for edge in edges[1:])
    return f"{flag} i{width}\ncf.switch %f{block} : i{width}, [default: {edges[0]}{cases}]"


def random_function(seed):
    rng = random.Random(seed)
    successors, is_chain = random_successors(rng)
    above = dominators(successors)
    counts = [1] + [rng.randrange(4) for _ in successors[1:]]
    arguments = [[f"%a{block}_{i}" for i in range(count)] for block, count in enumerate(counts)]
    lines = [f"func.func @f{seed}(%a0_0: i32) -> i32 {{"]
    for block, targets in enumerate(successors):
        if block:
            lines.append(f"^b{block}({', '.join(f'{name}: i32' for name in arguments[block])}):")
        outer = sorted(above.get(block, {0}) - {block})
        values = arguments[block] + [name for other in outer for name in [f"%v{other}", *arguments[other]]]
        lines.append(f'%v{block} = "test.trace"({rng.choice(values)}, {rng.choice(values)}) {{value = {block}}}'
                     " : (i32, i32) -> i32")
        values += [f"%v{block}"] * 2

        def edge(target):
            passed = rng.choices(values, k=len(arguments[target]))
            return f"^b{target}" + (f"({', '.join(passed)} : {', '.join(['i32'] * len(passed))})" if passed else "")

        lines.append(terminator(rng, block, [edge(target) for target in targets], values, is_chain))
    return "\n".join(lines + ["}\n"])


# ---- The interpreter, which reads the generic form


@dataclass
class Op:
    name: str
    results: list
    operands: list
    successors: list
    text: str
    regions: list = field(default_factory=list)  # each maps labels to (arguments, ops), entry first

    def numbers(self, pattern):
        match = re.search(pattern, self.text)
        return [int(word) for word in re.findall(r"-?\d+", match[1])] if match else []


def parse(text):
    """The functions of a module."""
    top = Op("", [], [], [], "", [{}])
    stack = [top]
    for line in map(str.strip, text.strip().splitlines()):
        region = stack[-1].regions[-1]
        if line.startswith("^"):
            region[re.match(r"\^\w+", line)[0]] = (re.findall(r"%\w+", line), [])
        elif line.startswith("}, {"):
            stack[-1].regions.append({})
        elif line.startswith("})"):
            stack.pop()
        else:
            result, count, name, operands, rest = OP_LINE.match(line).groups()
            results = [f"{result}#{i}" for i in range(int(count))] if count else [result] if result else []
            op = Op(name, results, re.findall(r"%[\w#]+", operands), re.findall(r"\^\w+", rest), rest)
            if not region:
                region["^entry"] = ([], [])
            next(reversed(region.values()))[1].append(op)
            if line.endswith("({"):
                op.regions.append({})
                stack.append(op)
    return top.regions[0]["^entry"][1][0].regions[0]["^entry"][1]


class Ended(Exception):
    pass


def defined(value):
    if value is None:
        raise Ended("used poison")
    return value


def branch(op, values):
    """The successor that a branch takes, and the values that it passes."""
    if op.name == "cf.br":
        return op.successors[0], values
    sizes = op.numbers(r"operandSegmentSizes = array<i32:(.*?)>")
    if op.name == "cf.cond_br":
        taken = 0 if defined(values[0]) else 1
    else:
        sizes[2:] = op.numbers(r"case_operand_segments = array<i32:(.*?)>")
        cases = op.numbers(r"case_values = dense<(.*?)>")
        taken = cases.index(values[0]) + 1 if defined(values[0]) in cases else 0
    start = sum(sizes[:taken + 1])
    return op.successors[taken], values[start:start + sizes[taken + 1]]


class Run:
    def __init__(self, function, argument):
        self.values, self.trace = {}, []
        try:
            self.end = f"returned {defined(self.region(function.regions[0], [argument])[0])}"
        except Ended as reason:
            self.end = str(reason)

    def region(self, blocks, passed):
        """Runs a region, and returns the operands of the op that leaves it."""
        label = next(iter(blocks), None)
        while label:
            arguments, ops = blocks[label]
            self.values.update(zip(arguments, passed, strict=True))
            for op in ops:
                passed = [self.values[name] for name in op.operands]
                if op.successors:
                    label, passed = branch(op, passed)
                elif op.name in ("func.return", "scf.yield", "scf.condition"):
                    return passed
                else:
                    self.values.update(zip(op.results, self.op(op, passed), strict=True))
        return []

    def op(self, op, values):
        match op.name:
            case "test.trace":
                self.trace.append((op.numbers(r"value = (\d+)")[0], *map(defined, values)))
                if len(self.trace) == TRACE_LIMIT:
                    raise Ended("ran on")
                return [(values[0] * 31 + values[1] * 17 + sum(self.trace[-1]) + len(self.trace)) % 65521]
            case "test.pick":
                choice = sum(map(defined, values)) % op.numbers(r"value = (\d+)")[0]
                return [int(choice > 0) if op.text.endswith("i1") else choice]
            case "test.stop" | "ub.unreachable":
                raise Ended(f"{op.name} {values}")
            case "ub.poison":
                return [None]
            case "arith.constant":
                return op.numbers(r"value = (-?\d+)") or [int("true" in op.text)]
            case "arith.index_cast" | "arith.index_castui":
                return values
            case "arith.cmpi" if "predicate = 0" in op.text:
                return [None if None in values else int(values[0] == values[1])]
            case "arith.select":
                return [values[1 if defined(values[0]) else 2]]
            case "scf.if":
                return self.region(op.regions[0 if defined(values[0]) else 1], [])
            case "scf.index_switch":
                cases = op.numbers(r"cases = array<i64:(.*?)>")
                return self.region(op.regions[cases.index(values[0]) + 1 if defined(values[0]) in cases else 0], [])
            case "scf.while":
                while defined((values := self.region(op.regions[0], values))[0]):
                    values = self.region(op.regions[1], values[1:])
                return values[1:]
        raise NotImplementedError(op.name)

    def is_refined_by(self, other):
        """After `ub.unreachable` anything may happen."""
        if self.end.startswith("ub.unreachable"):
            return other.trace[:len(self.trace)] == self.trace
        return (self.trace, self.end) == (other.trace, other.end)


# ---- The check


def compiled(text, *passes):
    command = ["weft-opt", "--allow-unregistered-dialect", "--mlir-print-op-generic", *passes]
    return parse(subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout)


def main():
    seeds = range(int(sys.argv[1]))
    sources = [random_function(seed) for seed in seeds]
    pipelines = [], ["--lift-cf-to-scf"], ["--lift-cf-to-scf", "--convert-scf-to-cf"]
    versions = [compiled("".join(sources), *passes) for passes in pipelines]
    for source, before, lifted, lowered in zip(sources, *versions, strict=True):
        has_two_exits = "test.stop" in source and "return" in source
        if len(lifted.regions[0]) not in ((1, 3) if has_two_exits else (1,)):
            sys.exit(f"branches are left in\n{source}")
        for argument in INPUTS:
            expected = Run(before, argument)
            for actual in Run(lifted, argument), Run(lowered, argument):
                if not expected.is_refined_by(actual):
                    sys.exit(f"{source}on {argument}: {expected.trace} {expected.end}\n"
                             f"became {actual.trace} {actual.end}")
    print(f"{len(seeds)} graphs keep their meaning")


if __name__ == "__main__":
    main()
