"""Boolean reconstruction: a term is reconstructed when any picked sentence holds it.

The error is the worth of the terms left out, so this is budgeted maximum coverage, as in the
concept model of Gillick and Favre (2009). To that each pick adds a small merit of its own, which
favours sentences that are central and prominent over ones that merely fill a gap.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import csr_array, eye_array, hstack

from dsdr_cli.arrays import Floats, Indices, Sparse, row, top
from dsdr_cli.solvers import Tuning
from dsdr_cli.solvers.problem import Picks, Problem
from dsdr_cli.solvers.reduction import MOST_CANDIDATES
from dsdr_cli.solvers.selection import WORTHWHILE, Selection

LENGTH_POWER = 0.6  # picks go by gain / words to this power; at 1 they are short and thin
MERIT = 0.2  # of its terms' worth, which a prominent sentence earns even if they are covered
EXACT_SHORTLIST = 100
SWAP_ROUNDS = 2
_SWAP_MARGIN = 0.01  # smaller gains come from packing the budget, not from better sentences
_MOST_SWAPPED = 40  # picks; in a longer summary one swap cannot reach the margin
_MOST_NODES = 5000  # a limit in nodes, not seconds, so that runs repeat exactly
_STDOUT = threading.Lock()


@dataclass(frozen=True)
class _Pool:
    """Row j of `held` is sentence `among[j]`."""

    held: Sparse
    worth: Floats
    among: Indices
    price: Floats
    merit: Floats
    forfeit: Floats  # what the prior takes from a sentence's worth, so that swaps heed it too

    def gains(self, uncovered: Floats) -> Floats:
        gains: Floats = self.held @ uncovered + self.merit
        return gains

    def value(self, rows: list[int]) -> float:
        covered = self.worth[np.unique(self.held[rows].indices)].sum()
        return float(covered + (self.merit - self.forfeit)[rows].sum())


def solve(problem: Problem, tuning: Tuning) -> Picks:
    """A pick's score is what it adds to the objective, as a share of all the terms' worth."""
    pool = _shortlist(problem)
    rows = _greedy(problem, pool, [])
    # Under a budget in sentences, more coverage just means longer sentences.
    if np.array_equal(problem.costs, problem.lengths) and len(rows) <= _MOST_SWAPPED:
        rows = _swap(problem, pool, rows)
    warnings, proven = [], False
    if tuning.exact:
        rows, proven = _exact(problem, pool, rows)
        if not proven:
            warnings.append(f"--exact stopped at {_MOST_NODES:,} nodes; this is its best summary")
    return _ranked(problem, pool, rows).picks(warnings, exact=proven)


def _shortlist(problem: Problem) -> _Pool:
    among = np.flatnonzero(problem.candidates)
    price = problem.lengths.astype(float) ** LENGTH_POWER
    if len(among) > MOST_CANDIDATES:
        density = (problem.incidence @ problem.worth * problem.prior / price)[among]
        among = np.sort(among[top(density, MOST_CANDIDATES)])
    held = problem.incidence[among]
    columns = np.unique(held.indices)
    worth = problem.worth[columns] / (problem.worth.sum() or 1)
    held = held[:, columns].astype(np.float64)
    merit = MERIT * (held @ worth) * np.sqrt(problem.prominence[among])
    forfeit = np.maximum(1 - problem.prior[among], 0) * (held @ worth)
    return _Pool(held, worth, among, price[among], merit, forfeit)


def _greedy(problem: Problem, pool: _Pool, kept: list[int], barred: int | None = None) -> list[int]:
    """Extend `kept` by gain over price until nothing worthwhile fits."""
    selection, uncovered = Selection(problem), pool.worth.copy()
    rows: list[int] = []
    if barred is not None:
        selection.unused[pool.among[barred]] = False
    waiting = iter(kept)
    while True:
        best = next(waiting, None)
        if best is None:
            best = selection.best(pool.among, pool.gains(uncovered) / pool.price, WORTHWHILE)
        if best is None:
            return rows
        selection.take(pool.among[best], 0)
        rows.append(best)
        uncovered[row(pool.held, best)] = 0


def _swap(problem: Problem, pool: _Pool, rows: list[int]) -> list[int]:
    """Drop each pick in turn and refill; keep the change if it covers more in no more sentences."""
    value = pool.value(rows)
    for _ in range(SWAP_ROUNDS):
        before = value
        for dropped in list(rows):
            if dropped in rows:
                trial = _greedy(problem, pool, [r for r in rows if r != dropped], barred=dropped)
                gain = pool.value(trial)
                if gain > value * (1 + _SWAP_MARGIN) and len(trial) <= len(rows):
                    rows, value = trial, gain
        if value == before:
            break
    return rows


def _exact(problem: Problem, pool: _Pool, start: list[int]) -> tuple[list[int], bool]:
    """The best summary from `start` and the densest sentences, and whether that is proven."""
    rows = np.union1d(top(pool.gains(pool.worth) / pool.price, EXACT_SHORTLIST), start)
    sentences = pool.among[rows]
    columns = np.unique(pool.held[rows].indices)
    holders = pool.held[rows][:, columns].T.tocsr()
    # A term with one holder needs no variable: its worth goes to that sentence.
    shared = np.diff(holders.indptr) > 1
    worth = pool.worth[columns]
    own, terms = (
        worth[~shared] @ holders[~shared] + (pool.merit - pool.forfeit)[rows],
        int(shared.sum()),
    )
    limits = [(problem.costs[sentences], problem.budget)]
    for j, sentence in enumerate(sentences):
        for k in np.flatnonzero(np.isin(sentences, problem.ruled_out(sentence))).tolist():
            if k != j:
                limits.append((np.bincount([j, k], minlength=len(rows)), 1))
    packing = csr_array(np.array([coefficients for coefficients, _ in limits]))
    constraints = [
        LinearConstraint(
            hstack([packing, csr_array((len(limits), terms))]), ub=[most for _, most in limits]
        ),
        LinearConstraint(hstack([-holders[shared], eye_array(terms)]), ub=0),
    ]
    with _quiet():
        result = milp(
            -np.concatenate([own, worth[shared]]) / (worth.max() or 1),
            integrality=np.arange(len(rows) + terms) < len(rows),
            bounds=Bounds(0, 1),
            constraints=constraints if terms else constraints[:1],
            options={"node_limit": _MOST_NODES, "mip_rel_gap": 0},
        )
    found = start if result.x is None else rows[result.x[: len(rows)] > 0.5].tolist()
    return max(start, found, key=pool.value), bool(result.success)


@contextmanager
def _quiet() -> Iterator[None]:
    """HiGHS sometimes prints a debugging line from C, which would land in the summary."""
    with _STDOUT, open(os.devnull, "wb") as nowhere:
        saved = os.dup(1)
        os.dup2(nowhere.fileno(), 1)
        try:
            yield
        finally:
            os.dup2(saved, 1)
            os.close(saved)


def _ranked(problem: Problem, pool: _Pool, rows: list[int]) -> Selection:
    """Take the final picks in greedy order, so that rank and score describe this summary."""
    rows = sorted(rows)
    held, among, uncovered = pool.held[rows], pool.among[rows], pool.worth.copy()
    selection = Selection(problem)
    while True:
        gains = held @ uncovered + pool.merit[rows]
        best = selection.best(among, gains / pool.price[rows])
        if best is None:
            return selection
        selection.take(among[best], gains[best])
        uncovered[row(held, best)] = 0
