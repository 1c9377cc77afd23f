"""Compiles kernels.c with clang for a GPU and for the host, and checks that weft-run and the host agree bit for bit."""

import argparse
import ctypes
import math
import random
import re
import sys
from pathlib import Path

from harness import Stopped, assemble, bits, read_npy, real, tool, write_npy

HERE = Path(__file__).parent
LAUNCH = re.compile(r"// LAUNCH (\S+) (\S+) (\w)(\d+)(~?)\[(\d+)\] (\w)(\d+)(!?)\[(\d+)\] (\d+)\nKERNEL (\w+)")
TOLERANCES = {16: 2**-8, 32: 2**-20}  # for an output whose type has a `~`
EXACT = ["-w", "-ffp-contract=off", "-fno-math-errno", "-fno-strict-aliasing"]


def random_item(rng, letter, width, is_wild):
    if letter != "f" or is_wild and rng.random() < 0.4:
        pattern = rng.getrandbits(width)
        return bits(math.nan, width) if letter == "f" and math.isnan(real(pattern, width)) else pattern
    if is_wild and rng.random() < 0.3:
        special = [1, 77] + [bits(value, width) for value in (0.0, 1.0, 2.5, math.inf, math.nan)]
        return rng.choice(special) | rng.getrandbits(1) << width - 1
    return bits(rng.uniform(-100, 100), width)


def items(data, letter, width):
    """Bit patterns, except that all NaNs are alike."""
    patterns = [int.from_bytes(data[i:i + width // 8], "little") for i in range(0, len(data), width // 8)]
    return ["nan" if letter == "f" and math.isnan(real(p, width)) else hex(p) for p in patterns]


def sizes(text):
    return (ctypes.c_uint * 3)(*[*map(int, text.split(",")), 1, 1][:3])


class Launch:
    def __init__(self, fields, seed, folder):
        self.grid, self.group, self.letter, width, self.is_rough, count, letter, in_width, wild, in_count = fields[:-2]
        self.n, self.name = fields[-2:]
        rng, self.width, self.count = random.Random(f"{seed} {self.name}"), int(width), int(count)
        self.input = b"".join(random_item(rng, letter, int(in_width), wild).to_bytes(int(in_width) // 8, "little")
                              for _ in range(int(in_count)))
        self.input_file, self.output_file = folder / f"{self.name}.npy", folder / "out.npy"
        write_npy(self.input_file, self.input)

    def agree(self, actual, expected):
        if not self.is_rough or "nan" in (actual, expected):
            return actual == expected
        tolerance = TOLERANCES[self.width]
        return math.isclose(*(real(int(item, 16), self.width) for item in (actual, expected)),
                            rel_tol=tolerance, abs_tol=tolerance)

    def on_host(self, library):
        out = ctypes.create_string_buffer(self.count * self.width // 8)
        library.launch(library[self.name], sizes(self.grid), sizes(self.group), out, self.input, int(self.n))
        return items(out.raw, self.letter, self.width)

    def simulated(self, code, *options):
        printed = tool("weft-run", code, f"--kernel={self.name}", f"--grid={self.grid}", f"--workgroup={self.group}",
                       f"--arg={self.letter}{self.width}[{self.count}]", f"--arg={self.input_file}",
                       f"--arg=u32={self.n}", f"--save=0:{self.output_file}", *options)
        return items(read_npy(self.output_file), self.letter, self.width), printed


def check(launch, library, code, executed):
    """Returns what is wrong, or None."""
    expected = launch.on_host(library)
    try:
        actual, trace = launch.simulated(code, *(["--trace"] if executed else []))
    except Stopped as stopped:
        return str(stopped)
    if executed:
        with executed.open("a") as file:
            file.writelines(name + "\n" for name in set(re.findall(r": (\w+?)(?:_e32|_e64)?(?:_dpp)?\b", trace)))
    wrong = [f"[{i}] is {a}, not {e}" for i, (a, e) in enumerate(zip(actual, expected, strict=True))
             if not launch.agree(a, e)]
    if len(set(expected)) < 2:
        return "the host computed nothing"
    return f"{len(wrong)} wrong: " + "; ".join(wrong[:6]) if wrong else None


def remove_waits(launch, listing, options):
    """Runs a kernel without each of its waits in turn, and prints what the simulator says."""
    start = listing.index(f"\n{launch.name}:")
    source, code = options.folder / "fewer.s", options.folder / "fewer.hsaco"
    for wait in re.compile(r"\ts_waitcnt.*").finditer(listing, start, listing.index(".section", start)):
        source.write_text(listing[:wait.start()] + listing[wait.end():])
        assemble(source, code, options.processor, options.wave)
        try:
            launch.simulated(code, "--strict-barriers")
            verdict = "unnoticed"
        except Stopped as stopped:
            verdict = str(stopped).splitlines()[0]
        print(f"{launch.name} without {wait[0].strip()}: {verdict}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to work")
    parser.add_argument("processor")
    parser.add_argument("wave", type=int)
    parser.add_argument("level", help="such as O2")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--executed", type=Path, help="append the mnemonics that ran to this file")
    parser.add_argument("--remove-waits", nargs="+", default=[], metavar="KERNEL", help="do this instead")
    options = parser.parse_args()
    folder, source, flags = options.folder, HERE / "kernels.c", [*EXACT, f"-DWAVE={options.wave}"]
    folder.mkdir(parents=True, exist_ok=True)
    tool("clang-22", *flags, "-Xclang", "-ffloat16-excess-precision=none", "-shared", "-fPIC", "-pthread",
         "-Wl,-Bsymbolic", source, HERE / "host.c", "-lm", "-o", folder / "host.so")
    tool("clang-22", *flags, "--target=amdgcn-amd-amdhsa", "-nogpulib", f"-mcpu={options.processor}",
         f"-{options.level}", "-mwavefrontsize64" if options.wave == 64 else "-mno-wavefrontsize64",
         "-S", source, "-o", folder / "kernels.s")
    code = folder / "kernels.hsaco"
    assemble(folder / "kernels.s", code, options.processor, options.wave)
    library, failed = ctypes.CDLL(str(folder.resolve() / "host.so")), False
    launches = LAUNCH.findall(source.read_text().replace("WAVE WAVE", f"{options.wave} {options.wave}"))
    assert len(launches) == source.read_text().count("\nKERNEL ")
    for launch in (Launch(fields, options.seed, folder) for fields in launches):
        if launch.name in options.remove_waits:
            remove_waits(launch, (folder / "kernels.s").read_text(), options)
        elif not options.remove_waits and (problem := check(launch, library, code, options.executed)):
            print(f"{launch.name}: {problem}")
            failed = True
    return failed


if __name__ == "__main__":
    sys.exit(main())
