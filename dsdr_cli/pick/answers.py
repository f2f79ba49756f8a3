"""The sentences that lead a summary with a query: its best matches, and what they lean on."""

import numpy as np

from dsdr_cli.arrays import top
from dsdr_cli.pick.setting import Setting
from dsdr_cli.solvers.problem import Problem

_ANSWERS = 3  # after these the method takes over, and covers what else is relevant
_NEAR_BEST = 0.25  # of the best match's score, for a later one to be an answer too
_RIVAL = 0.6  # and for one that cannot stand alone
_CENTRAL = 0.15  # of a score, so that of equal matches the one that says most leads
_TRIED = 50
_LEADS = 1 / (1 + _CENTRAL) - 1e-6  # of the best match's score, which the first answer has at least


def too_long(setting: Setting, picks: list[int]) -> list[str]:
    """A warning if the budget has no room for the best match, as the picks may pass for it."""
    scores = setting.relevance.scores * setting.eligibility.as_answer
    if not setting.relevance.answered or scores[picks].max(initial=0) >= _LEADS * scores.max():
        return []
    words = setting.analysis.corpus.words[top(scores, 1)[0]]
    return [f"the best match for the query does not fit the budget; it needs --words {words}"]


def answers(setting: Setting, problem: Problem) -> dict[int, float]:
    """The picks in order, with their scores."""
    eligibility, costs, relevance = setting.eligibility, problem.costs, setting.relevance.scores
    if not relevance.any():
        return {}
    scores = relevance * eligibility.as_answer * (costs <= problem.budget)
    says = problem.incidence @ problem.worth * problem.prior / np.sqrt(problem.lengths)
    best = top(scores, _TRIED)
    scores[best] *= 1 + _CENTRAL * says[best] / (says[best].max() or 1)
    found: dict[int, float] = {}
    ruled_out: set[int] = set()
    left, count = problem.budget, 0
    for index in top(scores, _TRIED).tolist():
        if count == _ANSWERS or scores[index] <= _NEAR_BEST * scores.max():
            break
        if index in ruled_out or index in found or costs[index] > left:
            continue
        if found and eligibility.bars[index] and scores[index] < _RIVAL * scores.max():
            continue
        before = eligibility.leaned_on(index)
        both = [index] if before is None or before in found else [index, before]
        for sentence in both if costs[both].sum() <= left else [index]:
            found[sentence] = float(relevance[sentence])
            ruled_out.update(setting.repeats(sentence).tolist())
            left -= int(costs[sentence])
        count += 1
    return found
