"""Make picks read well: what may follow them, and in what order they come."""

from dataclasses import replace

import numpy as np

from dsdr_cli.model import Sentence
from dsdr_cli.posing import Setting
from dsdr_cli.solvers.problem import Picks, Problem
from dsdr_cli.solvers.selection import Selection


def follow_on(setting: Setting, problem: Problem, picks: Picks, by_count: bool) -> Picks:
    """Spend what is left, once the sentences that stand alone have run out, on the others.

    If all the prose fits, all of it is given. Otherwise a sentence may follow the one that it
    leans on, and a budget in sentences may be filled with short ones.
    """
    analysis, costs = setting.analysis, problem.costs
    selection = Selection(replace(problem, candidates=analysis.distinct(setting.allowed)))
    for index, score in zip(picks.indices, picks.scores, strict=True):
        selection.take(index, score)
    rest = np.flatnonzero(selection.unused)
    zeros = np.zeros(len(costs))
    if costs[picks.indices].sum() + costs[rest].sum() <= problem.budget:
        selection.fill(rest.tolist(), zeros)
    elif not setting.plain and not (selection.unused & problem.candidates).any():
        taken = set(picks.indices)
        for index in rest[~analysis.slight[rest]].tolist():
            if index - 1 in taken and problem.documents[index - 1] == problem.documents[index]:
                selection.fill([index], zeros)
                taken.update(selection.indices[-1:])
    if by_count:
        sound = [k for k in rest.tolist() if setting.plain or not analysis.corpus.flaws[k]]
        selection.fill(sorted(sound, key=analysis.empty.__getitem__), zeros)
    return replace(picks, indices=selection.indices, scores=selection.scores)


def arrange(
    setting: Setting, indices: list[int], scores: list[float], order: str, introduce: bool = False
) -> list[tuple[int, Sentence]]:
    """The picks with their ranks, by rank or in the order of the sources.

    With `introduce`, the document whose first pick best introduces the subject comes first.
    """
    corpus = setting.analysis.corpus
    ranked = [
        (index, corpus.sentence(index, rank, score))
        for rank, (index, score) in enumerate(zip(indices, scores, strict=True), 1)
    ]
    if order == "rank" or not ranked:
        return ranked
    first = corpus.owners[_opener(setting, indices)] if introduce else -1
    return sorted(ranked, key=lambda pair: (pair[1].document != first, pair[0]))


def _opener(setting: Setting, indices: list[int]) -> int:
    """Of each document's first pick, the one that comes early and is most like the whole."""
    picks = np.sort(indices)
    firsts = picks[np.unique(setting.analysis.corpus.owners[picks], return_index=True)[1]]
    vectors, weights = setting.weights.vectors, setting.weights.prominence
    typical = vectors[firsts] @ (vectors.T @ setting.weights.targets)
    fitness = typical * weights[firsts] ** 2 * setting.analysis.standalone[firsts]
    # The given order stands unless another opening is clearly better.
    return int(firsts[np.argmax(fitness >= 0.8 * fitness.max())])
