"""OpenDocument text as a reader sees it: changes accepted, and hidden or struck text dropped."""

import posixpath
from collections.abc import Iterator
from typing import Any

from dsdr_cli.model import Reading
from dsdr_cli.read.formats.office.draft import OBJECT, PICTURE_RUN, Draft, style_role
from dsdr_cli.read.formats.office.equations import linear
from dsdr_cli.read.formats.office.package import Package, attribute, tag
from dsdr_cli.read.formats.office.runs import GAP, Run, in_font
from dsdr_cli.read.formats.office.styles import Look, inherited
from dsdr_cli.read.source import Source

_SETTINGS = ("display", "text-line-through-style", "text-position", "font-name")
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_ROLES = {"list-item": "item", "table-cell": "cell"}
_INDEXES = ("table-of-content", "illustration-index", "table-index", "alphabetical-index")
# Deletions, comments, reading aids, descriptions of pictures, list numbers, and settings.
_UNSEEN = {
    *"tracked-changes annotation ruby-text desc number script forms covered-table-cell".split(),
    "binary-data",
}


def read(source: Source) -> Reading:
    package, draft = Package(source), Draft(source)
    if package.optional("META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
        raise source.error("is locked with a password; save a copy without one")
    _Reader(package, draft).read()
    return draft.reading(package.title("meta.xml"))


def _styles(*parts: Any) -> dict[str, Look]:
    own, parents, fonts = {}, {}, {}
    for part in parts:
        for face in part.iter("{*}font-face"):
            fonts[attribute(face, "name")] = attribute(face, "font-family")
        for style in part.iterfind("*/{*}style"):
            family, name = attribute(style, "family"), attribute(style, "name")
            properties = style.find("{*}text-properties")
            look = {key: value for key in _SETTINGS if (value := attribute(properties, key))}
            if font := fonts.get(look.get("font-name", "")) or attribute(properties, "font-family"):
                look["font-name"] = font
            role, level = style_role(name.replace("_20_", " "))
            own[f"{family} {name}"] = look | ({"role": role, "level": str(level)} if role else {})
            parents[f"{family} {name}"] = f"{family} {attribute(style, 'parent-style-name')}"
    return inherited(own, parents)


def _run(text: str | None, look: Look) -> Run:
    if not text or look.get("display") == "none":
        return Run("")
    if look.get("text-line-through-style", "none") != "none":
        return Run(GAP * (" " in text))
    position = look.get("text-position", "0").split()[0].rstrip("%")
    height = {"super": 1, "sub": -1}.get(position) or float(position)
    text = in_font(text.replace("\n", " "), look.get("font-name", ""))
    return Run(text, (height > 0) - (height < 0))


def _is_unseen(element: Any) -> bool:
    if tag(element) in _UNSEEN or (tag(element) == "title" and "svg" in element.tag):
        return True
    return attribute(element, "display") == "none" or attribute(element, "is-hidden") == "true"


class _Reader:
    def __init__(self, package: Package, draft: Draft) -> None:
        self.package, self.draft = package, draft
        self.content = package.part("content.xml")
        self.styles = _styles(package.optional("styles.xml"), self.content)
        self.notes: list[Any] = []
        self.floating: list[Any] = []  # frames, which are read after the paragraph that holds them
        # Deleted text is usually moved to the list of changes, but may stay between two marks.
        changes = self.content.iterfind(".//{*}changed-region/{*}deletion/..")
        self.deletions = {attribute(change, "id") for change in changes}
        self.deleting = False

    def read(self) -> None:
        self._blocks(self.content.find("{*}body/{*}text"), "")
        for note in self.notes:
            self._blocks(note, "footnote")

    def _blocks(self, parent: Any, outer: str) -> None:
        for child in parent:
            name = tag(child)
            if _is_unseen(child):
                continue
            if name in ("p", "h"):
                self._paragraph(child, outer)
            elif name in ("change-start", "change-end"):
                self._mark(child)
            elif name in ("object", "object-ole"):
                self.draft.add([self._object(child)])
            else:
                role = "contents" if name in _INDEXES else _ROLES.get(name, outer)
                self._blocks(child, outer if outer in ("footnote", "contents") else role)

    def _mark(self, mark: Any) -> None:
        if attribute(mark, "change-id") in self.deletions:
            self.deleting = tag(mark) == "change-start"

    def _paragraph(self, paragraph: Any, outer: str) -> None:
        look = self.styles.get(f"paragraph {attribute(paragraph, 'style-name')}", {})
        if any(map(_is_unseen, paragraph.iter("{*}hidden-paragraph"))):
            return
        role, level = look.get("role", outer), int(look.get("level", 0))
        if outer in ("footnote", "contents"):
            role = outer
        elif tag(paragraph) == "h" and role != "title":
            role, level = "heading", max(1, int(attribute(paragraph, "outline-level") or 1))
        self.draft.add(list(self._runs(paragraph, look)), role, level)
        floating, self.floating = self.floating, []
        self._blocks(floating, outer if outer == "footnote" else "")

    def _runs(self, parent: Any, look: Look) -> Iterator[Run]:
        yield _run(None if self.deleting else parent.text, look)
        for child in parent:
            name = tag(child)
            if name in ("change-start", "change-end"):
                self._mark(child)
            elif name in ("span", "a"):
                style = self.styles.get(f"text {attribute(child, 'style-name')}", {})
                yield from self._runs(child, look | style)
            elif not (_is_unseen(child) or self.deleting or look.get("display") == "none"):
                yield from self._content(child, name, look)
            yield _run(None if self.deleting else child.tail, look)

    def _content(self, element: Any, name: str, look: Look) -> Iterator[Run]:
        if name in _CHARACTERS:
            yield Run(_CHARACTERS[name])
        elif name == "note":
            self.notes += element.findall("{*}note-body")
        elif ":drawing:" not in str(element.tag):
            yield from self._runs(element, look)
        elif objects := element.findall("{*}object") or element.findall("{*}object-ole"):
            yield self._object(objects[0])
        elif element.find(".//{*}p") is not None:
            self.floating.append(element)
        elif attribute(element, "anchor-type") == "as-char":
            yield PICTURE_RUN

    def _object(self, element: Any) -> Run:
        part = posixpath.normpath(f"{attribute(element, 'href')}/content.xml")
        root = element[0] if len(element) else None
        if root is None and part != "content.xml":
            root = self.package.optional(part)
        if root is not None and tag(root) == "math":
            return Run(linear(root))
        if root is None or root.find("{*}body/{*}chart") is None:  # a chart is a picture
            self.draft.lose(OBJECT)
        return Run(GAP)
