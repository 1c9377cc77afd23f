"""Measures what it costs to work on a dialect: a copy of docs/examples/poly, built against an installation."""

import re
import resource
import shutil
import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parents[2] / "docs" / "examples" / "poly"


def cpu_seconds(folder: Path, script: str) -> float:
    """Of a shell script and all that it starts."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    result = subprocess.run(script, shell=True, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if result.returncode:
        sys.exit(f"bench: '{script}' failed:\n{result.stdout}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def seconds_after_edit(project: Path, script: str, runs: int) -> float:
    """Each run changes a word of an op's syntax and of its test, which passes only if the edit has taken effect."""
    times = []
    for _ in range(runs):
        for path in project / "poly.def", project / "test" / "syntax.mlir":
            text, count = re.subn(r"\bby_*\b", r"\g<0>_", path.read_text())
            assert count, f"{path.name} has no word to change"
            path.write_text(text)
        times.append(cpu_seconds(project, script))
    return min(times)


def report(build: Path, scratch: Path, runs: int) -> None:
    project = scratch / "poly"
    shutil.copytree(EXAMPLE, project)
    (scratch / "build").symlink_to(build)
    cpu_seconds(scratch, """set -e
        cmake --install build --prefix prefix
        cmake -S poly -B poly/out -G Ninja -DCMAKE_BUILD_TYPE=Release "-DCMAKE_PREFIX_PATH=$PWD/prefix"
        ninja -C poly/out
        strip -o stripped poly/out/poly-opt""")
    cache = dict(line.partition("=")[::2] for line in (project / "out" / "CMakeCache.txt").read_text().splitlines())
    if not Path(cache["WEFT_FILECHECK:FILEPATH"]).is_file():
        sys.exit("bench: FileCheck is not installed; ./dev bench installs it")
    (project / "FileCheck").symlink_to(cache["WEFT_FILECHECK:FILEPATH"])

    test = "test/syntax.mlir | ./FileCheck test/syntax.mlir"
    compiled = seconds_after_edit(project, f"ninja -C out && out/poly-opt {test}", runs)
    loaded = seconds_after_edit(project, f"../prefix/bin/weft-opt --load=poly.def {test}", 5 * runs)
    ops = sum(line.startswith("op ") for line in (project / "poly.def").read_text().splitlines())
    lines = sum(path.read_text().count("\n") for path in (project / "out").glob("*.generated/poly.def.[ch]"))
    print(f"\nThe poly example, of {ops} ops:")
    for name, figure in [("CPU time from an edit to a passing poly-opt | FileCheck", f"{compiled * 1e3:.0f} ms"),
                         ("the same with weft-opt --load", f"{loaded * 1e3:.1f} ms"),
                         ("generated lines for each op", f"{lines / ops:.0f}"),
                         ("poly-opt, stripped", f"{(scratch / 'stripped').stat().st_size / 1e3:.0f} kB")]:
        print(f"  {name:<58}{figure:>9}")
