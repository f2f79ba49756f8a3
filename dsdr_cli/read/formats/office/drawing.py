"""Text in DrawingML, which holds the words of slides and of SmartArt."""

from collections.abc import Iterator
from typing import Any

from dsdr_cli.read.formats.office.draft import Draft
from dsdr_cli.read.formats.office.equations import linear
from dsdr_cli.read.formats.office.package import Package, alternative, attribute, tag
from dsdr_cli.read.formats.office.runs import GAP, Run, in_font


def runs(paragraph: Any) -> Iterator[Run]:
    for child in paragraph:
        match tag(child):
            case "r" | "fld":
                look = child.find("{*}rPr")
                if attribute(look, "strike") in ("sngStrike", "dblStrike"):
                    yield Run(GAP * (" " in child.findtext("{*}t", "")))
                    continue
                fonts = (child.find(f"{{*}}rPr/{{*}}{name}") for name in ("latin", "sym"))
                text = in_font(
                    child.findtext("{*}t", ""), *(attribute(f, "typeface") for f in fonts)
                )
                baseline = float(attribute(look, "baseline").rstrip("%") or 0)
                yield Run(text, (baseline > 0) - (baseline < 0))
            case "br":
                yield Run("\n")
            case "oMath" | "oMathPara":
                yield Run(linear(child))
            case "AlternateContent":
                yield from runs(alternative(child))
            case _:
                yield from runs(child)


def add_diagram(draft: Draft, package: Package, part: str, reference: Any) -> None:
    """SmartArt keeps its words in a part of their own."""
    _, data = package.links(part).get(attribute(reference, "dm"), ("", ""))
    if data not in package:
        draft.lose("a diagram whose text is missing")
    for paragraph in package.optional(data).iter("{*}p"):
        draft.add(list(runs(paragraph)), "item")
