"""Who speaks and when, in a plain transcript or a chat's export."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from dsdr_cli.fields.clock import HALF_OF_DAY
from dsdr_cli.fields.dates import to_iso
from dsdr_cli.fields.derive import Dating
from dsdr_cli.languages.speakers import LABEL, common_words, is_log, is_talk, speakers
from dsdr_cli.model import Document, Mark, Turn
from dsdr_cli.text.blocks import UNFINISHED, ends_sentence

LABEL_ROLE = "speaker"  # the name and stamp before a turn, which are no part of any sentence

_DATE = r"\d{1,4}[./-]\d\d?[./-]\d{1,4}"
_TIME = (
    rf"(?:(?:{HALF_OF_DAY})\s?)?\d\d?[:.]\d\d(?::\d\d)?(?:[.,]\d{{1,3}})?"
    r"(?:[^\S\n]?[AaPp]\.?[^\S\n]?[Mm]\b\.?)?"
)
_STAMP = re.compile(
    rf"[\ufeff\u200e]?[\[(]?(?:(?P<date>{_DATE})[,.]?[ T])?(?P<time>{_TIME})[\])]?(?: [-–])?[ \t]+"
)
_NAME_AND_TIME = re.compile(
    rf"(?P<name>[^\W\d][\w.'’ -]{{0,40}}?)[ \t]+(?:[\[(](?P<time>{_TIME})[\])]:?\s*"
    rf"|(?P<alone>{_TIME})[ \t]*\r?\n)"
)
_NICKNAME = re.compile(r"<[@+]?([\w|.-]{2,30})> ")
_CHAT_NAME = re.compile(r"[\u200e\u202a~\s]*([^:\n\"“„«]{1,50}?)\u202c?(?:: |：)")
_TIGHT_LABEL = re.compile(r"([^\W\d_][\w.'’ -]{0,40}):(?=[^\W\d_])")
_EXAMINATION = re.compile(r"^[ \t]*([QA])(?:\.[ \t]+|\t| {2,})(?=\S)", re.MULTILINE)
# A heading in plain text: marked as in Markdown, or a short line that stands alone with no stop.
_HEADING = re.compile(
    r"^#{1,6} |(?:(?<=\n\n)|(?<=\n\r\n))[^\W_a-z][^\n:]{0,58}[^\W_](?=\r?\n(?:\r?\n|[-=]{3}))",
    re.MULTILINE,
)
# What stands where a message would: a placeholder in angle brackets, or one that a direction
# mark sets off.
_NOTICE = re.compile(
    r"\u200e.*|<[^<>]{1,80}>|null|\S+\.\w{3,4} \(.{5,25}\)"
    r"|(?:This message was deleted|You deleted this message|Missed \w+ call)\.?",
    re.DOTALL,
)
_EDITED = re.compile(r" \u200e?<[^<>]{5,40}>$")
_MAY_OPEN = re.compile(r"^(?=[^\n]{0,80}?(?::[\s\w]|：|> ))[ \t]*", re.MULTILINE)
_LINE = re.compile(r"^[ \t]*\S", re.MULTILINE)
_LABELLED_LINES = 0.1  # of a transcript's lines open a turn, however it is wrapped


class _Opening(NamedTuple):
    start: int
    end: int
    name: str
    date: str = ""
    time: str = ""
    tight: bool = False  # no space follows its colon


def with_turns(document: Document, dating: Dating) -> Document:
    """The document with its turns, and marks for their labels and for notices, if it is talk."""
    text = document.text
    if "\n" not in text:
        return document
    # The headers of a quoted mail look like speakers' names.
    quotes = any(mark.role == "quoted reply" for mark in document.marks)
    if document.turns or quotes:
        return document
    openings = list(_openings(text))
    if examined := _examination(text):
        openings = sorted({o.start: o for o in (*openings, *examined)}.values())
    if len(openings) < 2:
        return document
    headings = [mark for mark in document.marks if mark.role == "heading"]
    openings = [o for o in openings if not (headings and _is_in_heading(o, headings, text))]
    stamped = [opening for opening in openings if opening.date]
    chat = 2 * len(stamped) > len(openings) and _are_members([o.name for o in stamped])
    openings = _of_members(stamped) if chat else _of_speakers(document, openings)
    if not openings:
        return document
    day_first = dating.order([opening.date for opening in openings])
    stops = [mark.start for mark in headings]
    stops += [] if chat else [heading.start() for heading in _HEADING.finditer(text)]
    stops = sorted([*stops, *(opening.start for opening in openings), len(text) + 1])
    turns, marks = [], []
    for opening in openings:
        end = min(stops[bisect_right(stops, max(opening.start, opening.end - 1))], len(text))
        said, labelled = text[opening.end : end].rstrip(), opening.end > opening.start
        if labelled:
            marks.append(Mark(opening.start, opening.end, LABEL_ROLE))
        if (labelled and not opening.name) or _NOTICE.fullmatch(said):
            marks.append(Mark(opening.end, end, "notice"))
        elif chat and (edited := _EDITED.search(said, max(0, len(said) - 50))):
            marks.append(Mark(opening.end + edited.start(), end, "notice"))
        date = to_iso(opening.date, day_first) or opening.date
        fields = {"speaker": opening.name, "date": date, "time": " ".join(opening.time.split())}
        turns.append(Turn(opening.end, end, {k: v for k, v in fields.items() if v}))
    told = [m for m in document.marks if m.role == "heading" or m.end <= openings[0].start]
    marks += [mark for mark in told if not _overlapping(marks, mark.start, mark.end)]
    return replace(document, turns=tuple(turns), marks=tuple(sorted(marks)))


def _overlapping(marks: Sequence[Mark], start: int, end: int) -> Mark | None:
    k = bisect_right(marks, start, key=lambda mark: mark.end)
    return marks[k] if k < len(marks) and marks[k].start < end else None


def _is_in_heading(opening: _Opening, headings: Sequence[Mark], text: str) -> bool:
    """A label that is the whole of a heading may still name a speaker."""
    heading = _overlapping(headings, opening.start, opening.end)
    return bool(heading and text[opening.end : heading.end].strip())


def _examination(text: str) -> list[_Opening]:
    """The "Q." and "A." of a deposition. With no "Q.", an "A." numbers a list."""
    if not any(mark in text for mark in ("Q.", "Q\t", "Q  ")):
        return []
    found = [_Opening(*line.span(), line[1]) for line in _EXAMINATION.finditer(text)]
    return found if len({opening.name for opening in found}) == 2 else []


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
        elif label := _TIGHT_LABEL.match(text, at):
            yield _Opening(start, label.end(), " ".join(label[1].split()), "", time, tight=True)


def _are_members(names: list[str]) -> bool:
    """A diary or a log has stamps too, but few of its lines have a name."""
    return 2 * sum(map(bool, names)) >= len(names) >= 2 and not is_log(names)


def _of_members(openings: list[_Opening]) -> list[_Opening]:
    """A notice may have a colon too, as in "Ana changed the subject to: Lunch"."""
    counts = Counter(opening.name for opening in openings)

    def is_notice(name: str) -> bool:
        words = name.split()
        if len(words) < 4 or not any(map(str.islower, words[1:])):
            return False
        by_member = any(" ".join(words[:k]) in counts for k in range(1, len(words) - 3))
        return bool(UNFINISHED.search(name)) or (by_member and counts[name] == 1)

    notices = set(filter(is_notice, counts))
    return [o._replace(name="") if o.name in notices else o for o in openings]


def _of_speakers(document: Document, openings: list[_Opening]) -> list[_Opening]:
    """In talk, every label ends a turn. One that may be no name stays in its sentence."""
    text, named = document.text, [opening for opening in openings if opening.name]
    names = speakers([opening.name for opening in named if not opening.tight])
    found = [opening for opening in named if opening.name in names]
    if not _shape_a_transcript(document, found, names):
        return []
    ends = [*(opening.start for opening in found[1:]), len(text)]
    turns = [(o.name, text[o.end : end]) for o, end in zip(found, ends, strict=True)]
    if not is_talk(turns, stamped=2 * sum(bool(o.time) for o in found) > len(found)):
        return []
    counts = Counter(opening.name for opening in named)
    names |= speakers(list(counts.elements()))
    names -= common_words({o.name for o in named if counts[o.name] == 1 and not o.time}, text)
    return [
        opening if opening.name in names else _Opening(opening.start, opening.start, "")
        for opening in named
        if opening.name in names or (opening.start > found[0].start and not _wraps(opening, text))
    ]


def _wraps(opening: _Opening, text: str) -> bool:
    """Whether the line only goes on with the sentence before it."""
    before = text[max(0, opening.start - 40) : opening.start].rstrip() or "."
    goes_on = opening.name[0].islower() and " " in opening.name and not ends_sentence(before)
    return goes_on and not opening.time


def _shape_a_transcript(document: Document, found: list[_Opening], names: set[str]) -> bool:
    if len(found) < 2 or 2 * found[0].start > len(document.text):
        return False
    share = len(found) / len(_LINE.findall(document.text, found[0].start))
    if len(found) >= 1.5 * len(names) or all(opening.time for opening in found):
        return share >= _LABELLED_LINES
    # Labels that do not recur may head the parts of a form, a glossary or a review.
    words = len(document.text[found[0].start :].split()) / len(found)
    return share > 0.7 and words >= 6 and document.record is None
