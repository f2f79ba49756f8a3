"""From analysed text to a solver's problem: what is reconstructed, and within what budget."""

from dataclasses import dataclass

import numpy as np

from dsdr_cli.arrays import Indices, Mask, by_label
from dsdr_cli.errors import BudgetError
from dsdr_cli.features.weights import Weights
from dsdr_cli.match.relevance import Relevance
from dsdr_cli.model import Budget
from dsdr_cli.pick.analysis import Analysis
from dsdr_cli.pick.eligibility import Eligibility
from dsdr_cli.solvers.problem import Problem


@dataclass(frozen=True)
class Setting:
    """An input made ready for any budget."""

    eligibility: Eligibility
    weights: Weights
    prose: Mask  # what a ratio is a share of
    groups: Indices
    relevance: Relevance
    names: tuple[str, ...] = ("",)

    @property
    def analysis(self) -> Analysis:
        return self.eligibility.analysis

    def pose(self, budget: Budget) -> Problem:
        """Raises BudgetError if a group has sentences and none of them fits."""
        corpus, eligibility = self.analysis.corpus, self.eligibility
        costs = np.ones_like(corpus.words) if budget.sentences else corpus.words
        allowed, candidates = eligibility.allowed, np.zeros(len(costs), dtype=bool)
        budgets = np.zeros(len(self.names), dtype=np.int64)
        too_long = []
        for group, members in enumerate(by_label(self.groups, len(self.names))):
            if not len(rows := members[allowed[members]]):
                continue
            budgets[group] = allowance = self._allowance(budget, members)
            # A group that fits whole is given whole. A summary gets there by being topped up.
            whole = len(self.names) > 1 and costs[rows].sum() <= allowance
            rows = eligibility.considered(rows, whole)
            if not len(fitting := rows[costs[rows] <= allowance]):
                too_long.append((int(costs[rows].min()), self.names[group]))
                continue
            best = eligibility.candidates(fitting, whole, self.weights.focus)
            candidates[self.analysis.copies.firsts(best)] = True
        if too_long:
            least, name = max(too_long)
            raise BudgetError(
                f"no sentence{f' of group {name}' if name else ''} fits the budget;"
                f" the smallest that works is --words {least}"
            )
        return Problem(
            vectors=self.weights.vectors,
            incidence=self.weights.incidence,
            targets=self.weights.targets,
            focus=self.weights.focus,
            prominence=self.weights.prominence,
            worth=self.weights.worth,
            prior=eligibility.prior,
            candidates=candidates,
            lengths=corpus.words,
            costs=costs,
            documents=corpus.owners,
            groups=self.groups,
            budgets=budgets,
        )

    def _allowance(self, budget: Budget, members: Indices) -> int:
        """The budget as a count. A ratio is of the prose, and always admits one sentence."""
        words = self.analysis.corpus.words
        if budget.ratio is None:
            most = len(words) if budget.sentences else int(words.sum())
            return min(budget.sentences or budget.words or 0, most)
        share = int(budget.ratio * words[members[self.prose[members]]].sum() + 1e-9)
        return max(share, self.eligibility.shortest(members))

    def repeats(self, sentence: int, retold: bool = False) -> Indices:
        """What adds nothing to a pick and, with `retold`, what tells of the same in other words.

        A near copy in another group is that group's version of the fact, and stays.
        """
        copies = self.analysis.copies
        if self.eligibility.plain:
            return copies.exact(sentence)
        near = copies.near(sentence)
        near = np.union1d(near, self.analysis.retold(sentence)) if retold else near
        same = copies.originals[near] == copies.originals[sentence]
        repeats: Indices = near[same | (self.groups[near] == self.groups[sentence])]
        return repeats
