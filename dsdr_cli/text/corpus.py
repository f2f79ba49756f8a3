"""Every sentence of an input, in columns, and the way back from a sentence to its source."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from dsdr_cli.arrays import Indices, Mask
from dsdr_cli.fields.dates import PERIODS, period
from dsdr_cli.languages.language import Language
from dsdr_cli.model import Document, Fields, Place, Sentence, plain_name
from dsdr_cli.text.sections import Section
from dsdr_cli.text.segment import covering

_LINE_END = re.compile(r"\r\n?|\n")
_PARAGRAPH_END = re.compile(r"\n\n+")
_OWN_FIELDS = ("section", "speaker", "time", "slide", "date", *PERIODS)


@dataclass(frozen=True)
class Corpus:
    """Sentence i is `documents[owners[i]].text[starts[i]:ends[i]]`, and has `words[i]` words.

    Its paragraph starts at `blocks[i]`, and it stands under `outline[sections[i]]`. `numbers`
    holds each document's index among the inputs, `languages` the one in which it was split, and
    `titles` its first heading.
    """

    documents: tuple[Document, ...]
    numbers: Indices
    languages: list[str]
    titles: list[str]
    language: Language
    outline: list[Section]
    texts: list[str]
    owners: Indices
    starts: Indices
    ends: Indices
    blocks: Indices
    sections: Indices
    words: Indices
    roles: list[str]
    flaws: list[str]
    declared: bool = False  # the user named the language
    _breaks: dict[int, list[int]] = field(default_factory=dict, repr=False)

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def prose(self) -> Mask:
        return np.array([not role for role in self.roles], dtype=bool)

    @cached_property
    def spoken(self) -> Mask:
        """The sentences of transcripts, captions and chats."""
        talk = [bool(document.turns) for document in self.documents]
        spoken: Mask = np.array(talk, dtype=bool)[self.owners]
        return spoken

    def flawed(self, *flaws: str) -> Mask:
        """The sentences that have one of these flaws."""
        return np.fromiter(map(frozenset(flaws).__contains__, self.flaws), bool, len(self))

    @property
    def size(self) -> int:
        """How many of the input's documents have a sentence here."""
        return len(np.unique(self.numbers[self.owners]))

    def select(self, rows: Indices, groups: Indices | None = None) -> "Corpus":
        """These sentences alone. A document that several `groups` share counts once in each."""
        owners, listed = self.owners[rows], rows.tolist()
        new = np.diff(owners, prepend=-1) != 0
        new |= False if groups is None else np.diff(groups, prepend=-1) != 0
        kept = owners[new].tolist()
        languages = [self.languages[k] for k in kept]
        sizes: Counter[str] = Counter()
        for code, owner in zip(languages, kept, strict=True):
            sizes[code] += len(self.documents[owner].text)
        return replace(
            self,
            documents=tuple(self.documents[k] for k in kept),
            numbers=self.numbers[kept],
            languages=languages,
            titles=[self.titles[k] for k in kept],
            language=Language.among(sizes) if sizes else self.language,
            owners=np.cumsum(new) - 1,
            texts=[self.texts[k] for k in listed],
            roles=[self.roles[k] for k in listed],
            flaws=[self.flaws[k] for k in listed],
            starts=self.starts[rows],
            ends=self.ends[rows],
            blocks=self.blocks[rows],
            sections=self.sections[rows],
            words=self.words[rows],
        )

    def headings(self, index: int) -> tuple[str, ...]:
        """The headings above a sentence, the outermost first."""
        return self.outline[int(self.sections[index])].path

    def value(self, index: int, name: str) -> str:
        """One of a sentence's fields, or ""."""
        owner, key = int(self.owners[index]), plain_name(name)
        document = self.documents[owner]
        if key in _OWN_FIELDS and (own := self._of_turn(document, self.starts[index], key)):
            return own
        if key == "language" and self.declared and name not in getattr(document.fields, "own", ()):
            return self.language.code
        if value := document.fields.get(name, ""):
            return value
        if key == "slide" and document.slides:
            return str(document.page_at(self.starts[index]))
        if key == "section":
            return "".join(self.headings(index)[-1:])
        return self.titles[owner] if key == "title" else ""

    def claim(self, index: int) -> str:
        """A sentence, led by its speaker: another's promise in the same words is another."""
        speaker = self.value(index, "speaker") if self.spoken[index] else ""
        return f"{speaker}: {self.texts[index]}" if speaker else self.texts[index]

    @property
    def claims(self) -> list[str]:
        return list(map(self.claim, range(len(self)))) if self.spoken.any() else self.texts

    def column(self, name: str) -> tuple[list[str], Indices]:
        """A field's distinct values in order of appearance, and each sentence's among them."""
        new = np.diff(self.owners, prepend=-1) != 0
        if plain_name(name) in _OWN_FIELDS:
            talk = np.array([bool(d.turns or d.slides) for d in self.documents], dtype=bool)
            new |= talk[self.owners] | (np.diff(self.sections, prepend=-1) != 0)
        values: dict[str, int] = {}
        found = (self.value(index, name).strip() for index in np.flatnonzero(new).tolist())
        codes = np.array([values.setdefault(v, len(values)) for v in found], dtype=np.int64)
        return list(values), codes[np.cumsum(new) - 1]

    def fields(self, index: int) -> Fields:
        found = Fields()
        for name in (*iter(self.documents[self.owners[index]].fields), "title", *_OWN_FIELDS):
            if name not in found and (value := self.value(index, name)):
                found[name] = value
        return found

    @staticmethod
    def _of_turn(document: Document, offset: int, name: str) -> str:
        if not document.turns or (k := covering(document.turns, offset)) < 0:
            return ""
        turn = document.turns[k]
        if name == "time" and turn.times:
            return turn.times[max(bisect_right(turn.times, offset, key=lambda t: t[0]) - 1, 0)][1]
        if name in PERIODS:
            return period(name, turn.fields.get("date", ""))
        return turn.fields.get(name, "")

    def place(self, index: int) -> Place:
        return Place(**self._located(index))

    def sentence(self, index: int, rank: int, score: float) -> Sentence:
        # Six digits hide the last bits, which vary with the number of BLAS threads.
        return Sentence(**self._located(index), rank=rank, score=float(f"{score:.6g}"))

    def _located(self, index: int) -> dict[str, Any]:
        owner, start = int(self.owners[index]), int(self.starts[index])
        document, number = self.documents[owner], int(self.numbers[owner])
        line = paragraph = None
        if document.lines is None:
            line = self._breaks_before(document, number, start, _LINE_END) + 1
        elif document.lines:
            anchor = bisect_right(document.lines, start, key=lambda pair: pair[0])
            line = document.lines[max(anchor - 1, 0)][1]
        elif not document.pages and document.record is None:
            paragraph = self._breaks_before(document, number, start, _PARAGRAPH_END) + 1
        return {
            "text": self.texts[index],
            "source": document.source,
            "start": start,
            "end": int(self.ends[index]),
            "line": line,
            "page": document.page_at(start),
            "record": document.record,
            "paragraph": paragraph,
            "document": number,
            "fields": self.fields(index),
        }

    def _breaks_before(
        self, document: Document, number: int, offset: int, pattern: re.Pattern[str]
    ) -> int:
        if number not in self._breaks:
            self._breaks[number] = [m.end() for m in pattern.finditer(document.text)]
        return bisect_right(self._breaks[number], offset)
