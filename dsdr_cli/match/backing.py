"""Where other documents say what a sentence says."""

import numpy as np

from dsdr_cli.arrays import Indices, Mask, column_counts, occurrence, row, top, unit_rows, with_data
from dsdr_cli.features.matrix import Terms
from dsdr_cli.match.copies import Copies

_SAME = 0.35  # the cosine, of content words weighted by rarity, that counts as much the same
_LEAST_SHARED = 0.3  # of a pick's words, for a sentence to be compared with it at all


class Backing:
    def __init__(self, terms: Terms, copies: Copies, prose: Mask) -> None:
        self._terms, self._copies, self._prose = terms, copies, prose
        self._rarity = np.log1p(prose.sum() / np.maximum(column_counts(terms.words[prose]), 1))

    def agreeing(self, pick: int) -> Indices:
        """From each other document, its sentence most like the pick, if it says much the same."""
        copies, words, owners = self._copies, self._terms.words, self._terms.corpus.owners
        found, _ = copies.index.overlapping(row(words, pick), _LEAST_SHARED)
        found = found[self._prose[found] & (owners[found] != owners[pick])]
        held = words[np.append(found, pick)]
        vectors = unit_rows(with_data(held, self._rarity[held.indices]))
        cosines = (vectors[:-1] @ vectors[[-1]].T).toarray().ravel()
        found = found[top(cosines)[: np.count_nonzero(cosines >= _SAME)]]
        facts, originals = copies.facts(pick), copies.originals[found]
        denials = [k for k in set(originals.tolist()) if facts.contradicts(copies.facts(k))]
        found = found[~np.isin(originals, denials)]
        closest: Indices = found[occurrence(owners[found]) == 0]
        return closest
