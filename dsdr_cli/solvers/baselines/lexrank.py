"""LexRank (Erkan and Radev 2004): PageRank on the graph of similar sentences."""

import numpy as np
from scipy.sparse import vstack

from dsdr_cli.solvers import Tuning
from dsdr_cli.solvers.baselines.topics import prose_vectors
from dsdr_cli.solvers.problem import Picks, Problem
from dsdr_cli.solvers.reduction import row_blocks
from dsdr_cli.solvers.selection import by_rank

THRESHOLD = 0.1
DAMPING = 0.85
_ITERATIONS = 100  # the error falls by the damping factor each time, here to 1e-7


def solve(problem: Problem, tuning: Tuning) -> Picks:
    vectors = prose_vectors(problem)
    n = vectors.shape[0]
    links = vstack([vectors[block] @ vectors.T > THRESHOLD for block in row_blocks(n, n)])
    links = links.astype(np.float64)
    degrees = np.maximum(links.sum(axis=1), 1)
    scores = np.full(n, 1 / n)
    for _ in range(_ITERATIONS):
        scores = (1 - DAMPING) / n + DAMPING * (links @ (scores / degrees))
    return by_rank(problem, scores, threshold=THRESHOLD, damping=DAMPING)
