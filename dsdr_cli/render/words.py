"""Wording and escaping that the formats share."""

import re
from collections.abc import Iterable
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from dsdr_cli.model import Change, Comparison, Diff, Group, Place, Result, Sentence, Summary, Themes

# Controls can drive a terminal, direction overrides can disguise text, and no encoding can
# hold a lone surrogate.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_EMBEDDINGS = "\u202a\u202b\u202c\u2066\u2067\u2068\u2069"
_NUMBER = re.compile(r"[-+]?\d{1,3}(?:[.,]\d+)*")
COMMON = "Each sentence has a counterpart, in like words, in most groups. They need not agree."
UNNAMED = "Subjects that the summary does not name"
NOTHING_COMMON = (
    "No common ground was found: no sentence that fits has a counterpart in most groups."
)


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
    if 0.99 < share < 1:
        return ">99%"
    return f"{share:.1%}" if 0 < share < 0.095 else f"{share:.0%}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def lead(place: Place, result: Result) -> str:
    """What goes before a sentence: its date where the order is by date, and its speaker."""
    date = f"[{place.fields.get('date', 'no date')}] " if result.order == "date" else ""
    speaker = place.fields.get("speaker")
    return date + (f"{speaker}: " if speaker else "")


def group_label(name: str, result: Result) -> str:
    """A bare number says nothing without its field. A year does."""
    return f"{result.group_by} {name}" if result.group_by and _NUMBER.fullmatch(name) else name


def size(group: Group, result: Result, unit: str = "document") -> str:
    """What a group's sentences were picked from. A part of one document is measured in words."""
    words = counted(group.input_words, "word")
    return "from " + (f"{counted(group.size, unit)}, {words}" if result.size > 1 else words)


def asked(result: Result) -> list[str]:
    """What the run was told to look at."""
    query = [f"Query: {result.query}"] if result.query else []
    return query + ([f"Only where {' and '.join(result.where)}"] if result.where else [])


def describe(result: Summary | Comparison, unit: str = "document") -> str:
    """A line on what was read and what was picked."""
    read = counted(result.size, unit)
    read += f" in {counted(len(result.groups), 'group')}" if result.groups else ""
    if isinstance(result, Comparison):
        return read
    picked = f"{counted(len(result.sentences), 'sentence')} ({counted(result.words, 'word')})"
    return f"{picked} from {read} ({counted(result.input_words, 'word')})"


def tally(result: Diff) -> str:
    """All the changes by kind, and how many of them are not shown."""
    counts = [f"{count:,} {kind}" for kind, count in result.counts.items() if count]
    if not counts:
        return "No change in what could be read" if result.skipped else "No change in the text"
    rest = f"; {result.remaining:,} of them not shown" if result.remaining else ""
    return f"{counted(sum(result.counts.values()), 'change')}: {', '.join(counts)}{rest}"


def caption(change: Change) -> str:
    """The kind of a change, what it affects, and its section."""
    return " in ".join(filter(None, _caption(change)))


def _caption(change: Change) -> tuple[str, str]:
    place = change.new or change.old
    affects = [name for name in change.affects if name != "clause"]
    kind = "cosmetic" if change.cosmetic else change.kind
    kind += f" ({', '.join(affects)})" if affects else ""
    return kind, place.fields.get("section", "") if place else ""


def outline(result: Diff) -> list[tuple[str, list[tuple[str, str, list[Change]]]]]:
    """The changes by importance, and within that in runs of one kind and section."""

    def tier(change: Change) -> str:
        return "Cosmetic" if change.cosmetic else "Key" if change.affects else "Other"

    return [
        (f"{name} changes", [(*heading, list(run)) for heading, run in groupby(changes, _caption)])
        for name, changes in groupby(result.changes, tier)
    ]


def sides(change: Change) -> list[tuple[str, Place, list[str]]]:
    """Each side's name and place, and its text split so that every second part has changed."""
    both = (("old", change.old, change.old_marks), ("new", change.new, change.new_marks))
    return [(side, place, split_at(place.text, marks)) for side, place, marks in both if place]


def split_at(text: str, spans: Iterable[tuple[int, int]]) -> list[str]:
    edges = [0, *chain.from_iterable(spans), len(text)]
    return [text[a:b] for a, b in pairwise(edges)]


def group_of(place: Place, result: Comparison | Themes) -> str:
    """The group that a field names. One that is a file or folder shows in the citation."""
    name = place.fields.get(result.group_by) if result.group_by else None
    name = name or result.documents[place.document].group or ""
    return name if name in result.groups else ""


def unspoken(count: int, unit: str) -> str:
    return f"{counted(count, unit)} neither quoted in the summary nor found to agree with it"


def counterparts(sentence: Sentence) -> list[Place]:
    """Of a sentence of the common ground, one in each of the other groups that have one."""
    return sorted((*sentence.also_in, *sentence.related), key=lambda place: place.document)
