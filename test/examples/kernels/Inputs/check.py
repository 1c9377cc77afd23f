"""check.py KERNEL FILE: runs a kernel of docs/examples/kernels in weft-run, and compares with what the host computes.

The floats are small multiples of a quarter, so that every sum is exact in any order.
"""

import random
import subprocess
import sys

rng = random.Random(1)


def quarters(count):
    return [rng.randint(-32, 32) / 4 for _ in range(count)]


def buffer(kind, values):
    return f"{kind}[{len(values)}]={','.join(map(str, values))}"


def saxpy():
    """The buffers end at or soon after n, and the grid goes on for some whole waves."""
    for n, spare in (0, 1), (1, 0), (64, 0), (150, 0), (150, 9):
        x, y = quarters(n + spare), quarters(n + spare)
        expected = [2.5 * xi + yi for xi, yi in zip(x[:n], y)] + y[n:]
        yield ["--grid=256"], [buffer("f32", y), buffer("f32", x), "f32=2.5", f"u32={n}"], expected


def reduce():
    x = quarters(3 * 256)
    yield [f"--grid={len(x)}"], ["f32[3]", buffer("f32", x)], [sum(x[i:i + 256]) for i in range(0, len(x), 256)]


def matmul():
    for m, n, k in (16, 32, 16), (48, 64, 80):
        rows, columns = [quarters(k) for _ in range(m)], [quarters(k) for _ in range(n)]
        expected = [sum(a * b for a, b in zip(row, column)) for row in rows for column in columns]
        factors = [buffer("f16", sum(lines, [])) for lines in (rows, columns)]
        yield [f"--grid={n},{m // 16}"], [f"f32[{m * n}]", *factors, f"u32={n}", f"u32={k}"], expected


def nearest():
    points, centres = [[list(rng.randbytes(8)) for _ in range(count)] for count in (100, 7)]
    distances = [[sum(abs(a - b) for a, b in zip(point, centre)) for centre in centres] for point in points]
    arguments = ["u32[100]=99", buffer("u8", sum(points, [])), buffer("u8", sum(centres, [])), "u32=7"]
    yield ["--grid=100", "--workgroup=50"], arguments, [row.index(min(row)) for row in distances]


def main(kernel, path):
    for launch, arguments, expected in globals()[kernel]():
        command = ["weft-run", path, "--strict-barriers", "--print=0", *launch, *(f"--arg={a}" for a in arguments)]
        results = list(map(float, subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.split()))
        if results != expected:
            sys.exit(f"{kernel} {launch}: expected {expected}, but got {results}")


main(*sys.argv[1:])
