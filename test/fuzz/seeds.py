"""Writes the first inputs of a fuzz target, which come from the project's own tests.

Usage: seeds.py TARGET FOLDER [COUNT]

They go to FOLDER/0, FOLDER/1 and so on, and a dictionary of their words to FOLDER.dict. With COUNT, only so many are
written, evenly spread. Weft's tools must be on PATH.
"""

import importlib
import random
import re
import shutil
import struct
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle, product
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LARGEST_SEED = 8192


def files(*patterns: str) -> list[Path]:
    return sorted(path for pattern in patterns for path in ROOT.glob(pattern))


def parts(path: Path) -> Iterator[bytes]:
    """What is between the `// -----` lines of a test, without comments."""
    for part in re.split(rb"(?m)^// -----.*\n", path.read_bytes()):
        yield re.sub(rb"(?m)^\s*//.*\n", b"", part).strip() + b"\n"


def commands(path: Path) -> list[bytes]:
    """The arguments of each weft-opt that a test runs."""
    return re.findall(rb"RUN:.*?weft-opt ([^|\n]*)", path.read_bytes().replace(b"\\\n", b""))


def flags(command: bytes) -> list[tuple[bytes, bytes]]:
    """The names and values of those that may be passes or --emit."""
    found = re.findall(rb"""--([\w-]+)(?:=('[^']*'|"[^"]*"|\S*))?""", command)
    return [(name, value.strip(b"'\"")) for name, value in found
            if not re.match(rb"allow-|split-|verify-|mlir-|check-|implicit-|load|link", name)]


def ir() -> Iterator[bytes]:
    """The parts of a test take turns at the flags of its commands."""
    for path in files("test/**/*.mlir", "docs/examples/**/*.mlir"):
        lines = [b"".join(b" --%s=%s" % flag for flag in flags(command)) for command in commands(path)]
        for line, part in zip(cycle(list(filter(None, lines)) or [b""]), parts(path)):
            functions = re.findall(rb"(?ms)^\w+\.(?:func|kernel)[^\n]*{$.*?^}\n", part)
            for text in functions if len(part) > LARGEST_SEED // 4 and functions else [part]:
                yield b"//%s\n%s" % (line, text) if line else text


def pipeline() -> Iterator[bytes]:
    for path in files("test/**/*.mlir", "test/**/*.test"):
        for found in map(flags, commands(path)):
            yield from (value for name, value in found if name == b"pass-pipeline")
            steps = [b"%s{%s}" % (name, value) if value else name for name, value in found
                     if name not in (b"emit", b"pass-pipeline")]
            yield b"builtin.module(%s)" % b",".join(steps)
            yield b"builtin.module(any(%s))" % b",".join(steps)


def declarations(path: Path) -> Iterator[bytes]:
    """Those of a .def and the files that it includes, with their doc comments."""
    text = re.sub(rb"(?m)^\s*//(?!/).*\n", b"", path.read_bytes())
    for declaration in re.findall(rb"(?m)(?:^///.*\n)*^\w.*\n(?:^(?!\w|///).*\n)*", text):
        included = re.match(rb'include "(.*)"', declaration)
        if included and (file := path.parent / included[1].decode()).is_file() and file != path:
            yield from declarations(file)
        else:
            yield declaration


def def_() -> Iterator[bytes]:
    """Small files whole, and each declaration with those that it needs."""
    for path in files("defs/*.def", "docs/**/*.def", "test/**/*.def"):
        pieces = list(declarations(path))
        if any(re.match(rb'(import|include) "amdgpu/', piece) for piece in pieces):  # too slow to load
            continue
        yield b"".join(pieces)
        words = [re.findall(rb"[\w.]+", re.sub(rb"///.*", b"", piece)) + [b"", b""] for piece in pieces]
        header = {i for i, (keyword, *_) in enumerate(words) if keyword in (b"dialect", b"import")}
        places = {name: i for i, (_, name, *_) in enumerate(words) if name and i not in header}
        for first in range(len(pieces)):
            needed = [first]
            for i in needed:
                needed += {places[word] for word in words[i] if word in places}.difference(needed)
            yield b"".join(pieces[i] for i in sorted(header.union(needed)))


def output(*command: str | Path, text: bytes = b"") -> bytes:
    return subprocess.run(command, input=text, capture_output=True, check=True).stdout


def compiled_kernels(emit: str) -> Iterator[bytes]:
    for path in files("docs/examples/kernels/*.mlir", "test/backend/amdgpu/kernel-abi.mlir"):
        yield output("weft-opt", path, f"--emit={emit}")


def random_instructions() -> list[bytes]:
    """These have the mnemonics that no test spells out."""
    rng = random.Random(1)
    text = "".join(str(list(rng.randbytes(12))) + "\n" for _ in range(4000)).encode()
    lines = output("weft-mc", "--mcpu=gfx1150", "--disassemble", text=text).splitlines(keepends=True)
    return list({line.split()[0]: line for line in lines}.values())


def assembly() -> Iterator[bytes]:
    """Files that have directives whole, and every statement by itself."""
    yield from compiled_kernels("asm")
    for path in files("test/backend/amdgpu/**/*.s", "test/backend/amdgpu/mc/*.test"):
        for part in parts(path):
            yield part
            yield from part.splitlines(keepends=True)
    yield from random_instructions()


def machine_code() -> Iterator[bytes]:
    """The encodings that the tests expect, as bytes and as text."""
    for path in files("test/backend/amdgpu/mc/*"):
        for number, text in enumerate(re.findall(rb"\[0x..(?:,0x..)+\]", path.read_bytes())):
            yield bytes(int(byte, 16) for byte in text[1:-1].split(b","))
            if number % 8 == 0:
                yield text + b" # a comment\n0 0 0260 191\n"


def code_object() -> Iterator[bytes]:
    """Compiled kernels, assembled ones, and the small ones that test the simulator's checks."""
    assemble = ["weft-mc", "--mcpu=gfx1150", "--filetype=hsaco"]
    yield from compiled_kernels("hsaco")
    for path in files("test/backend/amdgpu/asm/code-object.s", "test/backend/amdgpu/sim/Inputs/bare.s"):
        yield output(*assemble, path)
    sys.path.append(str(ROOT / "test/backend/amdgpu/sim/Inputs"))
    verdicts = importlib.import_module("verdicts")
    for path in files("test/backend/amdgpu/sim/*.test"):
        for _, code, settings in verdicts.kernels(path):
            wave = settings.get("wave", "32")
            if ".rept" not in code:
                yield output(*assemble, f"--mattr=+wavefrontsize{wave}", text=verdicts.source_of(code, wave).encode())


def npy() -> Iterator[bytes]:
    """Each type, with the versions, shapes and orders in turn."""
    kinds = ["|i1", "|u1"] + [f"<{letter}{size}" for letter in "iuf" for size in (2, 4, 8)]
    shapes = [("()", 1, False), ("(0,)", 0, False), ("(2, 3)", 6, False), ("(4, 1)", 4, True)]
    for (kind, (shape, count, order)), version in zip(product(kinds, shapes), cycle([1, 2, 3])):
        header = f"{{'descr': '{kind}', 'fortran_order': {order}, 'shape': {shape}, }}\n".encode()
        yield (struct.pack("<6sBBH" if version == 1 else "<6sBBI", b"\x93NUMPY", version, 0, len(header)) + header
               + random.Random(header).randbytes(count * int(kind[2])))


TARGETS: dict[str, Callable[[], Iterable[bytes]]] = {
    "assembly": assembly,
    "code_object": code_object,
    "def": def_,
    "ir": ir,
    "machine_code": machine_code,
    "npy": npy,
    "pipeline": pipeline,
}


def main(target: str, folder: Path, count: int | None) -> None:
    seeds = [seed for seed in dict.fromkeys(TARGETS[target]()) if len(seed) <= LARGEST_SEED]
    if count and count < len(seeds):
        seeds = [seeds[i * len(seeds) // count] for i in range(count)]
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for number, seed in enumerate(seeds):
        (folder / str(number)).write_bytes(seed)
    words = set(re.findall(rb"(?<![\w%^@.-])[!#.]?[A-Za-z_][\w.-]{1,60}", b" ".join(seeds)))
    Path(f"{folder}.dict").write_bytes(b"".join(b'"%s"\n' % word for word in sorted(words)))


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4) or sys.argv[1] not in TARGETS:
        sys.exit(f"Usage: seeds.py {'|'.join(TARGETS)} FOLDER [COUNT]")
    main(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]) if sys.argv[3:] else None)
