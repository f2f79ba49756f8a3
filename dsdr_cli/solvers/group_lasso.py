"""The problem behind nonnegative reconstruction, and its working-set solver.

Putting Eq. 14 of He et al. (2012) into Eq. 13 gives, with μ = √γ and A_j the weights with which
candidate j enters each target,

    min over A ≥ 0 of  ‖T − Σ_j A_j v_jᵀ‖² + 2 μ Σ_j ‖A_j‖.

Here A_j is a row, and only the rows of a working set are stored.
"""

from dataclasses import dataclass

import numpy as np

from dsdr_cli.arrays import Floats, Indices, top
from dsdr_cli.solvers.reduction import Reduction, projected_energy, row_blocks

TOLERANCE = 1e-6  # duality gap, as a share of the objective at A = 0
_MOST_ENTRIES = 20_000_000  # of A; a working set that needs more is reported as not converged
_MOST_WORK = 3e10  # multiplications; a count, not a time, so that runs repeat exactly
_MOST_ROUNDS = 200
_SWEEPS = 3


@dataclass(frozen=True)
class Solution:
    """A is zero outside the rows `active`. `pull[j]` is ‖(R v_j)₊‖, at most μ at the optimum."""

    mu: float
    active: Indices
    weights: Floats
    pull: Floats
    objective: float
    gap: float
    iterations: int

    @property
    def beta(self) -> Floats:
        """Eq. 14, for every candidate."""
        beta = np.zeros(len(self.pull))
        beta[self.active] = np.linalg.norm(self.weights, axis=1) / self.mu
        return beta


class GroupLasso:
    def __init__(self, reduced: Reduction) -> None:
        self._vectors = reduced.vectors
        self._targets = reduced.targets.T.tocsr()
        self._energy = reduced.energy
        self.reach = np.sqrt(projected_energy(reduced.targets, reduced.vectors))
        self.mu_max = float(self.reach.max())
        self.width: int = reduced.targets.shape[0]

    def similarities(self, rows: Indices) -> Floats:
        """T v_j for each of these candidates."""
        dense: Floats = (self._vectors[rows] @ self._targets).toarray()
        return dense

    def gram(self, rows: Indices, columns: Indices) -> Floats:
        dense: Floats = (self._vectors[rows] @ self._vectors[columns].T).toarray()
        return dense

    def assess(self, mu: float, active: Indices, weights: Floats, iterations: int) -> Solution:
        """Measure a point: its objective, each candidate's pull and the duality gap."""
        # V and A are nonnegative, so the pull never exceeds the reach: most need no product.
        pull = self.reach.copy()
        live = np.flatnonzero(self.reach > mu) if len(active) else active
        for block in row_blocks(len(live), self.width):
            rows = live[block]
            residual = self.similarities(rows) - self.gram(rows, active) @ weights
            pull[rows] = np.linalg.norm(np.maximum(residual, 0), axis=1)
        explained = float(np.vdot(weights, self.similarities(active)))
        fitted = float(np.vdot(weights, self.gram(active, active) @ weights))
        error = self._energy - 2 * explained + fitted
        objective = error + 2 * mu * float(np.linalg.norm(weights, axis=1).sum())
        shrink = mu / max(mu, float(pull.max()))  # makes the residual feasible for the dual
        dual = 2 * shrink * (self._energy - explained) - shrink**2 * error
        gap = (objective - dual) / self._energy
        return Solution(mu, active, weights, pull, objective, gap, iterations)

    def solve(
        self, mu: float, start: Solution | None = None, tolerance: float = TOLERANCE
    ) -> Solution:
        """Descend on a working set, adding the worst violators, until the gap closes."""
        active = start.active if start else np.empty(0, dtype=np.int64)
        weights = start.weights if start else np.empty((0, self.width))
        solution = self.assess(mu, active, weights, 0)
        work = 0
        for rounds in range(1, _MOST_ROUNDS + 1):
            if solution.gap <= tolerance:
                break
            outside = solution.pull.copy()
            outside[active] = 0
            room = min(max(20, len(active)), _MOST_ENTRIES // self.width - len(active))
            added = top(outside, max(room, 0))
            added = added[outside[added] > mu]
            active = np.concatenate([active, added])
            weights = np.vstack([weights, np.zeros((len(added), self.width))])
            descend(weights, self.similarities(active), self.gram(active, active), mu, _SWEEPS)
            kept = weights.any(axis=1)
            active, weights = active[kept], weights[kept]
            solution = self.assess(mu, active, weights, rounds * _SWEEPS)
            work += _SWEEPS * len(active) ** 2 * self.width
            if room <= 0 or work > _MOST_WORK:
                break
        return solution


def descend(weights: Floats, similarities: Floats, gram: Floats, mu: float, sweeps: int) -> None:
    """Block coordinate descent, in place: clip each row at zero, then shrink it by μ."""
    others = gram - np.diag(np.diag(gram))
    for _ in range(sweeps):
        for j in range(len(weights)):
            step = np.maximum(similarities[j] - others[j] @ weights, 0)
            norm = np.sqrt(step @ step)
            weights[j] = step * ((1 - mu / norm) / gram[j, j]) if norm > mu else 0
