"""What an input adds to documents that were read before."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

import numpy as np

from dsdr_cli.arrays import Floats, Indices, Mask, column_counts, presence, row_lengths
from dsdr_cli.features.matrix import Terms
from dsdr_cli.match.index import nearest
from dsdr_cli.match.sameness import Facts

# A sentence restates what is known when a few known sentences, each on the same matter, hold
# most of its content words between them, and all of its numbers and names.
_SAME_MATTER = 0.3
_RESTATED = 0.7
_SOURCES = 3
_CLOSEST = 6


@dataclass(frozen=True)
class Known:
    """Which of the input's sentences are restatements, and which of its terms were seen."""

    sentences: Mask
    terms: Mask


def recall(terms: Terms, texts: Sequence[str]) -> Known:
    """`texts` are the sentences that were read before."""
    counts = terms.count(texts)
    verbatim = set(texts)
    restated = np.array([text in verbatim for text in terms.corpus.texts])
    rows = np.flatnonzero(~restated)
    a, b, shared = nearest(terms.words[rows], presence(counts[:, terms.word_columns]), _CLOSEST)
    restated[_confirmed(terms, texts, rows[a], b, shared)] = True
    return Known(restated, column_counts(counts) > 0)


def said_earlier(terms: Terms, originals: Indices, periods: Indices) -> Mask:
    """The sentences that restate one of an earlier period. The sentences are in order of time."""
    restated: Mask = periods[originals] < periods
    pairs = nearest(terms.words, terms.words, _CLOSEST, lambda a, b: periods[b] < periods[a])
    restated[_confirmed(terms, terms.corpus.texts, *pairs)] = True
    return restated


def _confirmed(
    terms: Terms, texts: Sequence[str], ours: Indices, theirs: Indices, shared: Floats
) -> list[int]:
    sizes = row_lengths(terms.words)[ours]
    likely = np.isin(ours, ours[2 * shared >= sizes]) & (shared >= _SAME_MATTER * sizes)
    found = []
    for sentence, pairs in groupby(zip(ours[likely], theirs[likely], strict=True), itemgetter(0)):
        sources = [Facts(texts[k], terms.analyzer) for _, k in pairs]
        if _restates(Facts(terms.corpus.texts[sentence], terms.analyzer), sources):
            found.append(sentence)
    return found


def _restates(facts: Facts, sources: list[Facts]) -> bool:
    """Sources come closest first. One that differs in a number or a name is no evidence."""
    agreeing = [source for source in sources if not facts.contradicts(source)][:_SOURCES]
    # If the closest of all differs, and the rest are far behind it, this is its changed version.
    if (
        not agreeing
        or len(facts.words & agreeing[0].words) < len(facts.words & sources[0].words) - 1
    ):
        return False
    words = set().union(*(source.words for source in agreeing))
    numbers = set().union(*(source.numbers for source in agreeing))
    wording = {word for word in facts.words if not word.isdigit()}
    return (
        len(wording & words) >= _RESTATED * len(wording)
        and 2 * len(facts.words & agreeing[0].words) >= len(facts.words)
        and facts.numbers <= numbers
        and facts.names <= words
        and not (facts.opening - words and agreeing[0].opening - facts.words)
    )
