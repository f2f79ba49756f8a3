"""Every sentence of an input, in columns, and the way back from a sentence to its source."""

import logging
import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from dsdr_cli.arrays import Indices, Mask
from dsdr_cli.errors import LimitError, UsageError
from dsdr_cli.languages.language import Language, detect, named
from dsdr_cli.languages.scripts import count_words
from dsdr_cli.model import Document, Place, Reading, Sentence, Skipped
from dsdr_cli.text.segment import Segmenter

MOST_SENTENCES = 2_000_000
Documents = Iterable[Document | str] | Document | str

_LINE_END = re.compile(r"\r\n?|\n")
_PARAGRAPH_END = re.compile(r"\n\n+")
_FULL_STOP = re.compile(r"[a-z]{2}[.!?]\s+[A-Z]")
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Corpus:
    """Sentence i is `documents[owners[i]].text[starts[i]:ends[i]]`, and has `words[i]` words."""

    documents: tuple[Document, ...]
    language: Language
    texts: list[str]
    owners: Indices
    starts: Indices
    ends: Indices
    words: Indices
    roles: list[str]
    flaws: list[str]
    _breaks: dict[int, list[int]] = field(default_factory=dict, repr=False)

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def prose(self) -> Mask:
        return np.array([not role for role in self.roles], dtype=bool)

    def place(self, index: int) -> Place:
        return Place(**self._fields(index))

    def sentence(self, index: int, rank: int, score: float) -> Sentence:
        # Six digits hide the last bits, which vary with the number of BLAS threads.
        return Sentence(**self._fields(index), rank=rank, score=float(f"{score:.6g}"))

    def _fields(self, index: int) -> dict[str, Any]:
        owner, start = int(self.owners[index]), int(self.starts[index])
        document = self.documents[owner]
        line = paragraph = None
        if document.lines is None:
            line = self._breaks_before(owner, start, _LINE_END) + 1
        elif document.lines:
            anchor = bisect_right(document.lines, start, key=lambda pair: pair[0])
            line = document.lines[max(anchor - 1, 0)][1]
        elif not document.pages and document.record is None:
            paragraph = self._breaks_before(owner, start, _PARAGRAPH_END) + 1
        return {
            "text": self.texts[index],
            "source": document.source,
            "start": start,
            "end": int(self.ends[index]),
            "line": line,
            "page": document.page_at(start),
            "record": document.record,
            "paragraph": paragraph,
            "document": owner,
        }

    def _breaks_before(self, owner: int, offset: int, pattern: re.Pattern[str]) -> int:
        if owner not in self._breaks:
            self._breaks[owner] = [m.end() for m in pattern.finditer(self.documents[owner].text)]
        return bisect_right(self._breaks[owner], offset)


def as_documents(items: Documents, label: str = "document") -> tuple[Document, ...]:
    """Documents from documents and strings. Those with no source are named by position."""
    found = []
    one = isinstance(items, str | Document | bytes | Mapping) or not isinstance(items, Iterable)
    for number, item in enumerate([items] if one else items, 1):  # type: ignore[arg-type]
        if not isinstance(item, str | Document):
            kind = type(item).__name__
            raise UsageError(f"a document is a str or a Document, not {kind}; see read_documents")
        document = Document(item) if isinstance(item, str) else item
        found.append(document if document.source else replace(document, source=f"{label} {number}"))
    return tuple(found)


def skipped_in(*inputs: Documents | None) -> tuple[Skipped, ...]:
    """What was passed over while these inputs were read."""
    found = (skip for items in inputs if isinstance(items, Reading) for skip in items.skipped)
    return tuple(dict.fromkeys(found))


def build_corpus(
    documents: Sequence[Document], language: str | None = None, lines: bool = False
) -> Corpus:
    """Split the documents. Raises LimitError past MOST_SENTENCES."""
    _refuse_early(documents, lines)
    found = named(language) if language else detect([document.text for document in documents])
    segment = Segmenter(found.code, lines)
    columns: tuple[list[Any], ...] = ([], [], [], [], [])
    counts = []
    for number, document in enumerate(documents):
        if number % 500 == 0:
            _log.info("Splitting document %s of %s", f"{number + 1:,}", f"{len(documents):,}")
        segments = segment(document)
        for column, values in zip(columns, zip(*segments, strict=True), strict=False):
            column.extend(values)
        counts.append(len(segments))
        _check_size(len(columns[0]))
    texts, starts, ends, roles, flaws = columns
    return Corpus(
        documents=tuple(documents),
        language=found,
        texts=texts,
        owners=np.repeat(np.arange(len(documents)), counts),
        starts=np.array(starts, dtype=np.int64),
        ends=np.array(ends, dtype=np.int64),
        words=np.array(list(map(count_words, texts)), dtype=np.int64),
        roles=roles,
        flaws=flaws,
    )


def _refuse_early(documents: Sequence[Document], lines: bool) -> None:
    """Count cheaply, so that an input far past the limit is not split first."""
    if sum(len(document.text) for document in documents) < 2 * MOST_SENTENCES:
        return
    pattern = re.compile(r"\S[ \t\r]*\n") if lines else _FULL_STOP
    _check_size(sum(max(1, len(pattern.findall(document.text))) for document in documents))


def _check_size(sentences: int) -> None:
    if sentences > MOST_SENTENCES:
        raise LimitError(
            f"the input has more than {MOST_SENTENCES:,} sentences, the limit for one run;"
            " split it, or use dsdr batch"
        )
