"""E-mail: the message's own words, without attachments or the thread below them."""

import email
import email.policy
import re
from dataclasses import replace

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
# Mail programs declare these and then send a larger character set.
_LOOSE_CHARSETS = ("us-ascii", "iso-8859-1", "gb2312", "ks_c_5601-1987", "windows-874")


def read(source: Source) -> list[Document]:
    data = source.data.removeprefix(b"\xef\xbb\xbf").lstrip()
    message = email.message_from_bytes(data, policy=email.policy.default)
    body = message.get_body(("plain", "html"))
    if body is not None and not str(body.get_payload()).strip():
        body = message.get_body(("html",)) or body
    if body is None:
        raise source.error("has no text, only attachments; save them and name those")
    payload = body.get_payload(decode=True)
    declared = body.get_content_charset()
    charset = source.encoding or (None if declared in _LOOSE_CHARSETS else declared)
    text = (
        replace(source, data=payload, encoding=charset).text() if isinstance(payload, bytes) else ""
    )
    builder = Builder()
    builder.paragraph(str(message.get("subject", "")), "heading")
    if body.get_content_subtype() == "html":
        add_html(builder, text)
    else:
        builder.paragraph(re.sub(r"\r\n?", "\n", text).strip())
    document = builder.build(source.name)
    thread = _THREAD.search(document.text)
    # A bare forward has nothing above the thread, which is then the message.
    if not thread or len(document.text[: thread.start()].split("\n\n", 1)[-1].split()) < 3:
        return [document]
    marks = [mark for mark in document.marks if mark.end <= thread.start()]
    return [
        replace(document, marks=(*marks, Mark(thread.start(), len(document.text), "quoted reply")))
    ]
