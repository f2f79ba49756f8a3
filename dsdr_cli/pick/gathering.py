"""From points that belong together to named, counted themes."""

from collections.abc import Iterator

import numpy as np

from dsdr_cli.arrays import Indices, by_label, column_counts, occurrence
from dsdr_cli.features.encoder import Encoder
from dsdr_cli.features.space import Space
from dsdr_cli.features.terms import Analyzer
from dsdr_cli.features.tone import tones
from dsdr_cli.model import Mention, Theme
from dsdr_cli.pick.portraits import Portraits
from dsdr_cli.pick.sides import by_side
from dsdr_cli.pick.theming import Theming
from dsdr_cli.text.corpus import Corpus
from dsdr_cli.text.entries import FEWEST_DOCUMENTS
from dsdr_cli.text.points import find_points

_SMALLEST_SHARE = 0.002  # of the documents, for a theme to be worth naming
_UNANIMOUS = 0.8  # of the points hold the same praise or complaint, for it to be the only theme
_TONES = {1: "praise", -1: "complaint", 0: None}


def gather(
    corpus: Corpus, wanted: int | None, model: Encoder | None, inputs: int
) -> tuple[tuple[Theme, ...], tuple[tuple[int, ...], ...]]:
    """The themes, largest first, and those of each input document, its main one first."""
    found = _themes(corpus, wanted, model) if corpus.size >= FEWEST_DOCUMENTS else ()
    ranked = sorted(found, key=lambda pair: -pair[0].count)[:wanted]
    memberships = (
        (place, number, member)
        for number, (theme, places) in enumerate(ranked)
        for place, member in zip(places.tolist(), theme.members, strict=True)
    )
    assignments: list[list[int]] = [[] for _ in range(inputs)]
    for _, number, member in sorted(memberships):
        assignments[member].append(number)
    return tuple(theme for theme, _ in ranked), tuple(map(tuple, assignments))


def _themes(
    corpus: Corpus, wanted: int | None, model: Encoder | None
) -> Iterator[tuple[Theme, Indices]]:
    """Each theme, with numbers that put each member's themes in order."""
    points, analyzer = find_points(corpus), Analyzer(corpus.language)
    if not any(map(analyzer.words, points.texts)):
        return
    size, owners = corpus.size, corpus.owners[points.sentences]
    space, least = Space(points.texts, analyzer), max(2 + (size >= 30), int(_SMALLEST_SHARE * size))
    theming = Theming(points, owners, space, model)
    # Themes are found by how points differ, which is blind to a thing that all of them say.
    uses = column_counts(space.content[points.wordings[theming.worded]])
    shared = [space.stems[t] for t in np.flatnonzero(uses >= _UNANIMOUS * len(theming.worded))]
    profile = corpus.language.profile
    unanimous = not set(shared).isdisjoint(
        analyzer.stems(" ".join(profile.praise + profile.complaint))
    )
    found = theming.find(wanted or (1 if unanimous and len(shared) > 1 else None), least)
    if not len(found.points) and len(shared) > 1:
        found = theming.find(1, least)
    tone = tones(points.texts, corpus.language)[points.wordings]
    mood = np.sign(np.bincount(owners, tone)).astype(np.int64)[owners]
    labels, kinds = by_side(found.themes, tone[found.points], mood[found.points], least)
    portraits = Portraits(corpus, points, space, analyzer)
    named: dict[tuple[frozenset[str], int], tuple[str, list[Indices]]] = {}
    for kind, places in zip(kinds, by_label(labels + 1, len(kinds) + 1)[1:], strict=True):
        if len(places):  # themes that come to one name and tone are one
            label = portraits.label(found.points[places], coarse=bool(wanted))
            key = frozenset(analyzer.words(label) or [label])
            named.setdefault((key, kind), (label, []))[1].append(places)
    for (key, kind), (label, parts) in named.items():
        places = np.sort(np.concatenate(parts))
        places = places[occurrence(owners[found.points[places]]) == 0]
        places = places[np.argsort(found.points[places])]
        if len(rows := found.points[places]) < least:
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
