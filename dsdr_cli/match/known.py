"""What an input adds to documents that were read before."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

import numpy as np

from dsdr_cli.arrays import Floats, Indices, Mask, column_counts, row_lengths
from dsdr_cli.features.matrix import Terms
from dsdr_cli.match.index import nearest
from dsdr_cli.match.sameness import restates
from dsdr_cli.match.statement import grammar

_CLOSEST = 4  # known sentences that are read closely for each new one
_RESTATED = 0.6  # of its content words they must have, which leaves room for "police said"


@dataclass(frozen=True)
class Known:
    """Which of the input's sentences are restatements, and which of its terms were seen."""

    sentences: Mask
    terms: Mask


def recall(terms: Terms, texts: Sequence[str]) -> Known:
    """`texts` are the sentences that were read before."""
    counts = terms.count(texts)
    verbatim = set(texts)
    restated = np.array([text in verbatim for text in terms.corpus.claims])
    rows = np.flatnonzero(~restated)
    a, b, shared = nearest(terms.words[rows], terms.words_in(counts), _CLOSEST)
    restated[_confirmed(terms, texts, rows[a], b, shared)] = True
    return Known(restated, column_counts(counts) > 0)


def said_earlier(terms: Terms, originals: Indices, periods: Indices) -> Mask:
    """The sentences that restate one of an earlier period. The sentences are in order of time."""
    restated: Mask = (periods[originals] < periods) & ~terms.corpus.spoken
    pairs = nearest(terms.words, terms.words, _CLOSEST, lambda a, b: periods[b] < periods[a])
    restated[_confirmed(terms, terms.corpus.claims, *pairs)] = True
    return restated


def _confirmed(
    terms: Terms, texts: Sequence[str], ours: Indices, theirs: Indices, shared: Floats
) -> list[int]:
    likely = shared >= _RESTATED * row_lengths(terms.words)[ours]
    read = lru_cache(maxsize=2**12)(grammar(terms.corpus.language.code))
    pairs = groupby(zip(ours[likely], theirs[likely], strict=True), itemgetter(0))
    return [
        sentence
        for sentence, sources in pairs
        if any(restates(read(terms.corpus.claim(sentence)), read(texts[k])) for _, k in sources)
    ]
