"""A document's headings as a tree."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from dsdr_cli.languages.scripts import collapse
from dsdr_cli.model import Document
from dsdr_cli.text.blocks import UNDERLINE
from dsdr_cli.text.segment import Segment

_NUMBERING = re.compile(r"(?:§ ?)?(?:\d{1,3}|[A-Z](?=\.\d|\. ))((?:\.\d{1,3})*)[.)]?\s")
_DIVISION = re.compile(r"(?i)(?:(?:part|title|book|chapter) (?:\d+|[ivxlc]+)\b|[IVX]+\. )")
_COVER_LINES = 6
_LONGEST = 300  # characters


class Section(NamedTuple):
    """`path` holds the headings from the outermost down to its own, which starts at `start`."""

    path: tuple[str, ...]
    start: int


def sections(document: Document, segments: Sequence[Segment]) -> Iterator[Section]:
    opened: list[tuple[int, str]] = []
    for start, level, title in _headings(document, segments):
        opened = [*(outer for outer in opened if outer[0] < level), (level, title)]
        yield Section(tuple(title for _, title in opened), start)


def _headings(document: Document, segments: Sequence[Segment]) -> Iterator[tuple[int, int, str]]:
    """Where the format tells the headings, lines that merely look like one are not."""
    text, told = document.text, dict(document.levels)
    ends = {mark.start: mark.end for mark in document.marks}
    if len(told) > 1 or document.record is not None or document.turns:
        yield from ((a, level, collapse(text[a : ends.get(a, a)])) for a, level in told.items())
        return
    follows_heading = False
    for start, group in groupby(segments, key=lambda segment: segment.block):
        block = list(group)
        end = block[-1].end
        if any(segment.role != "heading" for segment in block) or end - start > _LONGEST:
            follows_heading = follows_heading and bool(block[0].role)
        elif any(map(str.isalnum, title := collapse(text[start:end]))):
            level = told.get(start) or _level(title, text, end)
            # An unmarked line under a heading is its byline, its date or its second half.
            if level or not follows_heading:
                first = start == segments[0].block and not _NUMBERING.match(title)
                level = level or (0 if first else 2 if title.isupper() else 5)
                yield start, level, title.strip("# ")
            follows_heading = True


def _level(title: str, text: str, end: int) -> int:
    """By its marks or its numbering, or 0 if it has neither."""
    if title.startswith("#"):
        return len(title) - len(title.lstrip("#"))
    if underline := UNDERLINE.match(text, end):
        return 1 if underline[2] == "=" else 2
    if numbering := _NUMBERING.match(title):
        return 2 + numbering[1].count(".")
    return int(bool(_DIVISION.match(title)))


def title(outline: Sequence[Section], segments: Sequence[Segment]) -> str:
    """The first heading or, if that is only a first chapter's, the lines of a cover before it."""
    if not outline:
        return ""
    first = outline[0].path[0]
    if not (_DIVISION.match(first) or _NUMBERING.match(first)):
        return first
    cover = list(takewhile(lambda s: s.role == "heading" and s.end < outline[0].start, segments))
    return " ".join(line.text for line in cover) if 0 < len(cover) <= _COVER_LINES else first
