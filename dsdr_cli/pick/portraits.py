"""What a reader is shown of a theme: its label and its clearest quotations."""

import numpy as np

from dsdr_cli.arrays import Floats, Indices, column_counts, top
from dsdr_cli.features.labels import label
from dsdr_cli.features.space import Space
from dsdr_cli.features.terms import Analyzer
from dsdr_cli.model import Sentence
from dsdr_cli.text.corpus import Corpus
from dsdr_cli.text.points import Points

_QUOTATIONS = 3
_TYPICAL = 0.4  # of a theme's points must hold each word of its label
_VAGUE = 0.3
_MOST_SUBJECTS = 4
_UNNAMED = 0.25  # of a coarse theme's points may have none of the words of its label
_READ = 300  # of a theme's points
_ALIKE = 0.55  # the cosine from which a quotation only repeats another
_CLEAR_WORDS = (6, 25)


class Portraits:
    def __init__(self, corpus: Corpus, points: Points, space: Space, analyzer: Analyzer) -> None:
        self._corpus, self._points, self._space, self._analyzer = corpus, points, space, analyzer
        self._usual = column_counts(space.content[points.wordings]) / len(points.wordings)

    def label(self, rows: Indices, coarse: bool) -> str:
        """A `coarse` theme may join several subjects, and is then named for each of them."""
        names, left = list[str](), rows[:: len(rows) // _READ + 1]
        enough = _UNNAMED * len(left)
        while len(names) < (_MOST_SUBJECTS if coarse else 1) and len(left) > enough:
            names.append(self._name(left))
            stems = set(self._analyzer.words(names[-1]))
            texts = (self._points.texts[k] for k in self._points.wordings[left])
            left = left[[stems.isdisjoint(self._analyzer.words(text)) for text in texts]]
        rest = " and more" * (coarse and len(left) > enough)
        return "; ".join(dict.fromkeys(names)) + rest

    def _name(self, rows: Indices) -> str:
        wordings = self._points.wordings[rows]
        shares = column_counts(self._space.content[wordings]) / len(wordings)
        worth = {
            self._space.stems[t]: float(
                shares[t]
                * (_VAGUE if self._space.vague[t] else 1)
                * max(np.log(shares[t] / self._usual[t]), 0.1)
            )
            for t in np.flatnonzero(shares >= min(_TYPICAL, shares.max()))
        }
        texts = [self._points.texts[k] for k in wordings]
        return label(texts, worth, self._analyzer, self._corpus.language.profile)

    def quotations(self, rows: Indices, clarity: Floats) -> tuple[Sentence, ...]:
        """Typical sentences that stand alone, from different documents and unlike each other."""
        corpus, best = self._corpus, top(clarity, _READ)
        rows, sentences = rows[best], self._points.sentences[rows[best]]
        vectors = self._space.vectors(self._points.wordings[rows])
        cosines, words = vectors.dot(vectors), corpus.words[sentences]
        shortest, longest = _CLEAR_WORDS
        whole = [
            corpus.texts[s] == self._points.texts[self._points.wordings[r]]
            for s, r in zip(sentences, rows, strict=True)
        ]
        scores = clarity[best] * np.minimum(words / shortest, 1) * np.minimum(longest / words, 1)
        scores *= np.where(whole, 1, 0.6) * [0.6 if corpus.flaws[k] else 1 for k in sentences]
        chosen: list[int] = []
        for k in top(scores).tolist():
            same = corpus.owners[sentences[chosen]] == corpus.owners[sentences[k]]
            if len(chosen) < _QUOTATIONS and not (same | (cosines[k, chosen] >= _ALIKE)).any():
                chosen.append(k)
        return tuple(
            corpus.sentence(sentences[k], rank, scores[k].round(3))
            for rank, k in enumerate(chosen, 1)
        )
