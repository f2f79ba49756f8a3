"""NMF-1: factorize the sentence-term matrix, and take each topic's heaviest sentence."""

from dsdr_cli.solvers import Tuning
from dsdr_cli.solvers.baselines.topics import factorize, prose_vectors, topic_count
from dsdr_cli.solvers.problem import Picks, Problem
from dsdr_cli.solvers.selection import by_turns


def solve(problem: Problem, tuning: Tuning) -> Picks:
    vectors = prose_vectors(problem)
    count = topic_count(problem, vectors)
    return by_turns(problem, factorize(vectors, count, tuning.seed), topics=count, seed=tuning.seed)
