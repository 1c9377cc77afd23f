"""Saves a .def into the current folder in the ways that editors and chat programs do."""

import re
import sys
from pathlib import Path

text = Path(sys.argv[1]).read_text(encoding="utf-8")
harmless = {
    "crlf": text.replace("\n", "\r\n"),
    "bom": "\ufeff" + text,
    "tabs": re.sub(r"^  (?=[a-z/])", "\t", text, flags=re.MULTILINE),
    "unended": text.rstrip(),
    "d\u00e9j\u00e0 vu": text,
}
for name, variant in harmless.items():
    Path("same", name).mkdir(parents=True)
    Path("same", name, "in.def").write_bytes(variant.encode())

small = 'dialect toy;\nop a { syntax "a"; }\n'
Path("utf16.def").write_bytes(small.encode("utf-16"))
Path("space.def").write_bytes(small.replace("op a", "op\u00a0a").encode())
Path("quotes.def").write_bytes(small.replace('"a"', "\u201ca\u201d").encode())
Path("nul.def").write_bytes(small.replace('"a"', '"a\0"').encode())
Path("short.def").write_bytes(small[:-4].encode())
