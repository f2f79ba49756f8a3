"""SNMF (Wang et al. 2008): cluster by W ≈ H Hᵀ, and take each cluster's most typical sentence.

W holds cosines, where the original compares semantic roles.
"""

import numpy as np

from dsdr_cli.arrays import pool, squared_norms
from dsdr_cli.solvers import Tuning
from dsdr_cli.solvers.baselines.topics import prose_vectors, topic_count, within_clusters
from dsdr_cli.solvers.problem import Picks, Problem
from dsdr_cli.solvers.selection import by_turns

_ITERATIONS = 200


def solve(problem: Problem, tuning: Tuning) -> Picks:
    vectors = prose_vectors(problem)
    count = topic_count(problem, vectors)
    factors = np.random.default_rng(tuning.seed).random((vectors.shape[0], count))
    for _ in range(_ITERATIONS):
        wanted = vectors @ (vectors.T @ factors)
        factors *= 0.5 + 0.5 * wanted / (factors @ (factors.T @ factors) + 1e-12)
    labels = factors.argmax(axis=1)
    others = np.maximum(np.bincount(labels, minlength=count) - 1, 1)
    similarity = (vectors @ pool(vectors, labels, size=count).T).toarray()
    typical = (similarity - squared_norms(vectors)[:, None]) / others
    return by_turns(problem, within_clusters(typical, labels), topics=count, seed=tuning.seed)
