"""The files under a folder, in an order that does not depend on the system."""

import os
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path, PurePath

from dsdr_cli.fields.values import natural_key


def is_litter(name: str) -> bool:
    """Whether a file is hidden, or was left by an office program or a system."""
    return name.startswith((".", "~$")) or name.lower() in ("thumbs.db", "desktop.ini", "__macosx")


def is_zip(path: PurePath) -> bool:
    return path.suffix.lower() == ".zip"


def assets(paths: Iterable[PurePath]) -> set[PurePath]:
    """A browser saves a page's scripts and adverts in a folder beside it."""
    return {p.with_name(f"{p.stem}_files") for p in paths if p.suffix.lower() in (".html", ".htm")}


def entries(folder: Path) -> list[Path]:
    """What a folder holds, less litter."""
    names = sorted((name for name in os.listdir(folder) if not is_litter(name)), key=natural_key)
    found = [folder / name for name in names]
    beside_pages = assets(found)
    return [path for path in found if path not in beside_pages]


def matches(relative: PurePath, patterns: Sequence[str]) -> bool:
    """Whether a glob matches the path or any tail of it, in any letter case."""
    parts = [part.casefold() for part in relative.parts]
    tails = ["/".join(parts[k:]) for k in range(len(parts))]
    globs = [
        pattern.casefold().removeprefix("./").removeprefix("**/").rstrip("/")
        for pattern in patterns
    ]
    return any(fnmatchcase(tail, glob) for tail in tails for glob in globs)


def is_wanted(relative: PurePath, include: Sequence[str], exclude: Sequence[str]) -> bool:
    """Whether the globs leave a file, by its own name or that of a folder above it."""
    ways = (relative, *relative.parents)
    if exclude and any(matches(way, exclude) for way in ways):
        return False
    return not include or any(matches(way, include) for way in ways)


def walk(
    root: Path, include: Sequence[str], exclude: Sequence[str], zips: bool = False
) -> Iterator[Path]:
    """Everything under `root` that is not a folder, and each folder that cannot be listed.

    With `zips`, no zip archive has to match `include`, as its members may.
    """
    visited = set()
    waiting = [root]
    while waiting:
        path = waiting.pop()
        relative = path.relative_to(root)
        if matches(relative, exclude):
            continue
        if not os.path.isdir(path):
            if (zips and is_zip(path)) or is_wanted(relative, include, ()):
                yield path
        elif (real := os.path.realpath(path)) not in visited:
            visited.add(real)
            try:
                waiting += reversed(entries(path))
            except OSError:
                yield path
