"""Split documents into a Corpus, within the limit of one run."""

import logging
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from dsdr_cli.errors import LimitError
from dsdr_cli.fields.derive import with_fields
from dsdr_cli.fields.scope import Scope
from dsdr_cli.languages.language import detect, identify, named
from dsdr_cli.languages.scripts import count_words
from dsdr_cli.model import Document, plain_name
from dsdr_cli.text.corpus import Corpus
from dsdr_cli.text.sections import Section, sections
from dsdr_cli.text.segment import Segmenter
from dsdr_cli.text.talk import with_turns

MOST_SENTENCES = 2_000_000

_FULL_STOP = re.compile(r"[a-z]{2}[.!?]\s+[A-Z]")
_log = logging.getLogger(__name__)


def build_corpus(
    documents: Sequence[Document], scope: Scope | None = None, numbers: Sequence[int] | None = None
) -> Corpus:
    """`numbers` are the documents' indices among the inputs, if they are only some of them.

    Raises LimitError past MOST_SENTENCES.
    """
    scope = scope or Scope()
    _refuse_early(documents, scope.lines)
    documents = [with_turns(d, scope.dating) for d in with_fields(documents, scope.dating)]
    main = named(scope.language) if scope.language else detect([d.text for d in documents])
    named_fields = {plain_name(f) for f in (scope.group_by or "", *(c.field for c in scope.where))}
    mixed = not scope.language and (main.others or "language" in named_fields)
    languages = [identify(d.text, main.code) if mixed else main.code for d in documents]
    segmenter = cache(lambda code: Segmenter(code, scope.lines, scope.datelines))
    columns: tuple[list[Any], ...] = ([], [], [], [], [], [])
    outline, under, counts, titles = [Section((), 0)], [], [], []
    for number, (document, code) in enumerate(zip(documents, languages, strict=True)):
        if number % 500 == 0:
            _log.info("Splitting document %s of %s", f"{number + 1:,}", f"{len(documents):,}")
        segments = segmenter(code)(document)
        for column, values in zip(columns, zip(*segments, strict=True), strict=False):
            column.extend(values)
        counts.append(len(segments))
        _check_size(len(columns[0]))
        own = list(sections(document, segments)) if len(segments) > 1 else []
        titles.append(own[0].path[0] if own else "")
        if own:
            at = np.searchsorted([s.start for s in own], [s.start for s in segments], "right")
            under += np.where(at > 0, at + len(outline) - 1, 0).tolist()
            outline += own
        else:
            under += [0] * len(segments)
    texts, starts, ends, roles, flaws, blocks = columns
    return Corpus(
        documents=tuple(documents),
        numbers=np.array(range(len(documents)) if numbers is None else numbers, dtype=np.int64),
        languages=languages,
        titles=titles,
        language=main,
        outline=outline,
        texts=texts,
        owners=np.repeat(np.arange(len(documents)), counts),
        starts=np.array(starts, dtype=np.int64),
        ends=np.array(ends, dtype=np.int64),
        blocks=np.array(blocks, dtype=np.int64),
        sections=np.array(under, dtype=np.int64),
        words=np.array(list(map(count_words, texts)), dtype=np.int64),
        roles=roles,
        flaws=flaws,
        declared=bool(scope.language),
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
