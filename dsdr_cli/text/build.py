"""Split documents into a Corpus, within the limit of one run."""

import logging
import re
from collections.abc import Sequence
from functools import cache, partial
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from dsdr_cli.arrays import Indices
from dsdr_cli.cores import in_shares
from dsdr_cli.errors import LimitError
from dsdr_cli.fields.derive import with_fields
from dsdr_cli.fields.scope import Scope
from dsdr_cli.languages.language import detect, identify, named, stop_words
from dsdr_cli.languages.scripts import count_words
from dsdr_cli.model import Document, plain_name
from dsdr_cli.text.blocks import ENDS
from dsdr_cli.text.corpus import Corpus
from dsdr_cli.text.sections import Section, sections, title
from dsdr_cli.text.segment import Segment, Segmenter
from dsdr_cli.text.talk import with_turns

MOST_SENTENCES = 2_000_000

_WORTH_A_CORE = 1_000_000  # characters
_DOCUMENT_COST = 100  # characters that take as long as starting on a document
_LINE = re.compile(r"\S[ \t\r]*\n")
# A stop that surely ends a sentence: after a word and before no small letter, or an unspaced one.
_FULL_STOP = re.compile(
    rf"[{ENDS}](?:(?<=\w[。！？])(?=\w)|(?<=[^\W\dA-Z]{{2}}.)\s+(?=[^\W\da-zß-ÿа-я]))"
)
_log = logging.getLogger(__name__)


class _Share(NamedTuple):
    """The sentences of some documents, in columns. `sections` index `outline`, or are 0."""

    texts: list[str]
    roles: list[str]
    flaws: list[str]
    numbers: Indices  # rows of starts, ends, blocks, words and sections
    counts: list[int]
    titles: list[str]
    outline: list[Section]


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
    stop_words(main.code)  # loaded here, so that no worker has to
    costs = [len(document.text) + _DOCUMENT_COST for document in documents]
    items = list(zip(documents, languages, strict=True))
    shares = in_shares(partial(_split, scope), items, costs, _WORTH_A_CORE)
    outline = [Section((), 0)]
    for share in shares:
        share.numbers[-1] += (share.numbers[-1] > 0) * (len(outline) - 1)
        outline += share.outline
    starts, ends, blocks, words, under = np.concatenate([s.numbers for s in shares], axis=1)
    _check_size(len(starts))
    return Corpus(
        documents=tuple(documents),
        numbers=np.array(range(len(documents)) if numbers is None else numbers, dtype=np.int64),
        languages=languages,
        titles=[name for share in shares for name in share.titles],
        language=main,
        outline=outline,
        texts=[text for share in shares for text in share.texts],
        owners=np.repeat(np.arange(len(documents)), [n for share in shares for n in share.counts]),
        starts=starts,
        ends=ends,
        blocks=blocks,
        sections=under,
        words=words,
        roles=[role for share in shares for role in share.roles],
        flaws=[flaw for share in shares for flaw in share.flaws],
        declared=bool(scope.language),
    )


def _split(scope: Scope, items: Sequence[tuple[Document, str]]) -> _Share:
    found: list[Segment] = []
    outline: list[Section] = []
    under, counts, titles = [], [], []
    for number, (document, code) in enumerate(items):
        if number % 500 == 0:
            _log.info("Splitting documents into sentences: %d%%", 100 * number // len(items))
        segments = _segmenter(code, scope.lines, scope.datelines)(document)
        found += segments
        counts.append(len(segments))
        _check_size(len(found))
        headed = len(segments) > 1 and (document.levels or document.record is None)
        own = list(sections(document, segments)) if headed else []
        titles.append(title(own, segments))
        if own:
            at = np.searchsorted([s.start for s in own], [s.start for s in segments], "right")
            under += np.where(at > 0, at + len(outline), 0).tolist()
            outline += own
        else:
            under += [0] * len(segments)
    texts, starts, ends, roles, flaws, blocks = ([*map(itemgetter(k), found)] for k in range(6))
    numbers = np.array([starts, ends, blocks, list(map(count_words, texts)), under], dtype=np.int64)
    return _Share(texts, roles, flaws, numbers, counts, titles, outline)


_segmenter = cache(Segmenter)


def _refuse_early(documents: Sequence[Document], lines: bool) -> None:
    """Count cheaply, so that an input far past the limit is not split first."""
    if sum(len(document.text) for document in documents) < 2 * MOST_SENTENCES:
        return
    marks = "\n" if lines else ENDS
    if sum(1 + sum(map(d.text.count, marks)) for d in documents) > MOST_SENTENCES:
        pattern = _LINE if lines else _FULL_STOP
        _check_size(sum(max(1, pattern.subn("", d.text)[1]) for d in documents))


def _check_size(sentences: int) -> None:
    if sentences > MOST_SENTENCES:
        raise LimitError(
            f"the input has more than {MOST_SENTENCES:,} sentences, the limit for one run;"
            " split it, or use dsdr batch"
        )
