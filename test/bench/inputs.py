"""The inputs of the benchmarks. The same seed and size always give the same text."""

import random
from typing import Callable, Dict, List, NamedTuple, Sequence, Tuple


class Input(NamedTuple):
    text: str
    units: int  # how much work it is
    unit: str = "op"


Generator = Callable[[random.Random, int], Input]
Scope = Dict[str, List[str]]  # the values that may be used, by type

INTEGERS = ["i32", "i64", "index"]
FLOATS = ["f32", "f64"]
NUMBERS = INTEGERS + FLOATS
INTEGER_OPS = ["addi", "addi", "subi", "muli", "andi", "ori", "xori", "shli", "shrui", "divsi", "remui", "maxsi"]
FLOAT_OPS = ["addf", "addf", "subf", "mulf", "mulf", "divf", "maximumf"]
CASTS = [("extsi", "i32", "i64"), ("trunci", "i64", "i32"), ("index_cast", "index", "i64"),
         ("index_cast", "i32", "index"), ("sitofp", "i32", "f32"), ("extf", "f32", "f64"), ("fptosi", "f64", "i64")]
PARAMETERS = NUMBERS + ["i1"]


def literal(rng: random.Random, type_: str, bound: int) -> str:
    return f"{rng.uniform(-bound, bound):.3f}" if type_ in FLOATS else str(rng.randrange(bound))


def inner(scope: Scope) -> Scope:
    return {type_: list(values) for type_, values in scope.items()}


class Program:
    """Writes functions as a front end would: mostly arithmetic on recent values, with calls, loops and branches."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.lines: List[str] = []
        self.ops = 0
        self.names = 0
        self.depth = 0
        self.functions: List[Tuple[str, str]] = []  # the name and the result type

    def line(self, text: str, indent: int = 0) -> None:
        self.lines.append("  " * (self.depth + indent) + text)

    def op(self, text: str) -> None:
        self.ops += 1
        self.line(text)

    def fresh(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def define(self, scope: Scope, type_: str, text: str) -> str:
        name = self.fresh("%v")
        self.op(f"{name} = {text}")
        scope[type_].append(name)
        return name

    def use(self, scope: Scope, type_: str) -> str:
        return self.rng.choice(scope[type_][-4:])

    def simple(self, scope: Scope) -> None:
        rng, type_ = self.rng, self.rng.choice(NUMBERS)
        operands = f"{self.use(scope, type_)}, {self.use(scope, type_)} : {type_}"
        kind = rng.choices(["binary", "constant", "compare", "select", "cast", "call"], [55, 18, 9, 6, 9, 3])[0]
        if kind == "constant":
            self.define(scope, type_, f"arith.constant {literal(rng, type_, 256)} : {type_}")
        elif kind == "compare":
            self.define(scope, "i1", f"arith.{'cmpf olt' if type_ in FLOATS else 'cmpi slt'}, {operands}")
        elif kind == "select":
            self.define(scope, type_, f"arith.select {self.use(scope, 'i1')}, {operands}")
        elif kind == "cast":
            name, source, target = rng.choice(CASTS)
            self.define(scope, target, f"arith.{name} {self.use(scope, source)} : {source} to {target}")
        elif kind == "call" and self.functions:
            name, result = rng.choice(self.functions)
            arguments = ", ".join(self.use(scope, parameter) for parameter in PARAMETERS)
            self.define(scope, result, f"func.call {name}({arguments}) : ({', '.join(PARAMETERS)}) -> {result}")
        else:
            self.define(scope, type_, f"arith.{rng.choice(FLOAT_OPS if type_ in FLOATS else INTEGER_OPS)} {operands}")

    def region(self, scope: Scope, type_: str, arguments: Sequence[Tuple[str, str]] = ()) -> None:
        scope = inner(scope)
        for name, argument_type in arguments:
            scope[argument_type].append(name)
        self.depth += 1
        self.statements(scope, self.rng.randint(2, 10))
        self.op(f"scf.yield {scope[type_][-1]} : {type_}")
        self.depth -= 1

    def structured(self, scope: Scope) -> None:
        type_, result = self.rng.choice(NUMBERS), self.fresh("%v")
        if self.rng.random() < 0.5:
            self.op(f"{result} = scf.if {self.use(scope, 'i1')} -> ({type_}) {{")
            self.region(scope, type_)
            self.line("} else {")
            self.region(scope, type_)
        else:
            counter, carried = self.fresh("%i"), self.fresh("%carried")
            self.op(f"{result} = scf.for {counter} = %zero to {self.use(scope, 'index')} step %one "
                    f"iter_args({carried} = {self.use(scope, type_)}) -> ({type_}) {{")
            self.region(scope, type_, [(counter, "index"), (carried, type_)])
        self.line("}")
        scope[type_].append(result)

    def statements(self, scope: Scope, count: int) -> None:
        for _ in range(count):
            if self.depth < 4 and self.rng.random() < 0.04:
                self.structured(scope)
            else:
                self.simple(scope)

    def diamond(self, scope: Scope) -> None:
        type_, merged = self.rng.choice(NUMBERS), self.fresh("%v")
        left, right, join = self.fresh("^then"), self.fresh("^else"), self.fresh("^join")
        self.op(f"cf.cond_br {self.use(scope, 'i1')}, {left}, {right}")
        for label in (left, right):
            self.line(f"{label}:", -1)
            branch = inner(scope)
            self.statements(branch, self.rng.randint(2, 10))
            self.op(f"cf.br {join}({branch[type_][-1]} : {type_})")
        self.line(f"{join}({merged}: {type_}):", -1)
        scope[type_].append(merged)

    def function(self) -> None:
        name, result = f"@function{len(self.functions)}", self.rng.choice(NUMBERS)
        scope = {type_: [f"%p{i}"] for i, type_ in enumerate(PARAMETERS)}
        self.names = 0
        self.op(f"func.func {name}({', '.join(f'{scope[t][0]}: {t}' for t in PARAMETERS)}) -> {result} {{")
        self.depth += 1
        self.op("%zero = arith.constant 0 : index")
        self.op("%one = arith.constant 1 : index")
        for _ in range(self.rng.randint(0, 3)):
            self.statements(scope, self.rng.randint(3, 20))
            self.diamond(scope)
        self.statements(scope, self.rng.randint(3, 20))
        self.op(f"return {scope[result][-1]} : {result}")
        self.depth -= 1
        self.line("}")
        self.functions.append((name, result))


def empty(rng: random.Random, size: int) -> Input:
    """The least that a tool can be asked to read."""
    return Input("module {\n}\n", 0)


def program(rng: random.Random, size: int) -> Input:
    """Functions of about a hundred ops each in func, arith, cf and scf."""
    writer = Program(rng)
    while writer.ops < size:
        writer.function()
    return Input("\n".join(writer.lines) + "\n", writer.ops)


def constants(rng: random.Random, size: int) -> Input:
    """One function of constants, nearly all different: conversion of numbers, interning and naming."""
    types = rng.choices(NUMBERS, k=size)
    body = "".join(f"  %v{i} = arith.constant {literal(rng, t, 1 << 24)} : {t}\n" for i, t in enumerate(types))
    return Input(f"func.func @constants() {{\n{body}  return\n}}\n", size + 2)


def dense(rng: random.Random, size: int) -> Input:
    """One constant with five elements for each op of the other inputs, written as a list."""
    count = 5 * size
    elements = ", ".join(literal(rng, "f32", 4) for _ in range(count))
    return Input(f"%weights = arith.constant dense<[{elements}]> : tensor<{count}xf32>\n", count, "element")
