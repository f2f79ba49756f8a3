"""A mailbox: each message is a record. The standard `mailbox` reads only from a path."""

import re
from dataclasses import replace

from dsdr_cli.errors import ReadError
from dsdr_cli.model import Reading, Skipped
from dsdr_cli.read.formats import mail
from dsdr_cli.read.source import Source

# Not every program escapes a "From " in a body, so a separator needs its date or headers below.
_SEPARATOR = re.compile(
    rb"^From (?=.{0,200} (?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) [A-Z][a-z]{2} [ \d]?\d "
    rb"|.*\n(?:[\w-]+:.*\n(?:[ \t].*\n){0,20}){3})",
    re.MULTILINE,
)
_OPENING = re.compile(rb"(?:From .*\n)?[\w-]+:")
_ESCAPE = re.compile(rb"^>(?=>*From )", re.MULTILINE)


def read(source: Source) -> Reading:
    source = mail.narrowed(source)
    data = source.data
    first = len(data) - len(data.lstrip())
    starts = sorted({first, *(found.start() for found in _SEPARATOR.finditer(data))})
    documents, line = Reading(), 1 + data.count(b"\n", 0, first)
    skipped: list[Skipped] = []
    for record, (start, end) in enumerate(zip(starts, [*starts[1:], len(data)], strict=True), 1):
        one = replace(source, name=f"{source.name} (record {record})", data=data[start:end])
        try:
            found = _message(one)
        except ReadError as error:
            skipped.append(Skipped(error.source, error.reason))
        else:
            documents.append(
                replace(found[0], source=source.name, record=record, lines=((0, line),))
            )
            skipped += found.skipped
        line += one.data.count(b"\n")
    if not documents:
        raise source.error(f"has no message that can be read; the first {skipped[0].reason}")
    documents.skipped = tuple(skipped)
    return documents


def _message(source: Source) -> Reading:
    if not _OPENING.match(source.data):
        raise source.error("has no mail headers; export it again, or set --input-format")
    try:
        return mail.read(replace(source, data=_ESCAPE.sub(b"", source.data)))
    except (ReadError, MemoryError):
        raise
    except Exception as error:  # the parsers raise whatever a damaged message happens to trip
        raise source.error(f"is damaged ({type(error).__name__}); export it again") from error
