#!/usr/bin/env python3
"""Checks the manual of the checkout that it is given: every link leads to a file and a heading,
every source path that a page names exists, the README lists every page, and every page that a
source file names exists."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCE_FOLDERS = ("client", "docker", "proto", "server", "shared", "tests")


def prose(page: Path) -> str:
    """The page without its code blocks."""
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def anchors(page: Path) -> set[str]:
    """Those that GitHub makes of the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page: Path) -> Iterator[tuple[Path, str]]:
    """The file and the anchor of each link within the project."""
    for target in re.findall(r"\]\(([^)\s]+)\)", prose(page)):
        if not re.match(r"\w+:", target):
            file, _, anchor = target.partition("#")
            yield (page.parent / file).resolve() if file else page, anchor


def named_sources(page: Path) -> list[str]:
    """The paths in backticks that start in a source folder. A tests/*.lua is the reader's own."""
    folders = "|".join(SOURCE_FOLDERS)
    return re.findall(rf"`(?!tests/\w+\.lua)((?:{folders})/[a-z0-9_./-]+)`", prose(page))


def named_pages(root: Path) -> Iterator[tuple[Path, Path]]:
    """Each source or build file that names a page, with the page."""
    sources = [source for folder in SOURCE_FOLDERS for source in (root / folder).rglob("*")]
    for source in [*root.iterdir(), *sources]:
        if source.is_file() and "node_modules" not in source.parts:
            for name in re.findall(rb"docs/[\w/-]+\.md", source.read_bytes()):
                yield source, root / name.decode()


def problems(root: Path) -> Iterator[str]:
    readme, pages = root / "README.md", sorted((root / "docs").rglob("*.md"))
    for page in [readme, *pages]:
        for file, anchor in links(page):
            if not file.exists():
                yield f"{page}: there is no {file}"
            elif anchor and anchor not in anchors(file):
                yield f"{page}: {file.name} has no heading #{anchor}"
        for path in named_sources(page):
            if not (root / path).exists():
                yield f"{page}: there is no {path}"

    rows = re.findall(r"(?m)^\|.*", prose(readme))
    for page in pages:
        if not any(f"]({page.relative_to(root)})" in row for row in rows):
            yield f"{readme}: no table lists {page.relative_to(root)}"

    for source, page in named_pages(root):
        if not page.exists():
            yield f"{source}: there is no {page}"


if __name__ == "__main__":
    sys.exit("\n".join(problems(Path(sys.argv[1]).resolve())) or None)
