"""Summarize an input, whole or group by group."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean
from typing import Unpack

import numpy as np

from dsdr_cli.arrays import Indices, Mask, by_label
from dsdr_cli.errors import InputError, LimitError
from dsdr_cli.fields.scope import Scope
from dsdr_cli.match.known import said_earlier
from dsdr_cli.match.relevance import UNANSWERED
from dsdr_cli.model import Group, Summary
from dsdr_cli.pick.analysis import analyse
from dsdr_cli.pick.evidence import disagreements
from dsdr_cli.pick.request import Options, Request, summary_request
from dsdr_cli.pick.summarizing import NOTHING_NEW, Before, summarize_corpus
from dsdr_cli.text.build import build_corpus
from dsdr_cli.text.corpus import Corpus
from dsdr_cli.text.filtering import checked_column, scoped_corpus
from dsdr_cli.text.grouping import Grouping, group
from dsdr_cli.text.intake import Documents, as_documents, skipped_in

MOST_SUMMARIES = 10_000
_NAMED = 10  # groups in one warning
_RECENT = 200  # picks of earlier periods, whose subjects a later one plays down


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
    method, words, sentences, ratio, query, where, group_by, order and so on. `known` documents
    were read before, and what they say is left out. Without `evidence`, coverage, also_in and
    left_out are not computed. With `curve`, shorter and longer summaries are made too, for their
    coverage.
    """
    request = summary_request(options, known is not None)
    inputs = as_documents(documents)
    corpus, warnings = scoped_corpus(inputs, request.scope)
    if request.order == "date" and len(corpus):
        checked_column(corpus, "date", "--order date")
    before = Before() if known is None else _read_before(known, corpus, request.scope)
    if request.scope.group_by and len(corpus):
        summary = _digest(corpus, request, before, evidence)
    else:
        summary = summarize_corpus(corpus, request, before, evidence, curve)
    return replace(
        summary,
        documents=inputs,
        warnings=(*warnings, *summary.warnings, *disagreements(summary.sentences)),
        skipped=skipped_in(documents, known),
    )


def _read_before(known: Documents, corpus: Corpus, scope: Scope) -> Before:
    language = None if corpus.language.others else corpus.language.code
    texts = build_corpus(as_documents(known, "known document"), Scope(language, scope.lines)).claims
    if not texts:
        raise InputError("--known has no text; leave it out, or name the documents already read")
    return Before(texts)


def _digest(corpus: Corpus, request: Request, before: Before, evidence: bool) -> Summary:
    """A group that cannot be summarized says why, and fails the run only if all do."""
    grouping = group(corpus, request.scope, MOST_SUMMARIES)
    groups, made, errors, warnings, unanswered = {}, [], [], list[str](), list[str]()
    for name, part, outcome in _each_group(corpus, grouping, request, before, evidence):
        found = Group(name=name, size=part.size, words=0, sentences=())
        if isinstance(outcome, InputError):
            errors.append(outcome)
            found = replace(found, input_words=int(part.words.sum()), note=str(outcome))
        else:
            made.append(outcome)
            warnings += [w for w in outcome.warnings if not w.startswith((NOTHING_NEW, UNANSWERED))]
            unanswered += [name] * (outcome.answered is False)
            found = replace(
                found,
                words=outcome.words,
                sentences=outcome.sentences,
                coverage=outcome.coverage,
                input_words=outcome.input_words,
                note=None if outcome.sentences else "all that it says was said before",
            )
        groups[name] = found
    if not made:
        raise errors[0]
    warnings += [f"{name}: {found.note}" for name, found in groups.items() if found.note]
    if unanswered:
        more = f" and {len(unanswered) - _NAMED:,} more" * (len(unanswered) > _NAMED)
        warnings.append(f"{UNANSWERED} in {', '.join(unanswered[:_NAMED])}{more}")
    sizes = [part.input_words for part in made]
    return Summary(
        **request.header(corpus, made[0].parameters),
        warnings=tuple(dict.fromkeys(warnings)),
        groups=groups,
        answered=any(part.answered for part in made) if request.query else None,
        sentences=tuple(sentence for part in made for sentence in part.sentences),
        words=sum(part.words for part in made),
        input_words=sum(sizes),
        coverage=round(fmean([p.coverage or 0 for p in made], sizes), 6) if evidence else None,
    )


def _each_group(
    corpus: Corpus, grouping: Grouping, request: Request, before: Before, evidence: bool
) -> Iterator[tuple[str, Corpus, Summary | InputError]]:
    members = by_label(grouping.labels + 1, len(grouping.names) + 1)[1:]
    periods = 0 if request.plain else grouping.periods
    stale, told = _stale(corpus, members[:periods]), list[str]()
    for number, (name, rows) in enumerate(zip(grouping.names, members, strict=True)):
        part = corpus.select(rows)
        seen = (
            Before([*before.texts, *told[-_RECENT:]], stale[rows]) if number < periods else before
        )
        try:
            summary = summarize_corpus(part, request, seen, evidence)
        except LimitError:
            raise
        except InputError as error:
            yield name, part, error
        else:
            told += [sentence.text for sentence in summary.sentences]
            yield name, part, summary


def _stale(corpus: Corpus, periods: list[Indices]) -> Mask:
    """The sentences that only repeat an earlier period, whether or not that one's were picked."""
    stale = np.zeros(len(corpus), dtype=bool)
    if len(periods) > 1:
        rows = np.concatenate(periods)
        labels = np.repeat(np.arange(len(periods)), list(map(len, periods)))
        analysis = analyse(corpus.select(rows, labels))
        stale[rows] = said_earlier(analysis.terms, analysis.copies.originals, labels)
    return stale
