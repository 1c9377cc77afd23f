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


def two_way_chain(count):
    """It is entered at both ends, so each two blocks make another irreducible loop."""
    yield f"cf.cond_br %c, ^link0, ^link{count}\n^link0:\ncf.br ^link1"
    for i in range(1, count):
        yield f"^link{i}:\ncf.cond_br %c, ^link{i - 1}, ^link{i + 1}"
    yield f"^link{count}:\ncf.br ^link{count - 1}"


def switch_in_loop(count):
    """Each case defines a value, which a block of its own uses after the loop."""
    yield "cf.br ^head\n^head:"
    yield f"cf.switch %x : i32, [default: ^head{''.join(f', {i}: ^case{i}' for i in range(count))}]"
    for i in range(count):
        yield f'^case{i}:\n%v{i} = "test.work"() : () -> i32\ncf.cond_br %c, ^head, ^return{i}'
        yield f"^return{i}:\nreturn %v{i} : i32"


def switch_with_wide_case(count):
    """One case takes many values out of the loop, and the others none."""
    types = ", ".join(["i32"] * count)
    yield "cf.br ^head\n^head:"
    cases = "".join(f", {i}: ^head" for i in range(count))
    yield f"cf.switch %x : i32, [default: ^after({', '.join(['%x'] * count)} : {types}){cases}]"
    yield f"^after({', '.join(f'%v{i}: i32' for i in range(count))}):\nreturn %v0 : i32"


def relaying_whiles(count):
    """Each loop hands on the result of the one before."""
    for i in range(count):
        previous = f"%v{i - 1}" if i else "%x"
        yield f"%v{i} = scf.while : () -> i32 {{ scf.condition(%c) {previous} : i32 }} do {{ ^b(%y: i32): scf.yield }}"
    yield f"return %v{count - 1} : i32"


SHAPES = [ifs, early_returns, nested_loops, two_way_chain, switch_in_loop, switch_with_wide_case, relaying_whiles]

if __name__ == "__main__":
    shape = {shape.__name__: shape for shape in SHAPES}[sys.argv[1].replace("-", "_")]
    print("func.func @f(%c: i1, %x: i32) -> i32 {", *shape(int(sys.argv[2])), "}", sep="\n")
