"""One summary of one corpus."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from dsdr_cli.arrays import Mask
from dsdr_cli.errors import BudgetError
from dsdr_cli.features.salience import introductions
from dsdr_cli.features.weights import plain_weights, weigh
from dsdr_cli.match.known import recall
from dsdr_cli.match.relevance import relevance
from dsdr_cli.match.sharing import footers
from dsdr_cli.model import Budget, Summary
from dsdr_cli.pick.analysis import Analysis, analyse
from dsdr_cli.pick.answers import too_long
from dsdr_cli.pick.eligibility import judge
from dsdr_cli.pick.evidence import Evidence
from dsdr_cli.pick.left_out import left_out
from dsdr_cli.pick.order import arrange
from dsdr_cli.pick.request import Request
from dsdr_cli.pick.setting import Setting
from dsdr_cli.pick.solve import solve_summary
from dsdr_cli.solvers.problem import Picks
from dsdr_cli.text.corpus import Corpus

NOTHING_NEW = "nothing is new: the known documents already say all of this"
_CURVE = (0.25, 0.5, 1.5, 2, 3, 4)  # lengths tried for the curve, as multiples of the summary's
_CURVE_PICKS = 200
INTRODUCTION = 1.5  # the prior of a sentence that says what a key acronym stands for
_FOOTER = 0.02  # the weight of a sentence that only looks agreed on


@dataclass(frozen=True)
class Before:
    """What the reader has seen: other `texts`, and which of the input's sentences are `stale`."""

    texts: Sequence[str] = ()
    stale: Mask | None = None


def summarize_corpus(
    corpus: Corpus, request: Request, before: Before, evidence: bool, curve: bool = False
) -> Summary:
    analysis = analyse(corpus)
    setting = _prepare(analysis, request, before)
    warnings = setting.relevance.warnings if setting.eligibility.allowed.any() else [NOTHING_NEW]
    picks = solve_summary(setting, request, request.budget)
    ordered = arrange(setting, picks.indices, picks.scores, request.order, not request.plain)
    summary = Summary(
        **request.header(corpus, picks.parameters),
        warnings=(
            *corpus.language.warnings,
            *warnings,
            *picks.warnings,
            *too_long(setting, picks.indices),
        ),
        sentences=tuple(sentence for _, sentence in ordered),
        answered=setting.relevance.answered,
        words=int(corpus.words[picks.indices].sum()),
        input_words=int(corpus.words[setting.prose].sum()),
    )
    if not (evidence or curve or len(corpus.documents) > 1):
        return summary
    proof = Evidence(analysis, analysis.prose(), request.encoder if evidence else None)
    if not (evidence or curve):
        return replace(summary, sentences=proof.disputes(ordered))
    sentences, cited = proof.back(ordered)
    return replace(
        summary,
        sentences=sentences,
        coverage=proof.coverage(picks.indices),
        left_out=left_out(setting, picks.indices, cited),
        curve=_curve(setting, request, proof, picks) if curve else (),
    )


def _prepare(analysis: Analysis, request: Request, before: Before) -> Setting:
    terms, copies = analysis.terms, analysis.copies
    prose = np.ones(len(analysis.corpus), dtype=bool) if request.tuning.paper else analysis.prose()
    known = recall(terms, before.texts) if before.texts else None
    allowed = prose & ~known.sentences if known else prose
    allowed = allowed if before.stale is None else allowed & ~before.stale
    asked = relevance(terms, request.query, allowed, request.encoder)
    if request.plain:
        weights, repeated = plain_weights(terms, prose), np.zeros(len(prose), dtype=bool)
    else:
        families = copies.families()
        repeated = footers(terms, copies.originals, families, analysis.verdicts is not None)
        emphasis = asked.focus * np.where(repeated, _FOOTER, 1)
        weights = weigh(terms, prose, emphasis, copies.originals, families)
    weights = weights.less(known.terms) if known else weights
    favour = np.where(introductions(analysis.corpus), INTRODUCTION, 1)
    if not (request.plain or asked.scores.any()):
        favour = favour * weights.standing()
    return Setting(
        judge(analysis, allowed, request.plain, repeated, favour),
        weights,
        prose,
        np.zeros(len(prose), dtype=np.int64),
        asked,
    )


def _curve(
    setting: Setting, request: Request, proof: Evidence, picks: Picks
) -> tuple[tuple[int, float], ...]:
    """Words and coverage of this summary, and of what the method gives at other budgets."""
    words = setting.analysis.corpus.words
    length = int(words[picks.indices].sum())
    quick = replace(request, tuning=replace(request.tuning, exact=None, solver=None))
    points = {0: 0.0}
    for multiple in _CURVE if 0 < len(picks.indices) <= _CURVE_PICKS else ():
        with suppress(BudgetError):
            budget = Budget(words=max(1, round(multiple * length)))
            other = solve_summary(setting, quick, budget).indices
            points[int(words[other].sum())] = proof.coverage(other)
    if len(picks.indices) > _CURVE_PICKS:  # too long to redo, so its own best parts stand in
        for part in (picks.indices[: len(picks.indices) * k // 6] for k in range(1, 6)):
            points[int(words[part].sum())] = proof.coverage(part)
    points[length] = proof.coverage(picks.indices)
    return tuple(sorted(points.items()))
