"""The sources as a report shows them: whole if small, else the passages around the picks."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dsdr_cli.languages.scripts import collapse
from dsdr_cli.model import Document, Place, Sentence

_MOST_CHARACTERS = 400_000  # of source text; escaping can make each one several bytes
_CONTEXT = 600  # characters on each side of a pick, where the sources are too long to show whole
_MOST_PLACES = 1500
_PARAGRAPH = re.compile(r"\s*\n\s*\n\s*")
_SENTENCE_END = re.compile(r"[.!?؟।][\"'”’)]*\s+(?![a-z\d])|[。！？]|\n\s*\n")
GAP = "\n\n[…]\n\n"


class Piece(NamedTuple):
    """A stretch of a source. A quoted one has its `place`, and `pick` if it was itself picked.

    `callers` are the anchors of the other sentences that link to it, so that each has a way back.
    """

    text: str
    place: Place | None = None
    pick: bool = False
    callers: tuple[str, ...] = ()
    heading: bool = False


class Excerpt(NamedTuple):
    document: Document
    pieces: list[Piece]

    @property
    def first(self) -> Place:
        return next(piece.place for piece in self.pieces if piece.place)


def anchor(place: Place) -> str:
    return f"s{place.document}-{place.start}"


def linked(sentence: Sentence) -> tuple[Place, ...]:
    return (*sentence.differs, *sentence.also_in, *sentence.related)


def excerpts(documents: Sequence[Document], picks: Sequence[Place], links: int) -> list[Excerpt]:
    """The documents that are cited, with as many of the picks as fit, and `links` of each."""
    calls = [
        (place, anchor(pick))
        for pick in picks
        for place in (linked(pick)[:links] if isinstance(pick, Sentence) else ())
    ]
    callers = defaultdict(list)
    for place, caller in calls:
        callers[anchor(place)].append(caller)
    places: dict[str, Place] = {}
    size = 0
    for place in [*picks, *(place for place, _ in calls)]:
        size += place.end - place.start
        if len(places) < _MOST_PLACES and size < _MOST_CHARACTERS / 2:
            places.setdefault(anchor(place), place)
    cited, picked = defaultdict(list), set(map(anchor, picks))
    for key, place in sorted(places.items(), key=lambda pair: (pair[1].document, pair[1].start)):
        quoted = Piece(place.text, place, key in picked, tuple(dict.fromkeys(callers[key])))
        cited[place.document].append((place, quoted))
    whole = sum(len(documents[number].text) for number in cited) <= _MOST_CHARACTERS / 4
    context = _MOST_CHARACTERS if whole else min(_CONTEXT, _MOST_CHARACTERS // (4 * len(places)))
    return [
        Excerpt(documents[number], list(_pieces(documents[number], found, context)))
        for number, found in cited.items()
    ]


def _pieces(document: Document, quoted: list[tuple[Place, Piece]], context: int) -> Iterator[Piece]:
    text, done = document.text, 0
    headings = {collapse(text[m.start : m.end]) for m in document.marks if m.role == "heading"}

    def unquoted(start: int, end: int) -> Iterator[Piece]:
        for number, part in enumerate(_PARAGRAPH.split(_between(text, start, end, context))):
            yield from [Piece("\n\n")] if number else ()
            yield Piece(re.sub(r"\s+", " ", part), heading=collapse(part) in headings)

    for place, piece in quoted:
        yield from unquoted(done, place.start)
        yield piece
        done = place.end
    yield from unquoted(done, len(text))


def _between(text: str, start: int, end: int, context: int) -> str:
    """The text between two quotations, its middle cut out if long, at sentences' ends if any."""
    after, before = context * (start > 0), context * (end < len(text))
    if end - start > after + before + 40:
        head, tail = text[start : start + after], text[end - before : end]
        ends, opening = list(_SENTENCE_END.finditer(head)), _SENTENCE_END.search(tail)
        head = head[: ends[-1].end()] if ends else head.rsplit(" ", 1)[0]
        shown = head + GAP + (tail[opening.end() :] if opening else tail.split(" ", 1)[-1])
    else:
        shown = text[start:end]
    return shown.lstrip() if start == 0 else shown.rstrip() if end == len(text) else shown
