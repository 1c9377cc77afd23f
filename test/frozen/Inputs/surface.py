"""Lists the names that a release promises, one to a line, or those of such a list that are gone.

Usage: surface.py ROOT BUILD [LIST]
"""

import glob
import json
import os
import re
import subprocess
import sys
import tempfile

TOOLS = ["weft-gen", "weft-opt", "weft-mc", "weft-run"]
BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*\}"


def without_parameter_names(declaration):
    return re.sub(r"(?<=[ *])(?<!const )(?<!, )\w+(?=[,)])", "", declaration).replace(" ,", ",").replace(" )", ")")


def c_names(path, is_generated):
    """The parameters of a generated function are fields, so their names are kept: that shows if two change places."""
    with open(path) as file:
        text = re.sub(r".*// a hook\n", "", file.read())
    text = re.sub(r"//.*|/\*.*?\*/|\\\n", "", text)
    for name, body in re.findall(r"^#define (\w+)(.+)", text, re.M):
        yield f"macro {name}"
        yield from (f"constant {item}" for item in re.findall(r" X\((\w+)", body))
    text = re.sub(r"^#.*", "", text, flags=re.M)
    text = " ".join(re.sub(r"static inline ([^{]*?) " + BRACES, r"\1;", text).split())
    for statement in re.findall(r"(?:[^;{]|" + BRACES + ")+", text):
        head, _, rest = statement.strip().removeprefix("typedef ").removeprefix("extern ").partition(" {")
        body = rest.rpartition("}")[0]
        if not rest:
            yield head if is_generated else without_parameter_names(head)
        elif head.startswith("enum"):
            yield from (f"constant {name}" for name in re.findall(r"(?:^|,) (\w+)", body))
        else:
            # An initializer may list the fields in order, unless the struct ends in an array of any length.
            fields = [without_parameter_names(field.strip(" }")) for field in body.split(";") if field.strip(" }")]
            for place, field in enumerate(fields):
                yield f"{head}: {field}" if fields[-1].endswith("[]") else f"{head} {place}: {field}"


def def_names(path):
    with open(path) as file:
        dialect = json.load(file)
    for kind in ["ops", "types", "attributes", "enums", "flags", "traits", "interfaces", "constraints", "lets"]:
        for entity in dialect[kind]:
            yield f"{kind} {dialect['name']}.{entity['name']}"


def flags(tool):
    flag = None
    for line in subprocess.check_output([tool, "--help"], text=True).splitlines():
        if match := re.match(r"  (-[-\w]+|[a-z]+(?= ))", line):
            flag = f"{os.path.basename(tool)} {match[1]}"
            yield flag
        elif match := re.match(r" {6}([-\w]+)", line):
            yield f"{flag}={match[1]}"


def surface(root, build):
    names = []
    for header in glob.glob(f"{root}/runtime/include/weft/*.h"):
        names += c_names(header, is_generated=False)
    for header in glob.glob(f"{build}/weft_dialects.generated/*.h"):
        names += c_names(header, is_generated=True)
    for tool in TOOLS:
        names += flags(f"{build}/bin/{tool}")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.check_call([f"{build}/bin/weft-gen", *glob.glob(f"{root}/defs/*.def"), "--emit=json", "-o", folder])
        for path in glob.glob(f"{folder}/*.json"):
            names += def_names(path)
    return set(names) - {""}


def main(root, build, promised=None):
    names = surface(root, build)
    if not promised:
        print("\n".join(sorted(names)))
        return 0
    with open(promised) as file:
        gone = [line for line in file.read().splitlines() if line not in names]
    for line in gone:
        print("gone:", line)
    return 1 if gone else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
