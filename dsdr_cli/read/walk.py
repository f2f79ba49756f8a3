"""The files under a folder, in an order that does not depend on the system."""

import os
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from dsdr_cli.fields.values import natural_key


def entries(folder: Path) -> list[Path]:
    """What a folder holds, less hidden files and the litter of office programs and systems."""
    names = (
        name
        for name in os.listdir(folder)
        if not name.startswith((".", "~$"))
        and name.lower() not in ("thumbs.db", "desktop.ini", "__macosx")
    )
    found = [folder / name for name in sorted(names, key=natural_key)]
    # A browser saves a page's scripts and adverts in a folder beside it.
    assets = {f"{path.stem}_files" for path in found if path.suffix.lower() in (".html", ".htm")}
    return [path for path in found if path.name not in assets]


def matches(relative: Path, patterns: Sequence[str]) -> bool:
    """Whether a glob matches the path or any tail of it, in any letter case."""
    parts = [part.casefold() for part in relative.parts]
    tails = ["/".join(parts[k:]) for k in range(len(parts))]
    globs = [
        pattern.casefold().removeprefix("./").removeprefix("**/").rstrip("/")
        for pattern in patterns
    ]
    return any(fnmatchcase(tail, glob) for tail in tails for glob in globs)


def walk(root: Path, include: Sequence[str], exclude: Sequence[str]) -> Iterator[Path]:
    """Everything under `root` that is not a folder, and each folder that cannot be listed."""
    visited = set()
    waiting = [root]
    while waiting:
        path = waiting.pop()
        relative = path.relative_to(root)
        if matches(relative, exclude):
            continue
        if not os.path.isdir(path):
            if not include or any(matches(part, include) for part in (relative, *relative.parents)):
                yield path
        elif (real := os.path.realpath(path)) not in visited:
            visited.add(real)
            try:
                waiting += reversed(entries(path))
            except OSError:
                yield path
