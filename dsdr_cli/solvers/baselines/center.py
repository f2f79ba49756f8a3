"""Center: in each group, the sentences most similar to the rest of it."""

import numpy as np

from dsdr_cli.arrays import squared_norms
from dsdr_cli.solvers import Tuning
from dsdr_cli.solvers.problem import Picks, Problem
from dsdr_cli.solvers.selection import by_rank


def solve(problem: Problem, tuning: Tuning) -> Picks:
    scores = np.zeros(len(problem.costs))
    for group in range(len(problem.budgets)):
        rows = np.flatnonzero((problem.groups == group) & (problem.targets > 0))
        vectors = problem.vectors[rows]
        similarity = vectors @ vectors.sum(axis=0) - squared_norms(vectors)
        scores[rows] = similarity / max(len(rows) - 1, 1)
    return by_rank(problem, scores)
