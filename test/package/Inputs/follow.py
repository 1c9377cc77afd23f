"""Usage: follow.py PAGE SOURCE...

Runs the `sh` blocks of a Markdown page in one shell, where each command must succeed. A `text` block is all that the
`sh` block before it prints, and any other block is an excerpt of one of the sources, but for its indentation.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

SEPARATOR = "-- end of block --"


def unindented(text):
    return re.sub(r"(?m)^ +", "", text)


page, *sources = [Path(path).read_text() for path in sys.argv[1:]]
commands, outputs, excerpts = [], {}, 0
for language, text in re.findall(r"(?ms)^```(\w*)\n(.*?)^```$", page):
    if language == "sh":
        commands.append(text)
    elif language == "text":
        outputs[len(commands) - 1] = text
    else:
        assert any(unindented(text) in unindented(source) for source in sources), f"no source has:\n{text}"
        excerpts += 1

# The reader has neither the tools of the build nor FileCheck on the path.
hidden = {os.path.dirname(shutil.which(tool)) for tool in ["weft-opt", "FileCheck"]} - {"/usr/bin", "/usr/local/bin"}
os.environ["PATH"] = os.pathsep.join(folder for folder in os.get_exec_path() if folder not in hidden)
script = "".join(f"{text}echo '{SEPARATOR}'\n" for text in commands)
result = subprocess.run(["bash", "-e", "-o", "pipefail", "-c", script], stdin=subprocess.DEVNULL,
                        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
assert result.returncode == 0, result.stdout
printed = result.stdout.split(SEPARATOR + "\n")
for index, expected in outputs.items():
    assert printed[index].strip() == expected.strip(), f"{commands[index]}prints:\n{printed[index]}"
print(f"ran {len(commands)} blocks, and checked {len(outputs)} outputs and {excerpts} excerpts")
