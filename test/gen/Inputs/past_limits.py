"""Writes into the current folder a .def that is past each of weft-gen's limits, and one that is just inside some."""

from pathlib import Path


def write(name: str, text: str) -> None:
    Path(f"{name}.def").write_text(f"dialect {name};\n{text}\n")


def operands(count: int) -> str:
    return "op wide { operand " + ", ".join(f"x{i}" for i in range(count)) + ": i32; }"


write("inside", operands(64) + "\nop deep { verify " + "!" * 199 + "true; }")
write("deep", "let a = " + "!" * 200 + "true;")
write("parentheses", "let a = " + "(" * 5000 + "1" + ")" * 5000 + ";")
write("wide", operands(65))
write("levels", "".join(f"class C{i} : C{i + 1};\n" for i in range(401)) + "class C401;")
write("terms", "let twice(x) = x + x;\nop a { verify " + "twice(" * 40 + "1" + ")" * 40 + " > 0; }")
doubling = " ".join(f"result r{i + 1}: with_element(type(r{i}), type(r{i}));" for i in range(60))
write("doubling", f"op a {{ result r0: i32; {doubling} }}")
write("group", 'op a { attr x: flag; syntax [x "' + "," * 65535 + '"]; }')
for i in range(66):
    write(f"file{i}", f'import "file{i + 1}.def";' if i < 65 else "")
