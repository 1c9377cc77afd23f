"""same_object.py FILE.s FLAGS...: weft-mc and llvm-mc give the same sections, symbols and relocations for a file,
and so does weft-mc for its own listing of it."""

import struct
import subprocess
import sys


def run(tool, text, *flags):
    command = [tool, "--triple=amdgcn-amd-amdhsa", *sys.argv[2:], *flags, "-o", "-"]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, check=True, timeout=20).stdout


def facts(data):
    start, flags, count, names = struct.unpack_from("<QI8xHH", data, 40)
    headers = [struct.unpack_from("<IIQQQQIIQQ", data, start + 64 * i) for i in range(count)]
    contents = [b"" if h[1] == 8 else data[h[4]:h[4] + h[5]] for h in headers]

    def name(table, offset):
        return contents[table][offset:contents[table].index(0, offset)].decode()

    titles = [name(names, h[0]) for h in headers]
    table = titles.index(".symtab")
    symbols = [(name(headers[table][6], n), info, other, titles[i] if i < count else i, value, size)
               for n, info, other, i, value, size in struct.iter_unpack("<IBBHQQ", contents[table])]
    found = {("header", data[:20], flags), *symbols}
    for title, header, content in zip(titles, headers, contents):
        if header[1] == 4:
            found |= {(title, at, kind, symbols[i], add) for at, kind, i, add in struct.iter_unpack("<QIIq", content)}
        elif header[1] in (1, 7, 8):
            found.add((title, header[1], header[2], header[5], header[8], header[9]))
            found |= {(title, at, content[at:at + 16].hex()) for at in range(0, len(content), 16)}
    return found


source = open(sys.argv[1], "rb").read()
expected = facts(run("llvm-mc-22", source, "--filetype=obj"))
for text in source, run("weft-mc", source, "--show-encoding"):
    actual = facts(run("weft-mc", text, "--filetype=obj"))
    differences = sorted(f"{fact} only from {'weft' if fact in actual else 'llvm'}" for fact in expected ^ actual)
    assert not differences, "\n".join(differences[:30])
