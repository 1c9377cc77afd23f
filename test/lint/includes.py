"""Checks the direction of includes between folders. Usage: includes.py ROOT"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

GENERATED = "the generated headers"

# What each folder stands on. It may include from itself, from these, and from all that these may.
BELOW: dict[str, list[str]] = {
    "runtime/include": [],
    "runtime/support": ["runtime/include"],
    "runtime/ir": ["runtime/support"],
    "runtime/verify": ["runtime/ir"],
    "runtime/text": ["runtime/verify"],
    "runtime/rewrite": ["runtime/verify"],
    "runtime/convert": ["runtime/rewrite"],
    "runtime/tool": ["runtime/ir"],
    "gen/syntax": ["runtime/ir"],
    "gen/model": ["gen/syntax", "runtime/text", "runtime/rewrite"],
    "gen/instance": ["gen/model"],
    "gen/emit": ["gen/instance"],
    "gen/load": ["gen/model"],
    "gen": ["gen/emit", "gen/load", "runtime/tool"],
    GENERATED: [],
    "runtime/passes": ["runtime/convert", "runtime/text", GENERATED],
    "runtime/dialects": ["runtime/passes"],
    "runtime/driver": ["runtime/rewrite", "runtime/text", "runtime/tool", GENERATED],
    "backend/llvm": ["runtime/dialects"],
    "backend/c": ["runtime/dialects"],
    "backend/spirv": ["runtime/dialects"],
    "backend/amdgpu/mc": ["runtime/support"],
    "backend/amdgpu/object": ["backend/amdgpu/mc", "runtime/ir"],
    "backend/amdgpu/asm": ["backend/amdgpu/object"],
    "backend/amdgpu/sim": ["backend/amdgpu/object"],
    "backend/amdgpu/codegen": ["backend/amdgpu/object", "runtime/dialects", "runtime/driver"],
    "backend/amdgpu/tools": ["backend/amdgpu/asm", "backend/amdgpu/sim", "runtime/tool", GENERATED],
}
SEARCHED = ["runtime/include", "runtime", "gen", "backend"]


def reach(folder: str) -> set[str]:
    return {folder}.union(*map(reach, BELOW[folder]))


def folder_of(path: Path) -> str | None:
    return next((str(parent) for parent in path.parents if str(parent) in BELOW), None)


def home_of(root: Path, header: str) -> str | None:
    """None for a header that re2c or bison writes."""
    if header.endswith(".def.h"):
        return GENERATED
    return next((folder_of(Path(base, header)) for base in SEARCHED if (root / base / header).exists()), None)


def faults(root: Path, path: Path) -> Iterator[str]:
    folder = folder_of(path)
    if not folder:
        yield f"{path}: error: its folder is not in the table of includes.py"
        return
    for number, line in enumerate((root / path).read_text().splitlines(), 1):
        if not (match := re.match(r'\s*#\s*include "(.*)"', line)):
            continue
        home = home_of(root, match[1])
        if ".." in match[1]:
            yield f"{path}:{number}: error: name a header from the top of its tree, without '..'"
        elif home and home not in reach(folder):
            yield f"{path}:{number}: error: {folder} must not include from {home}"
        elif path.parent.name == "weft" and "internal/" in match[1]:
            yield f"{path}:{number}: error: a public header must not include an internal one"


def main(root: Path) -> int:
    sources = [path for top in ["runtime", "gen", "backend"] for path in sorted((root / top).rglob("*"))
               if path.suffix in [".c", ".h", ".re", ".y"]]
    found = [fault for path in sources for fault in faults(root, path.relative_to(root))]
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
