"""Prints a program that tries the scalar arith ops at edge values.

`main` has each op on constants, for --canonicalize to fold, and passes the operands and that result to a function
that computes it again and asserts that it is the same. Cases whose result is poison or unspecified are left out.
"""

import itertools
import struct

WIDTHS = {"i1": 1, "i8": 8, "i16": 16, "i32": 32, "i64": 64, "index": 64, "f32": 32, "f64": 64}
INTEGERS, FLOATS = ["i1", "i8", "i16", "i32", "i64"], ["f32", "f64"]
INFINITY = float("inf")
functions, calls, constants = [], [], {}


def edges(kind):
    if kind in FLOATS:
        return [0.0, -0.0, 1.5, -2.75, 2.0**-140, 2.0**127, -INFINITY, float("nan")]
    least = -(1 << WIDTHS[kind] - 1)
    return [0, -1] if kind == "i1" else [0, -1, 3, -7, least, ~least]


def constant(value, kind):
    if kind in FLOATS:
        value = "0x" + struct.pack(">f" if kind == "f32" else ">d", value).hex()
    return constants.setdefault(f"{value} : {kind}", f"%k{len(constants)}")


def comparison(i, kind):
    if kind not in FLOATS:
        return f"%same{i} = arith.cmpi eq, %got{i}, %want{i} : {kind}"
    bits = f"i{WIDTHS[kind]}"
    return f"""%got_bits = arith.bitcast %got0 : {kind} to {bits}
  %want_bits = arith.bitcast %want0 : {kind} to {bits}
  %equal = arith.cmpi eq, %got_bits, %want_bits : {bits}
  %got_nan = arith.cmpf uno, %got0, %got0 : {kind}
  %want_nan = arith.cmpf uno, %want0, %want0 : {kind}
  %same0 = arith.select %want_nan, %got_nan, %equal : i1"""


def check(op, kind, cases, results=None, suffix=""):
    """Tries `op` on each tuple of operands in `cases`."""
    results, name, arity = results or [kind], f"@check{len(functions)}", len(cases[0])
    types = [kind] * arity + results
    names = [f"%x{i}" for i in range(arity)] + [f"%want{i}" for i in range(len(results))]
    lines = [f"func.func private {name}({', '.join(f'{n}: {t}' for n, t in zip(names, types))}) {{",
             f"{', '.join(f'%got{i}' for i in range(len(results)))} = arith.{op} {', '.join(names[:arity])}"
             f" : {kind}{suffix}"]
    for i, result in enumerate(results):
        lines += [comparison(i, result), f'cf.assert %same{i}, "{op} {kind}{suffix}"']
    functions.append("\n  ".join(lines) + "\n  return\n}")
    for case in cases:
        operands = ", ".join(constant(value, kind) for value in case)
        folded = ", ".join(f"%r{len(calls)}_{i}" for i in range(len(results)))
        calls.append(f"  {folded} = arith.{op} {operands} : {kind}{suffix}\n"
                     f"  call {name}({operands}, {folded}) : ({', '.join(types)}) -> ()")


def cast(op, source, target, values):
    check(op, source, [(value,) for value in values], [target], f" to {target}")


def integer_ops(kind):
    width, pairs = WIDTHS[kind], list(itertools.product(edges(kind), repeat=2))
    least = -(1 << width - 1)
    for op in "addi subi muli andi ori xori maxsi maxui minsi minui".split():
        check(op, kind, pairs)
    for op in "divui remui ceildivui".split():
        check(op, kind, [(a, b) for a, b in pairs if b])
    for op in "divsi remsi ceildivsi floordivsi".split() if width > 1 else []:
        check(op, kind, [(a, b) for a, b in pairs if b and (a, b) != (least, -1)])
    for op in "shli shrui shrsi".split():
        check(op, kind, [(a, b) for a in edges(kind) for b in sorted({0, width // 2, width - 1})])
    for predicate in "eq ne slt sle sgt sge ult ule ugt uge".split() if kind in ("i1", "i8", "i64") else []:
        check(f"cmpi {predicate},", kind, pairs, ["i1"])
    check("addui_extended", kind, pairs, [kind, "i1"], ", i1")
    for op in "mulsi_extended mului_extended".split():
        check(op, kind, pairs, [kind, kind])
    for other in INTEGERS:
        for op in ["extsi", "extui"] if WIDTHS[other] > width else ["trunci"] if other != kind else []:
            cast(op, kind, other, edges(kind))
    for op in "index_cast index_castui".split():
        cast(op, kind, "index", edges(kind))
        cast(op, "index", kind, edges("index"))
    for op, other in itertools.product(["sitofp", "uitofp"], FLOATS):
        cast(op, kind, other, edges(kind))


def float_ops(kind):
    pairs = list(itertools.product(edges(kind), repeat=2))
    for op in "addf subf mulf divf remf maximumf minimumf".split():
        check(op, kind, pairs)
    for op in "maxnumf minnumf".split():
        check(op, kind, [(a, b) for a, b in pairs if a or b])
    check("negf", kind, [(value,) for value in edges(kind)])
    for predicate in "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split():
        check(f"cmpf {predicate},", kind, list(itertools.product([0.0, -0.0, 1.5, float("nan")], repeat=2)), ["i1"])
    for other in INTEGERS[1:]:
        half = 2.0 ** (WIDTHS[other] - 1)
        cast("fptosi", kind, other, [-0.0, 1.5, -2.75, -half])
        cast("fptoui", kind, other, [-0.0, 0.75, 2.75, half])


for integer in INTEGERS:
    integer_ops(integer)
for real in FLOATS:
    float_ops(real)
cast("extf", "f32", "f64", edges("f32"))
cast("truncf", "f64", "f32", edges("f32"))
status = constant(0, "i32")
print(*functions, "func.func @main() -> i32 {", sep="\n")
print(*(f"  {name} = arith.constant {value}" for value, name in constants.items()), *calls, sep="\n")
print(f"  return {status} : i32\n}}")
