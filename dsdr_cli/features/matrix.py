"""The sentence-term matrix."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

from dsdr_cli.arrays import Indices, Mask, Sparse, presence, row_lengths
from dsdr_cli.errors import InputError
from dsdr_cli.features.terms import Analyzer
from dsdr_cli.text.corpus import Corpus


@dataclass(frozen=True)
class Terms:
    """`counts[i, t]` is how often sentence i holds term t: a word's stem, or a pair of stems."""

    corpus: Corpus
    counts: Sparse
    analyzer: Analyzer
    vectorizer: CountVectorizer

    @cached_property
    def names(self) -> list[str]:
        names = [""] * self.counts.shape[1]
        for name, column in self.vectorizer.vocabulary_.items():
            names[column] = name
        return names

    @cached_property
    def is_word(self) -> Mask:
        return np.array([" " not in name for name in self.names], dtype=bool)

    @cached_property
    def word_columns(self) -> Indices:
        return np.flatnonzero(self.is_word)

    @cached_property
    def words(self) -> Sparse:
        """Which content words each sentence holds, as ones."""
        return presence(self.counts[:, self.word_columns])

    @cached_property
    def worded(self) -> Mask:
        """The sentences that hold a content word."""
        return row_lengths(self.words) > 0

    @cached_property
    def is_acronym(self) -> Mask:
        """The words that the input writes in capitals and in no other way."""
        spellings = self.analyzer.items()
        capitals = {
            stem
            for token, stem in spellings
            if len(token) > 2 and token.isupper() and token.isalpha()
        }
        capitals -= {stem for token, stem in spellings if not token[:2].isupper()}
        found = np.zeros(self.counts.shape[1], dtype=bool)
        found[[k for k in map(self.column, capitals) if k is not None]] = True
        return found

    def column(self, name: str) -> int | None:
        found: int | None = self.vectorizer.vocabulary_.get(name)
        return found

    def count(self, texts: Sequence[str]) -> Sparse:
        """Counts for other texts, in the same columns."""
        return csr_array(self.vectorizer.transform(texts))

    def tfidf(self) -> Sparse:
        """The papers' representation: TF-IDF of stemmed words, in rows of unit length."""
        words = self.counts[:, self.word_columns].astype(np.float64)
        return csr_array(TfidfTransformer().fit_transform(words))


def count_terms(corpus: Corpus) -> Terms:
    """Raises InputError if no sentence holds a content word."""
    analyzer, texts = Analyzer(corpus.language), corpus.texts
    if not any(map(analyzer.words, texts)):
        what = "only stop words or punctuation" if texts else "no text"
        raise InputError(f"the input has {what}, so there is nothing to summarize")
    vectorizer = CountVectorizer(analyzer=analyzer, dtype=np.float32)
    counts = csr_array(vectorizer.fit_transform(texts))
    counts.sort_indices()
    return Terms(corpus, counts, analyzer, vectorizer)
