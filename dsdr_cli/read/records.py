"""One document a record: which field holds the text, while the rest describe it."""

import html
import re
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from dsdr_cli.model import Document, Fields, plain_name
from dsdr_cli.read.source import Source

TEXT_NAMES = frozenset(
    """text body content review reviewtext reviewbody comment comments message
    feedback response article document transcript fulltext""".split()
)
_REPLIES = ("response", "comment", "comments", "message", "feedback")
_MARKUP = re.compile(r"<br ?/?>|</(?:p|div|li|a|b|i|em|strong|span)>")
_ESCAPED = re.compile(r"&(?:amp|quot|nbsp|#\d+);")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[\da-fA-F]{1,6}|\w+);")  # "&copy=2" in an address is none
_ANGLE = re.compile(
    r"<(?:/?(?P<name>[a-zA-Z][\w:-]*+)(?P<rest>[\s/][^<>]*+)?>|(?P<comment>!--[^<]*?-->))?"
)
_CLOSING = re.compile(r"</([\w:-]++)\s*+>")
_UNCLOSED = frozenset("br hr wbr img p li ul ol div span tr td".split())
_SAMPLE = 2000  # records from which a field's length is judged
_PROSE = 3  # mean words in a field that could be the text
_LEAD = 3  # how many times longer than the rest a field with no telling name must be
_WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff]{1,2}|(?<!\S)[^\w\s]*+[^\W\d]\S*")


class Record(NamedTuple):
    fields: Mapping[str, str]
    line: int | None


def documents(
    source: Source, records: Sequence[Record], encoding: str | None = None
) -> list[Document]:
    names = list(dict.fromkeys(chain.from_iterable(record.fields for record in records)))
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
            encoding=encoding,
        )
        for number, (row, line) in enumerate(records, 1)
    ]


def _without_markup(text: str) -> str:
    """Scraped reviews and web APIs hold HTML in their fields."""
    if "<" not in text or not _MARKUP.search(text):
        escaped = "&" in text and _ESCAPED.search(text)
        return _ENTITY.sub(lambda found: html.unescape(found[0]), text) if escaped else text
    from dsdr_cli.read import markup

    known = _UNCLOSED | {name.lower() for name in _CLOSING.findall(text)}

    def escaped_unless_tag(found: re.Match[str]) -> str:
        """People write "x<y" and "<no reply>" between real tags, and a parser would drop them."""
        name, rest = found["name"] or "", (found["rest"] or "").strip(" /")
        tag = '="' in rest or (name.lower() in known and (not rest or "=" in rest))
        return found[0] if tag or found["comment"] else f"&lt;{found[0][1:]}"

    page = markup.parse(f"<div>{_ANGLE.sub(escaped_unless_tag, text)}")
    return "\n\n".join(block.text for block in markup.paragraphs(page))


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
    if first.get("text") in ranked:
        return first["text"]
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
