"""Usage: resave.py FORM FILE. Prints FILE as another program would have saved it."""

import gzip
import sys

FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "tabs": lambda text: text.replace("  ", "\t").replace(" = ", "\t=\t").encode(),
    "no-final-newline": lambda text: text.rstrip().encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-unmarked": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "bytecode": lambda text: b"ML\xefR\x0dMLIR22\0",
    "no-break-space": lambda text: text.replace("module @", "module\u00a0@").encode(),
    "curly-quotes": lambda text: text.replace('"private"', "\u201cprivate\u201d").encode(),
    "curly-closing-quote": lambda text: text.replace('"private"', '"private\u201d').encode(),
    "colour-codes": lambda text: text.replace("module", "\x1b[1mmodule\x1b[0m").encode(),
}

with open(sys.argv[2], encoding="utf-8") as file:
    sys.stdout.buffer.write(FORMS[sys.argv[1]](file.read()))
