"""Runs a TextMate grammar, as far as ours uses the format.

textmate.py GRAMMAR tokens FILE...   prints each line with its tokens as <scope text>, and fails if a rule is left open
textmate.py GRAMMAR keywords LEXER   fails for each keyword of the lexer that the grammar never takes for one
"""

import json
import re
import sys


def expand(grammar, rule):
    for pattern in rule.get("patterns", []):
        pattern = grammar["repository"][pattern["include"][1:]] if "include" in pattern else pattern
        yield from [pattern] if "match" in pattern or "begin" in pattern else expand(grammar, pattern)


def scope_line(grammar, stack, line):
    """Returns the innermost scope of each character."""
    scopes, position = [None] * len(line), 0

    def paint(start, end, scope):
        scopes[start:end] = [scope] * (end - start)

    while True:
        rules = [(stack[-1]["end"], None)] if len(stack) > 1 else []
        rules += [(rule.get("match") or rule["begin"], rule) for rule in expand(grammar, stack[-1])]
        matches = [(match, rule) for regex, rule in rules if (match := re.compile(regex).search(line, position))]
        paint(position, len(line), stack[-1].get("name") if len(stack) > 1 else None)
        if not matches:
            return scopes
        match, rule = min(matches, key=lambda found: found[0].start())
        position = match.end()
        if rule is None:
            stack.pop()
            continue
        paint(*match.span(), rule.get("name"))
        for group, capture in rule.get("beginCaptures", {}).items():
            if match[int(group)]:
                paint(*match.span(int(group)), capture["name"])
        if "begin" in rule:
            stack.append(rule)


def mark(grammar, stack, line):
    marked, last = "", None
    for character, scope in zip([*line, ""], [*scope_line(grammar, stack, line), None]):
        if scope != last:
            marked += (">" if last else "") + (f"<{scope.removesuffix('.weft')} " if scope else "")
        marked, last = marked + character, scope
    return marked


def main(path, command, *files):
    grammar = json.load(open(path, encoding="utf-8"))
    for file in files:
        text = open(file, encoding="utf-8").read()
        if command == "tokens":
            stack = [grammar]
            print("\n".join(mark(grammar, stack, line) for line in text.splitlines()))
            if len(stack) > 1:
                sys.exit(f"{file} ends inside a rule")
            continue
        words = re.findall(r'^\s*"(\w+)"\s*\{', text, re.MULTILINE)
        assert words
        places = ["%s", "let a = b %s", "op a { %s"]
        missing = [word for word in words
                   if not any(re.search(rf"<keyword\S* {word}>$", mark(grammar, [grammar], place % word))
                              for place in places)]
        if missing:
            sys.exit(f"{path} lacks the keywords: {' '.join(missing)}")


main(*sys.argv[1:])
