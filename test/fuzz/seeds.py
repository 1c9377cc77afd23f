"""Writes the first inputs of a fuzz target, which come from the project's own tests.

Usage: seeds.py TARGET FOLDER [COUNT]

They go to FOLDER/0, FOLDER/1 and so on, and a dictionary of their words to FOLDER.dict. With COUNT, only so many are
written, evenly spread. Weft's tools must be on PATH.
"""

import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle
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
        yield b"".join(pieces)
        words = [re.findall(rb"[\w.]+", re.sub(rb"///.*", b"", piece)) + [b"", b""] for piece in pieces]
        header = {i for i, (keyword, *_) in enumerate(words) if keyword in (b"dialect", b"import")}
        places = {name: i for i, (_, name, *_) in enumerate(words) if name and i not in header}
        for first in range(len(pieces)):
            needed = [first]
            for i in needed:
                needed += {places[word] for word in words[i] if word in places}.difference(needed)
            yield b"".join(pieces[i] for i in sorted(header.union(needed)))


TARGETS: dict[str, Callable[[], Iterable[bytes]]] = {
    "def": def_,
    "ir": ir,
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
