"""Wording and escaping that the formats share."""

import re
from collections.abc import Iterable
from itertools import chain, pairwise
from typing import NamedTuple

from dsdr_cli.model import Change, Comparison, Diff, Group, Place, Result, Sentence, Summary

# Controls can drive a terminal, direction overrides can disguise text, and no encoding can
# hold a lone surrogate.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_EMBEDDINGS = "\u202a\u202b\u202c\u2066\u2067\u2068\u2069"
NOTHING_COMMON = "There is no common ground: no sentence has a counterpart in most groups."


class View(NamedTuple):
    """How a result is to be shown: with places, with all of a theme's members, under a title."""

    cite: bool = False
    members: bool = False
    title: str | None = None


def printable(text: str) -> str:
    """One line of text, with each unsafe character shown as an escape such as \\x1b."""
    return _UNSAFE.sub(_escaped, text)


def _escaped(found: re.Match[str]) -> str:
    """Embeddings and isolates are ordinary in right-to-left text, which reads well without."""
    return "" if found.group() in _EMBEDDINGS else ascii(found.group())[1:-1]


def percent(share: float) -> str:
    if 0 < share < 0.001:
        return "<0.1%"
    return f"{share:.1%}" if 0 < share < 0.095 else f"{share:.0%}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def lead(place: Place, result: Result) -> str:
    """What goes before a sentence: its date where the order is by date, and its speaker."""
    date = f"[{place.fields.get('date', 'no date')}] " if result.order == "date" else ""
    speaker = place.fields.get("speaker")
    return date + (f"{speaker}: " if speaker else "")


def size(group: Group, result: Result) -> str:
    """What a group's sentences were picked from. A part of one document is measured in words."""
    words = counted(group.input_words, "word")
    return "from " + (f"{counted(group.size, 'document')}, {words}" if result.size > 1 else words)


def asked(result: Result) -> list[str]:
    """What the run was told to look at."""
    query = [f"Query: {result.query}"] if result.query else []
    return query + ([f"Only where {' and '.join(result.where)}"] if result.where else [])


def describe(result: Summary | Comparison) -> str:
    """A line on what was read and what was picked."""
    parts = [counted(len(result.groups), "group")] if result.groups else []
    if isinstance(result, Summary):
        words = f"{result.words:,} of {counted(result.input_words, 'word')}"
        parts += [counted(len(result.sentences), "sentence"), words]
    return " · ".join([*parts, counted(result.size, "document"), f"method: {result.method}"])


def tally(result: Diff) -> str:
    """All the changes by kind, and how many of them are not shown."""
    counts = [f"{count:,} {kind}" for kind, count in result.counts.items() if count]
    if not counts:
        return "No change in what could be read" if result.skipped else "No change in the text"
    rest = f"; {result.remaining:,} of them not shown" if result.remaining else ""
    return f"{counted(sum(result.counts.values()), 'change')}: {', '.join(counts)}{rest}"


def caption(change: Change) -> str:
    """The kind of a change, what it affects, and its section."""
    place = change.new or change.old
    section = place.fields.get("section") if place else None
    affects = [name for name in change.affects if name != "clause"]
    kind = "cosmetic" if change.cosmetic else change.kind
    return (
        kind
        + (f" ({', '.join(affects)})" if affects else "")
        + (f" in {section}" if section else "")
    )


def sides(change: Change) -> list[tuple[str, Place, list[str]]]:
    """Each side's name and place, and its text split so that every second part has changed."""
    both = (("old", change.old, change.old_marks), ("new", change.new, change.new_marks))
    return [(side, place, split_at(place.text, marks)) for side, place, marks in both if place]


def split_at(text: str, spans: Iterable[tuple[int, int]]) -> list[str]:
    edges = [0, *chain.from_iterable(spans), len(text)]
    return [text[a:b] for a, b in pairwise(edges)]


def group_of(place: Place, result: Comparison) -> str:
    """The group that a field names. One that is a file or folder shows in the citation."""
    name = place.fields.get(result.group_by) if result.group_by else None
    name = name or result.documents[place.document].group or ""
    return name if name in result.groups else ""


def unspoken(count: int) -> str:
    return f"{counted(count, 'document')} that the summary does not speak for"


def counterparts(sentence: Sentence) -> list[Place]:
    """Of a sentence of the common ground, one in each of the other groups that have one."""
    return sorted((*sentence.also_in, *sentence.related), key=lambda place: place.document)
