"""One document to its sentences, each with the reason, if any, why it is not to be picked."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from dsdr_cli.languages.scripts import collapse
from dsdr_cli.model import Document, Mark, Turn
from dsdr_cli.text import furniture
from dsdr_cli.text.blocks import LINE, Span, blocks, ends_sentence
from dsdr_cli.text.boundaries import Boundaries, Usage
from dsdr_cli.text.dateline import dateline_length
from dsdr_cli.text.split import sentences
from dsdr_cli.text.standalone import Judge, Style, is_fragment, quotation_open
from dsdr_cli.text.talk import LABEL_ROLE

_SPOKEN = "spoken"
_BRIEF = 8  # sentences
_LEADER = re.compile(r" \.{5}|\.{8}")  # dots that lead to the next cell
_RUN_IN = ".--"  # how a heading ends that shares its line with the text, as in laws
# No-break, thin and wide spaces, and the invisible marks of direction.
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u200e\u200f\u202a-\u202c\u202f\u205f\u2066-\u2069]")


class Segment(NamedTuple):
    """A sentence. `role` is set if it is not prose, and `flaw` if it cannot stand alone.

    `block` is where its paragraph starts.
    """

    text: str
    start: int
    end: int
    role: str
    flaw: str
    block: int


class Segmenter:
    """Splits documents of one language. With `lines`, each line is one sentence of prose."""

    def __init__(self, language: str, lines: bool = False, datelines: bool = False) -> None:
        self._datelines = datelines
        self._boundaries = Boundaries(language)
        self._lines = lines
        self._judge = Judge(language)

    def __call__(self, document: Document) -> list[Segment]:
        text = document.text
        text = text if text.isascii() else _ODD_SPACE.sub(" ", text)  # one for one, so offsets hold
        spans, known = self._blocks(text, document)
        if self._lines:
            return [
                self._line(document.text, span, role)
                for span, role in zip(spans, known, strict=True)
            ]
        roles, usage = _roles(text, spans, known), Usage(text)
        split = [
            [
                (collapse(document.text[a:b]), a, b)
                for a, b in self._sentences(text, span, role or told, usage)
            ]
            for span, role, told in zip(spans, roles, known, strict=True)
        ]
        prose = [s[0] for block, role in zip(split, roles, strict=True) if not role for s in block]
        prose = [sentence for sentence in prose if not sentence.endswith(_RUN_IN)]
        tidy = 2 * sum(not s[0].islower() and ends_sentence(s) for s in prose) > len(prose)
        style, found = Style(tidy, brief=len(prose) <= _BRIEF), []
        for block, role, told, (begin, _) in zip(split, roles, known, spans, strict=True):
            texts = [sentence for sentence, _, _ in block]
            last = bool(block) and block[-1][2] == spans[-1][1]
            manner = style._replace(tidy=False) if told == _SPOKEN else style
            flaws = [""] * len(block) if role else self._flaws(texts, manner, bool(told), last)
            for (sentence, a, b), flaw in zip(block, flaws, strict=True):
                found.append(Segment(sentence, a, b, role or _role(sentence), flaw, begin))
        return found

    def _flaws(self, block: list[str], style: Style, item: bool, last: bool) -> Iterator[str]:
        """A list item, an entry such as a review, and a document's last words need no stop."""
        quoting = follows_cut = False
        for number, sentence in enumerate(block, 1):
            cut = number < len(block) and not (ends_sentence(sentence) or _role(sentence))
            # A transcript with no stops is all pieces, and each is as good as the next.
            cut &= len(block) <= _BRIEF or ";" in sentence[-6:] or sentence.endswith("--")
            if style.tidy and not (item and len(block) == 1):
                broken = is_fragment(sentence, len(block) == 1 or (last and number == len(block)))
            else:
                broken = cut or follows_cut
            flaw = "fragment" if broken else self._judge(sentence, style, quoting)
            # Among many sentences that end in stops, one that does not is often a caption.
            bare = style.tidy and not (style.brief or ends_sentence(sentence))
            yield flaw or ("no closing stop" if bare else "")
            quoting, follows_cut = quotation_open(sentence, quoting), cut

    def _line(self, text: str, span: Span, role: str) -> Segment:
        line = collapse(text[slice(*span)])
        flaw = self._judge(line, Style(tidy=False, brief=True), in_quotation=False)
        return Segment(line, *span, "" if role in ("item", _SPOKEN) else role, flaw, span[0])

    def _blocks(self, text: str, document: Document) -> tuple[list[Span], list[str]]:
        """The document's blocks, and the role that its format gives each."""
        spans, known = [], []
        for start, end, told in _stretches(document):
            if self._lines:
                found = [line.span() for line in LINE.finditer(text, start, end)]
            else:
                found = list(blocks(text, start, end))
            spans += found
            known += [told] * len(found)
        return spans, known

    def _sentences(self, text: str, span: Span, role: str, usage: Usage) -> Iterator[Span]:
        start, end = span
        if role in ("", "item") and not self._datelines:
            start += dateline_length(text, start, end)
        return sentences(text, (start, end), self._boundaries, usage)


def _stretches(document: Document) -> Iterator[Mark]:
    """The text, cut at both ends of every mark and every turn."""
    marks, turns = document.marks, document.turns
    first = int(document.text.startswith("\ufeff"))
    if not (marks or turns):
        yield Mark(first, len(document.text), "")
        return
    edges = {first, len(document.text)}
    edges.update(edge for mark in marks for edge in (mark.start, mark.end))
    edges.update(edge for turn in turns for edge in (turn.start, turn.end))
    for start, end in pairwise(sorted(edges)):
        mark, turn = covering(marks, start), covering(turns, start)
        role = marks[mark].role if mark >= 0 else ""
        if role != LABEL_ROLE:
            yield Mark(start, end, _SPOKEN if turn >= 0 and role in ("", "item") else role)


def covering(stretches: Sequence[Mark] | Sequence[Turn], offset: int) -> int:
    """Which of the stretches holds the offset, or -1."""
    k = bisect_right(stretches, offset, key=lambda stretch: stretch[0]) - 1
    return k if k >= 0 and offset < stretches[k].end else -1


def _roles(text: str, spans: list[Span], known: list[str]) -> list[str]:
    """Whatever is spoken is prose."""
    if _SPOKEN not in known:
        return furniture.roles(text, spans, known)
    written = [k for k, told in enumerate(known) if told != _SPOKEN]
    found = furniture.roles(text, [spans[k] for k in written], [known[k] for k in written])
    roles = dict(zip(written, found, strict=True))
    return [roles.get(k, "") for k in range(len(spans))]


def _role(sentence: str) -> str:
    """Furniture that only shows once a block is split."""
    if not any(map(str.isalnum, sentence)):
        return "symbols"
    if sentence.endswith(_RUN_IN):
        return "heading"
    if len(sentence) > 40 and not sentence[-2].isalpha() and furniture.is_numbers(sentence):
        return "table"
    return "table" if "....." in sentence and _LEADER.search(sentence) else ""
