"""LSA (Gong and Liu 2001): each singular vector in turn picks its strongest sentence."""

from sklearn.utils.extmath import randomized_svd

from dsdr_cli.solvers import Tuning
from dsdr_cli.solvers.baselines.topics import prose_vectors, topic_count
from dsdr_cli.solvers.problem import Picks, Problem
from dsdr_cli.solvers.selection import by_turns


def solve(problem: Problem, tuning: Tuning) -> Picks:
    """A singular vector's sign is arbitrary, so strength is the absolute value."""
    vectors = prose_vectors(problem)
    count = topic_count(problem, vectors)
    topics, _, _ = randomized_svd(vectors, count, n_iter=10, random_state=tuning.seed)
    return by_turns(problem, abs(topics), topics=count, seed=tuning.seed)
