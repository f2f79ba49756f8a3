"""What groups have in common: sentences that have a counterpart in most of them."""

from dataclasses import replace

import numpy as np

from dsdr_cli.arrays import Indices, Mask, dense_row, occurrence, presence, top
from dsdr_cli.errors import BudgetError
from dsdr_cli.match.copies import RELATED
from dsdr_cli.match.opinions import opposite_tone
from dsdr_cli.match.sameness import backs
from dsdr_cli.match.sharing import common_worth
from dsdr_cli.model import Sentence
from dsdr_cli.pick.analysis import Analysis
from dsdr_cli.pick.eligibility import Bar, bars, judge
from dsdr_cli.pick.order import arrange
from dsdr_cli.pick.request import Request, summary_request
from dsdr_cli.pick.setting import Setting
from dsdr_cli.pick.solve import solve
from dsdr_cli.text.standalone import DOUBTS

_TRIED = 400  # sentences, those richest in shared words
# Content words, short of which two sentences are alike by chance: three can be one name or one set
# phrase. Opinions are all on one subject, and need fewer.
_SHARED_WORDS, _SHARED_IN_OPINIONS = 4, 3


def common_ground(
    setting: Setting, counted: Mask, picks: list[int], request: Request
) -> tuple[Sentence, ...]:
    """Cover the terms that the groups share, if possible with sentences that none was given."""
    analysis = setting.analysis
    sound = counted & np.isin(bars(analysis, counted), (Bar.NONE, Bar.SHORT))
    sound &= analysis.corpus.flawed("", *DOUBTS) & ~setting.eligibility.aside
    given = np.zeros_like(sound)
    for index in picks:
        given[analysis.copies.near(index)] = True
    terms = analysis.terms
    worth, held = common_worth(terms, setting.groups, counted), presence(terms.counts)
    weights = replace(setting.weights, vectors=terms.counts, incidence=held, worth=worth)
    shared = replace(setting, weights=weights)
    found = _among(shared, counted, sound & ~given, request)
    return found or _among(shared, counted, sound & given, request)


def _among(setting: Setting, counted: Mask, open_: Mask, request: Request) -> tuple[Sentence, ...]:
    analysis, groups, weights = setting.analysis, setting.groups, setting.weights
    corpus = analysis.corpus
    rows = np.flatnonzero(analysis.copies.distinct(open_))
    tried = rows[top((weights.incidence @ weights.worth / corpus.words)[rows], _TRIED)].tolist()
    others = {k: _counterparts(analysis, groups, counted, k) for k in tried}
    allowed = np.zeros(len(corpus), dtype=bool)
    allowed[
        [k for k in tried if 2 * (len(others[k]) + 1) > len(setting.names) and len(others[k])]
    ] = True
    everyone = Setting(
        judge(analysis, allowed), weights, counted, np.zeros_like(groups), setting.relevance
    )
    try:
        found = solve(everyone, summary_request({}), request.budget)
    except BudgetError:
        return ()
    shown: set[int] = set()
    kept = []
    for index in found.indices:  # a counterpart is not shown again in its own right
        if shown.isdisjoint([index, *others[index]]):
            kept.append(index)
            shown.update([index, *others[index]])
    scores = [found.scores[found.indices.index(index)] for index in kept]
    ordered = arrange(everyone, kept, scores, request.order)
    return tuple(_with_counterparts(analysis, s, k, others[k]) for k, s in ordered)


def _counterparts(analysis: Analysis, groups: Indices, counted: Mask, index: int) -> Indices:
    """The closest sentence of each other group, unless one alone denies, or their tones clash."""
    copies, words = analysis.copies, analysis.terms.words
    found = copies.alike(index, RELATED)
    found = found[counted[found] & (groups[found] != groups[index])]
    held, own = words[found], dense_row(words, index)
    shared, telling = held @ own, held @ (own * ~analysis.vague)
    fewest = min(_SHARED_IN_OPINIONS, words[[index]].nnz)
    enough = telling >= _SHARED_WORDS if analysis.verdicts is None else shared >= fewest
    read = np.flatnonzero(shared >= fewest)
    read = read[occurrence(groups[found[read]]) < 3]
    mine, theirs = copies.statement(index), map(copies.statement, found[read].tolist())
    fit = [
        other.denies == mine.denies and (enough[k] or backs(other, mine))
        for k, other in zip(read, theirs, strict=True)
    ]
    found = found[read[fit]]
    found = found[~opposite_tone(analysis.corpus, index, found)]
    closest: Indices = found[occurrence(groups[found]) == 0]
    return closest


def _with_counterparts(
    analysis: Analysis, sentence: Sentence, index: int, others: Indices
) -> Sentence:
    statement, place = analysis.copies.statement, analysis.corpus.place
    agreeing = [k for k in sorted(others.tolist()) if backs(statement(k), statement(index))]
    related = tuple(place(k) for k in sorted(others.tolist()) if k not in agreeing)
    return replace(
        sentence, also_in=tuple(map(place, agreeing)), related=related, backing=len(agreeing) + 1
    )
