"""Checks how weft-run reads, prints and saves buffers, through the kernel `idle` of launch.cl."""

import math
import random
import struct
import sys
from pathlib import Path

from harness import Stopped, bits, real, tool, write_npy

CODE, FILE = sys.argv[1], Path(sys.argv[2])


def run(argument, *options):
    return tool("weft-run", CODE, "--kernel=idle", "--grid=1", "--workgroup=1", f"--arg={argument}", "--print=0",
                *options).split()


def same(actual, expected):
    assert actual == expected, f"got {actual}, not {expected}"


def check_text():
    same(run("i8[3]=-128,127,0xff"), ["-128", "127", "-1"])
    same(run("u64[2]=18446744073709551615"), ["18446744073709551615"] * 2)
    same(run("i64[1]=-9223372036854775808"), ["-9223372036854775808"])
    same(run("u8[258]=iota")[254:], ["254", "255", "0", "1"])
    same(run("f16[2052]=iota")[2048:], ["2048", "2048", "2050", "2052"])
    same(run("f32[2]") + run("u16[0]"), ["0", "0"])
    same(run("f32[9]=0.1,-0,inf,-inf,nan,1e30,0x1,0.00012,16777217"),
         ["0.1", "-0", "inf", "-inf", "nan", "1e+30", "1e-45", "0.00012", "16777216"])
    same(run("f16[3]=65504,0.1,6e-8"), ["65504", "0.1", "6e-08"])


def check_floats():
    """All read back, and a double is printed as Python prints it."""
    rng = random.Random(1)
    for width, patterns in [(16, range(0, 2**16, 5)), (32, [rng.getrandbits(32) for _ in range(2000)]),
                            (64, [rng.getrandbits(64) for _ in range(1000)] + [e << 52 for e in range(2048)]),
                            (64, [bits(rng.uniform(-1, 1) * 10.0**rng.randint(-6, 18), 64) for _ in range(1000)])]:
        write_npy(FILE, b"".join(p.to_bytes(width // 8, "little") for p in patterns), f"<f{width // 8}")
        for pattern, text in zip(patterns, run(FILE), strict=True):
            value = real(pattern, width)
            if width == 64 or math.isnan(value):
                same(text, repr(value).removesuffix(".0"))
            else:
                same(bits(float(text), width), pattern)


def npy(header, data=b"", version=1):
    FILE.write_bytes(b"\x93NUMPY" + struct.pack("<BBH" if version == 1 else "<BBI", version, 0, len(header))
                     + header.encode() + data)
    return FILE


def header(kind="<i2", order=False, shape="(2, 3)"):
    return f"{{'descr': '{kind}', 'fortran_order': {order}, 'shape': {shape}, }}  \n"


def refused(file, message):
    try:
        run(file)
    except Stopped as stopped:
        assert message in str(stopped), stopped
    else:
        raise AssertionError(f"no error for {file.read_bytes()}")


def check_files():
    data, listed = struct.pack("<6h", *range(-2, 4)), [str(i) for i in range(-2, 4)]
    for version in (1, 2, 3):
        same(run(npy(header(), data, version), f"--save=0:{FILE}"), listed)
        same(FILE.read_bytes(), b"\x93NUMPY\1\0\x76\0" + header().rstrip().ljust(117).encode() + b"\n" + data)
    same(run(npy('{"shape":(6,1),"fortran_order":True,"descr":"<i2"}', data)), listed)
    same(run(npy(header("|u1", shape="()"), b"\7")), ["7"])
    same(run(npy(header(shape="(99999999999, 0)"))), [])
    refused(npy(header(), data, 4), "has version 4, and only 1 to 3 are supported")
    refused(npy(header(">i2"), data), "the items are '>i2', not little-endian")
    refused(npy(header("<c8"), data), "the items are '<c8'")
    refused(npy(header(order=True), data), "the array is in Fortran order")
    refused(npy(header(), data + b"x"), "the array needs 12 bytes, but the file has 13 for it")
    refused(npy(header(shape=f"({2**32}, {2**32})")), "the array has more than 4294967296 bytes")
    for bad in [header(shape="(-1,)"), header(shape="(2,,3)"), header() + "x", "{}", header().replace(", 's", " 's")]:
        refused(npy(bad, data), "the header does not describe an array of numbers")
    whole = npy(header(), data).read_bytes()
    for size in range(0, len(whole), 3):
        FILE.write_bytes(whole[:size])
        refused(FILE, f"error: {FILE}: ")


check_text()
check_floats()
check_files()
