"""Paragraphs on their way to a document, with a count of what could not be read."""

import re
from collections import Counter
from dataclasses import replace

from dsdr_cli.model import Reading, Skipped
from dsdr_cli.read.builder import Builder, cell_role
from dsdr_cli.read.formats.office.runs import GAP, UNSEEN_SIGN, Run, joined
from dsdr_cli.read.source import Source

OBJECT = "an embedded object, such as an old-style equation"
PICTURE = "a picture inside a line of text"
PICTURE_RUN = Run(GAP)  # a gap, told from any other by its identity

# By how a style's name begins, in Word, Writer and pandoc.
_ROLES = {
    "title": ("title",),
    "label": ("subtitle",),
    "contents": ("toc", "contents", "table of figures", "figure index"),
    "caption": ("caption", "image caption", "table caption"),
    "code": ("source code", "html preformatted", "preformatted text"),
    "table": ("table heading",),
    "item": ("list",),
}


def style_role(name: str) -> tuple[str, int]:
    """The role that a paragraph style's name tells, and a heading's level."""
    name = name.lower()
    if (level := name.removeprefix("heading").strip()) in tuple("123456789") and level != name:
        return "heading", int(level)
    for role, names in _ROLES.items():
        if name in names or (role in ("contents", "item") and name.startswith(names)):
            return role, 0
    return "", 0


class Draft:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._builder = Builder()
        self._lost: Counter[str] = Counter()
        self._title = ""
        self.page = 0

    def add(self, runs: list[Run], role: str = "", level: int = 0) -> None:
        """Add a paragraph. Beside the usual roles, there are "title" and "cell"."""
        if any(UNSEEN_SIGN in run.text for run in runs):
            self.lose("a sign in a symbol font")
        worded = [k for k, run in enumerate(runs) if run.text.strip()]
        if worded and any(run is PICTURE_RUN for run in runs[worded[0] : worded[-1]]):
            self.lose(PICTURE)
        for text in filter(None, map(str.strip, joined(runs).split("\n\n"))):
            if role == "item":  # a line that was broken by hand, to fit
                text = re.sub(r"\n(?=(.))", lambda m: " " if m[1].islower() else "\n", text)
            if role == "title":
                self._title = self._title or " ".join(text.split())
            told = cell_role(text) if role == "cell" else "label" if role == "title" else role
            self._builder.paragraph(text, told, page=self.page, level=level * (role == "heading"))

    def lose(self, what: str) -> None:
        self._lost[what] += 1

    def reading(self, stated_title: str) -> Reading:
        # The title on the page comes first: the one in the properties is often a template's.
        document = self._builder.build(self._source.name, {"title": self._title or stated_title})
        found = Reading([replace(document, slides=bool(self.page))])
        found.skipped = tuple(
            Skipped(
                f"part of {self._source.name}",
                f"{what}{f' ({count:,} places)' * (count > 1)}; check quotes against the original",
            )
            for what, count in self._lost.items()
        )
        return found
