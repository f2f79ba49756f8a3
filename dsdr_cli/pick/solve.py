"""Get picks from a solver: free of repeats, and with the budget's remainder put to use."""

from dataclasses import replace

import numpy as np

from dsdr_cli.arrays import column_counts
from dsdr_cli.model import Budget
from dsdr_cli.pick.answers import answers
from dsdr_cli.pick.request import Request
from dsdr_cli.pick.setting import Setting
from dsdr_cli.solvers.problem import Picks, Problem
from dsdr_cli.solvers.run import run
from dsdr_cli.solvers.selection import Selection

_ROUNDS = 6
_MOST_RETOLD = 60  # picks; a longer summary is read for its detail
_ENOUGH = 0.6  # of the budget


def solve(setting: Setting, request: Request, budget: Budget) -> Picks:
    return _picks(setting, request, setting.pose(budget))


def solve_summary(setting: Setting, request: Request, budget: Budget) -> Picks:
    """A query's answers first, then the method's picks, then whatever else there is room for."""
    problem = setting.pose(budget)
    first = answers(setting, problem)
    picks = _picks(setting, request, _after(setting, problem, list(first)) if first else problem)
    picks = replace(
        picks, indices=[*first, *picks.indices], scores=[*first.values(), *picks.scores]
    )
    return _top_up(setting, problem, picks, budget.sentences is not None)


def _after(setting: Setting, problem: Problem, picks: list[int]) -> Problem:
    """What is left to do once these sentences are in the summary."""
    left = problem.budget - int(problem.costs[picks].sum())
    candidates = problem.candidates & (problem.costs <= left)
    for index in picks:
        candidates[index] = candidates[setting.repeats(index, retold=True)] = False
    weights = setting.weights.less(column_counts(problem.incidence[picks]) > 0)
    return replace(
        problem,
        vectors=weights.vectors,
        worth=weights.worth,
        candidates=candidates,
        budgets=np.array([left]),
    )


def _picks(setting: Setting, request: Request, problem: Problem) -> Picks:
    """What retells a pick in other words is ruled out too, as long as enough else is left."""
    if not problem.candidates.any():
        return Picks([], [])
    ample = problem.costs[problem.candidates].sum() > problem.budget
    retold = bool(ample) and problem.expected_picks <= _MOST_RETOLD
    picks, selection = _without_repeats(setting, request, problem, retold)
    spendable = problem.costs[selection.unused].sum() + problem.costs[picks.indices].sum()
    if retold and spendable < _ENOUGH * problem.budget:
        picks, _ = _without_repeats(setting, request, problem, retold=False)
    return picks


def _without_repeats(
    setting: Setting, request: Request, problem: Problem, retold: bool
) -> tuple[Picks, Selection]:
    """Finding every pair of near copies would cost more than the rest of the run. So only the
    picks' are found, and the solver runs again, told of them, if it picked any.
    """
    for _ in range(_ROUNDS):
        picks = run(request.name, request.method, problem, request.tuning)
        found = {k: setting.repeats(k, retold) for k in picks.indices if k not in problem.repeats}
        problem = replace(problem, repeats={**problem.repeats, **found})
        selection = Selection(problem, "pooled" in picks.parameters)
        selection.fill(picks.indices, dict(zip(picks.indices, picks.scores, strict=True)))
        if selection.indices == picks.indices:
            break
    return replace(picks, indices=selection.indices, scores=selection.scores), selection


def _top_up(setting: Setting, problem: Problem, picks: Picks, by_count: bool) -> Picks:
    """Spend what is left, once the candidates have run out, on the other sentences.

    If all the prose fits, all of it is given. Otherwise a sentence may follow the one that it
    leans on, and a budget in sentences may be filled with short ones.
    """
    eligibility, costs = setting.eligibility, problem.costs
    unused = setting.analysis.copies.distinct(eligibility.quotable)
    taken, left = dict(zip(picks.indices, picks.scores, strict=True)), problem.budget

    def take(index: int) -> None:
        nonlocal left
        taken.setdefault(index, 0.0)
        left -= int(costs[index])
        unused[index] = unused[setting.repeats(index)] = False

    def offer(index: int) -> None:
        if unused[index] and costs[index] <= left:
            take(index)

    for index in picks.indices:
        take(index)
    rest = np.flatnonzero(unused)
    if costs[rest].sum() <= left:
        for index in rest.tolist():
            offer(index)
    elif not (unused & problem.candidates).any():
        for index in eligibility.followers(rest).tolist():
            if index - 1 in taken and problem.documents[index - 1] == problem.documents[index]:
                offer(index)
    for index in eligibility.fillers(rest).tolist() if by_count and left else ():
        offer(index)
    return replace(picks, indices=list(taken), scores=list(taken.values()))
