"""Usage: alike.py COMPILED LOADED SKIPPED FILE...

Runs two commands on each piece of some MLIR files, and fails unless their output, errors and exit status are the same.
A piece that matches the regular expression SKIPPED is left out, line by line if the file is all one piece.
"""

import re
import shlex
import subprocess
import sys


def run(command, text):
    result = subprocess.run(shlex.split(command) + ["--split-input-file"], input=text, capture_output=True, text=True)
    errors = re.sub(r".*warning: a loaded dialect has no C hooks.*\n.*\n.*\n", "", result.stderr)
    return result.returncode, result.stdout, errors


compiled, loaded, skipped, *paths = sys.argv[1:]
lines = errors = 0
for path in paths:
    with open(path) as file:
        pieces = file.read().split("// -----")
    if len(pieces) == 1:
        pieces = ["".join(line for line in pieces[0].splitlines(True) if not re.search(skipped, line))]
    text = "// -----".join(piece for piece in pieces if not re.search(skipped, piece))
    expected, actual = run(compiled, text), run(loaded, text)
    assert expected == actual, (path, expected, actual)
    lines += expected[1].count("\n")
    errors += expected[2].count("error:")
print(f"alike in {lines} lines and {errors} errors")
