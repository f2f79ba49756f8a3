"""The sentence-term matrix.

A term is a content word's stem, or a pair of neighbouring stems that holds one. Pairs are most of
the terms, so they are kept as numbers and spelled out only when one is shown.
"""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, hstack
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

from dsdr_cli.arrays import Indices, Mask, Sparse, presence, row_lengths
from dsdr_cli.errors import InputError
from dsdr_cli.features.terms import STOP, Analyzer
from dsdr_cli.languages.scripts import tokens
from dsdr_cli.text.corpus import Corpus

_SHIFT = 32  # a pair's key is its first stem's number, shifted, plus its second's


class _Numbering(dict[str, int]):
    """Maps a token to its stem's number. Call it for a text's numbers, which it also records."""

    def __init__(self, analyzer: Analyzer, stems: dict[str, int]) -> None:
        self._analyzer, self.stems = analyzer, stems
        self._read, self._ends = array("i"), array("q")

    def __missing__(self, token: str) -> int:
        number = self[token] = self.stems.setdefault(self._analyzer[token], len(self.stems))
        return number

    def __call__(self, text: str) -> list[int]:
        numbers = list(map(self.__getitem__, tokens(text)))
        self._read.extend(numbers)
        self._ends.append(len(self._read))
        return numbers

    def content(self) -> Mask:
        return np.array([stem[0] != STOP for stem in self.stems], dtype=bool)

    def pairs(self) -> tuple[Indices, Indices]:
        """The keys of all the texts' pairs in turn, and where each text's begin and end."""
        read, ends = np.asarray(self._read), np.asarray(self._ends)
        content = self.content()[read]
        kept = np.append(content[:-1] | content[1:], False)
        kept[ends[ends > 0] - 1] = False  # the next word is another text's
        starts = np.flatnonzero(kept)
        keys = (read[starts].astype(np.int64) << _SHIFT) + read[starts + 1]
        return keys, np.searchsorted(starts, np.append(0, ends))


@dataclass(frozen=True)
class Terms:
    """`counts[i, t]` is how often sentence i holds term t. The words come before the pairs."""

    corpus: Corpus
    counts: Sparse
    analyzer: Analyzer
    _stems: dict[str, int]  # every stem's number, stop words too
    _words: Indices  # each word's stem
    _pairs: Indices  # each pair's key, ascending
    _tokens: list[str]  # every way in which the input writes a word

    @cached_property
    def _spelled(self) -> list[str]:
        return list(self._stems)

    @cached_property
    def vocabulary(self) -> list[str]:
        """The words' stems, by column."""
        return [self._spelled[number] for number in self._words.tolist()]

    def name(self, term: int) -> str:
        if term < len(self._words):
            return self.vocabulary[term]
        first, second = divmod(int(self._pairs[term - len(self._words)]), 1 << _SHIFT)
        return f"{self._spelled[first]} {self._spelled[second]}"

    def column(self, name: str) -> int | None:
        numbers = [self._stems.get(stem, -1) for stem in name.split()]
        if len(numbers) == 1:
            found, offset = _places(self._words, np.array(numbers)), 0
        else:
            key = -1 if -1 in numbers else (numbers[0] << _SHIFT) + numbers[1]
            found, offset = _places(self._pairs, np.array([key])), len(self._words)
        return None if found[0] < 0 else int(found[0]) + offset

    def among(self, words: Iterable[str]) -> Mask:
        """Which of the content words are forms of these."""
        found = np.zeros(len(self._words), dtype=bool)
        columns = _places(self._words, self._numbers(words))
        found[columns[columns >= 0]] = True
        return found

    def beside(self, words: Iterable[str], side: int) -> tuple[Indices, Indices]:
        """The pairs that have a content word after (1) or before (-1) one of these words.

        Returns their columns, and the column of each one's content word.
        """
        own, other = np.divmod(self._pairs, 1 << _SHIFT)[::side]
        pairs = np.flatnonzero(np.isin(own, self._numbers(words)))
        partners = _places(self._words, other[pairs])
        return pairs[partners >= 0] + len(self._words), partners[partners >= 0]

    def _numbers(self, words: Iterable[str]) -> Indices:
        return np.array([self._stems.get(self.analyzer[w], -1) for w in words], dtype=np.int64)

    @cached_property
    def is_word(self) -> Mask:
        return np.arange(self.counts.shape[1]) < len(self._words)

    @cached_property
    def words(self) -> Sparse:
        """Which content words each sentence holds, as ones."""
        return self.words_in(self.counts)

    def words_in(self, counts: Sparse) -> Sparse:
        return presence(counts[:, : len(self._words)])

    @cached_property
    def worded(self) -> Mask:
        """The sentences that hold a content word."""
        return row_lengths(self.words) > 0

    @cached_property
    def is_acronym(self) -> Mask:
        """The words that the input writes in capitals and in no other way."""
        spellings = self.analyzer.items()
        capitals = {stem for t, stem in spellings if t.isupper() and len(t) > 2 and t.isalpha()}
        capitals -= {stem for t, stem in spellings if stem in capitals and not t[:2].isupper()}
        found = np.zeros(self.counts.shape[1], dtype=bool)
        found[: len(self._words)] = [stem in capitals for stem in self.vocabulary]
        return found

    @cached_property
    def is_name(self) -> Mask:
        """Which of the content words the input never writes in lower case."""
        common = {self.analyzer[token] for token in self._tokens if not token[0].isupper()}
        return np.array([stem not in common for stem in self.vocabulary], dtype=bool)

    def count(self, texts: Sequence[str]) -> Sparse:
        """Counts for other texts, in the same columns."""
        numbering = _Numbering(self.analyzer, dict(self._stems))
        numbers = self._words.tolist()
        vectorizer = CountVectorizer(analyzer=numbering, vocabulary=numbers, dtype=np.float32)
        words = vectorizer.transform(texts)
        keys, bounds = numbering.pairs()
        return _joined(words, _places(self._pairs, keys), bounds, len(self._pairs))

    def tfidf(self) -> Sparse:
        """The papers' representation: TF-IDF of stemmed words, in rows of unit length."""
        words = self.counts[:, : len(self._words)].astype(np.float64)
        return csr_array(TfidfTransformer().fit_transform(words))


def count_terms(corpus: Corpus) -> Terms:
    """Raises InputError if no sentence holds a content word."""
    analyzer, texts = Analyzer(corpus.language), corpus.texts
    if not any(map(analyzer.words, texts)):
        what = "only stop words or punctuation" if texts else "no text"
        raise InputError(f"the input has {what}, so there is nothing to summarize")
    numbering = _Numbering(analyzer, {})
    words = CountVectorizer(analyzer=numbering, dtype=np.float32).fit_transform(texts)
    content = np.flatnonzero(numbering.content())
    words = words[:, content]
    keys, bounds = numbering.pairs()
    pairs, columns = np.unique(keys, return_inverse=True)
    del keys
    counts = _joined(words, columns.astype(np.int32), bounds, len(pairs))
    return Terms(corpus, counts, analyzer, numbering.stems, content, pairs, list(numbering))


def _places(ascending: Indices, wanted: Indices) -> Indices:
    """Where each wanted number is, or -1."""
    places = np.searchsorted(ascending, wanted).astype(np.int32)
    places[ascending.take(places, mode="clip") != wanted if len(ascending) else ...] = -1
    return places


def _joined(words: Sparse, columns: Indices, bounds: Indices, width: int) -> Sparse:
    """The words' counts beside those of the pairs, each of which is in a column or at -1."""
    known = (columns >= 0).astype(np.float32)
    parts = known, np.maximum(columns, 0), bounds.astype(np.int32)
    pairs = csr_array(parts, shape=(words.shape[0], max(width, 1)))
    pairs.sum_duplicates()
    pairs.eliminate_zeros()
    counts = csr_array(hstack([words, pairs if width else pairs[:, :0]], format="csr"))
    counts.sort_indices()
    return counts
