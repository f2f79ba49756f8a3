import numpy as np
import pytest
from support import random_problem

from dsdr_cli.solvers import Tuning, lin


def algorithm_1(vectors, ridge, count):
    """He et al. (2012), Algorithm 1, as printed."""
    b = vectors @ vectors.T / ridge
    picks, scores = [], []
    for _ in range(count):
        score = (b**2).sum(axis=0) / (1 + np.diag(b))
        score[picks] = -np.inf
        best = int(score.argmax())
        picks.append(best)
        scores.append(score[best])
        b = b - np.outer(b[:, best], b[:, best]) / (1 + b[best, best])
    return picks, scores


@pytest.mark.parametrize("ridge", [0.01, 0.5, 10])
@pytest.mark.parametrize("seed", range(5))
def test_agrees_with_the_dense_algorithm(seed, ridge):
    problem = random_problem(seed, picks=12)
    picks, scores = algorithm_1(problem.vectors.toarray(), ridge, 12)
    found = lin.solve(problem, Tuning(paper=True, lambda_=ridge))
    assert found.indices == picks
    assert found.scores == pytest.approx(np.array(scores) * ridge / 40)


def test_scores_add_up_to_the_error_removed():
    problem = random_problem(0)
    found = lin.solve(problem, Tuning(paper=True, lambda_=0.5))
    v = problem.vectors.toarray()
    x = v[found.indices]
    a = v @ x.T @ np.linalg.inv(x @ x.T + 0.5 * np.eye(len(x)))
    error = ((v - a @ x) ** 2).sum() + 0.5 * (a**2).sum()
    assert sum(found.scores) == pytest.approx(1 - error / len(v))
