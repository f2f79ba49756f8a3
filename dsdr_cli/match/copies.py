"""Copies and near copies, of sentences and of whole documents."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from dsdr_cli.arrays import Indices, Mask, Sparse, pool, presence, row, row_lengths
from dsdr_cli.features.matrix import Terms
from dsdr_cli.match.index import WordIndex
from dsdr_cli.match.sameness import Facts

# Two sentences are near copies when each has this share of the other's content words: one word
# in seven may be a synonym. A sentence that adds no word at all may be a good deal shorter.
_SENTENCE_SHARE = 0.85
_ABRIDGED_SHARE = 0.6
_FEWEST_SHARED = 5
# Two documents are near copies from this Jaccard index of their terms, which is what changing
# one word in ten leaves. Independent reports of one event stay well under half of it.
_DOCUMENT_JACCARD = 0.6
_SMALLEST_DOCUMENT = 40  # terms; shorter documents are handled as sentences
_QUOTES = str.maketrans("", "", "\"'“”‘’")
_BANDS = 8  # of two min-hashes each: finds 97% of pairs at the threshold, and more above it


class Copies:
    """`originals[i]` is the first sentence with the same wording as sentence i."""

    def __init__(self, terms: Terms) -> None:
        self._corpus = corpus = terms.corpus
        self._terms = terms
        self._near: dict[int, Indices] = {}
        first: dict[str, int] = {}
        keys = (_key(text) for text in corpus.texts)
        self.originals: Indices = np.array([first.setdefault(k, i) for i, k in enumerate(keys)])

    @cached_property
    def index(self) -> WordIndex:
        return WordIndex(self._terms.words)

    def facts(self, sentence: int) -> Facts:
        return Facts(self._corpus.texts[sentence], self._terms.analyzer)

    def distinct(self, mask: Mask) -> Mask:
        """The mask less exact copies of its earlier sentences."""
        first = np.zeros(len(mask), dtype=bool)
        first[self.firsts(np.flatnonzero(mask))] = True
        return first

    def firsts(self, rows: Indices) -> Indices:
        """These sentences less exact copies of earlier ones."""
        found: Indices = rows[np.unique(self.originals[rows], return_index=True)[1]]
        return found

    def exact(self, sentence: int) -> Indices:
        return np.flatnonzero(self.originals == self.originals[sentence])

    def near(self, sentence: int) -> Indices:
        """The sentences that would only repeat this one."""
        if sentence not in self._near:
            self._near[sentence] = self._find_near(sentence)
        return self._near[sentence]

    def _find_near(self, sentence: int) -> Indices:
        words = row(self._terms.words, sentence)
        found, held = self.index.overlapping(words, _ABRIDGED_SHARE)
        sizes = self.index.sizes[found]
        alike = held >= _SENTENCE_SHARE * np.maximum(sizes, len(words))
        found = found[alike | ((held == sizes) & (held >= _FEWEST_SHARED))]
        originals = self.originals[found]
        same = [self.originals[sentence]]
        if others := set(originals.tolist()).difference(same):
            mine = self.facts(sentence)
            same += [other for other in others if self.facts(other).within(mine)]
        repeats: Indices = found[np.isin(originals, same)]
        return repeats

    def families(self, groups: Indices | None = None) -> Indices:
        """A label for each document, shared by near copies within one group."""
        count = len(self._corpus.documents)
        held = presence(pool(self._terms.counts, self._corpus.owners, size=count))
        large = np.flatnonzero(row_lengths(held) >= _SMALLEST_DOCUMENT)
        if len(large) < 2:
            return np.arange(count)
        salt = np.zeros(len(large), dtype=np.int64) if groups is None else groups[large]
        a, b = (large[side] for side in _similar_rows(held[large], salt))
        links = csr_array((np.ones(len(a)), (a, b)), shape=(count, count))
        labels: Indices = connected_components(links, directed=False)[1]
        return labels


def _key(text: str) -> str:
    """Case, quotes and punctuation between words do not make another sentence."""
    return text.lower().replace(", ", " ").translate(_QUOTES).rstrip(".!。")


def _similar_rows(held: Sparse, groups: Indices) -> tuple[Indices, Indices]:
    """Pairs of rows, within a group, that MinHash proposes and their Jaccard index confirms."""
    count, columns = held.shape
    random = np.random.default_rng(0)
    proposed = []
    for _ in range(_BANDS):
        key = groups.astype(np.int64)
        for _ in range(2):
            hashes = random.integers(2**24, size=columns, dtype=np.int32)[held.indices]
            key = (key << 24) + np.minimum.reduceat(hashes, held.indptr[:-1])
        _, first, bucket = np.unique(key, return_index=True, return_inverse=True)
        proposed.append(first[bucket] * count + np.arange(count))
    a, b = np.divmod(np.unique(np.concatenate(proposed)), count)
    sizes = row_lengths(held)
    possible = np.minimum(sizes[a], sizes[b]) >= _DOCUMENT_JACCARD * np.maximum(sizes[a], sizes[b])
    a, b = a[possible & (a != b)], b[possible & (a != b)]
    shared = held[a].multiply(held[b]).sum(axis=1)
    similar = shared >= _DOCUMENT_JACCARD * (sizes[a] + sizes[b] - shared)
    return a[similar], b[similar]
