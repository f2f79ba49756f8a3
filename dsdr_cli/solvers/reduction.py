"""Targets and candidates for lin and non, bounded in number however large the input is."""

from dataclasses import dataclass

import numpy as np

from dsdr_cli.arrays import Floats, Indices, Sparse, pool, scale_rows, squared_norms, top, unit_rows
from dsdr_cli.solvers.problem import Problem

# Beyond these sizes neighbouring sentences are pooled into passages, and the candidates least
# like the whole are dropped. docs/results.md has what that costs.
MOST_TARGETS = 500
MOST_CANDIDATES = 3000
_BLOCK = 4_000_000  # entries of a dense block


@dataclass(frozen=True)
class Reduction:
    """Row j of `vectors` is sentence `among[j]`. Columns that no candidate holds are dropped."""

    targets: Sparse  # (m, d)
    vectors: Sparse  # (c, d)
    among: Indices  # (c,)
    energy: float  # ‖targets‖², the dropped columns included


def reduce(problem: Problem, exact: bool) -> Reduction:
    rows = np.flatnonzero(problem.targets > 0)
    weights = problem.targets[rows] / problem.targets.max()
    among = np.flatnonzero(problem.candidates)
    if exact or len(rows) <= MOST_TARGETS:
        targets = scale_rows(problem.vectors[rows], weights)
    else:
        passages = np.arange(len(rows)) * MOST_TARGETS // len(rows)
        mass = np.sqrt(np.bincount(passages, weights**2))
        pooled = unit_rows(pool(problem.vectors[rows], passages, weights))
        targets = scale_rows(pooled, mass / mass.max())
    if not exact and len(among) > MOST_CANDIDATES:
        likeness = problem.vectors @ (targets.T @ np.sqrt(squared_norms(targets)))
        among = np.sort(among[top((likeness * problem.prior)[among], MOST_CANDIDATES)])
    vectors = problem.vectors[among]
    columns = np.unique(vectors.indices)
    energy = float(squared_norms(targets).sum())
    return Reduction(targets[:, columns], vectors[:, columns], among, energy)


def row_blocks(rows: int, width: int) -> list[slice]:
    """Slices of `rows` rows, few enough at a time for a dense block `width` wide."""
    step = max(1, _BLOCK // max(width, 1))
    return [slice(start, start + step) for start in range(0, rows, step)]


def projected_energy(targets: Sparse, vectors: Sparse) -> Floats:
    """‖T v‖² for each row v of `vectors`, a block at a time."""
    transposed = targets.T.tocsr()
    blocks = row_blocks(vectors.shape[0], targets.shape[0])
    return np.concatenate([squared_norms(vectors[block] @ transposed) for block in blocks])
