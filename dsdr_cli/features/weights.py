"""How much each sentence and each term matters.

The constants were chosen on five public sets at once, those of docs/results.md.
"""

from dataclasses import dataclass, replace

import numpy as np

from dsdr_cli.arrays import (
    Floats,
    Indices,
    Mask,
    Sparse,
    column_counts,
    occurrence,
    pool,
    presence,
    row_lengths,
    unit_rows,
    with_data,
)
from dsdr_cli.features.matrix import Terms
from dsdr_cli.features.salience import salience


@dataclass(frozen=True)
class Regime:
    """Terms are counted once a witness: a document, or a passage where documents are few."""

    passage: int  # sentences; a longer document is several witnesses
    word: float  # the worth of a single word, where a pair's is 1
    acronym: float  # and of an acronym, which stands for a whole phrase that mattered to its writer
    lead: float  # how much more than a late sentence the first one counts
    fade: float  # sentences over which that advantage falls by e


MANY_DOCUMENTS = Regime(passage=60, word=0.6, acronym=0.6, lead=1.5, fade=4)
FEW_DOCUMENTS = Regime(passage=3, word=0.3, acronym=3, lead=6, fade=5)
# A term that recurs within one stretch of a long document is a detail, and not a subject.
_MOST_PASSAGES = 12  # where documents are few
_PROMINENT, _CENTRAL = 0.25, 0.7  # their powers in a sentence's standing
_MANY = 3
LONE_DISCOUNT = 0.9  # witnesses subtracted from a term's count: one alone is worth little
TARGET_POSITION = 0.12  # the power of position in a target's weight
_CONTRASTED_PAIR = 0.5  # a pair's weight in a comparison, where a word's is 1
_KNOWN_TERM = 0.25  # what a term keeps of its weight once it has been read


@dataclass(frozen=True)
class Weights:
    vectors: Sparse  # (n, d) rows of unit length
    incidence: Sparse  # (n, d) which terms a sentence holds, as ones
    targets: Floats  # (n,) for lin, non and dss; zero outside the prose
    focus: Floats  # (n,) from the query
    prominence: Floats  # (n,) from the query and position
    worth: Floats  # (d,) how much a term matters, for cover

    def standing(self) -> Floats:
        """At most 1: how well placed a sentence is, and how like the whole.

        Without it, what is left of a budget goes to details that happen to hold unused terms.
        """
        likeness = self.vectors @ (self.vectors.T @ self.targets)
        standing = self.prominence**_PROMINENT * likeness**_CENTRAL + 1e-9
        relative: Floats = standing / standing.max()
        return relative

    def less(self, known: Mask) -> "Weights":
        """The weights with the known terms played down."""
        kept = np.where(known, _KNOWN_TERM, 1)
        data = self.vectors.data * np.sqrt(kept)[self.vectors.indices]
        vectors = unit_rows(with_data(self.vectors, data))
        return replace(self, vectors=vectors, worth=self.worth * kept)


def plain_weights(terms: Terms, prose: Mask) -> Weights:
    """The papers' representation. A term is worth the number of sentences that hold it."""
    vectors, flat = terms.tfidf(), prose.astype(float)
    return Weights(
        vectors, presence(vectors), flat, flat, flat, column_counts(vectors[prose]) * 1.0
    )


def weigh(
    terms: Terms, prose: Mask, focus: Floats, originals: Indices, families: Indices
) -> Weights:
    """`focus` multiplies each sentence's weight. `originals` labels the copies of a sentence, and
    `families` the near copies of a document, which count as one.
    """
    owners, family = terms.corpus.owners, families[terms.corpus.owners]
    regime = MANY_DOCUMENTS if len(np.unique(family[prose])) >= _MANY else FEW_DOCUMENTS
    place = np.zeros(len(prose), dtype=np.int64)
    place[prose] = occurrence(owners[prose])
    standing = salience(terms.corpus, prose, regime.fade)
    position = standing.weight * (1 + regime.lead * standing.lead) / (1 + regime.lead)
    copy_weights = _copy_weights(originals, family, prose)

    rows = np.flatnonzero(copy_weights)
    held = presence(terms.counts)
    passage = max(regime.passage, len(rows) // _MOST_PASSAGES * (regime is FEW_DOCUMENTS))
    passages = family[rows] * len(prose) + place[rows] // passage
    witnesses = np.unique(passages, return_inverse=True)[1]
    weighted, count = _document_frequency(
        held[rows], witnesses, (position * copy_weights * focus)[rows]
    )
    count = np.maximum(count, 1)
    worth = weighted * (1 - LONE_DISCOUNT / count) * np.where(terms.is_word, regime.word, 1)
    worth[terms.is_acronym] *= regime.acronym / regime.word

    rarity = np.log1p(len(rows) / np.maximum(column_counts(held[rows]), 1))
    vectors = unit_rows(with_data(held, (np.sqrt(count) * rarity)[held.indices]))
    # As a target, a passage is shared out among the near copies that hold a version of it.
    versions = np.bincount(np.unique(owners[rows] * len(rows) + witnesses) % len(rows))
    copy_weights[rows] /= versions[witnesses]
    targets = position**TARGET_POSITION * np.sqrt(copy_weights * focus)
    focus = focus / focus.max()
    return Weights(vectors, held, targets, focus, position * focus, worth)


def for_contrast(weights: Weights, terms: Terms) -> Weights:
    """A summary's vectors stress what many documents say. These stress what tells them apart."""
    by_document = pool(weights.incidence, terms.corpus.owners)
    rarity = 1 + np.log((1 + by_document.shape[0]) / (1 + column_counts(by_document)))
    rarity *= np.where(terms.is_word, 1, _CONTRASTED_PAIR)
    vectors = with_data(weights.incidence, rarity[weights.incidence.indices])
    return replace(weights, vectors=unit_rows(vectors))


def _copy_weights(originals: Indices, family: Indices, prose: Mask) -> Floats:
    """1 for a sentence's first appearance, 1/k in the k-th family, and 0 again within one."""
    rows = np.flatnonzero(prose)
    rows = rows[occurrence(originals[rows] * (family.max() + 1) + family[rows]) == 0]
    copy_weights = np.zeros(len(prose))
    copy_weights[rows] = 1 / (1 + occurrence(originals[rows]))
    return copy_weights


def _document_frequency(
    held: Sparse, witnesses: Indices, weights: Floats
) -> tuple[Floats, Indices]:
    """For each term, the sum over witnesses of its weightiest mention, and how many there are."""
    order = np.lexsort((-weights, witnesses))
    by_term = held[order].T.tocsr()  # each term's mentions, by witness and then by weight
    terms = np.repeat(np.arange(by_term.shape[0], dtype=np.int32), row_lengths(by_term))
    witness = witnesses[order].astype(np.int32)[by_term.indices]
    first = np.ones(len(terms), dtype=bool)
    first[1:] = (terms[1:] != terms[:-1]) | (witness[1:] != witness[:-1])
    size = held.shape[1]
    weighted = np.bincount(terms[first], weights[order][by_term.indices[first]], size)
    return weighted.astype(np.float64), np.bincount(terms[first], minlength=size)
