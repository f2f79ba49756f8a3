"""The bookkeeping that all solvers share: the budget, repeats and ties."""

from collections.abc import Iterable, Mapping

import numpy as np

from dsdr_cli.arrays import Floats, Indices, Mask, top
from dsdr_cli.solvers.problem import Picks, Problem

_TIE = 1e-9
# Near the end of a budget only short sentences fit. One is taken only if it scores this share
# of the best sentence that no longer fits; otherwise the summary ends a few words early.
WORTHWHILE = 0.5


class Selection:
    """Picks so far. With `pooled`, the groups draw on one budget, the sum of theirs."""

    def __init__(self, problem: Problem, pooled: bool = False) -> None:
        self._problem = problem
        self._accounts = np.zeros_like(problem.groups) if pooled else problem.groups
        self._pooled = pooled and len(problem.budgets) > 1
        self._left = np.array([problem.budget]) if pooled else problem.budgets.copy()
        self.unused = problem.candidates.copy()
        self.indices: list[int] = []
        self.scores: list[float] = []

    def open(self, among: Indices) -> Mask:
        """Which of these sentences could be picked now."""
        fits = self._problem.costs[among] <= self._left[self._accounts[among]]
        return self.unused[among] & fits

    def take(self, index: int, score: float) -> None:
        self.indices.append(int(index))
        self.scores.append(float(score))
        self._left[self._accounts[index]] -= self._problem.costs[index]
        self.unused[index] = False
        self.unused[self._problem.ruled_out(index)] = False

    def best(self, among: Indices, scores: Floats, floor: float = 0.0) -> int | None:
        """The position in `among` of the best open sentence, by score times prior.

        Ties go to the earlier one. None if nothing is open, or the best scores under `floor` of
        the best unused one.
        """
        scores = scores * self._problem.prior[among]
        if np.isnan(scores).any():
            raise FloatingPointError("a solver's scores are not numbers")
        available = np.where(self.open(among), scores, -np.inf)
        highest = available.max(initial=-np.inf)
        if highest == -np.inf:
            return None
        if floor and self.indices and highest < floor * scores[self.unused[among]].max():
            return None
        return int(np.argmax(available >= highest - _TIE * abs(highest)))

    def fill(self, order: Iterable[int], scores: Floats | Mapping[int, float]) -> None:
        """Take each sentence in turn if it is still open."""
        costs, accounts = self._problem.costs, self._accounts
        for index in order:
            if self.unused[index] and costs[index] <= self._left[accounts[index]]:
                self.take(index, scores[index])

    def picks(self, warnings: Iterable[str] = (), **parameters: float | str | bool) -> Picks:
        named = {name.rstrip("_"): value for name, value in parameters.items()}
        if self._pooled:
            named["pooled"] = True
        return Picks(self.indices, self.scores, named, tuple(warnings))


def by_rank(problem: Problem, scores: Floats, **parameters: float) -> Picks:
    """Fill each group's budget with its highest-scoring sentences."""
    selection = Selection(problem)
    selection.fill(top(scores).tolist(), scores)
    return selection.picks((), **parameters)


def by_turns(problem: Problem, strengths: Floats, **parameters: float) -> Picks:
    """Let each column of `strengths` (n, topics) pick its best in turn, from one budget."""
    selection = Selection(problem, pooled=True)
    among = np.flatnonzero(problem.candidates)
    columns = list(strengths[among].T)
    while columns:
        scores = columns.pop(0)
        if (best := selection.best(among, scores)) is not None:
            selection.take(among[best], scores[best])
            columns.append(scores)
    return selection.picks((), **parameters)
