"""same_bytes.py LISTING: llvm-mc gives each instruction of a gfx1150 listing the bytes that it has there. Their
operands are random, so llvm-mc may refuse a few that weft-mc takes; docs/assembler.md says which kinds."""

import re
import subprocess
import sys

rows = [line.split("; encoding: ") for line in open(sys.argv[1]).read().splitlines()]
result = subprocess.run(["llvm-mc-22", "--triple=amdgcn", "--mcpu=gfx1150", "--show-encoding"], timeout=60,
                        input="".join(text + "\n" for text, _ in rows), capture_output=True, text=True)
refused = set(map(int, re.findall(r"^<stdin>:(\d+):\d+: error", result.stderr, re.M)))
assert len(refused) < len(rows) // 100, result.stderr
taken = [row for number, row in enumerate(rows, 1) if number not in refused]
codes = re.findall(r"; encoding: (.*)", result.stdout)
different = [(row, code) for row, code in zip(taken, codes) if row[1] != code]
assert len(codes) == len(taken) and not different, different[:10]
