"""What lets a reader check a summary: coverage, agreeing sources, and what was left out."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from dsdr_cli.arrays import (
    Mask,
    column_counts,
    pool,
    top,
)
from dsdr_cli.features.phrases import readable
from dsdr_cli.match.backing import Backing
from dsdr_cli.model import LeftOut, Sentence
from dsdr_cli.pick.analysis import Analysis

_MOST_PLACES = 20
_MOST_THEMES = 8
_MOST_DOCUMENTS = 10


class Evidence:
    """Measures picks against `prose`, in the same way whatever the method."""

    def __init__(self, analysis: Analysis, prose: Mask) -> None:
        self._analysis = analysis
        self._prose = prose
        self._words = analysis.terms.words
        self._backing = Backing(analysis.terms, analysis.copies, prose)
        self._uses = column_counts(self._words[prose])

    def coverage(self, picks: Sequence[int]) -> float:
        """Of the content words in the input's sentences, the share that the picks hold too."""
        return round(float(self._uses[self._held(picks)].sum() / self._uses.sum()), 6)

    def _held(self, picks: Sequence[int]) -> Mask:
        return column_counts(self._words[np.array(picks, dtype=np.int64)]) > 0

    def back(self, picks: Sequence[tuple[int, Sentence]]) -> tuple[tuple[Sentence, ...], set[int]]:
        """The sentences with `also_in` and `backing` set, and the documents that they speak for."""
        corpus, sentences, cited = self._analysis.corpus, [], set()
        for index, sentence in picks:
            others = self._backing.agreeing(index)
            places = tuple(corpus.place(k) for k in np.sort(others[:_MOST_PLACES]))
            sentences.append(replace(sentence, also_in=places, backing=len(others) + 1))
            cited.update(corpus.owners[[index, *others]].tolist())
        return tuple(sentences), cited

    def left_out(self, picks: Sequence[int], cited: set[int]) -> LeftOut:
        """Frequent terms that no pick holds, and uncited documents, the least covered first."""
        corpus, terms = self._analysis.corpus, self._analysis.terms
        rows = np.flatnonzero(self._analysis.copies.distinct(self._prose))
        held = self._held(picks)
        said = {terms.names[column] for column in terms.word_columns[held]}
        uses = column_counts(terms.counts[rows]).astype(float)
        uses[terms.word_columns[held]] = 0
        uses[uses < 2] = 0
        uses[~terms.is_word] *= 2  # a phrase names a theme better than a word does
        missing = (
            text
            for term, text in readable(terms, uses, rows)
            if said.isdisjoint(terms.names[term].split())
        )
        by_document = pool(self._words[self._prose], corpus.owners[self._prose])
        sizes = by_document.sum(axis=1)
        uncited = np.setdiff1d(np.flatnonzero(sizes), list(cited))
        shares = (by_document @ held)[uncited] / sizes[uncited]
        worst = uncited[top(-shares, _MOST_DOCUMENTS)]
        names = tuple(corpus.documents[number].name for number in worst)
        return LeftOut(tuple(islice(missing, _MOST_THEMES)), names, len(uncited))
