"""Measures the compiling of kernels: weft-opt on `low`, beside llc on the same kernel in LLVM IR."""

import os
import random
import re
import shutil
import statistics
import struct
import subprocess
import sys
from pathlib import Path
from typing import List, NamedTuple, Sequence

import kernel_pairs
from timing import cpu_seconds

PEER = "llc-22"
LINKER = "ld.lld-22"
SIZES = [(20, 50), (2_000, 5), (20_000, 3)]  # instructions, and times --runs
MOST_FOR_PEER = 2_000  # it takes a minute or so on the largest
TRIPS = 3


class Compiler(NamedTuple):
    command: List[str]
    suffix: str
    to_code: str
    to_listing: str
    to_nothing: str  # for an empty file, which Weft cannot make a code object of


class Figures(NamedTuple):
    instructions: int
    vgprs: int
    seconds: float  # less those of `true`
    own_seconds: float  # less those of the same compiler on an empty file


def output_of(*command: object) -> str:
    return subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, text=True, check=True).stdout


def measure(compilers: Sequence[Compiler], stem: Path, runs: int) -> List[Figures]:
    """Leaves the code of each compiler in STEM.SUFFIX.out."""
    jobs = [(["true"], Path(os.devnull))]
    for compiler in compilers:
        empty = stem.with_name("empty" + compiler.suffix)
        empty.write_text("")
        for source, flag in (stem.with_suffix(compiler.suffix), compiler.to_code), (empty, compiler.to_nothing):
            jobs.append(([*compiler.command, flag, str(source), "-o", "-"], Path(f"{source}.out")))
    rounds = [[cpu_seconds(*job) for job in jobs] for _ in range(runs)]
    nothing, *medians = (float(statistics.median(times)) for times in zip(*rounds))
    figures = []
    for compiler, whole, start_up in zip(compilers, medians[::2], medians[1::2]):
        listing = output_of(*compiler.command, compiler.to_listing, stem.with_suffix(compiler.suffix), "-o", "-")
        instructions = len(re.findall(r"(?m)^\s+(?:s|v|global|scratch)_(?!code_end)", listing))
        vgprs = int(re.findall(r"\.vgpr_count: +(\d+)", listing)[0])
        figures.append(Figures(instructions, vgprs, whole - nothing, whole - start_up))
    return figures


def write_npy(path: Path, kind: str, data: bytes) -> Path:
    header = f"{{'descr': '<{kind}4', 'fortran_order': False, 'shape': ({len(data) // 4},)}}".ljust(117) + "\n"
    path.write_bytes(b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header.encode() + data)
    return path


def compare_results(tools: Path, stem: Path, rng: random.Random, words: int) -> None:
    integers = write_npy(stem.with_name("integers.npy"), "u", rng.randbytes(4 * words))
    fractions = struct.pack(f"<{words}f", *(rng.uniform(-1, 1) for _ in range(words)))
    floats = write_npy(stem.with_name("floats.npy"), "f", fractions)
    output_of(LINKER, "-shared", f"{stem}.ll.out", "-o", f"{stem}.hsaco")
    arguments = [f"--arg={each}" for each in (f"u32[{words}]", integers, floats, f"u32={TRIPS}")]
    launch = [f"--grid={kernel_pairs.LANES}", f"--workgroup={kernel_pairs.LANES}", "--print=0"]
    ours, theirs = (output_of(tools / "weft-run", code, *launch, *arguments)
                    for code in (f"{stem}.mlir.out", f"{stem}.hsaco"))
    if ours != theirs:
        sys.exit(f"bench: the two compilations of {stem.name} give different results")


def print_line(cells: Sequence[object]) -> None:
    print("".join(f"{cell:>12}" for cell in cells), flush=True)


def ratio(more: float, less: float) -> str:
    return f"{more / less:.1f}x" if less > 0 else "-"


def report(tools: Path, folder: Path, seed: int, runs: int, is_alone: bool) -> None:
    compilers = [Compiler([str(tools / "weft-opt")], ".mlir", "--emit=hsaco", "--emit=asm", "--emit=bin")]
    headings = ["code", "VGPRs", "ms", "own ms"]
    print("\nCompiling a kernel. 'ms' is the median CPU time less that of `true`, and 'own ms' is less that of the\n"
          "same tool on an empty file. 'code' counts the instructions that come out, with waits and delays.")
    if not is_alone and shutil.which(PEER) and shutil.which(LINKER):
        llc = [PEER, "-O2", "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1100"]
        compilers.append(Compiler(llc, ".ll", "-filetype=obj", "-filetype=asm", "-filetype=obj"))
        headings += [f"llc {heading}" for heading in headings] + ["speed-up", "own"]
    print_line(["size", *headings])
    times = []
    for size, repeats in SIZES:
        rng, stem = random.Random(seed), folder / f"kernel{size}"
        pair = kernel_pairs.generate(rng, size)
        stem.with_suffix(".mlir").write_text(pair.low)
        stem.with_suffix(".ll").write_text(pair.llvm)
        figures = measure(compilers if size <= MOST_FOR_PEER else compilers[:1], stem, runs * repeats)
        cells: List[object] = [f"{size:,}"]
        for each in figures:
            cells += [each.instructions, each.vgprs, f"{each.seconds * 1e3:.2f}", f"{each.own_seconds * 1e3:.2f}"]
        ours = figures[0]
        for peer in figures[1:]:
            cells += [ratio(peer.seconds, ours.seconds), ratio(peer.own_seconds, ours.own_seconds)]
            compare_results(tools, stem, rng, TRIPS * pair.words_per_trip + 2 * kernel_pairs.LANES)
        print_line(cells)
        times.append(ours.own_seconds)
    print(f"At ten times the size, Weft takes {ratio(times[-1], times[-2])} as long, by its own time.")
    if len(compilers) > 1:
        print("Wherever both compilers ran, their code gave the same results in weft-run.")
