"""Runs a few lines of assembly in weft-run, with given values in registers, and returns what registers then hold.

    results = run([Case("v_add_co_u32 v1, s0, v2, s4", {"v2": range(32), "s4": 7}, ["v1", "s0"]), ...])
    results[0]["v1"]  # a value for each lane
    results[0]["s0"]  # one value

Values are bit patterns, and come back unsigned; `bits` and `real` convert floats. A register is vN, sN, v[N:M], s[N:M],
m0, scc, vcc or exec, the last two being as wide as the wave. A VGPR takes one value, or a list that repeats to fill the
lanes. All the cases of a call run in one wave, one after another, which is much faster than a call for each.

A case starts with all lanes on, unless it gives exec, and the harness waits for its loads. s[102:103] points to
`memory`, and v255 holds four times the lane's number. Leave alone s100 to s105 and v253 to v255.

llvm-mc-22 and ld.lld-22 build the kernel, so a test that uses this says `REQUIRES: llvm-22`.
"""

import re
import struct
import subprocess
import tempfile
from collections import namedtuple
from pathlib import Path

Case = namedtuple("Case", "code inputs outputs")  # `code` is text, or a list of lines

KERNEL = """
.text
.globl kernel
.p2align 8
.type kernel,@function
kernel:
{code}
.rodata
.p2align 6
.amdhsa_kernel kernel
{settings}
.end_amdhsa_kernel
"""
SETTLE = ["s_waitcnt 0", "s_waitcnt_depctr 0"]
FORMATS = {16: "<e", 32: "<f", 64: "<d"}


class Stopped(Exception):
    """A tool failed. The text is what it said."""


def bits(value, width=32):
    """The bit pattern of the float nearest to `value`."""
    try:
        return int.from_bytes(struct.pack(FORMATS[width], value), "little")
    except OverflowError:
        return bits(value * float("inf"), width)


def real(pattern, width=32):
    return struct.unpack(FORMATS[width], (pattern % 2**width).to_bytes(width // 8, "little"))[0]


def tool(*command):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, timeout=120)
    if done.returncode:
        raise Stopped(done.stderr or f"{command[0]} ended with status {done.returncode}")
    return done.stdout


def write_npy(path, data, kind="|u1"):
    header = f"{{'descr': '{kind}', 'fortran_order': False, 'shape': ({len(data) // int(kind[2:])},), }}\n"
    Path(path).write_bytes(b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header.encode() + data)


def read_npy(path):
    data = Path(path).read_bytes()
    return data[10 + struct.unpack_from("<H", data, 8)[0]:]


def assemble(source, output, processor="gfx1100", wave=32):
    """Makes a code object of a file of assembly."""
    target = ["-triple=amdgcn-amd-amdhsa", f"-mcpu={processor}", f"-mattr=+wavefrontsize{wave}"]
    tool("llvm-mc-22", *target, "-filetype=obj", source, "-o", f"{output}.o")
    tool("ld.lld-22", "-shared", f"{output}.o", "-o", output)


def words_of(register, wave):
    if register in ("vcc", "exec"):
        return [register + "_lo", register + "_hi"][:wave // 32]
    match = re.fullmatch(r"([sv])\[(\d+):(\d+)\]", register)
    return [f"{match[1]}{n}" for n in range(int(match[2]), int(match[3]) + 1)] if match else [register]


def is_vector(register):
    return re.match(r"v[\d\[]", register)


class Program:
    """The kernel's lines, and the words that it loads and stores: a row, of one for each lane, at a time."""

    def __init__(self, wave):
        self.wave, self.words = wave, []
        self.lines = ["s_load_b128 s[100:103], s[0:1], 0", "v_lshlrev_b32 v255, 2, v0", "s_waitcnt 0"]

    def row(self, values):
        """Points v254 at a new row, and returns the index of its first word."""
        start = len(self.words)
        self.words += [values[lane % len(values)] % 2**32 for lane in range(self.wave)]
        self.lines.append(f"v_add_nc_u32 v254, {4 * start}, v255")
        return start

    def give(self, register, value):
        for index, word in enumerate(words_of(register, self.wave)):
            if is_vector(word):
                self.row([item >> 32 * index for item in ([value] if isinstance(value, int) else value)])
                self.lines.append(f"global_load_b32 {word}, v254, s[100:101]")
            elif word == "scc":
                self.lines.append(f"s_cmp_lg_u32 {int(value)}, 0")
            else:
                self.lines += [f"s_mov_b32 {word}, {(value >> 32 * index) % 2**32:#x}", SETTLE[1]]

    def take(self, word):
        """Stores a word, and returns where."""
        if word == "scc":
            self.lines.append("s_cselect_b32 s104, 1, 0")
        word = {"exec_lo": "s104", "exec_hi": "s105", "scc": "s104"}.get(word, word)
        if not is_vector(word):
            self.lines.append(f"v_mov_b32 v253, {word}")
        start = self.row([0])
        self.lines.append(f"global_store_b32 v254, {word if is_vector(word) else 'v253'}, s[100:101]")
        return start

    def add(self, case):
        """Returns where the words of each output go."""
        for register in sorted(case.inputs, key=lambda name: name == "exec"):
            self.give(register, case.inputs[register])
        self.lines += [*SETTLE, *([case.code] if isinstance(case.code, str) else case.code), *SETTLE]
        for saved, word in zip(["s104", "s105"], words_of("exec", self.wave)):
            self.lines += [f"s_mov_b32 {saved}, {word}", f"s_mov_b32 {word}, -1", SETTLE[1]]
        order = sorted(case.outputs, key=lambda name: name != "exec")
        return {register: [self.take(word) for word in words_of(register, self.wave)] for register in order}


def run(cases, processor="gfx1100", wave=32, memory=None, **settings):
    """Returns a dictionary of outputs for each case, or raises Stopped.

    `memory` is a bytearray, which is updated. `settings` are .amdhsa_ directives: group_segment_fixed_size=256 gives
    LDS, private_segment_fixed_size=64 gives scratch, and float_denorm_mode_32=0 flushes denormals.
    """
    program, memory = Program(wave), bytearray() if memory is None else memory
    places = [program.add(case) for case in cases]
    settings = {"next_free_vgpr": 256, "next_free_sgpr": 106, "user_sgpr_kernarg_segment_ptr": 1,
                "wavefront_size32": int(wave == 32), "float_denorm_mode_32": 3,
                "enable_private_segment": int("private_segment_fixed_size" in settings), **settings}
    with tempfile.TemporaryDirectory() as name:
        source, kernel, rows, extra = (Path(name, file) for file in ["k.s", "k.hsaco", "rows.npy", "memory.npy"])
        source.write_text(KERNEL.format(code="\n".join(program.lines + ["s_endpgm"]),
                                        settings="\n".join(f".amdhsa_{k} {v}" for k, v in settings.items())))
        assemble(source, kernel, processor, wave)
        layout = f"<{len(program.words)}I"
        write_npy(rows, struct.pack(layout, *program.words))
        write_npy(extra, bytes(memory))
        tool("weft-run", kernel, f"--grid={wave}", f"--workgroup={wave}", f"--arg={rows}", f"--arg={extra}",
             f"--save=0:{rows}", f"--save=1:{extra}")
        words, memory[:] = struct.unpack(layout, read_npy(rows)), read_npy(extra)

    def value(register, starts):
        lanes = [sum(words[start + lane] << 32 * i for i, start in enumerate(starts)) for lane in range(wave)]
        return lanes if is_vector(register) else lanes[0]

    return [{register: value(register, starts) for register, starts in place.items()} for place in places]
