"""A message as a document, whichever kind of file it was saved in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import webencodings
from bs4.dammit import UnicodeDammit

from dsdr_cli.model import Document, Mark, Reading, Skipped
from dsdr_cli.read.builder import Builder
from dsdr_cli.read.formats.thread import is_forward, with_thread_marked
from dsdr_cli.read.markup import add_html
from dsdr_cli.read.source import Source

ENCRYPTED = "is encrypted or sealed; open it in your mail program and save its text"
_QUOTE_MARKS = re.compile(r"^(?:> ?)+", re.MULTILINE)
_NO_PROSE = re.compile(r"(?:audio|video|font)/|.*(?:signature|pgp-keys|vcard|-status|-headers)$")


class Body(NamedTuple):
    text: str
    html: bool = False
    skipped: tuple[Skipped, ...] = ()


@dataclass
class Letter:
    """`headers` holds From, To, Cc and Subject. `attached` names the files that are not read."""

    headers: dict[str, str]
    date: str = ""
    parts: list["Body | Letter"] = field(default_factory=list)
    attached: list[str] = field(default_factory=list)


def decoded(source: Source, data: bytes, charset: str | None, html: bool = False) -> str:
    """A part's text. A charset's name means what it does to browsers, which is often a superset."""
    known = webencodings.lookup(charset or "")
    codec = known.codec_info.name if known else charset
    if source.encoding or not codec or charset == "us-ascii" or codec == "utf-8":
        stated = source.encoding or ("utf-8" if codec == "utf-8" else None)
        return replace(source, data=data, encoding=stated).text(html)
    # Programs declare an old charset and send UTF-8, which other 8-bit text is not by chance.
    order = [codec, charset or codec] if data.isascii() else ["utf-8", codec]
    return UnicodeDammit(data, known_definite_encodings=order).unicode_markup or ""


def could_hold_text(kind: str, inline: bool) -> bool:
    """Whether a file of this media type is worth a warning. An attached image may be a scan."""
    return not (inline and kind.startswith("image/")) and not _NO_PROSE.match(kind)


def size(parts: list[Body | Letter]) -> int:
    return sum(len(piece.text) for piece in _pieces(Letter({}, parts=parts)))


def reading(source: Source, letter: Letter) -> Reading:
    """One document, with enclosed messages after the body."""
    skipped = tuple(_skipped(source, letter))
    if not letter.parts and skipped:
        raise source.error("has no text, only attachments; save them and name those")
    builder = Builder()
    marks: list[Mark] = []
    levels: list[tuple[int, int]] = []
    for piece in _pieces(letter):
        builder.paragraph(piece.text)
        shift = builder.size - len(piece.text)
        marks += [Mark(start + shift, end + shift, role) for start, end, role in piece.marks]
        levels += [(start + shift, level) for start, level in piece.levels]
    fields = {name: letter.headers.get(name, "") for name in ("From", "To", "Subject")}
    document = builder.build(
        source.name, fields | {"date": letter.date, "title": fields["Subject"]}
    )
    found = Reading([replace(document, marks=tuple(marks), levels=tuple(levels))])
    found.skipped = skipped
    return found


def _skipped(source: Source, letter: Letter) -> Iterator[Skipped]:
    for name in letter.attached:
        where = f"{source.name} (attachment {name})"
        yield Skipped(where, "attachments are not read; save it and name it")
    for part in letter.parts:
        yield from _skipped(source, part) if isinstance(part, Letter) else part.skipped


def _pieces(letter: Letter) -> Iterator[Document]:
    """The subject, the body, then each enclosed message: a thread ends where its message does."""
    subject = letter.headers.get("Subject", "")
    if subject:
        yield Document(subject, marks=(Mark(0, len(subject), "label"),))
    builder = Builder()
    for part in letter.parts:
        if isinstance(part, Body):
            text = re.sub(r"\r\n?", "\n", part.text)
            if part.html:
                add_html(builder, text)
            else:
                builder.paragraph(
                    (_QUOTE_MARKS.sub("", text) if is_forward(subject) else text).strip()
                )
    recipients = " ".join(letter.headers.get(name, "") for name in ("To", "Cc")).strip()
    yield with_thread_marked(builder.build(""), subject, recipients)
    for part in letter.parts:
        if isinstance(part, Letter):
            yield from _pieces(part)
