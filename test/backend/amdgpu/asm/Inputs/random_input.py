"""random_input.py FILE.s...: seeded random bytes and mutated text never crash weft-mc, and whatever instruction
assembles is listed, and disassembles, as text that gives the same bytes."""

import random
import re
import subprocess
import sys

rng = random.Random(1)


def run(text, *flags):
    result = subprocess.run(["weft-mc", "--mcpu=gfx1150", *flags], input=text.encode(), capture_output=True, timeout=60)
    assert result.returncode in (0, 1), (result.returncode, text[:3000])
    assert result.returncode == 0 or (b"error: " in result.stderr and not result.stdout), text[:3000]
    return result.stdout.decode(errors="replace"), result.stderr.decode(errors="replace")


def mutate(text, words):
    parts = re.findall(r"\w+|\W", text)
    for _ in range(rng.randint(1, 2)):
        parts[rng.randrange(len(parts))] = rng.choice(["", rng.choice(parts), rng.choice(words)])
    return "".join(parts)


def encodings(lines):
    listing, errors = run("\n".join(lines), "--show-encoding")
    assert not errors, errors[:3000]
    return [line.split("; encoding: ")[1] for line in listing.splitlines() if "; encoding: " in line]


def disassemble(groups):
    return run("\n".join(groups), "--disassemble")[0].splitlines()


lines = disassemble(str(list(rng.randbytes(12))) for _ in range(6000))
words = [*"-|,:[]()", "0", "-1", "1.0", "65536", "0x7fffffffffffffff", "v255", "s105", "off", "null", "vcc_lo"]
lines += [line for line in (mutate(line, words) for line in lines) if line.strip()]
lines = [line for line in lines if not re.match(r"\s*\w+\s*:", line)]
while refused := set(map(int, re.findall(r"^<stdin>:(\d+):\d+: error", run("\n".join(lines))[1], re.M))):
    lines = [line for number, line in enumerate(lines, 1) if number not in refused]
codes = [code for code in encodings(lines) if "A" not in code]
texts = disassemble(codes)
assert len(texts) == len(codes) > 3000, (len(texts), len(codes))
changed = [row for row in zip(texts, codes, encodings(texts)) if row[1] != row[2]]
assert not changed, (len(changed), changed[:10])

for path in sys.argv[1:]:
    source = "".join(line for line in open(path) if not line.startswith("//"))
    for _ in range(60):
        mutant = mutate(source, words + ["\n", '"', "'", "{", ".bss", "/*"])
        run(mutant, "--filetype=" + rng.choice(["asm", "obj", "hsaco"]))
