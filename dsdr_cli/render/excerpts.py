"""The sources as a report shows them: whole if small, else the passages around the picks."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dsdr_cli.model import Document, Place, Sentence

_MOST_CHARACTERS = 400_000  # of source text; escaping can make each one several bytes
_CONTEXT = 600  # characters on each side of a pick, where the sources are too long to show whole
_MOST_PLACES = 1500
_PARAGRAPH = re.compile(r"\s*\n\s*\n\s*")
GAP = "\n\n[…]\n\n"


class Piece(NamedTuple):
    """A stretch of a source. A quoted one has an anchor, and `pick` if it was itself picked."""

    text: str
    anchor: str = ""
    pick: bool = False


class Excerpt(NamedTuple):
    name: str
    pieces: list[Piece]


def anchor(place: Place) -> str:
    return f"s{place.document}-{place.start}"


def excerpts(documents: Sequence[Document], sentences: Sequence[Sentence]) -> list[Excerpt]:
    """The documents that are cited, with as many of the picks and their echoes as fit."""
    picks = {anchor(sentence) for sentence in sentences}
    places: dict[str, Place] = {}
    size = 0
    for place in [*sentences, *(echo for sentence in sentences for echo in sentence.also_in)]:
        size += place.end - place.start
        if len(places) < _MOST_PLACES and size < _MOST_CHARACTERS / 2:
            places.setdefault(anchor(place), place)
    cited = defaultdict(list)
    for place in sorted(places.values(), key=lambda place: (place.document, place.start)):
        cited[place.document].append(place)
    whole = sum(len(documents[number].text) for number in cited) <= _MOST_CHARACTERS / 4
    context = _MOST_CHARACTERS if whole else min(_CONTEXT, _MOST_CHARACTERS // (4 * len(places)))
    return [
        Excerpt(
            documents[number].name, list(_pieces(documents[number].text, found, picks, context))
        )
        for number, found in cited.items()
    ]


def _pieces(text: str, places: list[Place], picks: set[str], context: int) -> Iterator[Piece]:
    done = 0
    for place in places:
        yield _between(text, done, place.start, context)
        yield Piece(place.text, anchor(place), anchor(place) in picks)
        done = place.end
    yield _between(text, done, len(text), context)


def _between(text: str, start: int, end: int, context: int) -> Piece:
    """The text between two quotations, its middle cut at spaces if it is long."""
    after, before = context * (start > 0), context * (end < len(text))
    if end - start > after + before + 40:
        head, tail = text[start : start + after], text[end - before : end]
        shown = head.rsplit(" ", 1)[0] + GAP + tail.split(" ", 1)[-1]
    else:
        shown = text[start:end]
    shown = shown.lstrip() if start == 0 else shown.rstrip() if end == len(text) else shown
    return Piece("\n\n".join(re.sub(r"\s+", " ", part) for part in _PARAGRAPH.split(shown)))
