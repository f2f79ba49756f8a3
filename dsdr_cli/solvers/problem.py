"""What every solver is given, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from dsdr_cli.arrays import Floats, Indices, Mask, Sparse


@dataclass(frozen=True, kw_only=True)
class Problem:
    """n sentences over d terms, in t groups. A summary is one group."""

    vectors: Sparse  # (n, d) rows of unit length or empty: the papers' V
    incidence: Sparse  # (n, d) ones: which terms a sentence holds, for cover
    targets: Floats  # (n,) how much a sentence matters as a target; 0 for page furniture
    focus: Floats  # (n,) at most 1: how near a sentence is to the query; all 1 without one
    prominence: Floats  # (n,) the focus, lowered for sentences that come late in a document
    worth: Floats  # (d,) how much a term matters, for cover
    prior: Floats  # (n,) positive: what a default method multiplies a sentence's gain by
    candidates: Mask  # (n,) what may be picked
    lengths: Indices  # (n,) words
    costs: Indices  # (n,) what a pick takes from its group's budget: its words, or 1
    documents: Indices  # (n,) each sentence's document
    groups: Indices  # (n,) each sentence's group
    budgets: Indices  # (t,)
    repeats: Mapping[int, Indices] = field(default_factory=dict)  # what a pick rules out

    def __post_init__(self) -> None:
        numbers = (self.targets, self.focus, self.prominence, self.worth, self.prior)
        if not all(np.isfinite(array.sum()) for array in (self.vectors.data, *numbers)):
            raise FloatingPointError("a problem holds a number that is not finite")

    def ruled_out(self, pick: int) -> Indices:
        return self.repeats.get(int(pick), np.empty(0, dtype=np.int64))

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
