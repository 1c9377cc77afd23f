"""Builds the manual and the reference into a site that needs no server.

Usage: build_site.py CHECKOUT REFERENCE SITE

The pages are copied to SITE.pages, laid out as in the checkout so that relative links keep their meaning. A source file
or folder that a page links to gets a page too. The navigation follows the order in which README.md links to the pages
of docs/, and then lists the rest.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote, unquote

HERE = Path(__file__).resolve().parent
FENCE = r"^ *(?P<fence>`{3,})[^`\n]*\n(?s:.*?)^ *(?P=fence)$"
CODE = r"\\[\\`]|(?P<ticks>`+)(?!`).*?(?<!`)(?P=ticks)(?!`)"  # or an escape, which starts none
LINK = re.compile(rf"{FENCE}|{CODE}|(?<=\]\()(?P<path>[^)#:\s]+)(?=[#)])", re.MULTILINE)
TABLE_ROW = re.compile(rf"{FENCE}|^(?P<row>\|.*)", re.MULTILINE)
PICTURES = {".svg", ".png", ".jpg"}


def unescape_bars(page: str) -> str:
    """In a table, GitHub wants a backslash before a bar in code, and Python-Markdown would show it."""

    def fix_code(match: re.Match[str]) -> str:
        if "\\|" not in match[0]:
            return match[0]
        text = match[0].strip("`").strip().replace("\\|", "|")
        return "<code>" + re.sub(r"[^a-zA-Z0-9 ]", lambda mark: f"&#{ord(mark[0])};", text) + "</code>"

    def fix_row(match: re.Match[str]) -> str:
        return re.sub(CODE, fix_code, match[0]) if match["row"] else match[0]

    return TABLE_ROW.sub(fix_row, page)


class Stage:
    """The folder that MkDocs reads."""

    def __init__(self, checkout: Path, folder: Path) -> None:
        self.checkout = checkout
        self.folder = folder
        self.staged: set[Path] = set()

    def write(self, name: Path, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(unescape_bars(text), encoding="utf-8")

    def add(self, source: Path) -> Path:
        """Stages a file or folder of the checkout with all that it links to, and returns its name on the stage."""
        path = source.relative_to(self.checkout)
        is_kept = source.is_file() and source.suffix in PICTURES | {".md"}
        # MkDocs passes over names that start with a dot.
        name = Path(re.sub(r"(^|/)\.", r"\1_", path.as_posix()) + ("" if is_kept else ".source.md"))
        if name in self.staged:
            return name
        self.staged.add(name)
        if source.is_dir():
            entries = [entry for entry in sorted(source.iterdir()) if not re.match(r"\.|__|build$", entry.name)]
            listing = "".join(f"- [`{entry.name}`]({self.link(name, entry)})\n" for entry in entries)
            self.write(name, f"# {path}/\n\n{listing}")
        elif source.suffix in PICTURES:
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, self.folder / name)
        else:
            text = source.read_text(encoding="utf-8", errors="replace")
            fence = "```" + max(re.findall("`+", text), key=len, default="")
            self.write(name, self.relink(name, source, text) if is_kept else f"# {path}\n\n{fence}\n{text}\n{fence}\n")
        return name

    def link(self, page: Path, source: Path) -> str:
        return quote(os.path.relpath(self.add(source), page.parent))

    def relink(self, page: Path, source: Path, text: str) -> str:
        """A link that leads nowhere is left for MkDocs and check_links.py to report."""

        def replace(match: re.Match[str]) -> str:
            target = (source.parent / unquote(match["path"] or "")).resolve()
            is_ours = match["path"] and target.exists() and self.checkout in target.parents
            return self.link(page, target) if is_ours else match[0]

        return LINK.sub(replace, text)


def stage_manual(stage: Stage) -> list[str]:
    readme = stage.checkout / "README.md"
    text = readme.read_text(encoding="utf-8")

    def position(page: Path) -> tuple[int, Path]:
        found = text.rfind(f"](docs/{page.name}")
        return (found if found >= 0 else len(text), page)

    return [str(stage.add(page)) for page in [readme, *sorted(stage.checkout.glob("docs/*.md"), key=position)]]


def stage_reference(stage: Stage, reference: Path) -> list[dict[str, str]]:
    shutil.copytree(reference, stage.folder / "reference")
    pages = sorted(reference.glob("*.md"))
    for page in pages:
        # MkDocs looks for the title on the first line, where weft-gen puts its banner.
        _, _, text = page.read_text(encoding="utf-8", errors="replace").partition("\n")
        stage.write(Path("reference", page.name), text)
    return [{page.stem: f"reference/{page.name}"} for page in pages if "." not in page.stem]


def publish_index(site: Path) -> None:
    """Makes the search index a script, since a page that is read from disk can load nothing else."""
    index = site / "search" / "search_index.json"
    sections = json.loads(index.read_text(encoding="utf-8"))["docs"]
    kept = [section for section in sections if ".source.html" not in section["location"]]
    index.with_name("index.js").write_text(f"const sections = {json.dumps(kept)};\n", encoding="utf-8")
    index.unlink()


def main(checkout: Path, reference: Path, site: Path) -> int:
    stage = Stage(checkout, site.with_name(site.name + ".pages"))
    shutil.rmtree(stage.folder, ignore_errors=True)
    settings = {
        "INHERIT": str(HERE / "mkdocs.yml"),
        "docs_dir": str(stage.folder),
        "site_dir": str(site),
        "theme": {"custom_dir": str(HERE / "theme")},
        "nav": [{"Manual": stage_manual(stage)}, {"Reference": stage_reference(stage, reference)}],
    }
    config = site.with_name(site.name + ".yml")
    config.write_text(json.dumps(settings, ensure_ascii=False), encoding="utf-8")
    # --quiet would hide the warnings, and without it MkDocs lists every op as missing from the navigation.
    built = subprocess.run(["mkdocs", "build", "-f", config], capture_output=True, text=True, check=False)
    if built.returncode:
        print(re.sub(r"(?m)^(INFO|  - ).*\n", "", built.stdout + built.stderr), file=sys.stderr)
        return 1
    publish_index(site)
    return 0


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    sys.exit(main(*(Path(argument).resolve() for argument in sys.argv[1:])))
