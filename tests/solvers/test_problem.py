from dataclasses import replace

import numpy as np
import pytest
from support import random_problem

from dsdr_cli.solvers import Tuning, cover, dss, lin, non

SOLVERS = [cover, lin, non, dss]


def test_a_problem_with_a_nan_is_refused():
    with pytest.raises(FloatingPointError):
        replace(random_problem(0), targets=np.full(40, np.nan))


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_nan_that_slips_in_fails_and_does_not_loop(solver):
    problem = random_problem(0, groups=1 + (solver is dss))
    problem.vectors.data[:] = problem.worth[:] = np.nan
    with pytest.raises((FloatingPointError, np.linalg.LinAlgError)):
        solver.solve(problem, Tuning())


@pytest.mark.parametrize("solver", SOLVERS)
def test_the_prior_multiplies_every_methods_gains(solver):
    problem = random_problem(0, picks=3, groups=1 + (solver is dss))
    first = solver.solve(problem, Tuning()).indices[0]
    prior = np.where(np.arange(40) == first, 1e-6, 1)
    assert first not in solver.solve(replace(problem, prior=prior), Tuning()).indices


def test_cover_goes_by_incidence_whatever_the_signs_of_the_vectors():
    problem = random_problem(0)
    signed = replace(problem, vectors=-problem.vectors[::-1])
    assert cover.solve(signed, Tuning()).indices == cover.solve(problem, Tuning()).indices
