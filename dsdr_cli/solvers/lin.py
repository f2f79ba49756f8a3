"""Linear reconstruction: Algorithm 1 of He et al. (2012), without its n by n matrix.

The paper scores sentence i by ‖B_i‖² / (1 + B_ii) and then deflates B (Eq. 10 and 12). After
any number of picks B = V (I − UᵀU) Vᵀ / λ, where U has one row a pick, so it is enough to keep
U and, for each candidate, the numerator and the denominator.
"""

import numpy as np

from dsdr_cli.arrays import dense_row, squared_norms
from dsdr_cli.solvers import Tuning
from dsdr_cli.solvers.problem import Picks, Problem
from dsdr_cli.solvers.reduction import projected_energy, reduce
from dsdr_cli.solvers.selection import WORTHWHILE, Selection

LAMBDA = 0.5  # ROUGE is flat from 0.1 to 1


def solve(problem: Problem, tuning: Tuning) -> Picks:
    """A pick's score is the share of the reconstruction error that it removes."""
    ridge = tuning.lambda_ or LAMBDA
    reduced = reduce(problem, exact=tuning.paper)
    targets, vectors = reduced.targets, reduced.vectors
    numerators = projected_energy(targets, vectors)
    denominators = ridge + squared_norms(vectors)
    factor = np.zeros((0, vectors.shape[1]))
    selection = Selection(problem)
    floor = 0.0 if tuning.paper else WORTHWHILE
    while True:
        gains = numerators / np.maximum(denominators, ridge)
        best = selection.best(reduced.among, gains, floor)
        if best is None:
            return selection.picks(lambda_=ridge)
        selection.take(reduced.among[best], gains[best] / reduced.energy)

        picked = dense_row(vectors, best)
        direction = (picked - (factor @ picked) @ factor) / np.sqrt(max(denominators[best], ridge))
        reach = targets @ direction
        back = targets.T @ reach
        overlap = vectors @ direction
        cross = vectors @ (back - (factor @ back) @ factor)
        numerators = numerators - 2 * overlap * cross + overlap**2 * (reach @ reach)
        denominators = denominators - overlap**2
        factor = np.vstack([factor, direction])
