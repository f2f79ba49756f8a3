"""Find the sentences that share most of their words, without looking at every pair."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from dsdr_cli.arrays import (
    Floats,
    Indices,
    Mask,
    Sparse,
    entry_rows,
    keep_entries,
    occurrence,
    row,
    row_lengths,
    with_data,
)

# A word held by more sentences than this is not followed in the search for a copy. Only
# sentences made wholly of very common words are affected, and the search stays linear.
_MOST_HOLDERS = 2000
_WORK = 20_000_000  # pairs looked at in one search, unless that leaves a query under the least
_LEAST_WORK = 100
_LEAST_MASS = 0.3  # of the rarity of the words followed, for a pair to be looked at further
_BLOCK = 2_000_000


class WordIndex:
    """Finds the sentences that hold most of a given set of words, without looking at them all."""

    def __init__(self, words: Sparse) -> None:
        self._words = words
        self._holders = words.T.tocsr()
        self._frequency = row_lengths(self._holders)
        self._marked = np.zeros(words.shape[1], dtype=np.float32)
        self.rarity = np.log1p(words.shape[0] / np.maximum(self._frequency, 1))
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


def nearest(
    queries: Sparse,
    targets: Sparse,
    count: int,
    admits: Callable[[Indices, Indices], Mask] | None = None,
) -> tuple[Indices, Indices, Floats]:
    """For each query, up to `count` targets that share its rarer words, the closest first.

    Both hold ones. It gives pairs of rows, and the number of words that each pair shares.
    `admits` tells which pairs may be given at all. The work for a query is bounded, so in a
    large input only its rarest words are followed.
    """
    work = int(np.clip(_WORK // max(queries.shape[0], 1), _LEAST_WORK, _MOST_HOLDERS))
    holders = targets.T.tocsr()
    frequency = row_lengths(holders)
    holders = keep_entries(holders, _within_rows(holders, np.ones(holders.nnz)) <= work)
    cost = frequency[queries.indices]
    order = np.lexsort((cost, entry_rows(queries)))
    spent = np.empty(len(cost))
    spent[order] = _within_rows(queries, cost[order]) - cost[order]
    rarity = np.log1p(targets.shape[0] / np.maximum(frequency, 1)).astype(np.float32)
    followed = keep_entries(
        with_data(queries, rarity[queries.indices]), (spent < work) & (cost > 0)
    )
    least, pairs = _LEAST_MASS * followed.sum(axis=1), []
    for start in range(0, queries.shape[0], step := _BLOCK // work):
        found = (followed[start : start + step] @ holders).tocoo()
        kept = found.data >= least[found.row + start]
        a, b, mass = found.row[kept] + start, found.col[kept], found.data[kept]
        if admits:
            kept = admits(a, b)
            a, b, mass = a[kept], b[kept], mass[kept]
        best = np.lexsort((b, -mass.round(3), a))
        pairs.append(np.array([a, b])[:, best[occurrence(a[best]) < 2 * count]])
    a, b = np.concatenate([np.empty((2, 0), dtype=np.int64), *pairs], axis=1)
    shared = queries[a].multiply(targets[b]).sum(axis=1)
    best = np.lexsort((b, row_lengths(targets)[b], -shared, a))
    best = best[occurrence(a[best]) < count]
    return a[best], b[best], shared[best]


def _within_rows(matrix: Sparse, values: Floats | Indices) -> Floats:
    """Running sums of one value an entry, started anew in each row."""
    sums = np.concatenate([[0], np.cumsum(values)])
    running: Floats = sums[1:] - np.repeat(sums[matrix.indptr[:-1]], row_lengths(matrix))
    return running
