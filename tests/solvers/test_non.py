import numpy as np
import pytest
from support import random_problem

from dsdr_cli import LimitError, summarize
from dsdr_cli.solvers import Tuning, multiplicative, non
from dsdr_cli.solvers.group_lasso import GroupLasso
from dsdr_cli.solvers.reduction import reduce


def objective(v, a, gamma):
    """Eq. 13 at the β of Eq. 14."""
    return ((v - a @ v) ** 2).sum() + 2 * np.sqrt(gamma) * np.linalg.norm(a, axis=0).sum()


def algorithm_2(v, gamma, misprinted=False):
    k = v @ v.T
    a = np.full(k.shape, 1 / len(v))
    for _ in range(4000):
        beta = np.sqrt((a**2).sum(axis=0) / gamma)
        a = np.maximum(a * k / (a @ k + a * (beta if misprinted else 1 / beta)), 1e-100)
    return a


def full(solution, n):
    a = np.zeros((n, n))
    a[:, solution.active] = solution.weights.T
    return a


@pytest.fixture(params=range(4))
def case(request):
    problem = random_problem(request.param)
    lasso = GroupLasso(reduce(problem, exact=True))
    return problem, lasso, 0.7 * lasso.mu_max


def test_both_solvers_reach_the_objective_of_the_dense_algorithm(case):
    problem, lasso, mu = case
    v = problem.vectors.toarray()
    expected = objective(v, algorithm_2(v, mu**2), mu**2)
    for solution in (lasso.solve(mu), multiplicative.solve(lasso, mu, 1e-6)):
        assert solution.objective == pytest.approx(expected, rel=1e-5)
        assert solution.objective == pytest.approx(objective(v, full(solution, len(v)), mu**2))


@pytest.mark.parametrize("solver", [GroupLasso.solve, multiplicative.solve])
def test_solutions_meet_the_optimality_conditions(case, solver):
    problem, lasso, mu = case
    v = problem.vectors.toarray()
    a = full(solver(lasso, mu, tolerance=1e-8), len(v))
    pull = np.maximum((v - a @ v) @ v.T, 0)
    norms = np.linalg.norm(a, axis=0)
    support = norms > 1e-2
    assert 0 < support.sum() < len(v)
    assert (a >= 0).all()
    assert (np.linalg.norm(pull, axis=0) <= mu * 1.001).all()
    assert pull[:, support] == pytest.approx(mu * a[:, support] / norms[support], abs=0.02)


def test_the_update_as_printed_is_worse_than_picking_nothing(case):
    problem, _, mu = case
    v = problem.vectors.toarray()
    assert objective(v, algorithm_2(v, mu**2, misprinted=True), mu**2) > len(v)


def test_paper_ranks_by_beta(case):
    problem, _, mu = case
    beta = np.linalg.norm(algorithm_2(problem.vectors.toarray(), mu**2), axis=0)
    for solver in ("working-set", "multiplicative"):
        found = non.solve(problem, Tuning(paper=True, gamma=mu**2, solver=solver))
        assert found.indices[:3] == np.argsort(-beta)[:3].tolist()


def test_a_solver_that_does_not_converge_says_so(monkeypatch):
    monkeypatch.setattr(multiplicative, "_MOST_ITERATIONS", 25)
    monkeypatch.setattr(multiplicative, "TOLERANCE", 1e-12)
    found = non.solve(random_problem(0), Tuning(solver="multiplicative"))
    assert found.parameters["converged"] is False
    assert "did not converge" in found.warnings[0]


def test_a_gamma_that_leaves_no_weight_is_reported():
    assert "every weight is zero" in non.solve(random_problem(0), Tuning(gamma=1e6)).warnings[0]


def test_multiplicative_refuses_large_inputs():
    text = " ".join(f"The barge carries crate {k} downstream." for k in range(2001))
    with pytest.raises(LimitError, match="working-set"):
        summarize(text, method="non", solver="multiplicative")
