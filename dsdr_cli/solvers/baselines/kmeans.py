"""K-Means: the sentence nearest the centre of each cluster."""

from dsdr_cli.arrays import pool, unit_rows
from dsdr_cli.solvers import Tuning
from dsdr_cli.solvers.baselines.topics import cluster, prose_vectors, topic_count, within_clusters
from dsdr_cli.solvers.problem import Picks, Problem
from dsdr_cli.solvers.selection import by_turns


def solve(problem: Problem, tuning: Tuning) -> Picks:
    vectors = prose_vectors(problem)
    count = topic_count(problem, vectors)
    labels = cluster(vectors, count, tuning.seed)
    nearness = (vectors @ unit_rows(pool(vectors, labels, size=count)).T).toarray()
    return by_turns(problem, within_clusters(nearness, labels), topics=count, seed=tuning.seed)
