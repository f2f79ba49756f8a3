"""E-mail: the message's own words and those of any that it encloses, without the thread below."""

import email
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import parsedate_to_datetime

from dsdr_cli.errors import ReadError
from dsdr_cli.model import Reading
from dsdr_cli.read.formats.letter import (
    ENCRYPTED,
    Body,
    Letter,
    could_hold_text,
    decoded,
    reading,
    size,
)
from dsdr_cli.read.source import Source

_STUB = 400  # characters; a shorter plain part may only point at the HTML one
_SEALED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


def read(source: Source) -> Reading:
    return reading(source, as_letter(narrowed(source)))


def as_letter(source: Source) -> Letter:
    message = email.message_from_bytes(source.data.lstrip())
    if message.get_content_type() in _SEALED:
        raise source.error(ENCRYPTED)
    return _letter(source, message)


def narrowed(source: Source) -> Source:
    """The file with headers that a parser can find: Windows tools save mail as UTF-16."""
    if b"\0" in source.data[:4]:
        return replace(source, data=source.text().encode(), encoding=None)
    return replace(source, data=source.data.removeprefix(b"\xef\xbb\xbf"))


def _letter(source: Source, message: Message) -> Letter:
    raw = {name.title(): value for name, value in message.raw_items()}
    names = ("From", "To", "Cc", "Subject")
    letter = Letter({name: _header(source, raw[name]) for name in names if name in raw})
    with suppress(KeyError, ValueError, OverflowError):
        letter.date = parsedate_to_datetime(raw["Date"]).date().isoformat()
    letter.parts = _shown(source, message, letter.attached)
    return letter


def _header(source: Source, value: str) -> str:
    """Decoded as free text, as the parser of addresses drops what it cannot read."""
    value = " ".join(value.split())
    data = value.encode(errors="surrogateescape")
    with suppress(HeaderParseError, ReadError, ValueError):
        chunks = decode_header(value) if value.isascii() else [(data, None)]
        text = "".join(
            chunk if isinstance(chunk, str) else decoded(source, chunk, charset)
            for chunk, charset in chunks
        )
        return " ".join(text.split())
    return data.decode(errors="replace")


def _shown(source: Source, part: Message, attached: list[str]) -> list[Body | Letter]:
    """What a mail program shows; the rest joins `attached`. Inline images cut a body in parts."""
    kind = part.get_content_type()
    payload = part.get_payload() if part.is_multipart() else []
    inner = [found for found in payload if isinstance(found, Message)]
    if kind in ("message/rfc822", "message/global"):
        return [_letter(source, _unpacked(part, message)) for message in inner]
    if part.get_content_maintype() != "multipart":
        return _leaf(source, part, attached)
    if not inner:
        raise source.error("is damaged, as its parts cannot be found; save it again")
    if kind == "multipart/related":  # the other parts are the root's pictures and styles
        start = part.get_param("start")
        roots = [p for p in inner if start and p["Content-ID"] == start]
        roots += [p for p in inner if p.get_content_maintype() in ("text", "multipart")]
        root = (roots or inner)[0]
        inner = [p for p in inner if p is root or p.get_content_disposition() == "attachment"]
    shown = list(filter(None, (_shown(source, found, attached) for found in inner)))
    if kind != "multipart/alternative" or len(shown) < 2:
        return [body for found in shown for body in found]
    plain = size(shown[0])
    return shown[-1] if plain < _STUB and 2 * plain < size(shown[-1]) else shown[0]


def _unpacked(part: Message, message: Message) -> Message:
    """Some programs encode an enclosed message, which the parser then takes for a bare body."""
    transfer = str(part.get("Content-Transfer-Encoding", "")).strip().lower()
    if transfer != "base64" or message.keys():
        return message
    message["Content-Transfer-Encoding"] = transfer
    data = message.get_payload(decode=True)
    return email.message_from_bytes(data) if isinstance(data, bytes) else message


def _leaf(source: Source, part: Message, attached: list[str]) -> list[Body | Letter]:
    kind, name = part.get_content_type(), part.get_filename()
    is_attached = part.get_content_disposition() == "attachment"
    if is_attached or kind not in ("text/plain", "text/html"):
        # A nameless text part of another kind, such as a calendar's, says the message again.
        again = kind.startswith("text/") and not (name or is_attached)
        if not again and could_hold_text(kind, inline=not is_attached or "Content-ID" in part):
            attached.append(_header(source, name or kind))
        return []
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes) or not data.strip():
        return []
    html = kind == "text/html"
    text = decoded(source, data, part.get_content_charset(), html)
    if not html and str(part.get_param("format")).lower() == "flowed":
        text = "".join(_unflowed(text, str(part.get_param("delsp")).lower() == "yes"))
    return [Body(text, html)]


def _unflowed(text: str, delete_space: bool) -> Iterator[str]:
    """RFC 3676: a line that ends in a space goes on in the next, if that is quoted as deeply."""
    flowing = None
    for line in re.split(r"\r\n?|\n", text):
        depth = len(line) - len(line.lstrip(">"))
        words = line[depth:].removeprefix(" ")
        signature = words == "-- "
        if flowing != depth or signature or not words:
            yield "\n" + ">" * depth + " " * bool(depth)
        flowing = depth if words.endswith(" ") and not signature else None
        yield words[:-1] if flowing is not None and delete_space else words
