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
        too_long = []
        for group, name in enumerate(self.names):
            members = self.groups == group
            allowed = self.allowed & members & analysis.worded
            if not allowed.any():
                continue
            budgets[group] = allowance = analysis.allowance(budget, self.prose & members)
            # A group that fits whole is given whole. A summary gets there by `follow_on`.
            whole = len(self.names) > 1 and costs[allowed].sum() <= allowance
            if not (self.plain or whole) and (allowed & ~analysis.empty).any():
                allowed &= ~analysis.empty
            fitting = allowed & (costs <= allowance)
            if not fitting.any():
                too_long.append((int(costs[allowed].min()), name))
                continue
            candidates |= analysis.distinct(fitting if self.plain or whole else self._best(fitting))
        if too_long:
            least, name = max(too_long)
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
            repeats=self._repeats,
        )

    def _best(self, fitting: Mask) -> Mask:
        """The sentences that stand alone, if any do, and the query's best match if none is near."""
        analysis, focus = self.analysis, self.weights.focus
        tiers = (fitting & analysis.standalone, fitting & ~analysis.slight, fitting)
        best = next(tier for tier in tiers if tier.any())
        closest = focus[fitting].max()
        if focus[best].max() < closest / 2:
            best = best | (fitting & (focus == closest))
        return best

    def _repeats(self, sentence: int) -> Indices:
        """A near copy in another group is that group's version of the fact, and stays."""
        copies = self.analysis.copies
        if self.plain:
            return copies.exact(sentence)
        near = copies.near(sentence)
        same = copies.originals[near] == copies.originals[sentence]
        repeats: Indices = near[same | (self.groups[near] == self.groups[sentence])]
        return repeats
