"""What other documents say of a sentence: the same, another figure, or only something related."""

from typing import NamedTuple

import numpy as np

from dsdr_cli.arrays import Indices, Mask, occurrence
from dsdr_cli.features.matrix import Terms
from dsdr_cli.match.copies import MOST_COMPARED, RELATED, Copies
from dsdr_cli.match.sameness import backs, differ_in_a_figure


class Echoes(NamedTuple):
    """At most one sentence a document in all three, the closest first."""

    agreeing: Indices
    differing: Indices
    related: Indices


class Backing:
    def __init__(self, terms: Terms, copies: Copies, prose: Mask) -> None:
        self._terms, self._copies, self._prose = terms, copies, prose

    def echoes(self, pick: int) -> Echoes:
        copies, owners = self._copies, self._terms.corpus.owners
        found = copies.alike(pick, RELATED)
        found = found[self._prose[found] & (owners[found] != owners[pick])]
        originals, claim = copies.originals[found], copies.statement(pick)
        wordings = list(dict.fromkeys(originals.tolist()))[:MOST_COMPARED]
        same = [k for k in wordings if backs(copies.statement(k), claim)]
        figures = [k for k in wordings if differ_in_a_figure(claim, copies.statement(k))]
        kinds = np.select([np.isin(originals, same), np.isin(originals, figures)], [0, 1], 2)
        order = np.argsort(kinds, kind="stable")
        order = order[occurrence(owners[found[order]]) == 0]
        return Echoes(*(found[order[kinds[order] == kind]] for kind in range(3)))
