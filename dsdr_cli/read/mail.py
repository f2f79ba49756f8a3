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
    r"^(?:-{2,} ?Original Message ?-{2,}|From: .+\r?\n\s*Sent: |On .+\r?\n?.*wrote:\s*$(?!\s*>))",
    re.MULTILINE | re.IGNORECASE,
)


def read(source: Source) -> list[Document]:
    data = source.data.removeprefix(b"\xef\xbb\xbf").lstrip()
    message = email.message_from_bytes(data, policy=email.policy.default)
    body = message.get_body(("plain", "html"))
    if body is None:
        raise source.error("has no text, only attachments; save them and name those")
    payload = body.get_payload(decode=True)
    charset = source.encoding or body.get_content_charset()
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
