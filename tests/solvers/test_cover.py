import os
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import milp
from support import random_problem

from dsdr_cli.solvers import Tuning, cover


def in_words(seed, **sizes):
    problem = random_problem(seed, **sizes)
    return replace(problem, costs=problem.lengths, budgets=np.array([28]))


def value(problem, picks):
    held = problem.vectors.toarray()[list(picks)] > 0
    return problem.worth @ held.any(axis=0) + cover.MERIT * (held @ problem.worth).sum()


@pytest.mark.parametrize("seed", range(8))
def test_exact_equals_brute_force(seed):
    problem = in_words(seed, n=12)
    subsets = (s for size in range(1, 10) for s in combinations(range(12), size))
    best = max(value(problem, s) for s in subsets if problem.costs[list(s)].sum() <= 28)
    found = cover.solve(problem, Tuning(exact=True))
    assert value(problem, found.indices) == pytest.approx(best)
    assert sum(found.scores) == pytest.approx(best / problem.worth.sum())


def test_exact_keeps_repeats_apart():
    problem = in_words(0, n=12)
    pair = cover.solve(problem, Tuning(exact=True)).indices[:2]
    guarded = replace(problem, repeats=dict.fromkeys(pair, np.array(pair)))
    assert not set(pair) <= set(cover.solve(guarded, Tuning(exact=True)).indices)


def test_swaps_never_lose_and_sometimes_gain(monkeypatch):
    problems = [in_words(seed) for seed in range(30)]
    swapped = np.array([value(p, cover.solve(p, Tuning()).indices) for p in problems])
    monkeypatch.setattr(cover, "SWAP_ROUNDS", 0)
    greedy = np.array([value(p, cover.solve(p, Tuning()).indices) for p in problems])
    assert (swapped >= greedy - 1e-9).all()
    assert (swapped > greedy + 1e-9).any()


def test_what_the_integer_solver_prints_stays_out_of_the_output(monkeypatch, capfd):
    def noisy(*args, **options):
        os.write(1, b"noise")
        return milp(*args, **options)

    monkeypatch.setattr(cover, "milp", noisy)
    cover.solve(in_words(0), Tuning(exact=True))
    os.write(1, b"summary")
    assert capfd.readouterr().out == "summary"
