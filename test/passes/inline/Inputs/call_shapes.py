"""Prints a module in which each of SIZE functions calls the one before it. Usage: call_shapes.py SHAPE SIZE"""

import sys

SQUARE = "%m = arith.muli %a, %a : i32"
BODIES = {
    "chain": SQUARE + "\n%r = {call}(%c, %m) : (i1, i32) -> i32",
    "blocks": "cf.br ^next\n^next:\n%r = {call}(%c, %a) : (i1, i32) -> i32",
    "tree": "%m = {call}(%c, %a) : (i1, i32) -> i32\n%r = {call}(%c, %m) : (i1, i32) -> i32",
    "nest": "%r = scf.if %c -> i32 {{\n%m = {call}(%c, %a) : (i1, i32) -> i32\n"
    "scf.yield %m : i32\n}} else {{\nscf.yield %a : i32\n}}",
}

shape, size = sys.argv[1], int(sys.argv[2])
for i in range(size + 1):
    body = BODIES[shape].format(call=f"func.call @f{i - 1}") if i else SQUARE.replace("%m", "%r")
    print(f"func.func {'' if i == size else 'private '}@f{i}(%c: i1, %a: i32) -> i32 {{")
    print(body, "return %r : i32", "}", sep="\n")
