"""The CPU time of one command."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Sequence


def cpu_seconds(command: Sequence[str], output: Path) -> float:
    with output.open("wb") as sink, subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=sink) as child:
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(f"bench: '{' '.join(command)}' ended with status {child.returncode}")
    return float(usage.ru_utime + usage.ru_stime)
