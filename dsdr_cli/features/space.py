"""Short texts as vectors of their words and of the letters in them, which forgives misspelling."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, hstack
from sklearn.feature_extraction.text import CountVectorizer

from dsdr_cli.arrays import (
    Floats,
    Indices,
    Vectors,
    column_counts,
    presence,
    scale_columns,
    unit_rows,
)
from dsdr_cli.features.terms import STOP, Analyzer
from dsdr_cli.languages.scripts import tokens

FUNCTION_WORD = 0.5  # of a content word's weight
_MEANING = 3  # the weight of an encoder's vector, where words and letters together have 1
_LETTERS = (3, 5)


class Space:
    """`content[i, t]` says whether text i holds the content word whose stem is `stems[t]`."""

    def __init__(self, texts: Sequence[str], analyzer: Analyzer) -> None:
        vectorizer = CountVectorizer(analyzer=tokens, binary=True, dtype=np.float32)
        self._tokens = csr_array(vectorizer.fit_transform([*texts, "x"]))[:-1]
        words = vectorizer.get_feature_names_out().tolist()
        by_stem = CountVectorizer(analyzer=lambda word: [analyzer[word]], dtype=np.float32)
        self._stems = csr_array(by_stem.fit_transform(words))
        self.stems: list[str] = by_stem.get_feature_names_out().tolist()
        function = np.array([stem[0] == STOP for stem in self.stems])
        self.vague = np.isin(self.stems, list(analyzer.vague))
        held = presence(self._tokens @ self._stems)
        self.content = scale_columns(held, ~function)
        self.content.eliminate_zeros()
        self.rarity = (1 + np.log((1 + len(texts)) / (1 + column_counts(held)))).astype(np.float32)
        self._stems = scale_columns(self._stems, self.rarity * np.where(function, FUNCTION_WORD, 1))
        by_letters = CountVectorizer(analyzer="char_wb", ngram_range=_LETTERS, dtype=np.float32)
        letters = csr_array(by_letters.fit_transform(words))
        uses = np.minimum(column_counts(self._tokens) @ presence(letters), len(texts))
        self._letters = scale_columns(letters, 1 + np.log((1 + len(texts)) / (1 + uses)))

    def vectors(self, rows: Indices, meanings: Floats | None = None) -> Vectors:
        """Words and letters weigh the same. `meanings` are an encoder's rows, or zeros."""
        held = self._tokens[rows]
        both = hstack(
            [unit_rows(held @ self._stems), unit_rows(held @ self._letters)], format="csr"
        )
        dense = np.empty((len(rows), 0), np.float32) if meanings is None else meanings
        return Vectors(unit_rows(both), np.float32(_MEANING**0.5) * dense).unit()
