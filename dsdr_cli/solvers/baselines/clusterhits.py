"""ClusterHITS (Wan and Yang 2008): clusters are hubs, and sentences are authorities."""

import numpy as np

from dsdr_cli.arrays import pool, unit_rows
from dsdr_cli.solvers import Tuning
from dsdr_cli.solvers.baselines.topics import cluster, prose_vectors
from dsdr_cli.solvers.problem import Picks, Problem
from dsdr_cli.solvers.selection import by_rank


def solve(problem: Problem, tuning: Tuning) -> Picks:
    """√n k-means clusters, each linked to every sentence by their cosine."""
    vectors = prose_vectors(problem)
    count = max(1, round(np.sqrt(np.count_nonzero(problem.targets))))
    centres = unit_rows(pool(vectors, cluster(vectors, count, tuning.seed)))
    links = (vectors @ centres.T).toarray()
    # HITS converges to the principal singular vectors of the links.
    hubs = abs(np.linalg.eigh(links.T @ links)[1][:, -1])
    authorities = links @ hubs
    return by_rank(problem, authorities / authorities.max(), clusters=count, seed=tuning.seed)
