"""How well a sentence is understood by someone who has not read its document."""

import re

import numpy as np

from dsdr_cli.arrays import Floats, Mask, column_counts, occurrence, pool, presence, top
from dsdr_cli.features.matrix import Terms
from dsdr_cli.features.terms import STOP

UNEXPLAINED = 0.6  # the prior of a sentence that refers to something which it does not name
NOTATION = 0.85  # and its factor for each citation, cross-reference or sign of a formula
_MOST_NOTATION = 4
_SUBJECTS = 6  # words
_NOTATION = re.compile(
    r"[(\[=|{§](?:(?<=\()(?:[A-Za-z]|[ivx]+|[^()$€£]{0,80}\d[a-z]?)\)|(?<=\[)\d|(?<![(\[]))"
)


def clarity(terms: Terms, one_subject: bool) -> Floats:
    """A factor of at most 1. With `one_subject`, as in reviews, "the lid" needs no introduction."""
    corpus = terms.corpus
    refers = _joined(terms)
    if not one_subject:
        familiar = _familiar(terms)
        refers |= _pointed_at(terms, familiar) | _definite(terms, familiar)
    rows = np.flatnonzero(corpus.prose)
    refers[rows[occurrence(corpus.owners[rows]) == 0]] = False  # nothing comes before it
    notation = np.fromiter(map(len, map(_NOTATION.findall, corpus.texts)), int, len(corpus))
    factors: Floats = np.where(refers, UNEXPLAINED, 1) * NOTATION ** np.minimum(
        notation, _MOST_NOTATION
    )
    return factors


def _familiar(terms: Terms) -> Mask:
    """The words that a reader can place: the input's main subjects, and the here and now."""
    corpus, words = terms.corpus, terms.words
    holders = column_counts(presence(pool(words, corpus.owners)))
    commonest = top(column_counts(words).astype(float), _SUBJECTS)
    familiar = terms.among(corpus.language.profile.at_hand)
    familiar[commonest[2 * holders[commonest] >= len(corpus.documents)]] = True
    return familiar


def _joined(terms: Terms) -> Mask:
    """The sentences that hold a connective such as "however", wherever it stands."""
    joiners = terms.corpus.language.profile.joiners
    columns = np.concatenate([terms.beside(joiners, side)[0] for side in (-1, 1)])
    found: Mask = np.diff(terms.counts[:, columns].indptr) > 0
    return found


def _pointed_at(terms: Terms, familiar: Mask) -> Mask:
    """The sentences that have "these cases" or the like, and no other word of any case."""
    columns, nouns = terms.beside(terms.corpus.language.profile.demonstratives, 1)
    strange = ~familiar[nouns]
    held = terms.counts[:, columns[strange]].tocoo()
    found = np.zeros(len(terms.corpus), dtype=bool)
    if held.nnz:
        found[held.row[terms.counts[held.row, nouns[strange][held.col]] < 2]] = True
    return found


def _definite(terms: Terms, familiar: Mask) -> Mask:
    """The sentences whose subject is "the changes" or the like, with nothing to say which."""
    found = np.zeros(len(terms.corpus), dtype=bool)
    if not (pattern := terms.corpus.language.profile.patterns.get("definite")):
        return found
    known = {terms.vocabulary[k] for k in np.flatnonzero(familiar).tolist()}
    for index, subject in enumerate(map(re.compile(pattern, re.VERBOSE).match, terms.corpus.texts)):
        if subject:
            stems = terms.analyzer.stems(subject["nouns"])
            found[index] = known.isdisjoint(stems) and all(s[0] != STOP for s in stems)
    return found
