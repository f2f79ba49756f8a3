"""The summarizing pipeline."""

from contextlib import suppress
from dataclasses import replace
from typing import Unpack

import numpy as np

from dsdr_cli.errors import BudgetError
from dsdr_cli.features.weights import plain_weights, weigh
from dsdr_cli.match.known import recall
from dsdr_cli.match.relevance import focus
from dsdr_cli.model import Budget, Summary
from dsdr_cli.pick.analysis import Analysis, analyse
from dsdr_cli.pick.eligibility import judge
from dsdr_cli.pick.evidence import Evidence
from dsdr_cli.pick.order import arrange
from dsdr_cli.pick.request import Options, Request, summary_request
from dsdr_cli.pick.setting import Setting
from dsdr_cli.pick.solve import solve
from dsdr_cli.solvers.problem import Picks
from dsdr_cli.text.corpus import Documents, as_documents, build_corpus, skipped_in

NOTHING_NEW = "nothing is new: the known documents already say all of this"
_CURVE = (0.25, 0.5, 1.5, 2, 3, 4)  # lengths tried for the curve, as multiples of the summary's
_CURVE_PICKS = 200


def summarize(
    documents: Documents,
    *,
    known: Documents | None = None,
    evidence: bool = True,
    curve: bool = False,
    **options: Unpack[Options],
) -> Summary:
    """Pick the sentences that best reconstruct the documents, within a budget.

    A string is a document's text, never a path. `options` are named as on the command line:
    method, words, sentences, ratio, query, paper, language, lines, order, seed, lambda_, gamma,
    solver and exact. `known` documents were read before, and what they say is left out.
    Without `evidence`, coverage, also_in and left_out are not computed. With `curve`, shorter
    and longer summaries are made too, for their coverage.
    """
    request = summary_request(options, known is not None)
    analysis = analyse(build_corpus(as_documents(documents), request.language, request.lines))
    setting, warnings = _prepare(analysis, request, known)
    picks = solve(setting, request, request.budget, top_up=True)
    ordered = arrange(setting, picks.indices, picks.scores, request.order, not request.plain)
    words = analysis.corpus.words
    summary = Summary(
        method=request.name,
        parameters={**picks.parameters, "paper": request.tuning.paper},
        language=analysis.corpus.language.code,
        budget=request.budget,
        query=request.query,
        warnings=(*analysis.corpus.language.warnings, *warnings, *picks.warnings),
        skipped=skipped_in(documents, known),
        documents=analysis.corpus.documents,
        sentences=tuple(sentence for _, sentence in ordered),
        words=int(words[picks.indices].sum()),
        input_words=int(words[setting.prose].sum()),
    )
    if not (evidence or curve):
        return summary
    proof = Evidence(analysis, analysis.prose())
    sentences, heard = proof.back(ordered)
    summary = replace(
        summary,
        sentences=sentences,
        coverage=proof.coverage(picks.indices),
        left_out=proof.left_out(picks.indices, heard),
    )
    return replace(summary, curve=_curve(setting, request, proof, picks)) if curve else summary


def _prepare(
    analysis: Analysis, request: Request, known: Documents | None
) -> tuple[Setting, list[str]]:
    everything = np.ones(len(analysis.corpus), dtype=bool)
    prose = everything if request.tuning.paper else analysis.prose()
    groups = np.zeros(len(prose), dtype=np.int64)
    terms, copies = analysis.terms, analysis.copies
    if request.plain:
        return Setting(judge(analysis, prose, True), plain_weights(terms, prose), prose, groups), []
    seen, allowed = None, prose
    if known is not None:
        seen = recall(terms, as_documents(known, "known document"), request.lines)
        allowed = prose & ~seen.sentences
    emphasis, warnings = focus(terms, request.query, allowed)
    weights = weigh(terms, prose, emphasis, copies.originals, copies.families())
    weights = weights.less(seen.terms) if seen else weights
    setting = Setting(judge(analysis, allowed), weights, prose, groups)
    return setting, warnings if setting.eligibility.allowed.any() else [NOTHING_NEW]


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
            other = solve(setting, quick, budget, top_up=True).indices
            points[int(words[other].sum())] = proof.coverage(other)
    if len(picks.indices) > _CURVE_PICKS:  # too long to redo, so its own best parts stand in
        for part in (picks.indices[: len(picks.indices) * k // 6] for k in range(1, 6)):
            points[int(words[part].sum())] = proof.coverage(part)
    points[length] = proof.coverage(picks.indices)
    return tuple(sorted(points.items()))
