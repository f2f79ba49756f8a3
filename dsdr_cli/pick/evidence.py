"""What lets a reader check a summary: its coverage, and what other sources say."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dsdr_cli.arrays import (
    Indices,
    Mask,
    column_counts,
)
from dsdr_cli.features.encoder import Encoder
from dsdr_cli.match.backing import Backing
from dsdr_cli.model import Place, Sentence
from dsdr_cli.pick.analysis import Analysis

_MOST_PLACES = 20
_MOST_RELATED = 5


class Evidence:
    """Measures picks against `prose`, in the same way whatever the method."""

    def __init__(self, analysis: Analysis, prose: Mask, model: Encoder | None = None) -> None:
        self._analysis = analysis
        self._prose = prose
        self._words = analysis.terms.words
        self._backing = Backing(analysis.terms, analysis.copies, prose, model)
        self._uses = column_counts(self._words[prose])

    def coverage(self, picks: Sequence[int]) -> float:
        """Of the content words in the input's sentences, the share that the picks hold too."""
        return round(float(self._uses[self._held(picks)].sum() / self._uses.sum()), 6)

    def _held(self, picks: Sequence[int]) -> Mask:
        return column_counts(self._words[np.array(picks, dtype=np.int64)]) > 0

    def back(self, picks: Sequence[tuple[int, Sentence]]) -> tuple[tuple[Sentence, ...], set[int]]:
        """The sentences with what other documents say of them, and the documents so cited."""
        corpus, sentences, cited = self._analysis.corpus, [], set()
        for index, sentence in picks:
            agreeing, differing, related = self._backing.echoes(index)
            sentences.append(
                replace(
                    sentence,
                    backing=len(agreeing) + 1,
                    also_in=self._places(agreeing[:_MOST_PLACES]),
                    differs=self._places(differing[:_MOST_RELATED]),
                    related=self._places(related[:_MOST_RELATED]),
                )
            )
            cited.update(corpus.owners[[index, *agreeing]].tolist())
        return tuple(sentences), cited

    def disputes(self, picks: Sequence[tuple[int, Sentence]]) -> tuple[Sentence, ...]:
        """The sentences with `differs` alone set, which no summary should go without."""
        sentences = []
        for index, sentence in picks:
            figures = any(word.figure for word in self._analysis.copies.statement(index).words)
            differing = self._backing.echoes(index).differing if figures else np.empty(0, int)
            sentences.append(replace(sentence, differs=self._places(differing[:_MOST_RELATED])))
        return tuple(sentences)

    def _places(self, sentences: Indices) -> tuple[Place, ...]:
        return tuple(map(self._analysis.corpus.place, np.sort(sentences).tolist()))


def disagreements(sentences: Sequence[Sentence]) -> list[str]:
    """Warnings that show both figures."""
    return [
        f"sources give different figures: “{s.text}” ({s.citation}) but"
        f" “{s.differs[0].text}” ({s.differs[0].citation})"
        for s in sentences
        if s.differs
    ]
