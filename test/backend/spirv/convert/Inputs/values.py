"""Converts each arith op on each type, interprets the spirv ops that come out, and compares with the op's meaning.

Usage: values.py CAPABILITIES. An emulated integer is passed with noise in its spare bits. The interpreter refuses a
division or shift that SPIR-V leaves undefined.
"""

import itertools
import math
import operator
import random
import re
import struct
import subprocess
import sys

INTEGERS = {"i1": 1, "i4": 4, "i8": 8, "i16": 16, "i32": 32, "i64": 64}
FLOATS = {"f16": (11, -14, 15), "bf16": (8, -126, 127), "f32": (24, -126, 127)}  # precision, least and top exponent
ORDERS = {"eq": "Equal", "ne": "NotEqual", "lt": "LessThan", "le": "LessThanEqual", "gt": "GreaterThan",
          "ge": "GreaterThanEqual"}
WIDTHS = INTEGERS | {"index": 32}


def signed(x, width):
    return (x + (1 << width - 1)) % (1 << width) - (1 << width - 1)


def nearest(x, name):
    precision, least, top = FLOATS[name]
    if not math.isfinite(x):
        return float(x)
    unit = 2.0 ** (max(math.frexp(x)[1] - 1, least) - precision + 1)
    size = round(abs(x) / unit) * unit
    return math.copysign(size if size < 2.0 ** (top + 1) else math.inf, x)


def bitcast(x, source, target):
    codes = {"f32": ">f", "i32": ">I", "f16": ">e", "i16": ">H", "bf16": ">f"}  # a bf16 is the top half of an f32
    data = struct.pack(codes[source], x)[:2 if source == "bf16" else 4]
    return struct.unpack(codes[target], data + bytes(2 if target == "bf16" else 0))[0]


def truncated(a, b):
    return abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)


def integer_meanings(width):
    """Each takes unsigned operands, and gives None where the result is undefined."""
    def s(x):
        return signed(x, width)

    def division(f):
        return lambda a, b: None if not b or (s(a), s(b)) == (-1 << width - 1, -1) else f(s(a), s(b))

    table = {
        "addi": operator.add, "subi": operator.sub, "muli": operator.mul, "andi": operator.and_, "ori": operator.or_,
        "xori": operator.xor, "maxui": max, "minui": min,
        "maxsi": lambda a, b: max(s(a), s(b)), "minsi": lambda a, b: min(s(a), s(b)),
        "divui": lambda a, b: a // b if b else None, "remui": lambda a, b: a % b if b else None,
        "ceildivui": lambda a, b: -(-a // b) if b else None,
        "divsi": division(truncated), "remsi": division(lambda a, b: a - b * truncated(a, b)),
        "floordivsi": division(operator.floordiv), "ceildivsi": division(lambda a, b: -(-a // b)),
        "shli": lambda a, b: a << b if b < width else None, "shrui": lambda a, b: a >> b if b < width else None,
        "shrsi": lambda a, b: s(a) >> b if b < width else None,
        "addui_extended": lambda a, b: (a + b, a + b >> width), "mului_extended": lambda a, b: (a * b, a * b >> width),
        "mulsi_extended": lambda a, b: (a * b, s(a) * s(b) >> width),
        "cmpi eq,": operator.eq, "cmpi ne,": operator.ne,
    }
    for order in ("lt", "le", "gt", "ge"):
        table[f"cmpi u{order},"] = test = getattr(operator, order)
        table[f"cmpi s{order},"] = lambda a, b, test=test: test(s(a), s(b))
    return table


def unordered(a, b):
    return a != a or b != b


def float_meanings():
    table = {"addf": operator.add, "subf": operator.sub, "mulf": operator.mul,
             "divf": lambda a, b: a / b if b else None, "cmpf uno,": unordered,
             "cmpf ord,": lambda a, b: not unordered(a, b), "cmpf true,": lambda a, b: 1, "cmpf false,": lambda a, b: 0}
    for name, f in (("max", max), ("min", min)):
        table[name + "imumf"] = lambda a, b, f=f: (
            math.nan if unordered(a, b) else f(a, b, key=lambda x: (x, math.copysign(1, x))))
        table[name + "numf"] = lambda a, b, f=f: b if a != a else a if b != b else f(a, b) if a or b else None
    for order in ORDERS:
        test = getattr(operator, order)
        table[f"cmpf o{order},"] = lambda a, b, test=test: not unordered(a, b) and test(a, b)
        table[f"cmpf u{order},"] = lambda a, b, test=test: unordered(a, b) or test(a, b)
    return table


def cases():
    """Gives the op's text, the types of its operands and results, and its meaning."""
    for name in [*INTEGERS, *FLOATS]:
        for op, f in (integer_meanings(INTEGERS[name]) if name in INTEGERS else float_meanings()).items():
            carry = op == "addui_extended"
            results = ["i1"] if "cmp" in op else [name, "i1"] if carry else [name] * (1 + ("extended" in op))
            yield f"{op} %a0, %a1 : {name}{', i1' * carry}", [name, name], results, f
    for a, width in WIDTHS.items():
        for b in [*WIDTHS, *FLOATS]:
            ops = (["uitofp", "sitofp"] if b in FLOATS else [] if a == b else
                   ["index_castui", "index_cast"] if "index" in (a, b) else
                   ["extui", "extsi"] if width < WIDTHS[b] else ["trunci"])
            for op, f in zip(ops, (int, lambda x, width=width: signed(x, width))):
                if b not in FLOATS or (a != "index" and width <= 16):
                    yield f"{op} %a0 : {a} to {b}", [a], [b], f
        for op, least in (("fptoui", 0), ("fptosi", -1 << width - 1)) if a != "index" else ():
            yield f"{op} %a0 : f16 to {a}", ["f16"], [a], lambda x, least=least, width=width: (
                int(x) if least - 1 < x < least + (1 << width) else None)
    for name in ("f16", "bf16"):
        yield f"truncf %a0 : f32 to {name}", ["f32"], [name], float
        yield f"extf %a0 : {name} to f32", [name], ["f32"], float
    for a, b in itertools.permutations(("i16", "f16", "bf16"), 2):
        yield f"bitcast %a0 : {a} to {b}", [a], [b], lambda x, a=a, b=b: bitcast(x, a, b)


def samples(name, rng):
    if name in FLOATS:
        edges = [0.0, -0.0, 1.0, -1.5, math.inf, math.nan, 65519.0, 65520.0, 2.0**-25, 1.25 * 2.0**-25, 3 * 2.0**-25,
                 1 + 2.0**-11, 1 + 3 * 2.0**-11, 1 + 2.0**-8, 1 + 3 * 2.0**-8, rng.uniform(-1e-4, 1e-4), 3.4e38, 99.7]
        return [nearest(x, name) for x in edges]
    width = WIDTHS[name]
    top = 1 << width - 1
    return sorted({x % (1 << width) for x in (0, 1, 3, -1, -3, top, top - 1, rng.getrandbits(width))})


def instructions(width):
    """What each instruction computes from operands whose first has that width."""
    table = {"IsNan": math.isnan, "FNegate": operator.neg, "LogicalNot": operator.not_, "SNegate": operator.neg,
             "Select": lambda c, a, b: a if c else b, "UConvert": int, "FConvert": float, "ConvertUToF": int,
             "ConvertFToU": int, "ConvertFToS": int, "SConvert": lambda a: signed(a, width),
             "ConvertSToF": lambda a: signed(a, width), "GL.SAbs": lambda a: abs(signed(a, width)),
             "GL.FMax": max, "GL.FMin": min}
    same = ("IAdd addi ISub subi IMul muli UDiv divui SDiv divsi UMod remui BitwiseAnd andi BitwiseOr ori "
            "BitwiseXor xori LogicalAnd andi LogicalOr ori ShiftLeftLogical shli ShiftRightLogical shrui "
            "ShiftRightArithmetic shrsi IAddCarry addui_extended UMulExtended mului_extended SMulExtended "
            "mulsi_extended GL.SMax maxsi GL.SMin minsi GL.UMax maxui GL.UMin minui CL.s_max maxsi CL.s_min minsi "
            "CL.u_max maxui CL.u_min minui SRem remsi FAdd addf FSub subf FMul mulf FDiv divf").split()
    meanings = integer_meanings(width) | float_meanings()
    table |= {ours: meanings[theirs] for ours, theirs in zip(same[::2], same[1::2])}
    table |= {"Ordered": meanings["cmpf ord,"], "Unordered": unordered,
              "CL.fmax": lambda a, b: b if a != a else max(a, b), "CL.fmin": lambda a, b: b if a != a else min(a, b)}
    for order, word in ORDERS.items():
        table["FOrd" + word], table["FUnord" + word] = meanings[f"cmpf o{order},"], meanings[f"cmpf u{order},"]
        for prefix, kind in (("I", ""), ("Logical", "")) if order in ("eq", "ne") else (("U", "u"), ("S", "s")):
            table[prefix + word] = meanings[f"cmpi {kind}{order},"]
    return table


INSTRUCTIONS = {width: instructions(width) for width in INTEGERS.values()}


def as_type(x, name):
    return nearest(x, name) if name in FLOATS else int(x) % (1 << WIDTHS[name])


def step(op, properties, operands, source, target):
    if op == "Constant":
        text = properties.split()[2].rstrip("}>")
        return int(text == "true") if target == "i1" else as_type((float if target in FLOATS else int)(text), target)
    if op == "CompositeExtract":
        return as_type(operands[0]["[1" in properties], target)
    if op == "Bitcast":
        return bitcast(*operands, source, target)
    result = INSTRUCTIONS[WIDTHS.get(source, 32)][op](*operands)
    assert result is not None, f"{op} is undefined on {operands}"
    return result if "struct" in target else as_type(result, target)


def interpret(body, arguments, rng):
    values = {f"%arg{i}": x for i, x in enumerate(arguments)}
    for name, op, used, properties, source, target in body:
        operands = [values[x] for x in used.split(", ") if x]
        if op == "func.return":
            return operands
        if op.startswith("spirv."):
            values[name] = step(op[6:], properties, operands, source, target)
        else:
            assert op == "builtin.unrealized_conversion_cast", op
            noise = rng.getrandbits(32) << WIDTHS[source] if source in WIDTHS else 0
            values[name] = operands[0] if target in FLOATS else as_type(operands[0] | noise, target)


def main():
    tests, rng = list(cases()), random.Random(1)
    text = f"module attributes {{spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [{sys.argv[1]}], []>, "
    text += "#spirv.resource_limits<>>} {\n"
    for i, (op, inputs, results, _) in enumerate(tests):
        names, types = ", ".join(f"%r{k}" for k in range(len(results))), ", ".join(results)
        parameters = ", ".join(f"%a{k}: {name}" for k, name in enumerate(inputs))
        text += f"func.func @f{i}({parameters}) -> ({types}) {{\n{names} = arith.{op}\nreturn {names} : {types}\n}}\n"
    output = subprocess.run(["weft-opt", "--convert-arith-to-spirv", "--mlir-print-op-generic"], input=text + "}",
                            stdout=subprocess.PIPE, text=True, check=True).stdout
    count = 0
    for (op, inputs, results, meaning), function in zip(tests, output.split('"func.func"')[1:], strict=True):
        function = re.sub(r"%arg(\d+)", lambda m, first=int(re.search(r"%arg(\d+)", function)[1]):
                          f"%arg{int(m[1]) - first}", function)
        body = re.findall(r'(?:(%\w+) = )?"([\w.]+)"\((.*?)\) (<.*> )?: \((\w*).*\) -> (.*)', function)
        values = samples(inputs[0], rng)
        if op.startswith("bitcast %a0 : i16"):
            values += [0x03ff, 0x0400, 0x0401, 0x7bff, 0x7c00, 0xfc00, 0x7f80]
        for arguments in [(a, b) for a in values for b in values] if len(inputs) == 2 else [(a,) for a in values]:
            expected = meaning(*arguments)
            if expected is not None:
                expected = [as_type(x, name) for x, name in zip(expected if len(results) == 2 else [expected], results)]
                actual = interpret(body, arguments, rng)
                assert repr(actual) == repr(expected), f"{op} of {arguments} gives {actual}, not {expected}"
                count += 1
    print(f"{len(tests)} ops agree on {count} inputs")


main()
