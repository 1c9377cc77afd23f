"""Usage: quoted.py PAGE SOURCE

Checks that SOURCE holds, but for spacing, what a Markdown page quotes of the .def language: each block that names no
language, and the code in each column of a table that is headed "Weft".
"""

import re
import sys
from pathlib import Path


def tokens(text):
    return " " + " ".join(re.findall(r"\w+|\S", text)) + " "


page, source = (Path(path).read_text() for path in sys.argv[1:])
quotes = [text for language, text in re.findall(r"(?ms)^```(\w*)\n(.*?)^```$", page) if not language]
for rows in re.findall(r"(?m)^\|.*\| Weft \|\n((?:\|.*\n)+)", page):
    for row in rows.splitlines():
        cell = re.split(r"(?<!\\)\|", row)[-2]
        quotes += re.findall(r"`(.*?)`", cell.replace("\\|", "|"))
missing = [quote for quote in quotes if tokens(quote) not in tokens(source)]
if missing or not quotes:
    sys.exit(f"of {len(quotes)} quotes, the source lacks: {missing}")
