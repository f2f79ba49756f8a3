"""Discriminative sentence selection: Algorithm 1 of Wang et al. (2009), without building Σ.

Sentences are features and documents are samples: X holds their cosines, and Y says which group
each document is in. Of Σ (Eq. 6) only three things are kept: its diagonal, its columns for the
groups, and one vector a pick, from which the column of the next pick is conditioned (Eq. 9).
"""

import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from dsdr_cli.arrays import (
    Floats,
    Indices,
    Sparse,
    by_label,
    dense_row,
    pool,
    scale_rows,
    squared_norms,
    top,
    unit_rows,
)
from dsdr_cli.solvers import Tuning
from dsdr_cli.solvers.problem import Picks, Problem
from dsdr_cli.solvers.reduction import MOST_CANDIDATES, projected_energy
from dsdr_cli.solvers.selection import WORTHWHILE, Selection

LAMBDA = 1e-5
# Chosen on the five public sets of groups in docs/results.md, each split six ways.
ALPHA_SCALE = 0.3  # α as a multiple of the mean variance of the sentences
LENGTH_POWER = 0.7  # picks go by score / words to this power
SHORTEST = 12  # words; a shorter sentence earns nothing more for its brevity
DAMPING = 0.5  # the power to which a document's term weights are raised
_WORTHWHILE = WORTHWHILE**2  # these scores range more widely than a summary's
_FEWEST_SAMPLES = 4  # a group with fewer documents is cut into passages
_MOST_SAMPLES = 1000  # beyond these, neighbouring documents are pooled
_PASSAGE = 5  # sentences
_SHUFFLES = 200
_CHANCE = 0.2  # the share of shuffles that must separate the groups as well, for the warning
ALIKE = "the groups do not differ more than a random split of the same documents would"
_MOST_CONDITIONED = 1000  # picks; later ones keep the scores that they had by then


class Covariance:
    """Σ for the candidates, conditioned on the picks so far."""

    def __init__(
        self, vectors: Sparse, samples: Sparse, labels: Floats, shares: Floats, tuning: Tuning
    ) -> None:
        """`labels` is Y (samples, groups); `shares` weigh the samples and sum to 1."""
        self._vectors, self._samples, self._shares = vectors, samples, shares
        self._means = vectors @ (samples.T @ shares)
        energy = projected_energy(scale_rows(samples, np.sqrt(shares)), vectors)
        variances = np.maximum(energy - self._means**2, 0)
        self.ridge = tuning.lambda_ or LAMBDA
        self.alpha = tuning.alpha or float(f"{max(ALPHA_SCALE * variances.mean(), LAMBDA):.3g}")
        groups = labels.shape[1]
        centred = labels - shares @ labels
        weighted = shares[:, None] * centred
        self.diagonal = variances + self.alpha * squared_norms(vectors) + self.ridge
        self.with_groups = (vectors @ samples.T) @ weighted
        self.of_groups = centred.T @ weighted + self.ridge * np.eye(groups)
        self.of_groups += self.alpha * (np.eye(groups) - 1 / groups)
        self._factor = np.empty((16, vectors.shape[0]))
        self._picks = 0

    def scores(self) -> Floats:
        """K_iT K_TT⁻¹ K_Ti / K_ii: the share of the groups' variance that each would explain."""
        explained = (self.with_groups @ np.linalg.inv(self.of_groups)) * self.with_groups
        scores: Floats = explained.sum(axis=1) / np.maximum(self.diagonal, self.ridge)
        return scores

    def condition(self, pick: int) -> None:
        vector = dense_row(self._vectors, pick)
        spread = self._samples.T @ (self._shares * (self._samples @ vector))
        column = self._vectors @ (spread + self.alpha * vector) - self._means * self._means[pick]
        column[pick] += self.ridge
        factor = self._factor[: self._picks]
        scale = np.sqrt(max(self.diagonal[pick], self.ridge))
        column = (column - factor[:, pick] @ factor) / scale
        to_groups = self.with_groups[pick] / scale
        self.diagonal -= column**2
        self.with_groups -= np.outer(column, to_groups)
        self.of_groups -= np.outer(to_groups, to_groups)
        if self._picks == len(self._factor):
            self._factor = np.vstack([self._factor, np.empty_like(self._factor)])
        self._factor[self._picks] = column
        self._picks += 1


def solve(problem: Problem, tuning: Tuning) -> Picks:
    samples, groups = _samples(problem, tuning.paper)
    # The paper counts every document alike; by default every group does, whatever its size.
    shares = np.ones(len(groups)) if tuning.paper else 1 / np.bincount(groups)[groups]
    shares /= shares.sum()
    among: Indices = np.flatnonzero(problem.candidates)
    selection = Selection(problem, pooled=tuning.paper)
    by_term, alphas = samples.tocsc(), []
    contests: Iterable[tuple[Indices, Floats]]
    if tuning.paper:
        contests = [(among, np.eye(len(problem.budgets))[groups])]
    else:
        contests = _each_against_the_rest(problem, samples, groups, shares)
    for rows, labels in contests:
        columns = np.unique(problem.vectors[rows].indices)
        vectors = problem.vectors[rows][:, columns]
        covariance = Covariance(vectors, by_term[:, columns].tocsr(), labels, shares, tuning)
        if tuning.paper:
            _select(selection, rows, covariance, 1, 0)
        else:
            _select(selection, rows, covariance, _favour(problem, rows, covariance), _WORTHWHILE)
        alphas.append(covariance.alpha)
    warnings = [ALIKE] if _could_be_chance(problem, samples, groups) else []
    alpha = float(f"{np.mean(alphas):.3g}") if tuning.alpha is None else tuning.alpha
    return selection.picks(warnings, alpha=alpha, lambda_=tuning.lambda_ or LAMBDA)


def _select(
    selection: Selection, rows: Indices, covariance: Covariance, favour: Floats | int, floor: float
) -> None:
    for count in itertools.count():
        if count <= _MOST_CONDITIONED:
            scores = covariance.scores() * favour
        if (best := selection.best(rows, scores, floor if count else 0)) is None:
            return
        selection.take(rows[best], scores[best])
        if count < _MOST_CONDITIONED:
            covariance.condition(best)


def _favour(problem: Problem, among: Indices, covariance: Covariance) -> Floats:
    """A factor on each score, for brevity, the query and covariance with the sentence's group.

    A few picks explain the group, and without the last the later ones would chase noise.
    """
    lean = covariance.with_groups[:, 0]
    lean = np.maximum(lean / (abs(lean).max() or 1), 1e-3)
    price = np.maximum(problem.lengths[among], SHORTEST) ** LENGTH_POWER
    favour: Floats = lean * problem.focus[among] / price
    return favour


def _samples(problem: Problem, paper: bool) -> tuple[Sparse, Indices]:
    """Unit vectors for the documents, and their groups.

    A group of very few documents is cut into passages, as a covariance needs samples. In a
    group of very many, neighbouring documents are pooled.
    """
    labels = np.zeros(len(problem.groups), dtype=np.int64)
    groups: list[int] = []
    most = max(_FEWEST_SAMPLES, _MOST_SAMPLES // len(problem.budgets))
    for group, members in enumerate(by_label(problem.groups, len(problem.budgets))):
        rows = members[problem.targets[members] > 0]
        if not len(rows):  # a group with no words stands for itself by its first sentence
            rows = members[:1]
        names, units = np.unique(problem.documents[rows], return_inverse=True)
        if not paper and len(names) < _FEWEST_SAMPLES:
            units = np.arange(len(rows)) // np.clip(len(rows) // _FEWEST_SAMPLES, 1, _PASSAGE)
        if not paper and units.max() >= most:
            units = units * most // (units.max() + 1)
        labels[rows] = len(groups) + units
        groups += [group] * (int(units.max()) + 1)
    pooled = pool(problem.vectors, labels, (problem.targets > 0).astype(float))
    if not paper:
        pooled.data **= DAMPING
    return unit_rows(pooled), np.array(groups)


def _each_against_the_rest(
    problem: Problem, samples: Sparse, groups: Indices, shares: Floats
) -> Iterator[tuple[Indices, Floats]]:
    """For each group, its candidates and a Y of two columns: the group, and all the others.

    Only candidates that covary positively with their group are kept: the score is blind to sign.
    """
    count = len(problem.budgets)
    centres, overall = pool(samples, groups, shares * count), samples.T @ shares
    for group, members in enumerate(by_label(problem.groups, count)):
        rows, budget = members[problem.candidates[members]], problem.budgets[group]
        vectors = problem.vectors[rows]
        lean = (vectors @ centres[[group]].T).toarray().ravel() - vectors @ overall
        if np.isnan(lean).any():
            raise FloatingPointError("a group's sentences have no numbers to rank them by")
        focus = problem.focus[rows]
        if len(rows) and np.ptp(focus):  # what a query asks for stays in, whichever way it leans
            lean = np.where(focus > focus.max() / 2, abs(lean).max(), lean)
        # A group that fits whole keeps everything, and any group keeps its best sentence.
        whole = problem.costs[rows].sum() <= budget
        kept = len(rows) if whole else max(int((lean > 0).sum()), 1)
        rows = rows[
            top(np.where(lean > 0, lean * problem.focus[rows] * problem.prior[rows], lean), kept)
        ]
        needed = np.searchsorted(np.cumsum(problem.costs[rows]), 4 * budget)
        if len(rows):
            shortlist = np.sort(rows[: max(MOST_CANDIDATES // count, int(needed) + 1)])
            yield shortlist, np.eye(2)[(groups != group).astype(int)]


def _could_be_chance(problem: Problem, samples: Sparse, groups: Indices) -> bool:
    """A permutation test of the spread between the groups' centres, given enough documents."""
    sizes = np.bincount(groups)
    if (
        len(groups) > min(problem.documents.max() + 1, _MOST_SAMPLES)
        or sizes.min() < _FEWEST_SAMPLES
    ):
        return False
    gram = (samples @ samples.T).toarray()
    blocks = np.split(np.arange(len(groups)), np.cumsum(sizes)[:-1])

    def spread(order: Indices) -> float:
        return float(sum(gram[order[b]][:, order[b]].sum() / len(b) for b in blocks))

    random, observed = np.random.default_rng(0), spread(np.arange(len(groups))) - 1e-9
    shuffled = (spread(random.permutation(len(groups))) for _ in range(_SHUFFLES))
    return sum(value >= observed for value in shuffled) > _CHANCE * _SHUFFLES
