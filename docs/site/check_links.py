"""Reports each link of a built site that leads to no file or anchor, and whatever a page would load from the network.

Usage: check_links.py SITE

Links to the web are not followed.
"""

import sys
from html.parser import HTMLParser
from pathlib import Path
from typing import Optional
from urllib.parse import unquote, urlsplit


class Page(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.anchors: set[str] = set()
        self.links: list[tuple[str, str]] = []  # the tag and the address
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, Optional[str]]]) -> None:
        self.anchors.update(value for name, value in attrs if name == "id" and value)
        self.links += [(tag, value or "") for name, value in attrs if name in ("href", "src", "action")]


def problem(site: Path, pages: dict[Path, Page], path: Path, tag: str, address: str) -> Optional[str]:
    url = urlsplit(address)
    if url.scheme or url.netloc:
        if tag != "a":
            return None if url.scheme == "data" else "needs the network"
        return None if url.scheme in ("http", "https", "mailto") else "is not a web address"
    target = (path.parent / unquote(url.path)).resolve() if url.path else path
    if site not in target.parents or not target.is_file():
        return "leads to no file of the site"
    if url.fragment and (target not in pages or unquote(url.fragment) not in pages[target].anchors):
        return "leads to no anchor"
    return None


def main(site: Path) -> int:
    pages = {path: Page(path) for path in sorted(site.rglob("*.html"))}
    if not pages:
        sys.exit(f"{site}: there are no pages")
    links = [(path, tag, address) for path, page in pages.items() for tag, address in dict.fromkeys(page.links)]
    broken = 0
    for path, tag, address in links:
        if found := problem(site, pages, path, tag, address):
            print(f"{path.relative_to(site)}: '{address}' {found}", file=sys.stderr)
            broken += 1
    print(f"{len(pages)} pages, {len(links)} links, {broken} broken")
    return 1 if broken else 0


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]).resolve()))
