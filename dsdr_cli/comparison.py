"""The comparing pipeline."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Unpack

import numpy as np

from dsdr_cli.arrays import Mask
from dsdr_cli.errors import InputError
from dsdr_cli.features.keywords import Distinction, distinction
from dsdr_cli.features.typicality import typicality
from dsdr_cli.features.weights import for_contrast, plain_weights, weigh
from dsdr_cli.match.relevance import relevance
from dsdr_cli.match.sharing import boilerplate, footers, identical_groups, in_every_group
from dsdr_cli.model import Comparison, Group
from dsdr_cli.pick.analysis import Analysis, analyse
from dsdr_cli.pick.common import common_ground
from dsdr_cli.pick.eligibility import judge
from dsdr_cli.pick.evidence import Evidence
from dsdr_cli.pick.order import arrange
from dsdr_cli.pick.request import Options, Request, comparison_request
from dsdr_cli.pick.setting import Setting
from dsdr_cli.pick.solve import solve
from dsdr_cli.solvers.problem import Picks
from dsdr_cli.text.filtering import checked_column
from dsdr_cli.text.grouping import Grouping, in_groups
from dsdr_cli.text.intake import Documents, skipped_in

MOST_GROUPS = 500
_STRICTNESS = 2  # a doubt must weigh more against the scores of dss, which range widely
_UNDER_QUERY = 0.25  # the power of typicality, which must not outweigh what was asked
NO_DIFFERENCE = "the groups do not differ: each holds the same sentences"


def compare(
    groups: Mapping[str, Documents] | Documents,
    *,
    common: bool = False,
    evidence: bool = True,
    **options: Unpack[Options],
) -> Comparison:
    """Pick, for each group of documents, the sentences that best tell it from the others.

    `groups` maps names to documents or, with `group_by`, is the documents. `options` are named as
    on the command line: method, words, sentences, ratio, query, where, order and so on. The budget
    is for each group. With `common`, what the groups share is summarized too. Without `evidence`,
    coverage and also_in are not computed.
    """
    request = comparison_request(options)
    inputs, corpus, grouping, warnings = in_groups(groups, request.scope, MOST_GROUPS)
    if len(grouping.names) < 2:
        found = f"only {grouping.names[0]}" if grouping.names else "none"
        raise InputError(f"a comparison needs two or more groups, and there is {found}")
    if request.order == "date" and len(corpus):
        checked_column(corpus, "date", "--order date")
    analysis = analyse(corpus)
    setting, counted, marks = _prepare(analysis, grouping, request)
    picks = solve(setting, request, request.budget)
    phrases = marks.keywords()
    sides = {
        name: replace(
            _side(setting, picks, number, request.order, evidence),
            phrases=phrases[number] if picks.indices else (),
        )
        for number, name in enumerate(grouping.names)
    }
    warnings += [
        *corpus.language.warnings,
        *setting.relevance.warnings,
        *picks.warnings,
        *_gaps(setting, sides),
    ]
    if len(corpus.documents) == 2 and not analysis.copies.families().any():
        warnings.append(
            "these look like two versions of one document; dsdr diff lists what changed"
        )
    shared = common_ground(setting, counted, picks.indices, request) if common else None
    return Comparison(
        **request.header(corpus, picks.parameters),
        warnings=tuple(warnings),
        skipped=skipped_in(*groups.values() if isinstance(groups, Mapping) else [groups]),
        documents=inputs,
        groups=sides,
        answered=setting.relevance.answered,
        common=shared,
    )


def _prepare(
    analysis: Analysis, grouping: Grouping, request: Request
) -> tuple[Setting, Mask, Distinction]:
    """The setting, the sentences that count as a group's own writing, and what marks it."""
    groups, names = grouping.labels, grouping.names
    by_document = np.zeros(len(analysis.corpus.documents), dtype=np.int64)
    by_document[analysis.corpus.owners] = groups
    prose = np.full(len(groups), request.tuning.paper)
    for number, name in enumerate(names):
        if not (analysis.terms.worded & (groups == number)).any() and not request.scope.group_by:
            raise InputError(f"group {name} has no text to compare; fill it or leave it out")
        prose |= analysis.prose(groups == number)
    shared = in_every_group(analysis.copies.originals, groups)
    if shared[prose].all():  # the groups can differ only in headings, tables and the like
        prose = prose | ~shared
    if request.plain:
        asked = relevance(analysis.terms, None, prose, None)
        allowed = prose & ~shared if shared[prose].all() else prose
        weights = plain_weights(analysis.terms, prose)
        setting = Setting(judge(analysis, allowed, True), weights, prose, groups, asked, names)
        return setting, prose, distinction(analysis.terms, groups, allowed)
    terms, originals = analysis.terms, analysis.copies.originals
    families = analysis.copies.families(by_document)
    counted = prose & ~boilerplate(terms, originals, groups, families)
    opinions = analysis.verdicts is not None
    if not opinions:
        counted &= ~footers(terms, originals, families, opinions)
    asked = relevance(terms, request.query, counted & ~shared, request.encoder)
    weights = for_contrast(weigh(terms, counted, asked.focus, originals, families), terms)
    marks = distinction(terms, groups, counted & ~shared)
    favour = typicality(marks, opinions)
    if asked.scores.any():
        favour = favour**_UNDER_QUERY * (asked.focus / asked.focus.max()) ** 2
    eligibility = judge(analysis, counted & ~shared, favour=favour, strictness=_STRICTNESS)
    return Setting(eligibility, weights, prose, groups, asked, names), counted, marks


def _side(setting: Setting, picks: Picks, number: int, order: str, evidence: bool) -> Group:
    mine = [k for k, index in enumerate(picks.indices) if setting.groups[index] == number]
    indices, scores = [picks.indices[k] for k in mine], [picks.scores[k] for k in mine]
    ordered = arrange(setting, indices, scores, order)
    corpus, members = setting.analysis.corpus, setting.groups == number
    group = Group(
        name=setting.names[number],
        size=len(np.unique(corpus.owners[members])),
        input_words=int(corpus.words[members & setting.prose].sum()),
        words=int(corpus.words[indices].sum()),
        sentences=tuple(sentence for _, sentence in ordered),
    )
    if not evidence:
        return group
    proof = Evidence(setting.analysis, setting.prose & members)
    return replace(group, sentences=proof.back(ordered)[0], coverage=proof.coverage(indices))


def _gaps(setting: Setting, sides: Mapping[str, Group]) -> list[str]:
    """Which groups are alike, and why any has no sentence."""
    has_own = np.bincount(setting.groups, setting.eligibility.allowed) > 0
    if not has_own.any():
        return [NO_DIFFERENCE]
    twins = [
        f"groups {setting.names[a]} and {setting.names[b]} do not differ from each other"
        for a, b in identical_groups(setting.analysis.copies.originals, setting.groups)
    ]
    return twins + [
        f"no sentence was picked for group {name}"
        if own
        else f"group {name} says nothing that the others do not"
        for own, (name, side) in zip(has_own, sides.items(), strict=True)
        if not side.sentences
    ]
