"""E-mail: the message's own words, without attachments or the thread below them."""

import email
import email.policy
import re
from contextlib import suppress
from dataclasses import replace
from email.message import MIMEPart
from email.utils import parsedate_to_datetime

from dsdr_cli.model import Document, Mark
from dsdr_cli.read.builder import Builder
from dsdr_cli.read.markup import add_html
from dsdr_cli.read.source import Source

_THREAD = re.compile(
    r"^(?:-{2,} ?Original Message ?-{2,}"
    r"|(?:From|Von|De) ?: .+\n\s*(?:Sent|Gesendet|Envoyé|Enviado( el)?) ?: "
    r"|On .*\d.*\r?\n?.*wrote:\s*$(?!\s*>))",
    re.MULTILINE | re.IGNORECASE,
)
_FORWARD = re.compile(r"(?i)(?:\[[^]]*\] *)?(?:fwd?|wg|tr|rv|enc|doorst) ?:")
_QUOTE_MARKS = re.compile(r"^(?:> ?)+", re.MULTILINE)
_STUB = 400  # characters; a shorter plain part may only point at the HTML one
# Mail programs declare these and then send a larger character set.
_LOOSE_CHARSETS = ("us-ascii", "iso-8859-1", "gb2312", "ks_c_5601-1987", "windows-874")


def read(source: Source) -> list[Document]:
    data = source.data.removeprefix(b"\xef\xbb\xbf").lstrip()
    message = email.message_from_bytes(data, policy=email.policy.default)
    parts = _shown(source, message)
    if not parts:
        raise source.error("has no text, only attachments; save them and name those")
    subject = str(message.get("subject", ""))
    forward = bool(_FORWARD.match(subject))
    builder = Builder()
    builder.paragraph(subject, "label")
    for part in parts:
        _add(builder, source, part, unquote=forward)
    document = builder.build(source.name, _fields(message))
    if forward:  # what it quotes is new to the reader
        marks = tuple(mark for mark in document.marks if mark.role != "quoted reply")
        return [replace(document, marks=marks)]
    return [_with_thread_marked(document)]


def _fields(message: MIMEPart) -> dict[str, str]:
    """Headers are decoded as free text, as the parser of addresses drops what it cannot read."""
    raw = {name.title(): value for name, value in message.raw_items()}
    fields: dict[str, str] = {
        name: " ".join(email.policy.default.header_fetch_parse("Subject", raw[name]).split())
        for name in ("From", "To", "Subject")
        if name in raw
    }
    with suppress(KeyError, ValueError, OverflowError):
        fields["date"] = parsedate_to_datetime(raw["Date"]).date().isoformat()
    return fields | {"title": fields.get("Subject", "")}


def _shown(source: Source, part: MIMEPart) -> list[MIMEPart]:
    """The parts whose text a mail program shows. An inline image cuts a message into several."""
    kind = part.get_content_type()
    if part.is_attachment():
        return []
    if part.get_content_maintype() != "multipart":
        return [part] if kind in ("text/plain", "text/html") else []
    if kind == "multipart/related":
        body = part.get_body(("plain", "html"))
        roots = [p for p in part.iter_parts() if body is not None and body in p.walk()]
        return _shown(source, roots[0]) if roots else []
    shown = list(filter(None, (_shown(source, inner) for inner in part.iter_parts())))
    if kind != "multipart/alternative" or len(shown) < 2:
        return [inner for found in shown for inner in found]
    plain = _size(source, shown[0])
    return shown[-1] if plain < _STUB and 2 * plain < _size(source, shown[-1]) else shown[0]


def _size(source: Source, parts: list[MIMEPart]) -> int:
    builder = Builder()
    for part in parts:
        _add(builder, source, part)
    return len(builder.build("").text)


def _add(builder: Builder, source: Source, part: MIMEPart, unquote: bool = False) -> None:
    payload = part.get_payload(decode=True)
    if not isinstance(payload, bytes) or not payload.strip():
        return
    declared = part.get_content_charset()
    charset = source.encoding or (None if declared in _LOOSE_CHARSETS else declared)
    text = re.sub(r"\r\n?", "\n", replace(source, data=payload, encoding=charset).text())
    if part.get_content_subtype() == "html":
        add_html(builder, text)
    else:
        builder.paragraph((_QUOTE_MARKS.sub("", text) if unquote else text).strip())


def _with_thread_marked(document: Document) -> Document:
    thread = _THREAD.search(document.text)
    # A bare forward has nothing above the thread, which is then the message.
    if not thread or len(document.text[: thread.start()].split("\n\n", 1)[-1].split()) < 3:
        return document
    marks = [mark for mark in document.marks if mark.end <= thread.start()]
    quoted = Mark(thread.start(), len(document.text), "quoted reply")
    levels = tuple(pair for pair in document.levels if pair[0] < thread.start())
    return replace(document, marks=(*marks, quoted), levels=levels)
