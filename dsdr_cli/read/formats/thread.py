"""Find the earlier messages that a reply quotes, by their form, which is alike in all languages."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from dsdr_cli.model import Document, Mark

_QUOTED = "quoted reply"
_LINE = re.compile(r"\S.*")
_PREFIXES = re.compile(r"(?:\[[^]]{0,60}\] ?)*((?:[^\W\d]{1,8} ?[:：] ?)*)")
_FORWARD = re.compile(r"(?i)(?:fwd?|wg|tr|rv|enc|doorst) ?:")
_ORIGINAL = re.compile(r"(?i)-{2,} ?Original Message ?-{2}")
_HEADER = re.compile(r"\*?([^\W\d][^:：\d,.<>]{0,24})(?::[\s*]|：|:$)[\s*]*(.*)")
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_BRACKETED = re.compile(r"@[\w.-]+ ?[>)\]]")
_CLOCK = re.compile(r"\d[:.h]\d\d(?!\d)")
_LONGEST = 300  # characters of a line that are looked at
_MOST_HEADERS = 12  # lines in a block, wrapped lists of recipients included


class _Line(NamedTuple):
    start: int
    text: str
    opens: bool  # a blank line is above it


class _Envelope(NamedTuple):
    """`prefix` is such as "re:" or "sv:", and `topic` the rest of the subject."""

    prefix: str
    topic: str
    recipients: str


def is_forward(subject: str) -> bool:
    return bool(_FORWARD.match(_split(subject)[0]))


def with_thread_marked(document: Document, subject: str, recipients: str) -> Document:
    """Mark what a message's body quotes. What a forward quotes is new to its reader, and stays."""
    if is_forward(subject):
        return replace(document, marks=tuple(m for m in document.marks if m.role != _QUOTED))
    found = list(_quoted(document, _Envelope(*_split(subject), recipients.casefold())))
    covered = bytearray(len(document.text) + 1)
    for mark in found:
        covered[mark.start : mark.end] = b"\1" * (mark.end - mark.start)
    marks = [mark for mark in document.marks if not any(covered[mark.start : mark.end])]
    levels = tuple(pair for pair in document.levels if not covered[pair[0]])
    return replace(document, marks=tuple(sorted(marks + found)), levels=levels)


def _split(subject: str) -> tuple[str, str]:
    subject = " ".join(subject.casefold().split())
    found = _PREFIXES.match(subject)
    return (found[1], subject[found.end() :]) if found else ("", subject)


def _quoted(document: Document, envelope: _Envelope) -> Iterator[Mark]:
    text = document.text
    lines, end = [], 0
    for found in _LINE.finditer(text):
        lines.append(
            _Line(found.start(), found[0].rstrip(), text.count("\n", end, found.start()) > 1)
        )
        end = found.end()
    marked = bytearray(len(text))
    for mark in document.marks:
        if mark.role == _QUOTED:
            marked[mark.start : mark.end] = b"\1" * (mark.end - mark.start)

    def is_quoted(line: _Line) -> bool:
        return line.text.startswith(">") or bool(marked[line.start])

    for k, line in enumerate(lines):
        if is_quoted(line):
            continue
        set_off = k + 1 < len(lines) and is_quoted(lines[k + 1])
        above = lines[k - 1] if k and not line.opens and not is_quoted(lines[k - 1]) else None
        start = _attribution(above, line, set_off)
        if start is not None and set_off:  # answers may follow, between or below the quotations
            yield Mark(start, line.start + len(line.text), _QUOTED)
            continue
        if sender := _sender(lines[k : k + _MOST_HEADERS], envelope):
            if not _is_answered(sender, envelope):
                return
            start = line.start
        elif _ORIGINAL.match(line.text):
            start = line.start
        if start is not None:
            # A bare forward has next to nothing above the thread, which is then the message.
            if len(text[:start].split()) >= (1 if envelope.prefix else 3):
                yield Mark(start, len(text), _QUOTED)
            return


def _is_stamped(text: str) -> bool:
    """Whether it holds a time of day, and other figures for the date."""
    return bool(_CLOCK.search(text)) and len(re.findall(r"\d+", text)) >= 4


def _attribution(above: _Line | None, line: _Line, set_off: bool) -> int | None:
    """Where a line such as "On <date>, <sender> wrote:" starts. It may be wrapped once.

    People end their own lines in colons too, so more is asked where no marked quotation follows.
    """
    if len(line.text) > _LONGEST or not line.text.endswith((":", "：")):
        return None
    start, text = line.start, line.text
    wrapped = above and len(above.text) <= _LONGEST and not above.text.endswith(tuple(".!?。"))
    if above and wrapped and not _is_stamped(text):
        joined = f"{above.text} {text}"
        if _is_stamped(joined) or above.text.endswith("<"):
            start, text = above.start, joined
    if set_off:
        return start if _is_stamped(text) or _ADDRESS.search(text) else None
    named = _BRACKETED.search(text) or text.endswith(" wrote:")
    return start if named and _is_stamped(text) else None


def _sender(lines: list[_Line], envelope: _Envelope) -> str:
    """Who wrote the message whose headers open these lines: a sender, then a date among others.

    The details of an event look alike, so there must also be a sign that they are a message's.
    """
    first = _HEADER.match(lines[0].text[:_LONGEST])
    if not first or not first[2] or _is_stamped(first[2]):
        return ""
    values = []
    for line in lines[1:]:
        if header := _HEADER.match(line.text[:_LONGEST]):
            values.append((header[1], header[2]))
        elif line.opens:
            break
    if first[1] == "From" and values and values[0][0] == "Sent":
        return first[2]
    if len(values) < 2 or not any(_is_stamped(value) for _, value in values):
        return ""
    signs = (
        envelope.prefix,
        _ADDRESS.search(first[2]),
        any(envelope.topic and _split(value)[1] == envelope.topic for _, value in values),
        len(values) > 2 and any(_BRACKETED.search(value) for _, value in values),
    )
    return first[2] if sum(map(bool, signs)) >= 2 else ""


def _is_answered(sender: str, envelope: _Envelope) -> bool:
    """A reply goes to the sender whom it quotes, and a forward does not, whatever its prefix."""
    if not envelope.prefix or envelope.prefix.startswith("re") or not envelope.recipients:
        return True
    sender = sender.casefold()
    names = _ADDRESS.findall(sender) or re.findall(r"\w{2,}", sender)
    return any(name in envelope.recipients for name in names)
