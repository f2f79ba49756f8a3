"""Outlook's MSG files."""

import mimetypes
from contextlib import suppress
from dataclasses import replace
from email.parser import HeaderParser
from email.utils import parsedate_to_datetime
from io import BytesIO

from olefile import MAGIC, OleFileIO
from oxmsg.domain import constants as c
from oxmsg.domain.encodings import encoding_from_codepage
from oxmsg.properties import Properties
from oxmsg.storage import Storage

from dsdr_cli.model import Reading
from dsdr_cli.read.formats import mail
from dsdr_cli.read.formats.letter import ENCRYPTED, Body, Letter, could_hold_text, decoded, reading
from dsdr_cli.read.source import Source

# Bytes before the list of properties, by MS-OXMSG 2.4.1.
_TOP, _ENCLOSED, _CHILD = 32, 24, 8
_ENCLOSURE = "__substg1.0_3701000D"
_RECIPIENT_KINDS = {1: "To", 2: "Cc"}


class _Item:
    """A message, a recipient or an attachment. oxmsg's own classes reach no enclosed message."""

    def __init__(self, source: Source, storage: Storage, offset: int, charset: str | None) -> None:
        self.source, self.storage = source, storage
        self.properties = Properties(storage, offset)
        self.streams = {stream.name: stream.bytes_ for stream in storage.streams}
        self.charset = self.codepage(c.PID_MESSAGE_CODEPAGE) or charset

    def codepage(self, pid: int) -> str | None:
        number = self.properties.int_prop_value(pid)
        return encoding_from_codepage(number) if number else None

    def data(self, pid: int, kind: int = c.PTYP_BINARY) -> bytes:
        return self.streams.get(f"__substg1.0_{pid:04X}{kind:04X}", b"")

    def text(self, pid: int) -> str:
        """oxmsg takes 8-bit text with no code page for Latin-9, which has no curly quotes."""
        if narrow := self.data(pid, c.PTYP_STRING8).rstrip(b"\0"):
            return decoded(self.source, narrow, self.charset)
        return self.data(pid, c.PTYP_STRING).decode("utf-16-le", "replace").rstrip("\0")

    def child(self, storage: Storage) -> "_Item":
        return _Item(self.source, storage, _CHILD, self.charset)

    def person(self, name: int, *addresses: int) -> str:
        """Exchange's own addresses, which have no "@", say nothing to a reader."""
        shown = self.text(name)
        address = next((found for found in map(self.text, addresses) if "@" in found), "")
        return f"{shown} <{address}>" if shown and address not in shown else shown or address


def read(source: Source) -> Reading:
    if not source.data.startswith(MAGIC):
        raise source.error("is not an Outlook message; set --input-format, such as eml or text")
    with OleFileIO(BytesIO(source.data)) as file:
        message = _Item(source, Storage.from_ole(file), _TOP, None)
    if message.text(c.PID_MESSAGE_CLASS).lower().endswith(".smime"):
        raise source.error(ENCRYPTED)
    return reading(source, _letter(message))


def _letter(message: _Item) -> Letter:
    letter = Letter(_headers(message), _date(message), [*filter(None, [_body(message)])])
    for storage in message.storage.iter_attachment_storages():
        file = message.child(storage)
        inner = next((found for found in storage.storages if found.name == _ENCLOSURE), None)
        name = file.text(c.PID_ATTACH_LONG_FILENAME) or file.text(c.PID_ATTACH_FILENAME)
        kind = file.text(c.PID_ATTACH_MIME_TAG).lower() or mimetypes.guess_type(name)[0] or ""
        if inner and any(stream.name == "__properties_version1.0" for stream in inner.streams):
            letter.parts.append(_letter(_Item(message.source, inner, _ENCLOSED, message.charset)))
        elif kind in ("message/rfc822", "multipart/signed"):
            found = mail.as_letter(
                replace(message.source, data=file.data(c.PID_ATTACH_DATA_BINARY))
            )
            if kind == "message/rfc822":
                letter.parts.append(found)
            else:  # a signed message is kept whole, as its only attachment
                letter.parts, letter.attached = found.parts, found.attached
        elif could_hold_text(kind, inline=bool(file.text(c.PID_ATTACH_CONTENT_ID))):
            letter.attached.append(
                " ".join((name or file.text(c.PID_DISPLAY_NAME)).split()) or kind
            )
    return letter


def _headers(message: _Item) -> dict[str, str]:
    people: dict[str, list[str]] = {"To": [], "Cc": []}
    for item in map(message.child, message.storage.iter_recipient_storages()):
        if kind := _RECIPIENT_KINDS.get(item.properties.int_prop_value(c.PID_RECIPIENT_TYPE) or 1):
            people[kind].append(
                item.person(c.PID_DISPLAY_NAME, c.PID_SMTP_ADDRESS, c.PID_EMAIL_ADDRESS)
            )
    headers = {
        "From": message.person(
            c.PID_SENDER_NAME, c.PID_SENDER_SMTP_ADDRESS, c.PID_SENDER_EMAIL_ADDRESS
        ),
        "To": ", ".join(people["To"]) or message.text(c.PID_DISPLAY_TO),
        "Cc": ", ".join(people["Cc"]),
        "Subject": message.text(c.PID_SUBJECT),
    }
    return {name: " ".join(value.split()) for name, value in headers.items()}


def _date(message: _Item) -> str:
    """The sender's day, as in EML, if the headers were kept. Outlook's own times are in UTC."""
    headers = HeaderParser().parsestr(message.text(c.PID_TRANSPORT_MESSAGE_HEADERS))
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(headers.get("Date", "")).date().isoformat()
    with suppress(OverflowError):
        if sent := message.properties.date_prop_value(c.PID_CLIENT_SUBMIT_TIME):
            return sent.date().isoformat()
    return ""


def _body(message: _Item) -> Body | None:
    """HTML comes first: the plain body that Outlook makes of it spells out every link."""
    if data := message.data(c.PID_HTML).rstrip(b"\0"):
        charset = message.codepage(c.PID_INTERNET_CODEPAGE)
        return Body(decoded(message.source, data, charset, html=True), html=True)
    if markup := message.text(c.PID_BODY_HTML):
        return Body(markup, html=True)
    if (text := message.text(c.PID_BODY)).strip():
        return Body(text)
    if data := message.data(c.PID_RTF_COMPRESSED):
        from compressed_rtf import decompress

        from dsdr_cli.read.formats import rtf

        found = rtf.read(replace(message.source, data=decompress(data)))
        return Body("\n\n".join(document.text for document in found), skipped=found.skipped)
    return None
