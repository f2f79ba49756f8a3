"""Copies and near copies, of sentences and of whole documents."""

import re
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from dsdr_cli.arrays import (
    Indices,
    Mask,
    Sparse,
    pool,
    presence,
    row,
    row_lengths,
    top,
    unit_rows,
    with_data,
)
from dsdr_cli.features.matrix import Terms
from dsdr_cli.match.index import WordIndex
from dsdr_cli.match.sameness import restates
from dsdr_cli.match.statement import Statement, grammar

# A near copy adds nothing to a sentence. To be looked at as one, it must have the first share of
# the sentence's content words, and the second share of its own must be among those.
_ABRIDGED_SHARE = 0.6
_SENTENCE_SHARE = 0.75
RELATED = 0.35  # the cosine from which two sentences are on one subject
_RETOLD = 0.5  # and from which a reader takes the second for the first told again
# Two accounts of an event share the input's commonest words, which rarity plays down. So it is
# enough to share this many words, if they make this cosine with every word counting alike.
_RETOLD_WORDS, _RETOLD_PLAINLY = 4, 0.4
_RETOLD_ELSEWHERE = 0.3  # in another document, whose writer chose other words
_LEAST_SHARED = 0.3  # of a sentence's words, for another to be compared with it at all
MOST_COMPARED = 300  # wordings that are read closely for one sentence
# Two documents are near copies from this Jaccard index of their terms, which is what changing
# one word in ten leaves. Independent reports of one event stay well under half of it.
_DOCUMENT_JACCARD = 0.6
_SMALLEST_DOCUMENT = 40  # terms; shorter documents are handled as sentences
_QUOTES = re.compile("[“”‘’]")
_CASED_UNIT = re.compile(r"[0-9] ?[A-Za-z][A-Z]\b")
_BANDS = 8  # of two min-hashes each: finds 97% of pairs at the threshold, and more above it


class Copies:
    """`originals[i]` is the first sentence with the same wording as sentence i."""

    def __init__(self, terms: Terms) -> None:
        self._corpus = corpus = terms.corpus
        self._terms = terms
        self._statements: dict[int, Statement] = {}
        self._near: dict[int, Indices] = {}
        first: dict[str, int] = {}
        keys = (_key(text) for text in corpus.texts)
        self.originals: Indices = np.array([first.setdefault(k, i) for i, k in enumerate(keys)])

    @cached_property
    def index(self) -> WordIndex:
        return WordIndex(self._terms.words)

    def statement(self, sentence: int) -> Statement:
        if sentence not in self._statements:
            read = grammar(self._corpus.language.code)
            self._statements[sentence] = read(self._corpus.texts[sentence])
        return self._statements[sentence]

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
        found = found[held >= _SENTENCE_SHARE * self.index.sizes[found]]
        originals, mine = self.originals[found], self.statement(sentence)
        others = np.unique(originals)[:MOST_COMPARED].tolist()
        same = [self.originals[sentence], *(k for k in others if restates(self.statement(k), mine))]
        repeats: Indices = found[np.isin(originals, same)]
        return repeats

    def alike(self, sentence: int, least: float) -> Indices:
        """The sentences on the same subject, the closest first. They may say the opposite.

        `least` is a cosine of content words weighted by their rarity.
        """
        words = self._terms.words
        found, _ = self.index.overlapping(row(words, sentence), _LEAST_SHARED)
        held = words[np.append(found, sentence)]
        vectors = unit_rows(with_data(held, self.index.rarity[held.indices]))
        cosines = (vectors[:-1] @ vectors[[-1]].T).toarray().ravel()
        closest: Indices = found[top(cosines)[: np.count_nonzero(cosines >= least)]]
        return closest

    def retold(self, sentence: int) -> Indices:
        """The sentences that share enough words to be taken for this one told again."""
        words = row(self._terms.words, sentence)
        found, held = self.index.overlapping(words, _LEAST_SHARED)
        owners = self._corpus.owners
        least = np.where(owners[found] == owners[sentence], _RETOLD_PLAINLY, _RETOLD_ELSEWHERE)
        least *= np.sqrt(len(words) * self.index.sizes[found])
        close = found[held >= np.maximum(least, _RETOLD_WORDS)]
        return np.union1d(close, self.alike(sentence, _RETOLD))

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
    """Quotes, punctuation between words and case, but for a unit's, make no other sentence."""
    key = text.lower().replace(", ", " ").replace("'", "").replace('"', "").rstrip(".!。")
    key = key if key.isascii() else _QUOTES.sub("", key).rstrip(".!。")
    return key + "".join(_CASED_UNIT.findall(text))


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
