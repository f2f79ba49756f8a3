"""Who speaks and when, in a plain transcript or a chat's export."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from dsdr_cli.fields.dates import to_iso
from dsdr_cli.fields.derive import Dating
from dsdr_cli.languages.speakers import LABEL, speakers
from dsdr_cli.model import Document, Mark, Turn

LABEL_ROLE = "speaker"  # the name and stamp before a turn, which are no part of any sentence

_DATE = r"\d{1,4}[./-]\d\d?[./-]\d{1,4}"
_TIME = r"\d\d?[:.]\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?:\s?[AaPp]\.? ?[Mm]\.?)?"
_STAMP = re.compile(
    rf"[\ufeff\u200e]?[\[(]?(?:(?P<date>{_DATE})[,.]?[ T])?(?P<time>{_TIME})[\])]?(?: [-–])?[ \t]+"
)
_NAME_AND_TIME = re.compile(
    rf"(?P<name>[^\W\d][\w.'’ -]{{0,40}}?)[ \t]+(?:[\[(](?P<time>{_TIME})[\])]:?\s*"
    rf"|(?P<alone>{_TIME})[ \t]*\r?\n)"
)
_NICKNAME = re.compile(r"<[@+]?([\w|.-]{2,30})> ")
_CHAT_NAME = re.compile(r"[\u200e\u202a~\s]*([^:\n\"“„«]{1,50}?)\u202c?: ")
# What stands where a message would: a placeholder in angle brackets, or one that a direction
# mark sets off.
_NOTICE = re.compile(
    r"\u200e.*|<[^<>]{1,80}>|null|\S+\.\w{3,4} \(.{5,25}\)"
    r"|(?:This message was deleted|You deleted this message|Missed \w+ call)\.?",
    re.DOTALL,
)
_EDITED = re.compile(r" \u200e?<[^<>]{5,40}>$")
_MAY_OPEN = re.compile(r"^(?=[^\n]{0,80}?(?::[\s\d]|：|> ))[ \t]*", re.MULTILINE)
_LINE = re.compile(r"^[ \t]*\S", re.MULTILINE)
_LABELLED_LINES = 0.1  # of a transcript's lines open a turn, however it is wrapped


class _Opening(NamedTuple):
    start: int
    end: int
    name: str
    date: str = ""
    time: str = ""


def with_turns(document: Document, dating: Dating) -> Document:
    """The document with its turns, and marks for their labels and for notices, if it is talk."""
    text = document.text
    # The headers of a quoted mail look like speakers' names.
    quotes = any(mark.role == "quoted reply" for mark in document.marks)
    if document.turns or quotes or "\n" not in text:
        return document
    openings = list(_openings(text))
    stamped = [opening for opening in openings if opening.date]
    chat = 2 * len(stamped) > len(openings) and _are_members([o.name for o in stamped])
    openings = stamped if chat else _of_speakers(document, openings)
    if not openings:
        return document
    day_first = dating.order([opening.date for opening in openings])
    turns, marks = [], [mark for mark in document.marks if mark.end <= openings[0].start]
    for opening, end in zip(openings, [*(o.start for o in openings[1:]), len(text)], strict=True):
        said = text[opening.end : end].rstrip()
        marks.append(Mark(opening.start, opening.end, LABEL_ROLE))
        if not opening.name or _NOTICE.fullmatch(said):
            marks.append(Mark(opening.end, end, "notice"))
        elif chat and (edited := _EDITED.search(said, max(0, len(said) - 50))):
            marks.append(Mark(opening.end + edited.start(), end, "notice"))
        date = to_iso(opening.date, day_first) or opening.date
        fields = {"speaker": opening.name, "date": date, "time": " ".join(opening.time.split())}
        turns.append(Turn(opening.end, end, {k: v for k, v in fields.items() if v}))
    return replace(document, turns=tuple(turns), marks=tuple(marks))


def _openings(text: str) -> Iterator[_Opening]:
    """Each line that may open a turn."""
    for line in _MAY_OPEN.finditer(text):
        start, at, date, time = line.start(), line.end(), "", ""
        if stamp := _STAMP.match(text, at):
            at, date, time = stamp.end(), stamp["date"] or "", stamp["time"]
        if not stamp and (both := _NAME_AND_TIME.match(text, at)):
            if LABEL.fullmatch(f"{both['name']}: "):
                yield _Opening(start, both.end(), both["name"], "", both["time"] or both["alone"])
        elif label := _NICKNAME.match(text, at) or (_CHAT_NAME if date else LABEL).match(text, at):
            yield _Opening(start, label.end(), " ".join(label[1].split()), date, time)
        elif date:
            yield _Opening(start, at, "", date, time)


def _are_members(names: list[str]) -> bool:
    """A diary or a log has stamps too, but few of its lines have a name."""
    return 2 * sum(map(bool, names)) >= len(names) >= 2


def _of_speakers(document: Document, openings: list[_Opening]) -> list[_Opening]:
    """The openings that name a speaker, if they shape the document as a transcript's do."""
    if len(openings) < 2:
        return []
    names = speakers([opening.name for opening in openings if opening.name])
    found = [opening for opening in openings if opening.name in names]
    if len(found) < 2 or 2 * found[0].start > len(document.text):
        return []
    share = len(found) / len(_LINE.findall(document.text, found[0].start))
    if len(found) >= 1.5 * len(names) or all(opening.time for opening in found):
        return found if share >= _LABELLED_LINES else []
    # Labels that do not recur may head the parts of a form, a glossary or a review.
    words = len(document.text[found[0].start :].split()) / len(found)
    return found if share > 0.7 and words >= 6 and document.record is None else []
