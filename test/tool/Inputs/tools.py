"""Every way in which a tool writes a file, and the means to watch it do so."""

import contextlib
import os
import re
import resource
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from subprocess import check_output

EXAMPLES = Path(__file__).parents[3] / "docs/examples"
HOST, KERNEL = EXAMPLES / "sum.mlir", EXAMPLES / "kernels/saxpy.mlir"
DIALECT = b"""dialect tiny;
import "builtin.def";
op same { operand x: i8; result y: i8; syntax x; }
op other { result y: i8; }
"""


@dataclass
class Job:
    """A command that reads the file INPUT, which holds `data`. All but weft-gen write the one file OUTPUT."""

    command: str
    data: bytes

    def arguments(self, source="input", output="output"):
        return self.command.replace("INPUT", source).replace("OUTPUT", output).split()

    def run(self, source="input", output="output", **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.run(self.arguments(source, output), timeout=60, **options)

    def succeed(self, **options):
        """Returns the files that are there afterwards."""
        result = self.run(**options)
        assert result.returncode == 0, result
        return files()

    @property
    def has_one_output(self):
        return "OUTPUT" in self.command


def jobs():
    """The formats are those that --help lists, so that none can be forgotten."""
    for name in re.search(r"--emit=(\S+)", check_output(["weft-gen", "--help"]).decode())[1].split("|"):
        yield Job(f"weft-gen INPUT --emit={name} --depfile=rule.d", DIALECT)
    formats = check_output(["weft-opt", "--help"]).decode().split("Formats:")[1]
    for name, summary in re.findall(r"(\w+) +(.*)", formats):
        yield Job(f"weft-opt INPUT --emit={name} -o OUTPUT", (KERNEL if "AMDGPU" in summary else HOST).read_bytes())
    assembly = check_output(["weft-opt", KERNEL, "--emit=asm"])
    for name in ["asm", "obj", "hsaco"]:
        yield Job(f"weft-mc INPUT --mcpu=gfx1100 --filetype={name} -o OUTPUT", assembly)
    yield Job("weft-mc INPUT --mcpu=gfx1100 --disassemble -o OUTPUT", b"0x00 0x00 0xb0 0xbf")
    yield Job("weft-run INPUT --grid=64 --arg=f32[6]=1 --arg=f32[6]=iota --arg=f32=0.5 --arg=u32=4 --save=0:OUTPUT",
              check_output(["weft-opt", KERNEL, "--emit=hsaco"]))


@contextlib.contextmanager
def new_folder(job):
    """Works in a folder that holds only the job's input."""
    before = Path.cwd()
    os.chdir(folder := tempfile.mkdtemp(dir=before))
    Path("input").write_bytes(job.data)
    yield
    os.chdir(before)
    shutil.rmtree(folder)


def files():
    """Those of the current folder, hidden ones too."""
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def limit(kind, most):
    """For subprocess's preexec_fn."""
    def apply():
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(kind, (most, most))
    return apply
