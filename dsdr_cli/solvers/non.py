"""Nonnegative reconstruction (He et al. 2012): from a budget to γ, and from β to a summary."""

import numpy as np

from dsdr_cli.arrays import Floats, Indices, top
from dsdr_cli.solvers import NON_SOLVERS, Tuning, multiplicative
from dsdr_cli.solvers.group_lasso import TOLERANCE, GroupLasso, Solution, descend
from dsdr_cli.solvers.problem import Picks, Problem
from dsdr_cli.solvers.reduction import Reduction, reduce
from dsdr_cli.solvers.selection import WORTHWHILE, Selection

_STEP = 0.85  # of μ, along the path
_PATH_TOLERANCE = 1e-3  # on the way down only the size of the support matters
_SHORTLIST_TOLERANCE = 1e-4  # enough where β only draws up a shortlist
_SHORTLIST = 4  # budgets' worth of sentences from which the default picks
# A target of weight w pays for reconstructing only itself once μ < w. Past that edge the
# support jumps to nearly every sentence, and β says nothing. The heaviest target has w = 1.
_EDGE = 1.0
_ZERO = 1e-6  # a smaller β is zero; the multiplicative update only approaches it


def solve(problem: Problem, tuning: Tuning) -> Picks:
    """With `paper` a pick's score is its β; otherwise the share of the error that it removes."""
    solver = tuning.solver or NON_SOLVERS[0]
    if solver == "multiplicative":
        multiplicative.check_size(int((problem.targets > 0).sum()))
    reduced = reduce(problem, exact=tuning.paper)
    lasso = GroupLasso(reduced)
    costs = problem.costs[reduced.among]
    wanted = problem.budget * (1 if tuning.paper else _SHORTLIST)
    start = None if tuning.gamma else _follow_path(lasso, costs, wanted)
    mu = start.mu if start else float(np.sqrt(tuning.gamma or 0))
    if solver == "multiplicative":
        solution, tolerance = multiplicative.solve(lasso, mu), multiplicative.TOLERANCE
    else:
        tolerance = TOLERANCE if tuning.paper or tuning.gamma else _SHORTLIST_TOLERANCE
        solution = lasso.solve(mu, start, tolerance)

    # The support by β, then the rest by how near each is to entering it.
    beta = solution.beta
    support = beta > _ZERO
    order = top(np.where(support, 2 + beta, np.minimum(solution.pull / mu, 2)))
    selection = Selection(problem)
    if tuning.paper:
        scores = np.zeros(len(problem.costs))
        scores[reduced.among] = beta
        selection.fill(reduced.among[order].tolist(), scores)
    else:
        count = int(np.searchsorted(np.cumsum(costs[order]), wanted)) + 1
        if tuning.gamma and costs[support].sum() >= problem.budget:
            count = min(count, int(support.sum()))
        _pick_by_gain(selection, reduced, lasso, np.sort(order[:count]))
    return selection.picks(
        _warnings(solution, tolerance, lasso.mu_max if tuning.gamma else np.inf),
        gamma=float(f"{mu**2:.6g}"),
        solver=solver,
        objective=float(f"{solution.objective:.6g}"),
        converged=solution.gap <= tolerance,
    )


def _follow_path(lasso: GroupLasso, costs: Indices, wanted: int) -> Solution:
    """Lower μ from the value at which A = 0 until the support holds `wanted`, or to the edge."""
    lowest = min(_EDGE, _STEP * lasso.mu_max) or _EDGE
    solution = lasso.solve(max(lasso.mu_max, lowest))
    while costs[solution.active].sum() < wanted and solution.mu > lowest:
        solution = lasso.solve(max(_STEP * solution.mu, lowest), solution, _PATH_TOLERANCE)
    return solution


def _pick_by_gain(
    selection: Selection, reduced: Reduction, lasso: GroupLasso, shortlist: Indices
) -> None:
    """Greedily add the sentence that nonnegative weights can do most with, and refit."""
    similarities, gram = lasso.similarities(shortlist), lasso.gram(shortlist, shortlist)
    among = reduced.among[shortlist]
    picked: list[int] = []
    weights: Floats = np.empty((0, lasso.width))
    while True:
        residual = np.maximum(similarities - gram[:, picked] @ weights, 0)
        gains = np.einsum("ij,ij->i", residual, residual)
        best = selection.best(among, gains, WORTHWHILE)
        if best is None:
            return
        selection.take(among[best], gains[best] / reduced.energy)
        picked.append(best)
        weights = np.vstack([weights, residual[best]])
        descend(weights, similarities[picked], gram[np.ix_(picked, picked)], mu=0, sweeps=2)


def _warnings(solution: Solution, tolerance: float, mu_max: float) -> list[str]:
    if solution.gap > tolerance:
        return [
            f"non did not converge: the duality gap is {solution.gap:.1e} after"
            f" {solution.iterations} iterations; raise --gamma, or leave it and --solver out"
        ]
    if solution.mu >= mu_max:
        return [
            f"at this --gamma every weight is zero, so sentences are ranked by how near they are"
            f" to entering; use a value under {mu_max**2:.3g}, or leave it out"
        ]
    return []
