"""Paths without the folders above the inputs, which tell only of whoever ran the program."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence

from dsdr_cli.fields.values import from_common_folder

_FOLDER = re.compile(r"[^/\\]*[/\\]")
_ROOT = re.compile(r"(?:[A-Za-z]:)?[/\\]+")


def home() -> str:
    return os.path.expanduser(f"~{os.sep}")


def common_folder(paths: Sequence[str]) -> str:
    return paths[0].removesuffix(from_common_folder(paths)[0]) if paths else ""


def is_impersonal(folder: str) -> bool:
    """Whether it lies below the root and is neither the home folder nor above it."""
    return not (home().startswith(folder) or _ROOT.fullmatch(folder))


class Shortener:
    """Takes the inputs' common folder off each path in a text."""

    def __init__(self, paths: Sequence[str]) -> None:
        folder = common_folder(paths)
        hidden = [folder] if is_impersonal(folder) or folder == home() else _apart(paths)
        choices = "|".join(map(re.escape, sorted({*hidden, home()}, key=len, reverse=True)))
        self._hidden = re.compile(rf"(?<![^\s(\"'])(?:{choices})(?=\S)")

    def __call__(self, text: str) -> str:
        return self._hidden.sub("", text)


def _apart(paths: Sequence[str]) -> list[str]:
    """Inputs from unrelated places keep as few of their folders as tell the places apart."""
    places = defaultdict(list)
    for path in paths:
        if root := _ROOT.match(path):
            start = home() if path.startswith(home()) else root.group()
            places[start, *_FOLDER.findall(path[len(start) :])[:1]].append(path)
    shared = [
        (start, _FOLDER.findall(common_folder(found)[len(start) :]))
        for (start, *_), found in places.items()
    ]
    kept = 1
    deepest = max((len(folders) for _, folders in shared), default=0)
    while kept < deepest and len({tuple(folders[-kept:]) for _, folders in shared}) < len(shared):
        kept += 1
    return [start + "".join(folders[:-kept]) for start, folders in shared]
