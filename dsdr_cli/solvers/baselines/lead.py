"""Lead (Wasson 1998) and LeadBase: each document's first sentence, then each one's second."""

import numpy as np

from dsdr_cli.arrays import occurrence
from dsdr_cli.solvers import Tuning
from dsdr_cli.solvers.problem import Picks, Problem
from dsdr_cli.solvers.selection import by_rank


def solve(problem: Problem, tuning: Tuning) -> Picks:
    """The documents' order stands in for their dates."""
    prose = problem.targets > 0
    scores = np.zeros(len(prose))
    scores[prose] = 1 / (1 + occurrence(problem.documents[prose]))
    return by_rank(problem, scores)
