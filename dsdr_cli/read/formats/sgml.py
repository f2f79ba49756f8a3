"""Newswire SGML, as DUC distributes it: the prose is what stands inside <TEXT>."""

import html
import re

from dsdr_cli.model import Document
from dsdr_cli.read.builder import Builder
from dsdr_cli.read.formats.metadata import iso_day
from dsdr_cli.read.source import Source

_TEXT = re.compile(r"<TEXT>(.*?)(?:</TEXT>|(?=</DOC>)|\Z)", re.DOTALL | re.IGNORECASE)
# A paragraph runs to a <P> or </P>, a blank line, or the indent with which wires open one.
_PARAGRAPH = re.compile(r"\S(?:(?!</?P>|\n\s*\n|\n\t|\n {3}).)*", re.DOTALL | re.IGNORECASE)
# A tag has a name alone or attributes with values, so that "a<b and c>d" is text.
_TAG = re.compile(r"</?[A-Za-z][\w.:-]*(?:\s+[\w.:-]+\s*=[^<>]*|\s*/?)>|&(?:UR|LR|QL|QC|QR|HT);")
_DOC = re.compile(r"<DOC(?:\s[^<>]*)?>", re.IGNORECASE)
_SHORT_DAY = re.compile(r"(?:AP|WSJ)?([89]\d{5})(?!\d)")  # as TREC's wires write it: 880911


def read(source: Source) -> list[Document]:
    text = re.sub(r"\r\n?", "\n", source.text())
    builder, line, counted = Builder(), 1, 0
    for body in _TEXT.finditer(text):
        for found in _PARAGRAPH.finditer(text, *body.span(1)):
            line, counted = line + text.count("\n", counted, found.start()), found.start()
            builder.paragraph(_words(found.group()), line=line)
    if not counted:
        raise source.error("has no prose between <TEXT> and </TEXT>")
    return [builder.build(source.name, _fields(text))]


def _fields(text: str) -> dict[str, str]:
    """The story's headline and date, which its number also holds. Many stories have neither."""
    opened = _DOC.findall(text)
    if len(opened) > 1:
        return {}
    stamps = [_element(text, name) for name in ("DATE_TIME", "DATE", "DOCNO")] + opened
    stamps += [f"19{found[1]}" for found in map(_SHORT_DAY.match, stamps) if found]
    titles = (_element(text, name) for name in ("HEADLINE", "HEAD", "HL"))
    return {
        "title": next(filter(None, titles), ""),
        "date": next(filter(None, map(iso_day, stamps)), ""),
    }


def _element(text: str, name: str) -> str:
    found = re.search(rf"<{name}>(.{{0,1000}}?)</{name}>", text, re.DOTALL | re.IGNORECASE)
    return _words(found[1]) if found else ""


def _words(markup: str) -> str:
    return " ".join(html.unescape(_TAG.sub(" ", markup).replace("&MD;", "—")).split())
