"""Usage: cut.py FILE. Gives weft-opt every start of FILE, and prints each whose error does not say it was cut short."""

import subprocess
import sys

with open(sys.argv[1], "rb") as file:
    text = file.read()
refused = 0
for size in range(len(text)):
    result = subprocess.run(["weft-opt"], input=text[:size], capture_output=True)
    message = result.stderr.decode(errors="replace").partition("\n")[0]
    refused += result.returncode == 1
    if result.returncode and (result.returncode != 1 or "cut short" not in message):
        print(f"unexplained: after {text[max(size - 20, 0):size]!r}, status {result.returncode}: {message}")
print(f"{refused} of {len(text)} refused")
