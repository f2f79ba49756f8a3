"""One document to its sentences, each with the reason, if any, why it is not to be picked."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dsdr_cli.languages.scripts import collapse
from dsdr_cli.model import Document, Mark
from dsdr_cli.text import furniture
from dsdr_cli.text.blocks import LINE, Span, blocks, ends_sentence
from dsdr_cli.text.split import sentences
from dsdr_cli.text.standalone import Judge, Style, dateline_length, is_fragment, quotation_open

_BRIEF = 8  # sentences
_RUN_IN = ".--"  # how a heading ends that shares its line with the text, as in laws
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f]")  # no-break, thin and the like


class Segment(NamedTuple):
    """A sentence. `role` is set if it is not prose, and `flaw` if it cannot stand alone."""

    text: str
    start: int
    end: int
    role: str
    flaw: str


class Segmenter:
    """Splits documents of one language. With `lines`, each line is one sentence of prose."""

    def __init__(self, language: str, lines: bool = False) -> None:
        self._language = language
        self._lines = lines
        self._judge = Judge(language)

    def __call__(self, document: Document) -> list[Segment]:
        text = _ODD_SPACE.sub(" ", document.text)  # one for one, so offsets hold
        spans, known = self._blocks(text, document.marks)
        if self._lines:
            return [self._line(text, span, role) for span, role in zip(spans, known, strict=True)]
        roles = furniture.roles(text, spans, known)
        split = [
            [(collapse(text[a:b]), a, b) for a, b in self._sentences(text, span, role)]
            for span, role in zip(spans, roles, strict=True)
        ]
        prose = [s[0] for block, role in zip(split, roles, strict=True) if not role for s in block]
        prose = [sentence for sentence in prose if not sentence.endswith(_RUN_IN)]
        tidy = 2 * sum(not s[0].islower() and ends_sentence(s) for s in prose) > len(prose)
        style, found = Style(tidy, brief=len(prose) <= _BRIEF), []
        for block, role, told in zip(split, roles, known, strict=True):
            texts = [sentence for sentence, _, _ in block]
            last = bool(block) and block[-1][2] == spans[-1][1]
            flaws = [""] * len(block) if role else self._flaws(texts, style, bool(told), last)
            for (sentence, a, b), flaw in zip(block, flaws, strict=True):
                found.append(Segment(sentence, a, b, role or _role(sentence), flaw))
        return found

    def _flaws(self, block: list[str], style: Style, item: bool, last: bool) -> Iterator[str]:
        """A list item, an entry such as a review, and a document's last words need no stop."""
        quoting = follows_cut = False
        for number, sentence in enumerate(block, 1):
            cut = number < len(block) and not (ends_sentence(sentence) or _role(sentence))
            if style.tidy and not (item and len(block) == 1):
                broken = is_fragment(sentence, len(block) == 1 or (last and number == len(block)))
            else:
                # A transcript with no stops is all pieces, and each is as good as the next.
                broken = (cut or follows_cut) and (len(block) <= _BRIEF or ";" in sentence[-6:])
            yield "fragment" if broken else self._judge(sentence, style, quoting)
            quoting, follows_cut = quotation_open(sentence, quoting), cut

    def _line(self, text: str, span: Span, role: str) -> Segment:
        line = collapse(text[slice(*span)])
        flaw = self._judge(line, Style(tidy=False, brief=True), in_quotation=False)
        return Segment(line, *span, "" if role == "item" else role, flaw)

    def _blocks(self, text: str, marks: Sequence[Mark]) -> tuple[list[Span], list[str]]:
        """The document's blocks, and the role that its format gives each."""
        spans, known = [], []
        done = 1 if text.startswith("\ufeff") else 0
        for start, end, role in (*marks, (len(text), len(text), "")):
            for a, b, told in ((done, start, ""), (start, end, role)):
                if self._lines:
                    found = [line.span() for line in LINE.finditer(text, a, b)]
                else:
                    found = list(blocks(text, a, b)) if a < b else []
                spans += found
                known += [told] * len(found)
            done = end
        return spans, known

    def _sentences(self, text: str, span: Span, role: str) -> Iterator[Span]:
        start, end = span
        if not role:
            start += dateline_length(text, start, end)
        return sentences(text, start, end, self._language)


def _role(sentence: str) -> str:
    """Furniture that only shows once a block is split."""
    if not any(map(str.isalnum, sentence)):
        return "symbols"
    if sentence.endswith(_RUN_IN):
        return "heading"
    if len(sentence) > 40 and not sentence[-2].isalpha() and furniture.is_numbers(sentence):
        return "table"
    return ""
