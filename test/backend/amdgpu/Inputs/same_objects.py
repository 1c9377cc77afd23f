"""same_objects.py INPUT SCRATCH MC_FLAG...: compares weft-opt's files with those that LLVM makes of its listing."""
import difflib
import filecmp
import re
import subprocess
import sys


def output(*command):
    return subprocess.check_output(command, text=True)


def relative(code):
    """Addresses and the distances to them depend on a linker's layout; those within the code do not."""
    return re.sub(r"// [0-9A-F]+:|^[0-9a-f]{16} ", "", code[code.index("Disassembly"):], flags=re.M).splitlines()


def describe(path):
    header = [line for line in output("llvm-readelf-22", "-h", path).splitlines() if re.search("Flags|ABI|Type", line)]
    notes = output("llvm-readelf-22", "--notes", path).splitlines()
    rows = [line.split(maxsplit=7) for line in output("llvm-readelf-22", "-s", path).splitlines()]
    symbols = sorted(" ".join(row[2:6] + row[7:]) for row in rows if len(row) == 8 and row[3] in ("FUNC", "OBJECT"))
    assert any("amdhsa.kernels" in line for line in notes) and symbols
    code = relative(output("llvm-objdump-22", "-dr", path))
    return header, notes, symbols, code, relative(output("llvm-objdump-22", "-Dr", "-j", ".rodata", path))


def main(source, scratch, *flags):
    for kind in "asm", "bin", "obj", "hsaco":
        output("weft-opt", source, f"--emit={kind}", "-o", f"{scratch}.{kind}")
    output("llvm-mc-22", "-triple=amdgcn-amd-amdhsa", *flags, "-filetype=obj", f"{scratch}.asm", "-o", f"{scratch}.o")
    output("ld.lld-22", "-shared", f"{scratch}.o", "-o", f"{scratch}.so")
    output("llvm-objcopy-22", "-O", "binary", "--only-section=.text", f"{scratch}.so", f"{scratch}.text")
    assert filecmp.cmp(f"{scratch}.bin", f"{scratch}.text", shallow=False), "the bytes differ"
    for ours, theirs in ("obj", "o"), ("hsaco", "so"):
        for got, wanted in zip(describe(f"{scratch}.{ours}"), describe(f"{scratch}.{theirs}")):
            assert got == wanted, "\n".join(difflib.unified_diff(got, wanted, ours, theirs))


main(*sys.argv[1:])
