"""Sums the "Tested" lines of the generated tests in this folder, and fails if coverage is worse than it has been.

An argument such as `examples=9/10` asks that at least 9 are tested, and that at most 1 is not.
"""

import re
import sys
from collections import Counter
from pathlib import Path

tested, untested = Counter(), Counter()
for path in Path().glob("*.mlir"):
    line = re.search(r"^// Tested: .*", path.read_text(), re.MULTILINE)[0]
    for some, total, kind in re.findall(r"(\d+) of (\d+) (\w+)", line):
        tested[kind] += int(some)
        untested[kind] += int(total) - int(some)

for argument in sys.argv[1:]:
    kind, some, total = re.split("[=/]", argument)
    if tested[kind] < int(some) or untested[kind] > int(total) - int(some):
        sys.exit(f"{argument} has become {tested[kind]}/{tested[kind] + untested[kind]}; see the 'Not tested' lines")
