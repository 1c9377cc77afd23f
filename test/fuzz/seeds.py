"""Writes the first inputs of a fuzz target, which come from the project's own tests.

Usage: seeds.py TARGET FOLDER [COUNT]

They go to FOLDER/0, FOLDER/1 and so on, and a dictionary of their words to FOLDER.dict. With COUNT, only so many are
written, evenly spread. Weft's tools must be on PATH.
"""

import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LARGEST_SEED = 8192


def files(*patterns: str) -> list[Path]:
    return sorted(path for pattern in patterns for path in ROOT.glob(pattern))


def parts(path: Path) -> Iterator[bytes]:
    """What is between the `// -----` lines of a test, without comments."""
    for part in re.split(rb"(?m)^// -----.*\n", path.read_bytes()):
        yield re.sub(rb"(?m)^\s*//.*\n", b"", part).strip() + b"\n"


def ir() -> Iterator[bytes]:
    for path in files("test/**/*.mlir", "docs/examples/**/*.mlir"):
        yield from parts(path)


TARGETS: dict[str, Callable[[], Iterable[bytes]]] = {
    "ir": ir,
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
