"""check_schema.py MANUAL JSON...: the keys of the files are exactly those that the manual's table has."""

import json
import re
import sys


def keys(value):
    if isinstance(value, list):
        return set().union(*map(keys, value))
    if not isinstance(value, dict):
        return set()
    by_name = {"members", "properties"}
    inner = [item for key, item in value.items() if not (key in by_name and isinstance(item, dict))]
    return set(value) | keys(inner)


table = open(sys.argv[1], encoding="utf-8").read().split("| Object | Keys |")[1].split("\n\n")[0]
documented = set(re.findall(r"`([a-z_]+)(?:\[\])?\??`", re.sub(r"\(.*?\)", "", table)))
written = keys([json.load(open(path, encoding="utf-8")) for path in sys.argv[2:]])
assert written == documented, written ^ documented
