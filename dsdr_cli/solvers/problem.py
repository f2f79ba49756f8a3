"""What every solver is given, and what it gives back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from dsdr_cli.arrays import Floats, Indices, Mask, Sparse


def no_repeats(sentence: int) -> Indices:
    return np.empty(0, dtype=np.int64)


@dataclass(frozen=True, kw_only=True)
class Problem:
    """n sentences over d terms, in t groups. A summary is one group."""

    vectors: Sparse  # (n, d) nonnegative, rows of unit length or empty: the papers' V
    weights: Floats  # (n,) how much a sentence matters as a target; 0 for page furniture
    focus: Floats  # (n,) at most 1: how near a sentence is to the query; all 1 without one
    prominence: Floats  # (n,) the focus, lowered for sentences that come late in a document
    worth: Floats  # (d,) how much a term matters, for cover
    candidates: Mask  # (n,) what may be picked
    lengths: Indices  # (n,) words
    costs: Indices  # (n,) what a pick takes from its group's budget: its words, or 1
    documents: Indices  # (n,) each sentence's document
    groups: Indices  # (n,) each sentence's group
    budgets: Indices  # (t,)
    repeats: Callable[[int], Indices] = no_repeats  # the sentences that a pick rules out

    @property
    def budget(self) -> int:
        return int(self.budgets.sum())

    @property
    def expected_picks(self) -> int:
        """About how many sentences the budget holds."""
        picks = np.ceil(self.budget / self.costs[self.candidates].mean())
        return int(min(picks, self.candidates.sum()))


@dataclass(frozen=True)
class Picks:
    """Sentences in the order in which they were picked, and how the solver got there."""

    indices: list[int]
    scores: list[float]
    parameters: Mapping[str, float | str | bool] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
