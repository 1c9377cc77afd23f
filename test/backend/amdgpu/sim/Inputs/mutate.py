"""Usage: mutate.py LAUNCH.hsaco SEED COUNT. Runs damaged copies of launch.cl, and prints each kind of error once."""

import random
import re
import struct
import subprocess
import sys
from pathlib import Path

COMMAND = ["weft-run", "--kernel=variables", "--grid=3", "--workgroup=2", "--arg=u32[1]", "--max-steps=1000"]
PROGBITS, SYMTAB, RELA, NOTE = 1, 2, 4, 7


def parts_of(data):
    """The offsets and sizes of the headers, and of the sections that a loader reads."""
    segments, sections = struct.unpack_from("<QQ", data, 32)
    segment_count, _, section_count = struct.unpack_from("<HHH", data, 56)
    parts = [(0, 64), (segments, 56 * segment_count), (sections, 64 * section_count)]
    for index in range(section_count):
        _, kind, _, _, offset, size = struct.unpack_from("<IIQQQQ", data, sections + 64 * index)
        if kind in (PROGBITS, SYMTAB, RELA, NOTE) and size:
            parts += [(offset, size)] + [(offset, 12)] * (kind == NOTE)
    return parts


def damage(rng, data):
    copy, (offset, size) = bytearray(data), rng.choice(parts_of(data))
    for _ in range(rng.randint(1, 4)):
        place = offset + rng.randrange(size)
        if rng.random() < 0.7:
            copy[place] = rng.choice([0, 255, copy[place] ^ 1 << rng.randrange(8), rng.randrange(256)])
        else:
            copy[place // 4 * 4:place // 4 * 4 + 8] = rng.choice([b"\xff" * 8, bytes(8), rng.randbytes(8)])
    return bytes(copy)


def run(data):
    done = subprocess.run(COMMAND, input=data, capture_output=True, timeout=60)
    said = done.stderr.decode(errors="replace")
    assert (done.returncode, said) == (0, "") or done.returncode == 1 and "error: " in said, (done.returncode, said)
    return said.partition("\n")[0]


def main():
    data, rng, count = Path(sys.argv[1]).read_bytes(), random.Random(int(sys.argv[2])), int(sys.argv[3])
    assert not run(data)
    errors = {run(data[:size]) for size in [0, 3, 63, 64, len(data) - 1, *rng.sample(range(len(data)), 20)]}
    assert all(errors)
    errors |= {run(damage(rng, data)) for _ in range(count)}
    print("\n".join(sorted({re.sub(r"\b\d\w*", "N", re.sub("'.*'", "'...'", error)) for error in errors})))


main()
