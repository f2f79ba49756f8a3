"""From analysed text to a solver's problem: what is reconstructed, and what may be picked."""

from dataclasses import dataclass

import numpy as np

from dsdr_cli.arrays import Indices, Mask
from dsdr_cli.errors import BudgetError
from dsdr_cli.model import Budget
from dsdr_cli.solvers.problem import Problem
from dsdr_cli.text.analysis import Analysis
from dsdr_cli.text.weights import Weights


@dataclass(frozen=True)
class Setting:
    """An input made ready for any budget.

    `plain` is for --paper and the baselines, which get none of our preferences among sentences.
    """

    analysis: Analysis
    weights: Weights
    prose: Mask  # what a ratio is a share of
    allowed: Mask  # what may be quoted at all
    groups: Indices
    names: tuple[str, ...] = ("",)
    plain: bool = False

    def pose(self, budget: Budget) -> Problem:
        """Raises BudgetError if a group has sentences and none of them fits."""
        analysis = self.analysis
        costs = analysis.costs(budget)
        candidates = np.zeros(len(costs), dtype=bool)
        budgets = np.zeros(len(self.names), dtype=np.int64)
        problems = []
        for group, name in enumerate(self.names):
            members = self.groups == group
            allowed = self.allowed & members
            if not (allowed & analysis.worded).any():
                continue
            budgets[group] = allowance = analysis.allowance(budget, self.prose & members)
            if not (allowed & analysis.worded & (costs <= allowance)).any():
                problems.append((int(costs[allowed & analysis.worded].min()), name))
                continue
            # A group that fits whole is given whole. A summary gets there by `follow_on`.
            whole = len(self.names) > 1 and costs[allowed].sum() <= allowance
            candidates |= analysis.candidates(
                allowed, costs <= allowance, not (self.plain or whole)
            )
        if problems:
            least, name = max(problems)
            raise BudgetError(
                f"no sentence{f' of group {name}' if name else ''} fits the budget;"
                f" the smallest that works is --words {least}"
            )
        return Problem(
            vectors=self.weights.vectors,
            weights=self.weights.targets,
            focus=self.weights.focus,
            prominence=self.weights.prominence,
            worth=self.weights.terms,
            candidates=candidates,
            lengths=analysis.corpus.words,
            costs=costs,
            documents=analysis.corpus.owners,
            groups=self.groups,
            budgets=budgets,
            repeats=analysis.copies.exact if self.plain else analysis.copies.near,
        )
