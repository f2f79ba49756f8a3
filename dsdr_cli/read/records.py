"""One document a record: which field holds the text, while the rest describe it."""

import html
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dsdr_cli.model import Document, Fields, plain_name
from dsdr_cli.read.source import Source

TEXT_NAMES = frozenset(
    """text body content review reviewtext reviewbody comment comments message
    feedback response article document transcript fulltext""".split()
)
_REPLIES = ("response", "comment", "comments", "message", "feedback")
_MARKUP = re.compile(r"<br ?/?>|</(?:p|div|li|a|b|i|em|strong|span)>|&(?:amp|quot|nbsp|#\d+);")
_SAMPLE = 2000  # records from which a field's length is judged
_PROSE = 3  # mean words in a field that could be the text
_LEAD = 3  # how many times longer than the rest a field with no telling name must be
_WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff]{1,2}|(?<!\S)\W*[^\W\d]\S*")


class Record(NamedTuple):
    fields: Mapping[str, str]
    line: int | None


def documents(source: Source, records: Sequence[Record]) -> list[Document]:
    names = list(dict.fromkeys(name for record in records for name in record.fields))
    if not names:
        raise source.error("holds no records")
    if source.text_field:
        text = _named(source, names, source.text_field)
    else:
        group = plain_name(source.group_by or "")
        text = _obvious(source, [n for n in names if plain_name(n) != group] or names, records)
    # JSON records may spell one field in several ways.
    spellings = dict.fromkeys([text, *(n for n in names if plain_name(n) == plain_name(text))])
    return [
        Document(
            _without_markup(next(filter(None, map(row.get, spellings)), "")),
            source.name,
            record=number,
            lines=((0, line),) if line else (),
            fields=Fields(
                {
                    name: value
                    for name, cell in row.items()
                    if name not in spellings and (value := cell.strip())
                }
            ),
            row=row,
        )
        for number, (row, line) in enumerate(records, 1)
    ]


def _without_markup(text: str) -> str:
    """Scraped reviews and web APIs hold HTML in their fields."""
    if not _MARKUP.search(text):
        return text
    if "<" not in text:
        return html.unescape(text)
    from dsdr_cli.read import markup

    return "\n\n".join(block.text for block in markup.paragraphs(markup.parse(f"<div>{text}")))


def _named(source: Source, names: list[str], wanted: str) -> str:
    alike = [name for name in names if plain_name(name) == plain_name(wanted)]
    if not alike:
        raise source.error(f"has no field {wanted!r}; set --text-field to one of {_listed(names)}")
    return wanted if wanted in alike else alike[0]


def _obvious(source: Source, names: list[str], records: Sequence[Record]) -> str:
    sample = records[:: len(records) // _SAMPLE + 1]
    first = {plain_name(name): name for name in reversed(names)}
    spelling = {name: first[plain_name(name)] for name in names}
    words = dict.fromkeys(spelling.values(), 0.0)
    for record in sample:
        for name in record.fields.keys() & spelling.keys():
            words[spelling[name]] += len(_WORD.findall(record.fields[name][:2000])) / len(sample)
    ranked = sorted((name for name in words if words[name]), key=lambda name: -words[name])
    if not ranked:
        raise source.error(f"has no field of text among {_listed(names)}")
    rivals = [name for name in ranked if words[name] * _LEAD > words[ranked[0]]]
    telling = [name for name in rivals if plain_name(name.split(".")[-1]) in TEXT_NAMES]
    # A "response" beside a longer column may be the firm's reply to the real text.
    if len(telling) == 1 and (telling[0] == ranked[0] or plain_name(telling[0]) not in _REPLIES):
        return telling[0]
    if len(rivals) == 1 and (words[rivals[0]] >= _PROSE or len(names) == 1):
        return rivals[0]
    raise source.error(f"has no obvious text field; set --text-field to one of {_listed(rivals)}")


def _listed(names: Sequence[str]) -> str:
    return ", ".join(repr(name[:40]) for name in names[:12]) + (", ..." if len(names) > 12 else "")
