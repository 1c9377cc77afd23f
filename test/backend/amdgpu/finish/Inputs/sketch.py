"""Turns sketches of machine code into `low` functions, with FileCheck lines for their listings.

Usage: sketch.py FILE [SETTING...]

A sketch starts with `=== NAME [SETTING...]`. The settings are `wave64`, `gfx1150`, `function` and `locked`. `;` ends a
line as a line ending does. Each line is in both the input and the listing, unless it starts with `-` (only in the
input) or `+` (only in the listing). These are only in the input: `LABEL:`, `goto LABEL`, and `if LABEL else LABEL`,
which tests `scc`. `fenced` or `bound` may come before an instruction, and `COUNT *` repeats it. The last line, which
leaves, may be left out.
"""

import re
import sys
from pathlib import Path

TARGETS = "".join(f"amdgpu.target<{cpu}> @{cpu}_{wave} {{subgroup_size = {wave}}}\n"
                  for cpu in ["gfx1100", "gfx1150"] for wave in [32, 64])
SCC = "reg<amdgpu.scc x1>"


def check(line):
    """The listing may add a suffix to a mnemonic, and a comment."""
    mnemonic, space, rest = line.partition(" ")
    return f"// CHECK-NEXT: {mnemonic}{{{{(_e32|_e64)?}}}}{space}{rest}{{{{$| *;}}}}"


def convert(line, number):
    if re.fullmatch(r"\w+:", line):
        return [f"^{line}"]
    if line.startswith("goto "):
        return [f"low.br ^{line.split()[1]}"]
    if line.startswith("if "):
        _, taken, _, other = line.split()
        return [f"%c{number} = low.machine.value : {SCC}", f"low.cond_br %c{number}, ^{taken}, ^{other} : {SCC}"]
    sign, count, flag, text = re.fullmatch(r"([-+]?) *(?:(\d+) \* )?(fenced |bound |)(.*)", line).groups()
    lines = [] if sign == "+" else [f'low.machine {flag}"{text}"']
    lines += ["low.return"] if lines and text.startswith(("s_endpgm", "s_setpc_b64")) else []
    return (lines + ([] if sign == "-" else [check(text)])) * int(count or 1)


def function(name, settings, code, abi="", live_ins=""):
    is_function, is_newer = "function" in settings, "gfx1150" in settings
    lines = [line.strip() for line in re.split("[;\n]", code) if line.strip()]
    if not [line for line in lines if line[0] != "+"][-1].startswith(("goto", "if", "s_endpgm")):
        lines.append("s_setpc_b64 s[30:31]" if is_function else "s_endpgm")
    target = f"target<amdgpu.rdna3{'_5' * is_newer}.core>"
    target += f"(@gfx11{50 if is_newer else '00'}_{64 if 'wave64' in settings else 32})"
    schedule = "schedule(locked) " * ("locked" in settings)
    text = [f"// CHECK-LABEL: {{{{^}}}}{name}:",
            f"low.{'func' if is_function else 'kernel'}.def {schedule}{target} {abi} @{name}() {{", live_ins,
            f"low.machine.frame scratch 0 lds {0 if is_function else 256} vector_spills 0 scalar_spills 0"]
    for number, line in enumerate(lines):
        text += convert(line, number)
    return "\n".join(text + ["}\n"])


def main(path, *common):
    text = re.sub(r"(?m)^#.*\n", "", Path(path).read_text())
    print(TARGETS)
    for header, code in re.findall(r"(?ms)^=== ([^\n]*)\n(.*?)(?=^===|\Z)", text):
        name, *settings = header.split()
        print(function(name, [*settings, *common], code))


if __name__ == "__main__":
    main(*sys.argv[1:])
