"""Prints the share of lines that have run, by folder, from the counts that gcc left in a build."""

import argparse
import json
import os
import subprocess
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FLOORS = {"gen": 90, "runtime": 90, "backend": 85}


def line_counts(build: Path) -> dict[Path, dict[int, int]]:
    """For each hand-written file, how often each of its lines ran."""
    counts: dict[Path, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    notes = [path.relative_to(build) for path in build.glob("CMakeFiles/*.dir/**/*.gcno")]
    reports = subprocess.run(["gcov", "--json-format", "--stdout", *notes], cwd=build, capture_output=True, check=True)
    for report in reports.stdout.splitlines():
        for file in json.loads(report)["files"]:
            path = Path(os.path.relpath((build / file["file"]).resolve(), ROOT))
            if path.parts[0] in FLOORS:
                for line in file["lines"]:
                    counts[path][line["line_number"]] += line["count"]
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--missed", action="store_true", help="list the lines that never ran")
    options = parser.parse_args()

    runs: dict[str, list[bool]] = defaultdict(list)
    for path, lines in sorted(line_counts(options.build.resolve()).items()):
        for depth in range(1, min(len(path.parts), 3)):
            runs["/".join(path.parts[:depth])] += map(bool, lines.values())
        missed = sorted(line for line, count in lines.items() if not count)
        if options.missed and missed:
            print(f"{path}:", *missed)

    shares = {folder: 100 * sum(ran) / len(ran) for folder, ran in runs.items()}
    for folder, share in sorted(shares.items()):
        print(f"{folder:20}{share:5.1f}% of {len(runs[folder]):,} lines")
    low = [folder for folder, floor in FLOORS.items() if shares.get(folder, 0) < floor]
    for folder in low:
        print(f"error: {folder} is under its floor of {FLOORS[folder]}%")
    return 1 if low else 0


if __name__ == "__main__":
    raise SystemExit(main())
