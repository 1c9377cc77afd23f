"""Measures the CPU time and peak memory of weft-opt, beside mlir-opt 22 if that is installed.

Both tools get the same input and flags, and must print the same bytes unless the row says otherwise. Their runs
alternate, so that a ratio holds even on a busy machine. To measure something else, add to ROWS.
"""

import argparse
import filecmp
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Dict, List, NamedTuple, Sequence, Tuple

import chart
import edit
import inputs
import kernels
from timing import cpu_seconds

PEER = "mlir-opt-22"
ONE_THREAD = ("--mlir-disable-threading",)
FUNCTION_PASSES = "--pass-pipeline=builtin.module(func.func(canonicalize,cse))"
TO_LLVM = tuple(f"--convert-{step}" for step in ("scf-to-cf", "arith-to-llvm", "cf-to-llvm", "func-to-llvm"))
THREADS = "threads"
POLY = "poly"
MC = "mc"
MC_PEER = "llvm-mc-22"
KERNELS = "kernels"


class Row(NamedTuple):
    name: str
    generator: inputs.Generator
    flags: Tuple[str, ...] = ONE_THREAD
    repeats: int = 1  # times --runs, for a row so short that it is noisy
    prints_the_same: bool = True


ROWS = [
    Row("start-up", inputs.empty, repeats=10),
    Row("round trip", inputs.program),
    Row("generic form", inputs.program, ONE_THREAD + ("--mlir-print-op-generic",)),
    Row("cse", inputs.program, ONE_THREAD + ("--cse",)),
    Row("canonicalize", inputs.program, ONE_THREAD + ("--canonicalize", "--cse"), prints_the_same=False),
    Row("to llvm", inputs.program, ONE_THREAD + TO_LLVM, prints_the_same=False),
    Row("constants", inputs.constants),
    Row("dense constant", inputs.dense),
]


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int


def peak_bytes(command: Sequence[str], folder: Path) -> int:
    """Goes through GNU time: a child of this process would start with Python's own peak as its own."""
    report = folder / "peak"
    cpu_seconds(["time", "--format=%M", f"--output={report}", *command], Path(os.devnull))
    return 1024 * int(report.read_text())


def measure(row: Row, tools: Sequence[str], source: Path, runs: int) -> Tuple[List[Cost], bool]:
    """Returns the cost of each tool, and whether they all printed the same."""
    commands = [[tool, str(source), *row.flags] for tool in tools]
    outputs = [source.with_name(f"output{i}") for i in range(len(tools))]
    rounds = [list(map(cpu_seconds, commands, outputs)) for _ in range(runs * row.repeats)]
    costs = [Cost(min(times), peak_bytes(command, source.parent)) for command, times in zip(commands, zip(*rounds))]
    filecmp.clear_cache()
    return costs, all(filecmp.cmp(outputs[0], other, shallow=False) for other in outputs[1:])


def print_line(name: str, size: str, cells: Sequence[str]) -> None:
    print(f"{name:<16}{size:<20}" + "".join(f"{cell:>11}" for cell in cells), flush=True)


def print_row(row: Row, work: inputs.Input, costs: Sequence[Cost]) -> Dict[str, float]:
    """Returns the row's speed-up under its name, if a peer has run."""
    ours = costs[0]
    cells = [f"{ours.seconds * 1e3:.1f}", f"{ours.peak_bytes / 2**20:.1f}"]
    cells += [f"{total / work.units:.0f}" if work.units else "-" for total in (ours.seconds * 1e9, ours.peak_bytes)]
    for peer in costs[1:]:
        cells += [f"{peer.seconds * 1e3:.1f}", f"{peer.peak_bytes / 2**20:.1f}",
                  f"{peer.seconds / ours.seconds:.1f}x", f"{ours.peak_bytes / peer.peak_bytes:.2f}"]
    print_line(row.name, f"{work.units:,} {work.unit}s" if work.units else "", cells)
    return {row.name: peer.seconds / ours.seconds for peer in costs[1:]}


def seconds_in_function_passes(command: Sequence[str]) -> float:
    """By the wall clock, as --mlir-timing reports it."""
    report = subprocess.run([*command, FUNCTION_PASSES, "--mlir-timing", "-o", os.devnull],
                            stderr=subprocess.PIPE, text=True, check=True).stderr
    return next(float(line.split()[0]) for line in report.splitlines() if line.endswith("func.func(...)"))


def compare_threads(tool: str, source: Path, runs: int) -> None:
    commands = [[tool, str(source), *ONE_THREAD], [tool, str(source)]]
    rounds = [list(map(seconds_in_function_passes, commands)) for _ in range(runs)]
    one, many = min(times[0] for times in rounds), min(times[1] for times in rounds)
    ratio = f" ({one / many:.2f}x)" if many else ""
    print(f"\nFunction passes take {one * 1e3:.1f} ms on one thread and {many * 1e3:.1f} ms on "
          f"{len(os.sched_getaffinity(0))}{ratio}, by the wall clock.")


def compare_assemblers(folder: Path, scratch: Path, size: int, runs: int, with_peer: bool) -> Dict[str, float]:
    """The input is every form of every instruction, over and over, less the few lines that the peer refuses."""
    tools = [str(folder / "weft-mc")] + ([MC_PEER] if with_peer and shutil.which(MC_PEER) else [])
    target = ("--triple=amdgcn-amd-amdhsa", "--mcpu=gfx1100", "-o", "-")
    forms = subprocess.run([folder / "every-form", "gfx1100"], capture_output=True, text=True, check=True).stdout
    errors = subprocess.run([tools[-1], *target], input=forms, capture_output=True, text=True).stderr
    refused = set(map(int, re.findall(r"^<stdin>:(\d+):\d+: error", errors, re.M)))
    forms = "".join(line for number, line in enumerate(forms.splitlines(True), 1) if number not in refused)
    listing = subprocess.check_output([tools[0], *target, "--show-encoding"], input=forms, text=True)
    codes = "".join(code + "\n" for code in re.findall(r"; encoding: \[(.*)\]", listing))
    copies = max(1, size // forms.count("\n"))
    speed_ups: Dict[str, float] = {}
    for name, flag, text in ("assemble", "--filetype=obj", forms), ("disassemble", "--disassemble", codes):
        work = inputs.Input(text * copies, text.count("\n") * copies, "line")
        (scratch / name).write_text(work.text)
        row = Row(name, inputs.empty, (*target, flag))
        speed_ups |= print_row(row, work, measure(row, tools, scratch / name, runs)[0])
    return speed_ups


def positive(text: str) -> int:
    if not text.isdigit() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive number")
    return int(text)


def read_arguments() -> argparse.Namespace:
    names = [row.name for row in ROWS] + [MC, THREADS, KERNELS, POLY]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"run only these of: {', '.join(names)}")
    parser.add_argument("--bin", type=Path, default=Path(__file__).resolve().parents[2] / "build" / "bin",
                        help="the folder of weft-opt (default: build/bin)")
    parser.add_argument("--size", type=positive, default=200_000, help="ops in an input (default: %(default)s)")
    parser.add_argument("--runs", type=positive, default=3, help="take the best of so many (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1, help="of the inputs (default: %(default)s)")
    parser.add_argument("--alone", action="store_true", help=f"run neither {PEER} nor {kernels.PEER}")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the inputs in DIR, to profile with")
    parser.add_argument("--chart", type=Path, metavar="FILE", help="draw the speed-ups into FILE, as SVG")
    arguments = parser.parse_args()
    for name in arguments.rows:
        if name not in names:
            parser.error(f"there is no row '{name}'; there are: {', '.join(names)}")
    if not (arguments.bin / "weft-opt").is_file():
        parser.error(f"there is no weft-opt in {arguments.bin}; run ./dev build")
    if not shutil.which("time"):
        parser.error("GNU time is not installed; Debian's package is 'time'")
    return arguments


def main() -> int:
    arguments = read_arguments()
    tools = [str(arguments.bin.resolve() / "weft-opt")]
    headings = ["ms", "MiB", "ns each", "bytes each"]
    if not arguments.alone and shutil.which(PEER):
        tools.append(PEER)
        headings += ["peer ms", "peer MiB", "speed-up", "memory"]
        print(f"The peer is {PEER}, or {MC_PEER} for weft-mc. 'memory' is Weft's peak as a share of the peer's.")
    elif not arguments.alone:
        print(f"{PEER} is not installed, so these are Weft's figures alone; ./dev oracles installs it.")
    print(f"CPU time is the best of {arguments.runs}, and includes start-up.\n")
    print_line("", "", headings)

    if arguments.keep:
        arguments.keep.mkdir(parents=True, exist_ok=True)
    differing = []
    speed_ups: Dict[str, float] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for row in ROWS:
            if arguments.rows and row.name not in arguments.rows:
                continue
            work = row.generator(random.Random(arguments.seed), arguments.size)
            source = Path(scratch) / f"{row.generator.__name__}.mlir"
            source.write_text(work.text)
            if arguments.keep:
                shutil.copy(source, arguments.keep)
            costs, is_same = measure(row, tools, source, arguments.runs)
            speed_ups |= print_row(row, work, costs)
            if row.prints_the_same and not is_same:
                differing.append(row.name)
        if not arguments.rows or MC in arguments.rows:
            speed_ups |= compare_assemblers(arguments.bin.resolve(), Path(scratch), arguments.size, arguments.runs,
                                            len(tools) > 1)
        if not arguments.rows or THREADS in arguments.rows:
            source = Path(scratch) / "functions.mlir"
            source.write_text(inputs.program(random.Random(arguments.seed), arguments.size).text)
            compare_threads(tools[0], source, 3 * arguments.runs)
        if not arguments.rows or KERNELS in arguments.rows:
            kernels.report(arguments.bin.resolve(), arguments.keep or Path(scratch), arguments.seed, arguments.runs,
                           arguments.alone)
        if not arguments.rows or POLY in arguments.rows:
            edit.report(arguments.bin.resolve().parent, Path(scratch), arguments.runs)
    if arguments.chart:
        if not speed_ups:
            sys.exit("bench: there is nothing to chart, as no row was compared with a peer")
        arguments.chart.write_text(chart.draw(speed_ups))
    if differing:
        print(f"\nbench: the tools print different text for: {', '.join(differing)}", file=sys.stderr)
    elif len(tools) > 1:
        print("\nBoth tools printed the same bytes wherever they should.")
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
