"""Writes random programs on tensors or on memrefs, and a C driver that knows what they must compute.

usage: random_programs.py tensor|memref FIRST_SEED COUNT PREFIX     (writes PREFIX.mlir and PREFIX.main.c)

Each program is written twice, as MLIR and as Python, and the Python is run here. Both get every condition and index
from `pick`, and show elements to `see`, which stirs them into the state that `pick` draws on. After a while `pick`
gives only 0, which ends every loop and recursion.
"""

import contextlib
import random
import sys

FUEL = 400
MULTIPLIER = 6364136223846793005
DRIVER = """#include <stdint.h>
#include <stdio.h>
static uint64_t state, fuel;
void see(int64_t x) { state = (state ^ (uint64_t)x) * %dU + 1; }
int64_t pick(int64_t n) { see(n); return fuel ? fuel--, (int64_t)((state >> 33) %% (uint64_t)n) : 0; }
static int check(const char *name, void (*run)(void), uint64_t expected) {
  state = 0, fuel = %d;
  run();
  return state != expected && printf("%%s computes something else\\n", name);
}
""" % (MULTIPLIER, FUEL)


class Oracle:
    def __init__(self):
        self.state, self.fuel = 0, FUEL

    def see(self, x):
        self.state = ((self.state ^ x) * MULTIPLIER + 1) % 2**64

    def pick(self, n):
        self.see(n)
        self.fuel -= 1
        return (self.state >> 33) % n if self.fuel >= 0 else 0


def names(values):
    return ", ".join("%" + value for value in values)


def unpacked(values):
    return "[" + ", ".join(values) + "]"


class Program:
    def __init__(self, kind, seed):
        self.random, self.kind, self.prefix = random.Random(seed), kind, f"{kind}{seed}"
        self.type = f"{kind}<?xi64>"
        self.mlir, self.python, self.indent, self.count = [], [], 0, 0
        self.recency = self.random.choice([0.3, 0.6, 0.9])
        self.functions = [(f"{self.prefix}_{i}", self.random.randint(0, 3), self.random.randint(0, 3))
                          for i in range(self.random.randint(0, 3))] + [(self.prefix, 0, 0)]
        for self.current, function in enumerate(self.functions):
            self.function(*function)

    # ---- Writing

    def emit(self, mlir, python=None):
        self.mlir += ["  " * self.indent + mlir] if mlir else []
        self.python += [" " * self.indent + python] if python else []

    def fresh(self, count):
        self.count += count
        return [f"v{self.count - i}" for i in range(count)]

    def define(self, mlir, python):
        name, = self.fresh(1)
        self.emit(f"%{name} = {mlir}", f"{name} = {python}")
        return name

    @contextlib.contextmanager
    def nested(self, mlir, python, end="}"):
        self.emit(mlir, python)
        self.indent += 1
        yield
        self.indent -= 1
        self.emit(end)

    def types(self, values):
        return ", ".join([self.type] * len(values))

    def typed(self, values):
        return f"{names(values)} : {self.types(values)}" if values else ""

    def declared(self, values):
        return ", ".join(f"%{value}: {self.type}" for value in values)

    def results(self, count):
        values = self.fresh(count)
        return values, f"{names(values)} = " if values else ""

    # ---- Scalars

    def constant(self, number, type="i64"):
        return self.define(f"arith.constant {number} : {type}", str(number))

    def pick(self, bound):
        return self.define(f"func.call @pick(%{bound}) : (i64) -> i64", f"pick({bound})")

    def cast(self, value, source, target):
        return self.define(f"arith.index_cast %{value} : {source} to {target}", value)

    def flip(self, bound=2):
        drawn, last = self.pick(self.constant(bound)), self.constant(bound - 1)
        return self.define(f"arith.cmpi eq, %{drawn}, %{last} : i64", f"{drawn} == {last}")

    def size(self, value):
        return self.define(f"{self.kind}.dim %{value}, %{self.constant(0, 'index')} : {self.type}", f"len({value})")

    def position(self, value):
        return self.cast(self.pick(self.cast(self.size(value), "index", "i64")), "i64", "index")

    # ---- Statements. Each takes the values in scope, and returns those that it adds.

    def one(self, scope):
        index = len(scope) - 1
        while index and self.random.random() > self.recency:
            index -= 1
        return scope[index]

    def some(self, scope, count):
        if len(scope) >= count and self.random.random() < 0.5:
            return self.random.sample(scope[-count - 1:], count)
        return [self.one(scope) for _ in range(count)]

    def write(self, value, index, element):
        if self.kind == "tensor":
            return self.define(f"tensor.insert %{element} into %{value}[%{index}] : {self.type}",
                               f"{value}[:{index}] + [{element}] + {value}[{index} + 1:]")
        self.emit(f"memref.store %{element}, %{value}[%{index}] : {self.type}", f"{value}[{index}] = {element}")
        return value

    def create(self, scope):
        items = [self.random.randrange(1000) for _ in range(self.random.randint(1, 3))]
        static, way = f"{self.kind}<{len(items)}xi64>", self.random.randrange(3)
        if way and self.kind == "tensor":
            op = (f"tensor.from_elements {names(map(self.constant, items))}" if way == 1 else
                  f"arith.constant dense<{items}>")
            value = self.define(f"{op} : {static}", str(items))
            return [self.define(f"tensor.cast %{value} : {static} to {self.type}", value)]
        op = "tensor.empty" if self.kind == "tensor" else "memref.alloc"
        value = self.define(f"{op}(%{self.constant(len(items), 'index')}) : {self.type}", f"[None] * {len(items)}")
        for index, item in enumerate(items):
            value = self.write(value, self.constant(index, "index"), self.constant(item))
        return [value]

    def insert(self, scope):
        value = self.one(scope)
        return [self.write(value, self.position(value), self.pick(self.constant(1000)))]

    def show(self, value, index):
        op = "tensor.extract" if self.kind == "tensor" else "memref.load"
        element = self.define(f"{op} %{value}[%{index}] : {self.type}", f"{value}[{index}]")
        self.emit(f"func.call @see(%{element}) : (i64) -> ()", f"see({element})")

    def read(self, scope):
        value, (index,) = self.one(scope), self.fresh(1)
        zero, size, one = self.constant(0, "index"), self.size(value), self.constant(1, "index")
        with self.nested(f"scf.for %{index} = %{zero} to %{size} step %{one} {{", f"for {index} in range({size}):"):
            self.show(value, index)
        return []

    def peek(self, scope):
        value = self.one(scope)
        self.show(value, self.position(value))
        return []

    def select(self, scope):
        condition, (a, b) = self.flip(), self.some(scope, 2)
        return [self.define(f"arith.select %{condition}, %{a}, %{b} : {self.type}", f"{a} if {condition} else {b}")]

    def combine(self, scope):
        if self.kind == "memref":
            return self.select(scope)
        a = self.one(scope)
        b, = self.insert([a])
        return [self.define(f"arith.xori %{a}, %{b} : {self.type}", f"[x ^ y for x, y in zip({a}, {b})]")]

    def call(self, scope):
        if len(self.functions) == 1:
            return []
        index = self.random.randrange(len(self.functions) - 1)
        if index < self.current:
            return self.plain_call(scope, *self.functions[index])
        condition = self.flip(3)
        with self.nested(f"scf.if %{condition} {{", f"if {condition}:"):
            self.read(scope + self.plain_call(scope, *self.functions[index]))
        return []

    def plain_call(self, scope, name, parameter_count, result_count):
        arguments, (values, head) = self.some(scope, parameter_count), self.results(result_count)
        type = f"({self.types(arguments)}) -> ({self.types(values)})"
        op = f"call @{name}"
        if self.random.random() < 0.1:
            op = "call_indirect %" + self.define(f"func.constant @{name} : {type}", name)
        self.emit(f"{head}func.{op}({names(arguments)}) : {type}",
                  f"{unpacked(values)} = {name}(*{unpacked(arguments)})")
        return values

    def leave(self, scope, receivers, op="scf.yield"):
        values = self.some(scope, len(receivers))
        self.emit(f"{op} {self.typed(values)}", f"{unpacked(receivers)} = {unpacked(values)}")

    def choice(self, scope):
        condition, (values, head) = self.flip(), self.results(self.random.randint(0, 2))
        with self.nested(f"{head}scf.if %{condition} -> ({self.types(values)}) {{", f"if {condition}:"):
            self.leave(self.statements(scope), values)
        if values or self.random.random() < 0.5:
            with self.nested("else {", "else:"):
                self.leave(self.statements(scope), values)
        return values

    def switch(self, scope):
        index, (values, head) = self.cast(self.pick(self.constant(3)), "i64", "index"), self.results(1)
        self.emit(f"{head}scf.index_switch %{index} -> {self.type}")
        for case in (2, 1, 0):
            with self.nested(f"case {case} {{" if case else "default {", f"if {index} == {case}:"):
                self.leave(self.statements(scope), values)
        return values

    def start_loop(self, scope):
        carried = self.fresh(self.random.randint(1, 3))
        inits = self.some(scope, len(carried))
        self.emit(None, f"{unpacked(carried)} = {unpacked(inits)}")
        return carried, ", ".join(f"%{a} = %{b}" for a, b in zip(carried, inits))

    def counted_loop(self, scope):
        trips = self.cast(self.pick(self.constant(4)), "i64", "index")
        zero, one, (index,) = self.constant(0, "index"), self.constant(1, "index"), self.fresh(1)
        carried, inits = self.start_loop(scope)
        values, head = self.results(len(carried))
        with self.nested(f"{head}scf.for %{index} = %{zero} to %{trips} step %{one} iter_args({inits}) -> "
                         f"({self.types(values)}) {{", f"for {index} in range({trips}):"):
            self.leave(self.statements(scope + carried), carried)
        self.emit(None, f"{unpacked(values)} = {unpacked(carried)}")
        return values

    def while_loop(self, scope):
        (carried, inits), (values, head) = self.start_loop(scope), self.results(self.random.randint(0, 2))
        passed = self.fresh(len(values))
        type = f"({self.types(carried)}) -> ({self.types(values)})"
        with self.nested(f"{head}scf.while ({inits}) : {type} {{", "while 1:"):
            inner, condition = self.statements(scope + carried), self.flip()
            self.leave(inner, passed, f"scf.condition(%{condition})")
            self.emit(f"}} do {{ ^bb0({self.declared(passed)}):", f"if not {condition}: break")
            self.leave(self.statements(scope + passed), carried)
        self.emit(None, f"{unpacked(values)} = {unpacked(passed)}")
        return values

    def region(self, scope):
        values, head = self.results(self.random.randint(0, 2))
        with self.nested(f"{head}scf.execute_region -> ({self.types(values)}) {{", "if 1:"):
            self.graph(scope, lambda inner: self.leave(inner, values))
        return values

    def statements(self, scope):
        kinds = [self.create, self.select, self.call, self.peek, self.read, self.insert] * 2
        kinds += [self.insert, self.combine]
        if self.indent < 5:
            kinds += [self.choice, self.choice, self.switch, self.counted_loop, self.while_loop, self.region]
        scope = scope or self.create([])
        for _ in range(self.random.randint(0, 7 if self.indent < 4 else 3)):
            scope = scope + self.random.choice(kinds)(scope)
        return scope

    def graph(self, scope, leave):
        """Any graph of blocks, an irreducible one too. The last successor of each, which 0 picks, is the next block."""
        count = self.random.choice([1, 1, 2, 3, 5, 9 if self.indent < 2 else 4])
        reach = self.random.choice([1, 2, count])
        edges = [[self.random.randint(max(1, i - reach), min(count - 1, i + 1 + reach))
                  for _ in range(self.random.choice([0, 0, 1, 2]))] + [i + 1] for i in range(count - 1)] + [[]]
        for i in range(1, count - 1):
            if any(i + 1 in earlier for earlier in edges[:i]) and self.random.random() < 0.3:
                edges[i] = []
        dominators = [{0}] + [set(range(count))] * (count - 1)
        for i in list(range(1, count)) * count:
            dominators[i] = {i} | set.intersection(*[dominators[k] for k in range(count) if i in edges[k]])
        arguments = [self.fresh(self.random.randint(0, 2) if i else 0) for i in range(count)]
        (at,), scopes = self.fresh(1), []
        self.emit(None, f"{at} = 0")
        with self.nested(None, f"while {at} >= 0:", None):
            for i in range(count):
                with self.nested(i and f"^{at}_{i}({self.declared(arguments[i])}):", f"if {at} == {i}:", None):
                    scopes.append(self.statements((scopes[max(dominators[i] - {i})] if i else scope) + arguments[i]))
                    if edges[i]:
                        self.branch(scopes[i], at, [(k, arguments[k]) for k in edges[i]])
                    else:
                        self.emit(None, f"{at} = -1")
                        leave(scopes[i])

    def branch(self, scope, at, successors):
        drawn = self.flip() if len(successors) == 2 else self.pick(self.constant(len(successors)))
        labels = []
        for case, (block, arguments) in enumerate(reversed(successors)):
            values = self.some(scope, len(arguments))
            labels.append(f"^{at}_{block}" + (f"({self.typed(values)})" if values else ""))
            self.emit(None, f"if {drawn} == {case}: {at}, {unpacked(arguments)} = {block}, {unpacked(values)}")
        self.emit(["cf.br {1}", "cf.cond_br %{0}, {2}, {1}", "cf.switch %{0} : i64, [default: {1}, 1: {2}, 2: {3}]"]
                  [len(labels) - 1].format(drawn, *labels))

    def function(self, name, parameter_count, result_count):
        def leave(scope):
            for _ in range(self.random.randint(0, 2) + 2 * (name == self.prefix)):
                self.read(scope)
            values = self.some(scope, result_count)
            self.emit(f"func.return {self.typed(values)}", f"return [list(x) for x in {unpacked(values)}]")

        parameters = self.fresh(parameter_count)
        read_only = " {bufferization.writable = false}" if self.kind == "tensor" else ""
        declared = ", ".join(self.declared([value]) + self.random.choice(["", "", read_only]) for value in parameters)
        symbol = ("" if name == self.prefix else "private ") + "@" + name
        with self.nested(f"func.func {symbol}({declared}) -> ({self.types(range(result_count))}) {{",
                         f"def {name}({', '.join(parameters)}):"):
            self.graph(parameters, leave)

    def run(self):
        oracle = Oracle()
        exec("\n".join(self.python + [self.prefix + "()"]), {"see": oracle.see, "pick": oracle.pick})
        return oracle.state


def main(kind, first, count, prefix):
    programs = [Program(kind, seed) for seed in range(int(first), int(first) + int(count))]
    with open(prefix + ".mlir", "w") as out:
        print("func.func private @see(i64)\nfunc.func private @pick(i64) -> i64", file=out)
        print("\n".join(line for program in programs for line in program.mlir), file=out)
    with open(prefix + ".main.c", "w") as out:
        print(DRIVER + "".join(f"void {program.prefix}(void);\n" for program in programs), file=out)
        checks = " +\n".join(f'check("{program.prefix}", {program.prefix}, {program.run()}U)' for program in programs)
        print(f'int main(void) {{ printf("%d of {count} wrong\\n", {checks}); }}', file=out)


if __name__ == "__main__":
    main(*sys.argv[1:])
