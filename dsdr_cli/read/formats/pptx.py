"""PowerPoint slides in the order of the show, each followed by its notes."""

from collections.abc import Iterator
from typing import Any

from dsdr_cli.model import Reading
from dsdr_cli.read.builder import cell_role
from dsdr_cli.read.formats.office.draft import OBJECT, Draft
from dsdr_cli.read.formats.office.drawing import add_diagram, runs
from dsdr_cli.read.formats.office.package import Package, alternative, attribute, tag
from dsdr_cli.read.formats.office.runs import Run, joined
from dsdr_cli.read.source import Source

_TRUE = ("1", "true")
_TITLES = ("title", "ctrTitle")
_FURNITURE = ("sldNum", "ftr", "hdr", "dt", "sldImg")


def read(source: Source) -> Reading:
    package, draft = Package(source), Draft(source)
    main = package.linked("", "officeDocument", "ppt/presentation.xml")
    layouts: dict[str, str] = {}
    level = 1
    for draft.page, entry in enumerate(package.part(main).iterfind("{*}sldIdLst/{*}sldId"), 1):
        reference = next(value for key, value in entry.items() if key.endswith("}id"))
        part = package.links(main)[reference][1]
        slide = package.part(part)
        if slide.get("show", "1") not in _TRUE:
            continue
        if (layout := package.linked(part, "slideLayout")) not in layouts:
            layouts[layout] = package.optional(layout).get("type", "")
        shapes = sorted(_shapes(slide), key=lambda shape: _placeholder(shape) not in _TITLES)
        opens = layouts[layout] == "secHead" or "ctrTitle" in map(_placeholder, shapes)
        for shape in shapes:
            if _placeholder(shape) in _TITLES:
                role = "title" if opens and draft.page == 1 else "heading"
                _add_title(draft, shape, role, 1 if opens else level)
            else:
                _add_shape(draft, package, part, shape)
        if opens and draft.page > 1:
            level = 2  # from here on, slides stand under the title of a section
        for shape in _shapes(package.optional(package.linked(part, "notesSlide"))):
            for paragraph in shape.iter("{*}p"):
                draft.add(list(runs(paragraph)), "item")
    return draft.reading(package.title("docProps/core.xml"))


def _shapes(parent: Any) -> Iterator[Any]:
    """The visible shapes, in the order in which PowerPoint reads them aloud."""
    for child in alternative(parent) if tag(parent) == "AlternateContent" else parent:
        if attribute(child.find("*/{*}cNvPr"), "hidden") in _TRUE:
            continue
        if tag(child) not in ("sp", "graphicFrame"):
            yield from _shapes(child)
        elif _placeholder(child) not in _FURNITURE:
            yield child


def _placeholder(shape: Any) -> str:
    found = shape.find("*/{*}nvPr/{*}ph")
    return "" if found is None else str(found.get("type", "body"))


def _add_title(draft: Draft, shape: Any, role: str, level: int) -> None:
    lines = [[*runs(paragraph), Run(" ")] for paragraph in shape.iter("{*}p")]
    words = [Run(" ") if run.text == "\n" else run for line in lines for run in line]
    draft.add(words, role, level)


def _add_shape(draft: Draft, package: Package, part: str, shape: Any) -> None:
    if shape.find(".//{*}oleObj") is not None:
        draft.lose(OBJECT)
    for reference in shape.iter("{*}relIds"):
        add_diagram(draft, package, part, reference)
    for cell in shape.iter("{*}tc"):
        if cell.get("hMerge") not in _TRUE and cell.get("vMerge") not in _TRUE:
            for paragraph in cell.iter("{*}p"):
                draft.add(list(runs(paragraph)), "cell")
    role = "label" if _placeholder(shape) == "subTitle" else "item"
    for paragraph in shape.iterfind("{*}txBody/{*}p"):
        # A footer that was made as a text box holds little but its slide's number.
        words = list(runs(paragraph))
        numbered = paragraph.find("{*}fld[@type='slidenum']") is not None
        if not (numbered and cell_role(joined(words))):
            draft.add(words, role)
