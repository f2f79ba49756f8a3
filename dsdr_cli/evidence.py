"""What lets a reader check a summary: coverage, agreeing sources, and what was left out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

import numpy as np

from dsdr_cli.arrays import (
    Floats,
    Indices,
    Mask,
    column_counts,
    occurrence,
    pool,
    row,
    top,
    unit_rows,
    with_data,
)
from dsdr_cli.model import LeftOut, Sentence
from dsdr_cli.text.analysis import Analysis
from dsdr_cli.text.phrases import readable

_SAME = 0.35  # the cosine, of content words weighted by rarity, that counts as much the same
_LEAST_SHARED = 0.3  # of a pick's words, for a sentence to be compared with it at all
_MOST_PLACES = 20
_MOST_THEMES = 8
_MOST_DOCUMENTS = 10


class Evidence:
    """Measures picks against `prose`, in the same way whatever the method."""

    def __init__(self, analysis: Analysis, prose: Mask) -> None:
        self._analysis = analysis
        self._prose = prose
        self._words = analysis.terms.words
        self._uses = column_counts(self._words[prose])

    def coverage(self, picks: Sequence[int]) -> float:
        """Of the content words in the input's sentences, the share that the picks hold too."""
        return round(float(self._uses[self._held(picks)].sum() / self._uses.sum()), 6)

    def _held(self, picks: Sequence[int]) -> Mask:
        return column_counts(self._words[np.array(picks, dtype=np.int64)]) > 0

    @cached_property
    def _rarity(self) -> Floats:
        rarity: Floats = np.log1p(self._prose.sum() / np.maximum(self._uses, 1))
        return rarity

    def agreeing(self, pick: int) -> Indices:
        """From each other document, its sentence most like the pick, if it says much the same."""
        analysis, owners = self._analysis, self._analysis.corpus.owners
        found, _ = analysis.copies.index.overlapping(row(self._words, pick), _LEAST_SHARED)
        found = found[self._prose[found] & (owners[found] != owners[pick])]
        held = self._words[np.append(found, pick)]
        vectors = unit_rows(with_data(held, self._rarity[held.indices]))
        cosines = (vectors[:-1] @ vectors[[-1]].T).toarray().ravel()
        found = found[top(cosines)[: np.count_nonzero(cosines >= _SAME)]]
        facts, originals = analysis.copies.facts(pick), analysis.copies.originals[found]
        denials = [
            k for k in set(originals.tolist()) if facts.contradicts(analysis.copies.facts(k))
        ]
        found = found[~np.isin(originals, denials)]
        closest: Indices = found[occurrence(owners[found]) == 0]
        return closest

    def back(self, picks: Sequence[tuple[int, Sentence]]) -> tuple[tuple[Sentence, ...], set[int]]:
        """The sentences with `also_in` and `backing` set, and the documents that they speak for."""
        corpus, sentences, heard = self._analysis.corpus, [], set()
        for index, sentence in picks:
            others = self.agreeing(index)
            places = tuple(corpus.place(k) for k in np.sort(others[:_MOST_PLACES]))
            sentences.append(replace(sentence, also_in=places, backing=len(others) + 1))
            heard.update([sentence.document, *corpus.owners[others].tolist()])
        return tuple(sentences), heard

    def left_out(self, picks: Sequence[int], heard: set[int]) -> LeftOut:
        """Frequent terms that no pick holds, and unheard documents, the least covered first."""
        corpus, terms = self._analysis.corpus, self._analysis.terms
        rows = np.flatnonzero(self._analysis.distinct(self._prose))
        held = self._held(picks)
        said = {terms.names[column] for column in terms.word_columns[held]}
        uses = column_counts(terms.counts[rows]).astype(float)
        uses[terms.word_columns[held]] = 0
        uses[uses < 2] = 0
        uses[~terms.is_word] *= 2  # a phrase names a theme better than a word does
        missing = (
            text
            for term, text in readable(self._analysis, uses, rows)
            if said.isdisjoint(terms.names[term].split())
        )
        by_document = pool(self._words[self._prose], corpus.owners[self._prose])
        sizes = by_document.sum(axis=1)
        unheard = np.setdiff1d(np.flatnonzero(sizes), list(heard))
        shares = (by_document @ held)[unheard] / sizes[unheard]
        worst = unheard[top(-shares, _MOST_DOCUMENTS)]
        names = tuple(corpus.documents[number].name for number in worst)
        return LeftOut(tuple(islice(missing, _MOST_THEMES)), names, len(unheard))
