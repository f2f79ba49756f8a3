"""Find the sentences that share most of their words, without looking at every pair."""

import math
from collections.abc import Sequence

import numpy as np

from dsdr_cli.arrays import Indices, Sparse, row, row_lengths

# A word held by more sentences than this is not followed in the search for a copy. Only
# sentences made wholly of very common words are affected, and the search stays linear.
_MOST_HOLDERS = 2000


class WordIndex:
    """Finds the sentences that hold most of a given set of words, without looking at them all."""

    def __init__(self, words: Sparse) -> None:
        self._words = words
        self._holders = words.T.tocsr()
        self._frequency = row_lengths(self._holders)
        self._marked = np.zeros(words.shape[1], dtype=np.float32)
        self.sizes = row_lengths(words)

    def overlapping(self, columns: Indices, share: float) -> tuple[Indices, Indices]:
        """The sentences that hold at least `share` of the columns, and how many each holds."""
        need = max(1, math.ceil(share * len(columns) - 1e-9))
        # Whatever holds `need` of the words must hold one of the rarest len - need + 1.
        rarest = columns[np.argsort(self._frequency[columns], kind="stable")]
        lists: Sequence[Indices] = [
            row(self._holders, column)[:_MOST_HOLDERS]
            for column in rarest[: len(rarest) - need + 1]
        ]
        near = np.unique(np.concatenate([*lists, np.empty(0, dtype=np.int64)]))
        self._marked[columns] = 1
        held = (self._words[near] @ self._marked).astype(np.int64)
        self._marked[columns] = 0
        return near[held >= need], held[held >= need]
