"""The HTML report: one file that loads nothing and runs no script."""

import math
import re
from collections.abc import Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from dsdr_cli.languages.scripts import direction
from dsdr_cli.model import Comparison, Diff, Place, Result, Sentence, Summary, Themes
from dsdr_cli.render import counts, words
from dsdr_cli.render.excerpts import GAP, anchor, excerpts
from dsdr_cli.render.provenance import Provenance, spot
from dsdr_cli.render.words import View, printable, split_at
from dsdr_cli.version import __version__

_MOST_LINKS = 3000  # to agreeing sources, over the whole report
_MOST_MENTIONS = 20_000
_UNFOLDED = 20  # themes in a table that would be long
_QUOTED = re.compile("(?<=“)(.+?)(?=”)")
_PLOT = {"left": 40, "right": 326, "top": 12, "bottom": 168}


def summary(result: Summary, view: View) -> str:
    left = result.left_out
    quoted = [*result.sentences, *(left.passages + left.best if left else ())]
    return _page(result, view, quoted, chart=_chart(result))


def comparison(result: Comparison, view: View) -> str:
    groups = result.groups.values()
    sentences = [s for group in groups for s in group.sentences] + list(result.common or ())
    shares = [max(p.inside, p.outside) for group in groups for p in group.phrases]
    return _page(result, view, sentences, widest=max(shares, default=0) or 1)


def diff(result: Diff, view: View) -> str:
    return _page(result, view, ())


def themes(result: Themes, view: View) -> str:
    sentences = [sentence for theme in result.themes for sentence in theme.sentences]
    total = sum(theme.count for theme in result.themes)
    listed = total if total <= _MOST_MENTIONS else _MOST_MENTIONS // len(result.themes)
    unfolded = _UNFOLDED if len(result.themes) > 1.5 * _UNFOLDED else len(result.themes)
    return _page(result, view, sentences, listed=listed, unfolded=unfolded)


def _page(result: Result, view: View, quoted: Sequence[Place], **values: Any) -> str:
    environment = Environment(
        loader=PackageLoader(__package__ or ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_harmless,
    )
    environment.filters.update(
        anchor=anchor,
        counted=words.counted,
        direction=direction,
        isolated=_isolated,
        marked=_marked,
        percent=words.percent,
        quotes_apart=_QUOTED.split,
        spot=spot,
    )
    links = _MOST_LINKS // max(len(quoted), 1)
    sources = excerpts(result.documents, quoted, links)
    return environment.get_template(f"{result.kind}.html").render(
        result=result,
        names=Provenance(result, view.title),
        words=words,
        counts=counts,
        sources=sources,
        shown={anchor(p.place): p.callers for source in sources for p in source.pieces if p.place},
        cut=any(piece.text == GAP.strip() for source in sources for piece in source.pieces),
        used=set(),
        links=links,
        version=__version__,
        **values,
    )


def _harmless(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, Markup):
        return "\n".join(map(printable, value.split("\n")))
    return value


def _isolated(text: str) -> Markup:
    """Left to itself, <bdi> takes its direction from the first letter."""
    return Markup('<bdi dir="{}">{}</bdi>').format(direction(text), printable(text))


def _marked(sentence: Place, phrases: Sequence[str]) -> list[str]:
    """The text split so that every second part matches the query, or else one of the phrases."""
    text = sentence.text
    if isinstance(sentence, Sentence) and sentence.matches:
        return split_at(text, sentence.matches)
    choices = list(map(_forms, sorted(phrases, key=len, reverse=True)))
    return re.split(f"({'|'.join(choices)})", text, flags=re.IGNORECASE) if choices else [text]


def _forms(phrase: str) -> str:
    """A pattern for a phrase, with a hyphen for a space, a plural, or Arabic's joined article."""
    if phrase[0] >= "\u0e00":
        return re.escape(phrase)
    parts = (phrase.removesuffix("s") or phrase).split()
    forms = ("(?:[وفبك]?ال|لل|و)?" + re.escape(part.removeprefix("ال")) for part in parts)
    return r"\b" + r"[\s\-‐–]".join(forms) + r"(?:e?s)?\b"


def _chart(result: Summary) -> dict[str, Any] | None:
    """Coordinates for the curve of coverage against words."""
    if len(result.curve) < 2:
        return None
    most_words = result.curve[-1][0]
    highest = math.ceil(5 * max(share for _, share in result.curve)) / 5 or 1
    left, right, top, bottom = _PLOT.values()

    def x(length: float) -> float:
        return round(left + (right - left) * length / most_words, 1)

    def y(share: float) -> float:
        return round(bottom - (bottom - top) * share / highest, 1)

    scale = 10 ** math.floor(math.log10(most_words))
    step = next(s for s in (scale / 2, scale, 2 * scale) if most_words / s <= 5 and s >= 1)
    longer = [point for point in result.curve if point[0] > 1.2 * result.words]
    return {
        **_PLOT,
        "points": [(x(length), y(share), length, share) for length, share in result.curve],
        "here": (x(result.words), y(result.coverage or 0)),
        "columns": [(x(k * step), round(k * step)) for k in range(int(most_words / step) + 1)],
        "rows": [(y(k / 5), k / 5) for k in range(round(5 * highest) + 1)],
        "longer": min(longer, key=lambda point: abs(point[0] - 2 * result.words), default=None),
    }
