"""Algorithm 2 of He et al. (2012), with its misprint corrected.

Eq. 15 prints diag(β) in the denominator, where the derivative of Eq. 13 gives diag(β)⁻¹.
"""

import numpy as np

from dsdr_cli.errors import LimitError
from dsdr_cli.solvers.group_lasso import GroupLasso, Solution

MOST_SENTENCES = 2000  # it keeps dense n by n arrays, and multiplies them on every step
TOLERANCE = 1e-4  # the update gives no exact zeros, so its gap closes slowly
_MOST_ITERATIONS = 3000
_CHECK_EVERY = 25
_TINY = 1e-100  # keeps clear of 0/0, and of subnormal numbers, which are slow


def check_size(sentences: int) -> None:
    if sentences > MOST_SENTENCES:
        raise LimitError(
            f"--solver multiplicative takes at most {MOST_SENTENCES:,} sentences and the input"
            f" has {sentences:,}; use --solver working-set"
        )


def solve(lasso: GroupLasso, mu: float, tolerance: float = TOLERANCE) -> Solution:
    rows = np.arange(len(lasso.reach))
    similarities, gram = lasso.similarities(rows), lasso.gram(rows, rows)
    weights = np.full(similarities.shape, 1 / len(rows))
    for iteration in range(1, _MOST_ITERATIONS + 1):
        beta = np.linalg.norm(weights, axis=1, keepdims=True) / mu
        weights *= similarities / (gram @ weights + weights / beta)
        np.maximum(weights, _TINY, out=weights)
        if iteration % _CHECK_EVERY == 0:
            solution = lasso.assess(mu, rows, weights, iteration)
            if solution.gap <= tolerance:
                break
    return solution
