"""The HTML report: one file that loads nothing and runs no script."""

import math
import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from dsdr_cli.model import Comparison, Diff, Result, Sentence, Summary
from dsdr_cli.render.excerpts import anchor, excerpts
from dsdr_cli.render.words import (
    asked,
    caption,
    counted,
    describe,
    lead,
    printable,
    sides,
    size,
    split_at,
    tally,
)
from dsdr_cli.version import __version__

_MOST_LINKS = 3000  # to agreeing sources, over the whole report
_PLOT = {"left": 40, "right": 326, "top": 12, "bottom": 168}


def summary(result: Summary, cite: bool) -> str:
    return _page(
        "summary.html", result, result.sentences, about=describe(result), chart=_chart(result)
    )


def comparison(result: Comparison, cite: bool) -> str:
    groups = result.groups.values()
    sentences = [s for group in groups for s in group.sentences] + list(result.common or ())
    shares = [max(p.inside, p.outside) for group in groups for p in group.phrases]
    widest = max(shares, default=0) or 1
    return _page("comparison.html", result, sentences, about=describe(result), widest=widest)


def diff(result: Diff, cite: bool) -> str:
    return _page("diff.html", result, (), about=tally(result), caption=caption, sides=sides)


def _page(template: str, result: Result, sentences: Sequence[Sentence], **values: Any) -> str:
    environment = Environment(
        loader=PackageLoader(__package__ or ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_harmless,
    )
    environment.filters.update(anchor=anchor, counted=counted, marked=_marked, percent=_percent)
    environment.filters.update(lead=partial(lead, result=result), size=partial(size, result=result))
    sources = excerpts(result.documents, sentences)
    return environment.get_template(template).render(
        result=result,
        asked=asked(result),
        sources=sources,
        shown={piece.anchor for source in sources for piece in source.pieces},
        links=_MOST_LINKS // max(len(sentences), 1),
        version=__version__,
        **values,
    )


def _harmless(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, Markup):
        return "\n".join(map(printable, value.split("\n")))
    return value


def _percent(share: float) -> str:
    if 0 < share < 0.001:
        return "<0.1%"
    return f"{share:.1%}" if 0 < share < 0.095 else f"{share:.0%}"


def _marked(sentence: Sentence, phrases: Sequence[str]) -> list[str]:
    """The text split so that every second part matches the query, or else one of the phrases."""
    text = sentence.text
    if sentence.matches:
        return split_at(text, sentence.matches)
    choices = [
        rf"\b{re.escape(phrase.removesuffix('s') or phrase)}(?:e?s)?\b"
        if phrase[0] < "\u0e00"
        else re.escape(phrase)
        for phrase in sorted(phrases, key=len, reverse=True)
    ]
    return re.split(f"({'|'.join(choices)})", text, flags=re.IGNORECASE) if choices else [text]


def _chart(result: Summary) -> dict[str, Any] | None:
    """Coordinates for the curve of coverage against words."""
    if len(result.curve) < 2:
        return None
    most_words = result.curve[-1][0]
    highest = math.ceil(5 * max(share for _, share in result.curve)) / 5 or 1
    left, right, top, bottom = _PLOT.values()

    def x(words: float) -> float:
        return round(left + (right - left) * words / most_words, 1)

    def y(share: float) -> float:
        return round(bottom - (bottom - top) * share / highest, 1)

    scale = 10 ** math.floor(math.log10(most_words))
    step = next(s for s in (scale / 2, scale, 2 * scale) if most_words / s <= 5 and s >= 1)
    longer = [point for point in result.curve if point[0] > 1.2 * result.words]
    return {
        **_PLOT,
        "points": [(x(words), y(share), words, share) for words, share in result.curve],
        "here": (x(result.words), y(result.coverage or 0)),
        "columns": [(x(k * step), round(k * step)) for k in range(int(most_words / step) + 1)],
        "rows": [(y(k / 5), k / 5) for k in range(round(5 * highest) + 1)],
        "longer": min(longer, key=lambda point: abs(point[0] - 2 * result.words), default=None),
    }
