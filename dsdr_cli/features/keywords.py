"""The terms that set a group apart."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from dsdr_cli.arrays import (
    Floats,
    Indices,
    Mask,
    Sparse,
    by_label,
    column_counts,
    dense_row,
    entry_rows,
    pool,
    presence,
    with_data,
)
from dsdr_cli.features.matrix import Terms
from dsdr_cli.features.phrases import readable
from dsdr_cli.model import Keyword

_KEYWORDS = 8
_PRIOR = 0.5  # of the whole input's counts, as the Dirichlet prior
_LIFT = 1.5  # a keyword is at least this many times as frequent in its group as outside it
_FEW_SENTENCES = 10
_LONE = 0.3  # what a term keeps of its score if one of a group's several documents uses it
_LONG = 60  # sentences, from which on a document's repeated uses of a term count in full
_STEEP = 1.5  # above 1, a few terms that most documents use outweigh many that a few do
_SEVERAL = 4  # documents


@dataclass(frozen=True)
class Distinction:
    """`scores[g, t]` is how much more group g uses term t than the others do, or 0."""

    terms: Terms
    members: Sequence[Indices]  # each group's sentences
    scores: Sparse
    widespread: Sparse  # as `scores`, lower for a term that few of the group's documents use

    def keywords(self) -> list[tuple[Keyword, ...]]:
        counts, total = self.terms.counts, sum(map(len, self.members))
        holding = column_counts(counts[np.concatenate(self.members)])
        found = []
        for group, mine in enumerate(self.members):
            scores, here = dense_row(self.scores, group), column_counts(counts[mine])
            others, elsewhere = max(total - len(mine), 1), holding - here
            scores[here * others < _LIFT * elsewhere * len(mine)] = 0
            # A term that is used once says little, unless the group is only a few sentences.
            scores[(here == 1) & ((elsewhere > 0) | (len(mine) > _FEW_SENTENCES))] = 0
            phrases = (
                Keyword(
                    text,
                    round(float(scores[term]), 3),
                    round(int(here[term]) / len(mine), 4),
                    round(int(elsewhere[term]) / others, 4),
                )
                for term, text, _ in islice(readable(self.terms, scores, mine), _KEYWORDS)
            )
            found.append(tuple(sorted(phrases, key=lambda phrase: -phrase.score)))
        return found


def distinction(terms: Terms, groups: Indices, counted: Mask) -> Distinction:
    """By log-odds with an informative prior (Monroe et al. 2008).

    A document's repeated uses count logarithmically, and hardly at all in a short one, so that
    what a few documents harp on cannot name a group.
    """
    rows, owners, count = np.flatnonzero(counted), terms.corpus.owners, int(groups.max()) + 1
    by_document = pool(presence(terms.counts[rows]), owners[rows], size=int(owners[-1]) + 1)
    document_groups = np.zeros(by_document.shape[0], dtype=np.int64)
    document_groups[owners] = groups
    lengths = np.bincount(owners[rows], minlength=by_document.shape[0])
    repeats = np.log(by_document.data) * np.minimum(lengths / _LONG, 1)[entry_rows(by_document)]
    uses = pool(with_data(by_document, 1 + repeats), document_groups, size=count)
    holders = pool(presence(by_document), document_groups, size=count)
    uses.sort_indices()
    holders.sort_indices()
    sizes = np.bincount(document_groups, minlength=count)[entry_rows(uses)]
    scores = np.maximum(_log_odds(uses.astype(np.float64)), 0)
    scores[(holders.data == 1) & (sizes >= _SEVERAL)] *= _LONE
    scores[np.isin(uses.indices, _vague(terms))] = 0
    members = [rows[mine] for mine in by_label(groups[rows], count)]
    widespread = (scores * holders.data / sizes) ** _STEEP
    return Distinction(terms, members, with_data(uses, scores), with_data(uses, widespread))


def _vague(terms: Terms) -> Indices:
    """The columns of words such as "really", and of the pairs that hold one."""
    listed = terms.corpus.language.profile.vague
    pairs = [terms.beside(listed, side)[0] for side in (-1, 1)]
    return np.concatenate([np.flatnonzero(terms.among(listed)), *pairs])


def _log_odds(uses: Sparse) -> Floats:
    """A z-score for each entry of `uses` (groups, terms)."""
    everywhere, total = uses.sum(axis=0)[uses.indices], uses.sum()
    size, prior = uses.sum(axis=1)[entry_rows(uses)], _PRIOR * everywhere
    ours, theirs = uses.data + prior, np.maximum(everywhere - uses.data, 0) + prior
    our_total, their_total = size + _PRIOR * total, (1 + _PRIOR) * total - size
    odds = np.log(ours / (our_total - ours + 1)) - np.log(theirs / (their_total - theirs + 1))
    z: Floats = odds / np.sqrt(1 / ours + 1 / theirs)
    return z
