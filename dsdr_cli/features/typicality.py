"""How much a sentence tells a reader of what its group is about."""

import numpy as np

from dsdr_cli.arrays import (
    Floats,
    Indices,
    Mask,
    entry_rows,
    occurrence,
    pool,
    presence,
    scale_rows,
)
from dsdr_cli.features.matrix import Terms

TYPICAL = 0.5  # the power of a sentence's typical words
OPENING = 1.0  # a document's first sentence counts this much more than a late one
_FADE = 2  # sentences
# Sentences. A longer document, such as a speech, opens on formalities and touches on every
# subject, so neither its places nor its words tell.
_LONGEST_STORY = 40
_IN_LONG_DOCUMENTS = 0.8
_PASSAGE = 25  # sentences
_FEWEST_DOCUMENTS = 4
_SHORTEST = 12  # words
_FLOOR = 0.05
_SUBSTANCE = 4  # words that name something; a sentence with fewer tells little


def typicality(terms: Terms, groups: Indices, counted: Mask) -> Floats:
    """A factor for each sentence, from its place and from the words that mark its group.

    A word is worth p log(p / q), where p is the share of the group's documents that hold it and q
    the other groups' mean share. In a group of few documents, sentences stand in for them.
    """
    corpus, count = terms.corpus, int(groups.max()) + 1
    rows = np.flatnonzero(counted)
    place = np.zeros(len(groups))
    place[rows] = occurrence(corpus.owners[rows])
    lengths = np.bincount(corpus.owners, counted)[corpus.owners]
    firsts = np.bincount(groups[rows][place[rows] == 0], minlength=count)
    # A long document holds every word, so it is counted passage by passage.
    step = np.where(firsts[groups] < _FEWEST_DOCUMENTS, 1, _PASSAGE)
    units = np.cumsum(place[rows] % step[rows] == 0) - 1
    unit_groups = groups[rows][occurrence(units) == 0]
    sizes = np.maximum(np.bincount(unit_groups, minlength=count), 1)
    holders = pool(presence(pool(terms.words[rows], units)), unit_groups, size=count)
    shares = scale_rows(holders, 1 / sizes)
    own = sizes[entry_rows(shares)]
    others = (shares.sum(axis=0)[shares.indices] - shares.data) / (count - 1)
    recurs = 1 - 0.9 / holders.data  # a word that one document uses is not its group's
    shares.data = recurs * shares.data * np.log((shares.data + 0.5 / own) / (others + 0.5 / own))
    shares.sort_indices()
    words = terms.words.tocoo()
    worth = np.maximum(shares[groups[words.row], words.col], 0)
    density = np.bincount(words.row, worth, len(groups)) / np.sqrt(
        np.maximum(corpus.words, _SHORTEST)
    )
    best = np.zeros(count)
    np.maximum.at(best, groups[rows], density[rows])
    typical = (_FLOOR + density / np.where(best > 0, best, 1)[groups]) ** TYPICAL
    opening = 1 + OPENING * np.exp(-place / _FADE) * ~corpus.spoken
    factors: Floats = np.where(lengths <= _LONGEST_STORY, opening * typical, _IN_LONG_DOCUMENTS)
    substance = terms.words @ np.array([s not in terms.analyzer.vague for s in terms.vocabulary])
    factors *= np.minimum(np.maximum(substance, 1) / _SUBSTANCE, 1)
    return factors
