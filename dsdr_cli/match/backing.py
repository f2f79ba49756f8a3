"""What other documents say of a sentence: the same, another figure, or only something related."""

from typing import NamedTuple

import numpy as np

from dsdr_cli.arrays import Indices, Mask, occurrence, top
from dsdr_cli.features.encoder import MOST_ENCODED, Encoder
from dsdr_cli.features.matrix import Terms
from dsdr_cli.match.copies import MOST_COMPARED, RELATED, Copies
from dsdr_cli.match.sameness import backs, differ_in_a_figure

_MEANT = 0.6  # an encoder's cosine, for one subject


class Echoes(NamedTuple):
    """At most one sentence a document in all three, the closest first."""

    agreeing: Indices
    differing: Indices
    related: Indices


class Backing:
    def __init__(self, terms: Terms, copies: Copies, prose: Mask, model: Encoder | None) -> None:
        self._terms, self._copies, self._prose, self._model = terms, copies, prose, model

    def echoes(self, pick: int) -> Echoes:
        copies, owners = self._copies, self._terms.corpus.owners
        found = copies.alike(pick, RELATED)
        found = found[self._prose[found] & (owners[found] != owners[pick])]
        originals, claim = copies.originals[found], copies.statement(pick)
        wordings = list(dict.fromkeys(originals.tolist()))[:MOST_COMPARED]
        same = [k for k in wordings if backs(copies.statement(k), claim)]
        figures = [k for k in wordings if differ_in_a_figure(claim, copies.statement(k))]
        kinds = np.select([np.isin(originals, same), np.isin(originals, figures)], [0, 1], 2)
        if self._model and owners[0] != owners[-1]:  # it takes opposites for alike, so only relates
            meant = self._meant(pick, self._model)
            found, kinds = np.append(found, meant), np.append(kinds, np.full(len(meant), 2))
        order = np.argsort(kinds, kind="stable")
        order = order[occurrence(owners[found[order]]) == 0]
        return Echoes(*(found[order[kinds[order] == kind]] for kind in range(3)))

    def _meant(self, pick: int, model: Encoder) -> Indices:
        """Past the model's limit, an even sample of the prose is searched."""
        corpus, rows = self._terms.corpus, np.flatnonzero(self._prose)
        rows = rows[:: len(rows) // MOST_ENCODED + 1]
        vectors = model([corpus.texts[k] for k in (pick, *rows)])
        cosines = (vectors[1:] @ vectors[0]).round(4) * (corpus.owners[rows] != corpus.owners[pick])
        closest: Indices = rows[top(cosines)[: np.count_nonzero(cosines >= _MEANT)]]
        return closest
