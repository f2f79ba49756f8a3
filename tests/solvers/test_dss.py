import numpy as np
import pytest
from support import random_problem

from dsdr_cli.solvers import Tuning, dss


def algorithm_1(problem, alpha, ridge, count):
    """Wang et al. (2009), Eq. 6 and Algorithm 1, with Σ in full."""
    v, t = problem.vectors.toarray(), len(problem.budgets)
    names = np.unique(problem.documents)
    documents = np.array([v[problem.documents == name].sum(axis=0) for name in names])
    x = documents / np.linalg.norm(documents, axis=1, keepdims=True) @ v.T
    y = np.eye(t)[[problem.groups[problem.documents == name][0] for name in names]]
    n = len(v)
    k = np.cov(np.hstack([x, y]), rowvar=False, bias=True) + ridge * np.eye(n + t)
    k[:n, :n] += alpha * v @ v.T
    k[n:, n:] += alpha * (np.eye(t) - 1 / t)
    picks, scores = [], []
    for _ in range(count):
        left = [i for i in range(n) if i not in picks]
        score = [k[i, n:] @ np.linalg.solve(k[n:, n:], k[n:, i]) / k[i, i] for i in left]
        best = left[int(np.argmax(score))]
        picks.append(best)
        scores.append(max(score))
        k = k - np.outer(k[:, best], k[best]) / k[best, best]
    return picks, scores


@pytest.mark.parametrize("groups", [2, 3, 5])
@pytest.mark.parametrize("seed", range(4))
def test_agrees_with_the_dense_algorithm(seed, groups):
    problem = random_problem(seed, n=60, picks=4, groups=groups, documents=14)
    picks, scores = algorithm_1(problem, 0.01, 1e-4, 4 * groups)
    found = dss.solve(problem, Tuning(paper=True, alpha=0.01, lambda_=1e-4))
    assert found.indices == picks
    assert found.scores == pytest.approx(scores)


@pytest.mark.parametrize("documents", [4, 9, 30])
def test_by_default_every_group_fills_its_own_budget(documents):
    problem = random_problem(1, n=60, picks=2, groups=4, documents=documents)
    found = dss.solve(problem, Tuning())
    assert np.bincount(problem.groups[found.indices]).tolist() == [2, 2, 2, 2]
