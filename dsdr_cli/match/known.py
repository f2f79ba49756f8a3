"""What an input adds to documents that were read before."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dsdr_cli.arrays import Mask, column_counts, presence, row, row_lengths, top
from dsdr_cli.errors import InputError
from dsdr_cli.features.matrix import Terms
from dsdr_cli.match.index import WordIndex
from dsdr_cli.match.sameness import Facts
from dsdr_cli.model import Document
from dsdr_cli.text.corpus import build_corpus

# A sentence restates what is known when a few known sentences, each on the same matter, hold
# most of its content words between them, and all of its numbers and names.
_SAME_MATTER = 0.3
_RESTATED = 0.7
_SOURCES = 3


@dataclass(frozen=True)
class Known:
    """Which of the input's sentences are restatements, and which of its terms were seen."""

    sentences: Mask
    terms: Mask


def recall(terms: Terms, documents: Sequence[Document], lines: bool) -> Known:
    texts = build_corpus(documents, terms.corpus.language.code, lines).texts
    if not texts:
        raise InputError("--known has no text; leave it out, or name the documents already read")
    counts = terms.count(texts)
    seen = column_counts(counts) > 0
    index = WordIndex(presence(counts[:, terms.word_columns]))
    verbatim = set(texts)
    restated = np.array([text in verbatim for text in terms.corpus.texts])
    familiar = terms.words @ seen[terms.word_columns] >= _RESTATED * row_lengths(terms.words)
    for sentence in np.flatnonzero(familiar & ~restated & terms.worded).tolist():
        found, held = index.overlapping(row(terms.words, sentence), _SAME_MATTER)
        closest = found[top(held.astype(float), 2 * _SOURCES)]
        sources = [Facts(texts[k], terms.analyzer) for k in closest]
        restated[sentence] = _restates(Facts(terms.corpus.texts[sentence], terms.analyzer), sources)
    return Known(restated, seen)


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
