"""Runs each small kernel of a test file, and prints its name and then `ok` or what weft-run said.

A kernel starts with a line `=== NAME [SETTING=VALUE ...]`, and `;` separates its instructions as a line ending does.
s[2:3] and v[2:3] point to 256 bytes, v1 is four times the work-item's number, and there are 256 bytes of LDS, 16 of
scratch memory and 32 VGPRs. The settings are `cpu`, `wave`, `items` and weft-run's `option`.
"""

import re
import sys
import tempfile
from pathlib import Path

import harness

PROLOGUE = """s_load_b64 s[2:3], s[0:1], 0
v_lshlrev_b32 v1, 2, v0
s_waitcnt 0
v_mov_b32 v2, s2
v_mov_b32 v3, s3
s_waitcnt_depctr 0
"""


def kernels(path):
    """The name, code and settings of each."""
    text = re.sub(r"(?m)^#.*\n", "", Path(path).read_text())
    for header, code in re.findall(r"(?ms)^=== ([^\n]*)\n(.*?)(?=^===|\Z)", text):
        name, *settings = header.split()
        yield name, code, dict(setting.split("=") for setting in settings)


def source_of(code, wave):
    settings = {"next_free_vgpr": 32, "next_free_sgpr": 32, "user_sgpr_kernarg_segment_ptr": 1,
                "wavefront_size32": int(wave == "32"), "group_segment_fixed_size": 256,
                "private_segment_fixed_size": 16, "enable_private_segment": 1}
    return harness.KERNEL.format(code=PROLOGUE + code.replace(";", "\n") + "\ns_endpgm",
                                 settings="\n".join(f".amdhsa_{k} {v}" for k, v in settings.items()))


def verdict(folder, code, cpu="gfx1100", wave="32", items=None, option="--max-steps=20000"):
    source, kernel, buffer = (Path(folder, file) for file in ["k.s", "k.hsaco", "buffer.npy"])
    source.write_text(source_of(code, wave))
    harness.assemble(source, kernel, cpu, int(wave))
    harness.write_npy(buffer, bytes(256))
    try:
        harness.tool("weft-run", kernel, f"--grid={items or wave}", f"--workgroup={items or wave}", f"--arg={buffer}",
                     option)
    except harness.Stopped as stop:
        return " ".join(str(stop).split())
    return "ok"


def main(path):
    with tempfile.TemporaryDirectory() as folder:
        for name, code, settings in kernels(path):
            print(f"{name}: {verdict(folder, code, **settings)}")


if __name__ == "__main__":
    main(sys.argv[1])
