"""Prints each value of a JSON file that is not empty or null, after its path. An item with a name goes by that."""

import json
import sys


def show(path, value):
    if isinstance(value, dict):
        for key, item in value.items():
            show(f"{path}.{key}", item)
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for index, item in enumerate(value):
            show(f"{path}.{item.get('name') or index}", {key: item[key] for key in item if key != "name"})
    elif value not in (None, "", []):
        print(path[1:], json.dumps(value))


show("", json.load(open(sys.argv[1], encoding="utf-8")))
