"""Call a method on a problem, within its limits."""

import logging
from dataclasses import replace
from importlib import import_module

import numpy as np

from dsdr_cli.errors import LimitError
from dsdr_cli.solvers import Method, Tuning
from dsdr_cli.solvers.problem import Picks, Problem

MOST_PAPER_SENTENCES = 50_000  # --paper approximates nothing, so its time is quadratic
MOST_PAPER_PICKS = 1000
# A reconstruction's cost grows with the square of its picks, so a budget of more than this
# many sentences is spent on consecutive parts of the input.
_MOST_PICKS = 60
_log = logging.getLogger(__name__)


def run(name: str, method: Method, problem: Problem, tuning: Tuning) -> Picks:
    _check_size(name, method, tuning, len(problem.costs))
    _log.info("Picking sentences with %s", name)
    parts = -(-problem.expected_picks // _MOST_PICKS)
    if tuning.paper and not method.baseline and problem.expected_picks > MOST_PAPER_PICKS:
        raise LimitError(
            f"--paper picks at most {MOST_PAPER_PICKS:,} sentences and this budget holds about"
            f" {problem.expected_picks:,}; lower it, or leave out --paper"
        )
    if tuning.paper or method.baseline or len(problem.budgets) > 1 or parts == 1:
        return _solve(method, problem, tuning)
    return _in_parts(method, problem, tuning, parts)


def _solve(method: Method, problem: Problem, tuning: Tuning) -> Picks:
    picks: Picks = import_module(f"{__package__}.{method.module}").solve(problem, tuning)
    return picks


def _check_size(name: str, method: Method, tuning: Tuning, sentences: int) -> None:
    as_published = tuning.paper and not method.baseline
    most = MOST_PAPER_SENTENCES if as_published else method.most
    if most and sentences > most:
        what = "--paper" if as_published else f"--method {name}"
        raise LimitError(
            f"{what} takes at most {most:,} sentences and the input has {sentences:,};"
            f" leave out {what}"
        )


def _in_parts(method: Method, problem: Problem, tuning: Tuning, parts: int) -> Picks:
    """Each part gets its share of the budget, and what the parts before it left unspent."""
    unused, spent = problem.candidates.copy(), 0
    mass = np.cumsum(problem.costs * problem.candidates)
    ends = [*np.searchsorted(mass, np.arange(1, parts) * mass[-1] / parts) + 1, len(mass)]
    ranked: list[tuple[int, int, float]] = []
    warnings: dict[str, None] = {}
    parameters: dict[str, float | str | bool] = {}
    for number, (start, end) in enumerate(zip([0, *ends], ends, strict=False), 1):
        _log.info("Picking sentences in part %d of %d", number, parts)
        budget = int(problem.budget * int(mass[end - 1]) // int(mass[-1])) - spent
        candidates = unused[start:end] & (problem.costs[start:end] <= budget)
        if not candidates.any():
            continue
        part = replace(
            _part(problem, start, end), candidates=candidates, budgets=np.array([budget])
        )
        picks = _solve(method, part, tuning)
        for rank, (index, score) in enumerate(zip(picks.indices, picks.scores, strict=True)):
            ranked.append((rank, int(start + index), score))
            unused[problem.ruled_out(start + index)] = False
            spent += int(part.costs[index])
        warnings |= dict.fromkeys(picks.warnings)
        parameters = {**picks.parameters, "parts": parts}
    if parameters.get("exact"):
        parameters["exact"] = False
        warnings[f"--exact solved each of {parts} parts, and not the whole summary"] = None
    ranked.sort()
    return Picks([i for _, i, _ in ranked], [s for _, _, s in ranked], parameters, tuple(warnings))


def _part(problem: Problem, start: int, end: int) -> Problem:
    rows = slice(start, end)
    columns = np.unique(problem.vectors[rows].indices)
    return replace(
        problem,
        vectors=problem.vectors[rows][:, columns],
        worth=problem.worth[columns],
        incidence=problem.incidence[rows][:, columns],
        targets=problem.targets[rows],
        prior=problem.prior[rows],
        focus=problem.focus[rows],
        prominence=problem.prominence[rows],
        lengths=problem.lengths[rows],
        costs=problem.costs[rows],
        documents=problem.documents[rows],
        groups=problem.groups[rows],
        repeats={
            pick - start: found[(found >= start) & (found < end)] - start
            for pick, found in problem.repeats.items()
            if start <= pick < end
        },
    )
