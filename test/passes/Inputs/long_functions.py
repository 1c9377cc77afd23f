"""Prints a function of some shape and size: `long_functions.py SHAPE COUNT`."""

import sys


def ifs(count):
    yield from ['scf.if %c { "test.work"() : () -> () }'] * count
    yield "return %x : i32"


def early_returns(count):
    for i in range(count):
        yield f'%v{i} = "test.work"({f"%v{i - 1}" if i else "%x"}) : (i32) -> i32'
        yield f"cf.cond_br %c, ^return{i}, ^next{i}\n^return{i}:\nreturn %v{i} : i32\n^next{i}:"
    yield "return %x : i32"


def nested_loops(count):
    for i in range(count):
        yield f"cf.br ^head{i}\n^head{i}:"
    for i in reversed(range(count)):
        yield f"cf.cond_br %c, ^head{i}, ^after{i}\n^after{i}:"
    yield "return %x : i32"


if __name__ == "__main__":
    shape = {"ifs": ifs, "early-returns": early_returns, "nested-loops": nested_loops}[sys.argv[1]]
    print("func.func @f(%c: i1, %x: i32) -> i32 {", *shape(int(sys.argv[2])), "}", sep="\n")
