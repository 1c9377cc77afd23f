"""Checks that every syntax that weft-gen accepts reads back what it prints.

usage: random_syntax.py FOLDER SEED COUNT

It declares COUNT random ops and some attributes for them to hold, drops those that weft-gen refuses, and takes random
instances of the rest, each with other ops after it, through the custom form and back.
"""
import collections
import itertools
import os
import random
import re
import subprocess
import sys

PRELUDE = """dialect r;
import "builtin.def";
enum Color : i8 { red, to, index }
flags Mode : i8 { off = 0, up, down }
type bare { traits Bare; param n: optional i32; syntax ["<" n ">"]; }
op scope { traits DefaultDialect; region body; syntax body; }
op to { syntax; }
op red { syntax; }
op end { traits Terminator; syntax; }
"""
LITERALS = [",", ",", ":", ":", "to", "to", "x", "red", "as", "(", ")", "[", "]", "<", ">", "->", "-", "=", "|", "*",
            "{", "}", "::", "...", "i64", "loc", "true", "r.to", "", "", " ", "\\n", "/", "i", "e"]
TYPES = ["i32", "i64", "f32", "index", "(i32) -> i32", "() -> ()", "!r.bare", "!r.bare<1>", "!other.t", "tuple<>"]
STRINGS = ['"to"', '"a b"', '"i32"', '"x-y"', '""', '"true"', '"red"', '"loc"']
# A constraint, the directives that can show it, and values: as an attribute, and in its shortest form.
PARAMETERS = [
    ("i32", ["{}", "unsigned({})"], [("0 : i32", "0"), ("4 : i32", "4")]),
    ("i64", ["{}"], [("0", "0"), ("-3", "-3")]),
    ("f32", ["{}"], [("1.5 : f32", "1.5"), ("0x7F800000 : f32", "0x7F800000")]),
    ("bool", ["{}"], [("true", "true"), ("false", "false")]),
    ("Color", ["{}"], [("0 : i8", "red"), ("1 : i8", "to"), ("2 : i8", "index")]),
    ("Mode", ["{}"], [("0 : i8", "off"), ("3 : i8", "up, down")]),
    ("string", ["{}", "word({})", "plain({})"], [(s, s) for s in STRINGS]),
    ("type_attr(any)", ["{}"], [(t, t) for t in TYPES]),
    ("symbol_path", ["{}"], [("@a", "@a"), ("@a::@b", "@a::@b")]),
    ("dict", ["{}", "plain({})"], [("{}", "{}"), ("{k = 1}", "{k = 1}")]),
    ("array(i32)", ["{}"], [("array<i32>", "[]"), ("array<i32: 1, 2>", "[1, 2]")]),
    ("typed(i64 | f32)", ["{}", "plain({})"], [("1", "1 : i64"), ("2.0 : f32", "2.0 : f32")]),
    ("attribute", ["{}", "plain({})"], [(a, a) for a in ['"s"', "1", "unit", "[]", "@a", "#other.a", "!r.bare", "{}",
                                                         "affine_map<(d0) -> (d0)>", "loc(unknown)", "true"]]),
]
LISTS = [
    ("array(i32)", "{}", ["array<i32>", "array<i32: 1>", "array<i32: 0, -2>"]),
    ("list(string)", "word({})", ["[]", '["to"]', '["a", "b c"]']),
    ("list(Color)", "{}", ["[]", "[0 : i8]", "[1 : i8, 2 : i8]"]),
    ("dense(vector(i32))", "{}", ["dense<1> : vector<1xi32>", "dense<[1, 2]> : vector<2xi32>",
                                  "dense<1> : vector<1x2xi32>"]),
]
# `pieces` must each be in the syntax once. `needs` is the bracket that they have to be in, if any.
Field = collections.namedtuple("Field", "kind name cardinality line pieces needs values")


def literals(*weights):
    count = random.choices(range(len(weights)), weights)[0]
    return [f'"{random.choice(LITERALS)}"' for _ in range(count)]


def random_attr(name, keyword, parameters):
    if random.random() < 0.15:
        piece = random.choice([name, f'keyword("{random.choice(["to", "red", "x"])}", {name})'])
        return Field("attr", name, "optional", f"{keyword} {name}: flag;", [piece], "[", [("unit", None)])
    cardinality = random.choice(["", "optional"])
    if keyword == "attr" and random.random() < 0.25:
        constraint, form, values = random.choice(LISTS)
        return Field("attr", name, cardinality, f"attr {name}: {cardinality} {constraint};", [form.format(name)], "{",
                     [(value, None) for value in values])
    constraint, forms, values = random.choice(parameters)
    default = f" = {7 if cardinality else 4}" if constraint == "i32" and random.random() < 0.5 else ""
    return Field("attr", name, cardinality, f"{keyword} {name}: {cardinality} {constraint}{default};",
                 [random.choice(forms).format(name)], "[" if cardinality or default else "", values)


def random_region(name, cardinality):
    """Its values are regions, each with the attributes that it needs."""
    style = "plain" if cardinality else random.choice(["plain", "arguments", "function"])
    if style == "plain":
        words = random.choice(["block", "implies(end)"])
        return Field("region", name, cardinality, f"region {name}: {cardinality} {words};", [name],
                     {"": "", "optional": "[", "variadic": "{"}[cardinality], [("{ r.end }", [])])
    blocks = [("", "{ r.end }"), ("i32", "{ ^b(%p: i32): r.end }"), ("f32, i32", "{ ^b(%p: f32, %q: i32): r.end }")]
    if style == "arguments":
        return Field("region", name, "", f"region {name}({name}_in: variadic any);",
                     [f"{name}_in", f"types({name}_in)", name], "", [(block, []) for _, block in blocks])
    results = [("()", []), ("!r.bare", []), ("(() -> ())", []), ("i32", [f"{name}_d = [{{other.k}}]"]),
               ("(i32, f32)", [f"{name}_d = [{{}}, {{other.k}}]"]), ("()", [f"{name}_d = [{{other.k}}]"])]
    line = f"attr {name}_t: type_attr(function); attr {name}_d: optional list(dict); region {name};"
    shown = random.choice(["returns({0}_t, {0}_d)", '["->" returns({0}_t, {0}_d)]', "types({0}_t)"]).format(name)
    return Field("region", name, "", line, [f'"(" parameters({name}_t, {name}) ")"', shown, name], "",
                 [(block, [f"{name}_t = ({inputs}) -> {outputs}"] + dicts)
                  for inputs, block in blocks + [("i64", blocks[1][1]), ("i32", blocks[0][1])]
                  for outputs, dicts in results])


def random_field(name, parameters):
    kind = random.choices(["operand", "result", "attr", "region", "successor"], [5, 2, 5, 1.5, 0.7])[0]
    cardinality = random.choice(["", "optional", "variadic"])
    if kind == "attr":
        return random_attr(name, "attr", parameters)
    if kind == "region":
        return random_region(name, cardinality)
    if kind == "successor":
        if cardinality == "variadic":
            return Field(kind, name, cardinality, f"successor {name}: variadic;", [name], "{", [])
        return Field(kind, name, "", f"successor {name}({name}_passed);", [name], "", [])
    if kind == "result" and not cardinality and random.random() < 0.5:
        return Field(kind, name, "", f"result {name}: T{name}; where T{name}: any = i32;", [f"T{name}"], "[", TYPES)
    constraint = random.choice(["any", "integer"] + ["i32"] * (kind == "operand"))
    shown_type = f"{random.choice(['types'] * 4 + ['returns', 'parenthesized'])}({name})"
    pieces = [name] * (kind == "operand") + [shown_type] * (constraint != "i32")
    needs = random.choice({"": [""], "optional": ["", "["], "variadic": ["", "[", "{"]}[cardinality])
    return Field(kind, name, cardinality, f"{kind} {name}: {cardinality} {constraint};", pieces, needs,
                 {"any": TYPES, "integer": TYPES[:2], "i32": TYPES[:1]}[constraint])


def random_syntax(fields):
    """A tree: a list of elements, and of (bracket, elements, closing) for groups."""
    top = []
    for field in fields:
        body = literals(3, 4, 1)
        for piece in field.pieces:
            body += [piece] + literals(5, 3, 0.5)
        last = top[-1] if top and isinstance(top[-1], tuple) else None
        closings = ["]"] * 7 + ["]!"] if field.needs == "[" else ["}", '/ ","}', '/ ","}', '/ ":"}']
        group = (field.needs, body, random.choice(closings))
        if not field.needs:
            top += body
        elif last and last[0] == field.needs and random.random() < 0.3:
            last[1].extend(body)
        elif last and last[0] == "[" and random.random() < 0.2:
            last[1].insert(random.choice([0, len(last[1])]), group)
        else:
            top.append(("[", literals(1, 3) + [group], "]") if random.random() < 0.15 else group)
    return top + literals(4, 1)


def spell(tree):
    return " ".join(item if isinstance(item, str) else f"{item[0]}{spell(item[1])} {item[2]}" for item in tree)


def random_op(name, parameters):
    fields = [random_field(f"f{i}", parameters) for i in range(random.randint(1, 4))]
    tree = random_syntax(fields)
    if random.random() < 0.4:
        tree.insert(random.randint(0, len(tree)), random.choice(["attrs", "attrs", '["as" attrs]']))
    ends = any(field.kind == "successor" for field in fields) or random.random() < 0.15
    lines = " ".join(field.line for field in fields)
    return f"op {name} {{ {'traits Terminator; ' * ends}{lines} syntax {spell(tree)}; }}", (fields, ends)


def write_parameters(tree, fields):
    """One text of an attribute's syntax, and whether it shows a parameter."""
    words, has_content = [], False
    for item in tree:
        if isinstance(item, tuple):
            text, shows = write_parameters(item[1], fields)
            if (shows and random.random() < 0.5) or item[2] == "]!":
                words.append(text)
        elif item[0] == '"':
            words.append(item[1:-1].replace("\\n", " "))
        else:
            field = next(field for field in fields if item in field.pieces)
            words.append(random.choice(field.values)[1] or item.split('"')[item.count('"') // 2])
            has_content = True
    return " ".join(words), has_content


def random_attribute(name, parameters):
    fields = [random_attr(f"p{i}", "param", parameters) for i in range(random.randint(1, 3))]
    tree = random_syntax(fields)
    if re.match(r'\[?"<', spell(tree)):
        tree = ['"as"'] + tree
    texts = [write_parameters(tree, fields)[0] for _ in range(4)]
    syntax, short = random.choice([("syntax {0};", "{}"), ('syntax "<" {0} ">";', "<{} >"),
                                   ('syntax "<" {0} ">"; short {0};', "{}")])
    lines = " ".join(field.line for field in fields)
    values = [(f"#r.{name}<{text} >", short.format(text) + " ") for text in texts]
    return f"attribute {name} {{ {lines} {syntax.format(spell(tree))} }}", (name, ["{}"], values)


def random_instance(name, fields, ends):
    """A region with the op in it, in generic form."""
    types, sizes = {"operand": [], "result": []}, {"operand": [], "result": []}
    properties, regions, successors, flexible = [], [], [], collections.Counter()
    for field in fields:
        count = random.choice({"": [1], "optional": [0, 1], "variadic": [0, 1, 2]}[field.cardinality])
        if field.kind in types:
            types[field.kind] += random.choices(field.values, k=count)
            sizes[field.kind].append(count)
            flexible[field.kind] += bool(field.cardinality)
        elif field.kind == "attr":
            properties += [f"{field.name} = {random.choice(field.values)[0]}"] * count
        elif field.kind == "region":
            region, attrs = random.choice(field.values)
            regions += [region] * count or ["{}"] * (field.cardinality == "optional")
            properties += attrs
        else:
            successors += ["^next"] * count
            sizes["operand"] += [0] * (not field.cardinality)
            flexible["operand"] += not field.cardinality
    properties += [f"{kind}SegmentSizes = array<i32: {str(sizes[kind])[1:-1]}>" for kind in sizes if flexible[kind] > 1]
    operands = ", ".join(f"%v{TYPES.index(type)}" for type in types["operand"])
    op = f'"r.{name}"({operands})' + f'[{", ".join(successors)}]' * bool(successors)
    op += " <{" + ", ".join(properties) + "}>"
    op += f' ({", ".join(regions)})' * bool(regions) + " {other.note}" * (random.random() < 0.2)
    op += f' : ({", ".join(types["operand"])}) -> ({", ".join(types["result"])})'
    after = random.choice(["r.to", "r.red", '"other.op"() : () -> ()', '%n = "other.op"() : () -> i32', ""])
    arguments = ", ".join(f"%v{i}: {type}" for i, type in enumerate(TYPES))
    rest = "" if ends else f"{after}\nr.end"
    next_block = "^next: r.end" * (bool(successors) or random.random() < 0.5)
    region = f"{{\n^entry({arguments}):\n{op}\n{rest}\n{next_block}\n}}"
    return random.choice([f"r.scope {region}\n", f'"other.scope"() ({region}) : () -> ()\n'])


def keep_accepted(path, head, declarations):
    """Writes those of `declarations` that weft-gen accepts. Returns them, and how many could not be read back."""
    ambiguous = 0
    while True:
        with open(path, "w") as file:
            file.write(head + "".join(text + "\n" for text, _ in declarations))
        run = subprocess.run(["weft-gen", path], stderr=subprocess.PIPE, text=True)
        if run.returncode == 0:
            return declarations, ambiguous
        errors = dict(re.findall(r":(\d+):\d+: error: (.*)", run.stderr))
        kept = [item for line, item in enumerate(declarations, head.count("\n") + 1) if str(line) not in errors]
        if run.returncode != 1 or len(kept) == len(declarations):
            sys.exit(run.stderr or "weft-gen crashed")
        ambiguous += sum("is ambiguous" in error or "read back" in error for error in errors.values())
        declarations = kept


def without_defaults(generic):
    """The custom form does not tell an optional attribute that is missing from one that has its default, here 7."""
    return re.sub(r"f\d = 7 : i32|[, ]", "", generic).replace("<{}>", "").splitlines()


def check(path, text):
    """Returns what goes wrong, if the generic form is not the same after a trip through the custom one."""
    def run(source, *flags):
        command = ["weft-opt", f"--load={path}", "--allow-unregistered-dialect", *flags]
        return subprocess.run(command, input=source, capture_output=True, text=True, check=True).stdout

    try:
        before = without_defaults(run(text, "--mlir-print-op-generic"))
        for flag in ("--verify-roundtrip", "--mlir-print-debuginfo"):
            after = without_defaults(run(run(text, flag), "--mlir-print-op-generic"))
            for old, new in itertools.zip_longest(before, after):
                if old != new:
                    return f"{old}\nreads back as\n{new}"
    except subprocess.CalledProcessError as failure:
        return failure.stderr or "weft-opt crashed"
    return None


def main(folder, seed, count):
    random.seed(seed)
    os.makedirs(folder, exist_ok=True)
    path = os.path.join(folder, "r.def")
    head, attributes = PRELUDE, []
    for letter in "ab":  # the second lot may hold the first
        parameters = PARAMETERS + [attribute for _, attribute in attributes[:8]]
        lot, _ = keep_accepted(path, head, [random_attribute(f"{letter}{i}", parameters) for i in range(count // 40)])
        head += "".join(text + "\n" for text, _ in lot)
        attributes += lot
    ops = [random_op(f"o{i}", PARAMETERS * 2 + [a for _, a in random.sample(attributes, 8)]) for i in range(count)]
    ops, ambiguous = keep_accepted(path, head, ops)
    cases = [(text, "".join(random_instance(text.split()[1], *op) for _ in range(12))) for text, op in ops]
    while len(cases) > 1 and check(path, "".join(text for _, text in cases)):  # narrow it down to one op
        half = cases[:len(cases) // 2]
        cases = half if check(path, "".join(text for _, text in half)) else cases[len(half):]
    problem = len(cases) == 1 and check(path, cases[0][1])
    if problem:
        sys.exit(f"{cases[0][0]}\n{problem}")
    if min(len(ops), ambiguous) < count // 10:
        sys.exit(f"only {len(ops)} ops were accepted and {ambiguous} refused, which shows too little")
    print(f"{len(ops)} ops and {len(attributes)} attributes read back; {ambiguous} ops were refused as ambiguous")


main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
