"""Newswire SGML, as DUC distributes it: the prose is what stands inside <TEXT>."""

import html
import re

from dsdr_cli.model import Document
from dsdr_cli.read.builder import Builder
from dsdr_cli.read.source import Source

_TEXT = re.compile(r"<TEXT>(.*?)</TEXT>", re.DOTALL | re.IGNORECASE)
# A paragraph runs to a <P> or </P>, a blank line, or the indent with which wires open one.
_PARAGRAPH = re.compile(r"\S(?:(?!</?P>|\n\s*\n|\n\t|\n {3}).)*", re.DOTALL | re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^>]*>|&(?:UR|LR|QL|QC|QR|HT);")


def read(source: Source) -> list[Document]:
    text = re.sub(r"\r\n?", "\n", source.text())
    builder, line, counted = Builder(), 1, 0
    for body in _TEXT.finditer(text):
        for found in _PARAGRAPH.finditer(text, *body.span(1)):
            line, counted = line + text.count("\n", counted, found.start()), found.start()
            words = html.unescape(_TAG.sub(" ", found.group()).replace("&MD;", "—")).split()
            builder.paragraph(" ".join(words), line=line)
    if not counted:
        raise source.error("has no prose between <TEXT> and </TEXT>")
    return [builder.build(source.name)]
