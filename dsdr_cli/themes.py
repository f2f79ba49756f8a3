"""What documents say, and how many of them say it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Unpack

import numpy as np

from dsdr_cli.arrays import Indices, by_label, occurrence
from dsdr_cli.errors import InputError
from dsdr_cli.features.encoder import MOST_ENCODED, Encoder, encoder
from dsdr_cli.features.space import Space
from dsdr_cli.features.terms import Analyzer
from dsdr_cli.features.tone import tones
from dsdr_cli.fields.scope import Scope, ScopeOptions, make_scope
from dsdr_cli.model import Budget, Document, Mention, Share, Theme, Themes
from dsdr_cli.options import check_model, check_names, whole_number
from dsdr_cli.pick import shares
from dsdr_cli.pick.portraits import Portraits
from dsdr_cli.pick.sides import by_side
from dsdr_cli.pick.theming import Theming
from dsdr_cli.text.corpus import Corpus
from dsdr_cli.text.entries import entries
from dsdr_cli.text.filtering import scoped_corpus
from dsdr_cli.text.grouping import group
from dsdr_cli.text.intake import Documents, as_documents, skipped_in
from dsdr_cli.text.points import find_points

FEWEST_DOCUMENTS = 5
MOST_THEMES = 500
MOST_GROUPS = 500
_SMALLEST_SHARE = 0.002  # of the documents, for a theme to be worth naming
_TONES = {1: "praise", -1: "complaint", 0: None}


def find_themes(
    documents: Documents,
    *,
    themes: int | None = None,
    model: Any = None,
    **options: Unpack[ScopeOptions],
) -> Themes:
    """Find the themes that the documents raise, with counts and quotations.

    A string is a document's text, never a path. `themes` asks for that many, `model` adds a
    sentence encoder, and `options` are named as on the command line: where, group_by and so on.
    """
    check_names(options, ScopeOptions.__optional_keys__)
    wanted = None if themes is None else whole_number("themes", themes, 1, MOST_THEMES)
    scope, meaning = make_scope(options), None if check_model(model) is None else encoder(model)
    inputs, corpus, warnings = _respondents(as_documents(documents), scope)
    found, firsts = [], {}
    if corpus.size < FEWEST_DOCUMENTS:
        warnings.append(
            f"themes need {FEWEST_DOCUMENTS} documents or more, and there are {corpus.size}"
        )
    else:
        pairs = sorted(_themes(corpus, wanted, meaning, warnings), key=lambda p: -p[0].count)[
            :wanted
        ]
        found, firsts = [theme for theme, _ in pairs], dict(enumerate(order for _, order in pairs))
        warnings += [] if found else ["no theme was found: too few of the documents are alike"]
    assignments: list[list[int]] = [[] for _ in inputs]
    for _, number, member in sorted(
        (place, k, member)
        for k, theme in enumerate(found)
        for place, member in zip(firsts[k].tolist(), theme.members, strict=True)
    ):
        assignments[member].append(number)
    result = Themes(
        method="themes",
        parameters={"themes": wanted} if wanted else {},
        language=corpus.language.code,
        budget=Budget(),
        warnings=(*warnings, *corpus.language.warnings),
        skipped=skipped_in(documents),
        documents=inputs,
        size=corpus.size,
        where=tuple(map(str, scope.where)),
        group_by=scope.group_by,
        model=meaning.name if meaning else None,
        themes=tuple(found),
        assignments=tuple(map(tuple, assignments)),
        unassigned=corpus.size - sum(map(bool, assignments)),
    )
    return _by_group(result, corpus, scope) if scope.group_by else result


def _respondents(
    inputs: tuple[Document, ...], scope: Scope
) -> tuple[tuple[Document, ...], Corpus, list[str]]:
    """Where there are only a few files, what is counted is their lines, messages or paragraphs."""
    corpus, warnings = scoped_corpus(inputs, scope)
    if not len(corpus):
        raise InputError("the input has no text, so it has no themes")
    few = len(inputs) < FEWEST_DOCUMENTS and all(document.record is None for document in inputs)
    if few and len(parts := entries(corpus)) >= 2 * FEWEST_DOCUMENTS:
        inputs, (corpus, _) = tuple(parts), scoped_corpus(parts, replace(scope, where=()))
        warnings.append("each line, message or paragraph is counted as a document")
    return inputs, corpus, warnings


def _themes(
    corpus: Corpus, wanted: int | None, model: Encoder | None, warnings: list[str]
) -> Iterator[tuple[Theme, Indices]]:
    """Each theme, with numbers that put each member's themes in order, the main one first."""
    points, analyzer = find_points(corpus), Analyzer(corpus.language)
    if not any(map(analyzer.words, points.texts)):
        return
    if model and len(points.texts) > MOST_ENCODED:
        warnings.append(
            f"the model read {MOST_ENCODED:,} sentences, its limit; the rest go by words"
        )
    size, owners = corpus.size, corpus.owners[points.sentences]
    space, least = Space(points.texts, analyzer), max(2 + (size >= 30), int(_SMALLEST_SHARE * size))
    found = Theming(points, owners, space, model).find(wanted, least)
    tone = tones(points.texts, corpus.language)[points.wordings]
    mood = np.sign(np.bincount(owners, tone)).astype(np.int64)[owners]
    labels, kinds = by_side(found.themes, tone[found.points], mood[found.points], least)
    portraits = Portraits(corpus, points, space, analyzer)
    named: dict[tuple[str, int], tuple[str, list[Indices]]] = {}
    for kind, places in zip(kinds, by_label(labels + 1, len(kinds) + 1)[1:], strict=True):
        if len(places):  # themes that come to one name and tone are one
            label = portraits.labels(found.points[places])[0]
            named.setdefault((" ".join(analyzer.stems(label)), kind), (label, []))[1].append(places)
    for (key, kind), (label, parts) in named.items():
        places = np.sort(np.concatenate(parts))
        places = places[occurrence(owners[found.points[places]]) == 0]
        places = places[np.argsort(found.points[places])]
        rows = found.points[places]
        if len(rows) < least:
            continue
        sentences = points.sentences[rows]
        members = corpus.numbers[owners[rows]].tolist()
        spans = corpus.starts[sentences].tolist(), corpus.ends[sentences].tolist()
        twin = kind and any((key, other) in named for other in _TONES if other != kind)
        clarity = found.fits[places] * np.where((tone[rows] == kind) | (kind == 0), 1, 0.6)
        theme = Theme(
            label=f"{label} ({_TONES[kind]})" if twin else label,
            count=len(rows),
            share=round(len(rows) / size, 6),
            sentences=portraits.quotations(rows, clarity),
            members=tuple(members),
            mentions=tuple(map(Mention, members, *spans, (corpus.texts[k] for k in sentences))),
            tone=_TONES[kind],
        )
        yield theme, places


def _by_group(result: Themes, corpus: Corpus, scope: Scope) -> Themes:
    """A document is in the group of its first sentence."""
    grouping = group(corpus, scope, MOST_GROUPS)
    rows = np.flatnonzero(grouping.labels >= 0)[::-1]
    labels = np.full(len(result.documents), len(grouping.names))
    labels[corpus.numbers[corpus.owners[rows]]] = grouping.labels[rows]
    width = len(grouping.names)
    sizes = np.bincount(labels, minlength=width + 1)[:width]
    result = replace(result, groups=dict(zip(grouping.names, sizes.tolist(), strict=True)))
    if not result.themes:
        return result
    counts = np.array(
        [np.bincount(labels[list(t.members)], minlength=width + 1)[:width] for t in result.themes]
    )
    marks, periods = shares.differences(counts, sizes), grouping.periods
    trends = (
        shares.trends(counts[:, :periods], sizes[:periods]) if periods > 2 else [0] * len(counts)
    )
    themes = (
        replace(
            theme,
            trend=(None, "rising", "falling")[trend],
            groups={
                name: Share(
                    int(count),
                    round(int(count) / max(int(size), 1), 6),
                    (None, "more", "less")[mark],
                )
                for name, count, size, mark in zip(grouping.names, row, sizes, marked, strict=True)
            },
        )
        for theme, row, marked, trend in zip(result.themes, counts, marks, trends, strict=True)
    )
    return replace(result, themes=tuple(themes))
