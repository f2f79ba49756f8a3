"""NMF-2: factorize the sentence-document matrix, and take each topic's heaviest sentence."""

from dsdr_cli.arrays import pool, unit_rows
from dsdr_cli.errors import LimitError
from dsdr_cli.solvers import Tuning
from dsdr_cli.solvers.baselines.topics import factorize, prose_vectors, topic_count
from dsdr_cli.solvers.problem import Picks, Problem
from dsdr_cli.solvers.selection import by_turns

_MOST_ENTRIES = 50_000_000  # the matrix of cosines is nearly dense


def solve(problem: Problem, tuning: Tuning) -> Picks:
    vectors = prose_vectors(problem)
    documents = unit_rows(pool(vectors, problem.documents))
    if vectors.shape[0] * documents.shape[0] > _MOST_ENTRIES:
        raise LimitError(
            f"--method nmf2 takes at most {_MOST_ENTRIES:,} sentence-document pairs; use dss"
        )
    cosines = vectors @ documents.T
    count = topic_count(problem, cosines)
    return by_turns(problem, factorize(cosines, count, tuning.seed), topics=count, seed=tuning.seed)
