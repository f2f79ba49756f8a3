"""Random: sentences in a seeded random order."""

import numpy as np

from dsdr_cli.solvers import Tuning
from dsdr_cli.solvers.problem import Picks, Problem
from dsdr_cli.solvers.selection import by_rank


def solve(problem: Problem, tuning: Tuning) -> Picks:
    scores = np.random.default_rng(tuning.seed).random(len(problem.costs))
    return by_rank(problem, scores, seed=tuning.seed)
