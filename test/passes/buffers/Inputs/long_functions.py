"""Prints a function on tensors of some shape and size: `long_functions.py SHAPE COUNT`."""

import sys

T = "tensor<4xi8>"


def insert(result, source):
    return f"%{result} = tensor.insert %x into %{source}[%i] : {T}"


def read(value):
    return f"tensor.extract %{value}[%i] : {T}"


def versions(count):
    """Every version is needed at the end."""
    yield from (insert(f"t{k + 1}", f"t{k}") for k in range(count))
    yield from (read(f"t{k}") for k in range(count))


def ifs(count):
    for k in range(count):
        yield f"%t{k + 1} = scf.if %c -> {T} {{ {insert('u', f't{k}')} scf.yield %u : {T} }}"
        yield f"else {{ scf.yield %t{k} : {T} }} {read(f't{k}')}"


def selects(count):
    for k in range(count):
        yield f"{insert(f'u{k}', f't{k}')} %t{k + 1} = arith.select %c, %u{k}, %t{k} : {T}"


def loops(count):
    for k in range(count):
        yield f"cf.br ^head{k}(%t{k} : {T})\n^head{k}(%a{k}: {T}): {insert(f't{k + 1}', f'a{k}')} {read(f'a{k}')}"
        yield f"cf.cond_br %c, ^head{k}(%t{k + 1} : {T}), ^after{k}\n^after{k}:"


def early_returns(count):
    for k in range(count):
        yield f"cf.cond_br %c, ^exit{k}, ^next{k}\n^exit{k}: return %t{k} : {T}"
        yield f"^next{k}: {insert(f't{k + 1}', f't{k}')}"


def wide_switch(count):
    yield f"%n = arith.index_cast %i : index to i32 {insert('u', 't0')} cf.switch %n : i32, [default: ^join(%t0 : {T})"
    yield from (f", {k}: ^join(%u : {T})" for k in range(count))
    yield f"]\n^join(%t{count}: {T}):"


def live_across_blocks(count):
    """All the tensors are made first, and each is read after one more branch and loop."""
    yield from (insert(f"t{k + 1}", f"t{k}") for k in range(count))
    for k in range(count):
        yield f"cf.cond_br %c, ^side{k}, ^join{k}\n^side{k}: cf.br ^join{k}\n^join{k}:"
        yield f"cf.cond_br %c, ^body{k}, ^after{k}\n^body{k}: cf.br ^join{k}\n^after{k}: {read(f't{k}')}"


SHAPES = [versions, ifs, selects, loops, early_returns, wide_switch, live_across_blocks]

if __name__ == "__main__":
    shape, count = {shape.__name__: shape for shape in SHAPES}[sys.argv[1].replace("-", "_")], int(sys.argv[2])
    print(f"func.func @f(%t0: {T}, %c: i1, %i: index, %x: i8) -> {T} {{", *shape(count), f"return %t{count} : {T}\n}}",
          sep="\n")
