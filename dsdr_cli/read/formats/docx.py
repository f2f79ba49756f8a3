"""Word documents as a reader sees them: changes accepted, and hidden or struck text dropped."""

from collections.abc import Iterator
from typing import Any

from dsdr_cli.model import Reading
from dsdr_cli.read.formats.office.draft import OBJECT, PICTURE_RUN, Draft, style_role
from dsdr_cli.read.formats.office.drawing import add_diagram
from dsdr_cli.read.formats.office.equations import linear
from dsdr_cli.read.formats.office.package import Package, alternative, attribute, tag
from dsdr_cli.read.formats.office.runs import GAP, LIFT, Run, field_sign, in_font
from dsdr_cli.read.formats.office.styles import Look, inherited
from dsdr_cli.read.source import Source

_OFF = ("0", "false", "off")
_HIDING = ("vanish", "strike", "dstrike")
_SHIFTS = {"superscript": 1, "subscript": -1}
_CHARACTERS = {"tab": " ", "ptab": " ", "cr": "\n", "noBreakHyphen": "-"}
# Deletions, a ruby's reading aid, the code of fields, and settings.
_UNSEEN = {"del", "moveFrom", "delText", "rt", "instrText", "delInstrText", "fldData", "tblGrid"}


def read(source: Source) -> Reading:
    package, draft = Package(source), Draft(source)
    _Reader(package, draft).read()
    return draft.reading(package.title("docProps/core.xml"))


def _run_look(properties: Any) -> Look:
    look = {}
    for setting in () if properties is None else properties:
        name = tag(setting)
        if name in _HIDING:
            look[name] = "" if attribute(setting) in _OFF else "on"
        elif name in ("vertAlign", "position", "rStyle"):
            look[name] = attribute(setting)
        elif name == "rFonts" and (
            font := attribute(setting, "asciiTheme") or attribute(setting, "ascii")
        ):
            look["font"] = font
    return look


def _paragraph_look(properties: Any) -> Look:
    look = {}
    for setting in () if properties is None else properties:
        name = tag(setting)
        if name in ("pStyle", "outlineLvl"):
            look[name] = attribute(setting)
        elif name == "numPr" and (number := attribute(setting.find("{*}numId"))):
            look["listed"] = "" if number == "0" else "on"
        elif name == "framePr" and attribute(setting, "dropCap") in ("drop", "margin"):
            look["runs on"] = "on"  # a drop capital has a paragraph of its own
        elif name == "rPr" and {"del", "moveFrom"} & set(map(tag, setting)):
            look["runs on"] = "on"  # the paragraph's end was deleted
    return look


def _named_look(name: str) -> Look:
    role, level = style_role(name)
    return {"role": role, "outlineLvl": str(level - 1)} if level else {"role": role} if role else {}


def _styles(sheet: Any) -> dict[str, Look]:
    # Word knows its headings even if a file does not define them.
    own, parents = {f"Heading{n}": _named_look(f"heading {n}") for n in range(1, 10)}, {}
    for style in sheet.iterfind("{*}style"):
        key = attribute(style, "styleId")
        own[key] = _named_look(attribute(style.find("{*}name")) or key)
        own[key] |= _paragraph_look(style.find("{*}pPr")) | _run_look(style.find("{*}rPr"))
        parents[key] = attribute(style.find("{*}basedOn"))
    return inherited(own, parents)


def _role(look: Look, outer: str) -> tuple[str, int]:
    role, outline = look.get("role", ""), look.get("outlineLvl", "")
    if outer == "footnote" or role not in ("", "item", "heading"):
        return outer if outer == "footnote" else role, 0
    if outline in tuple("012345678"):
        return "heading", int(outline) + 1
    return "item" if role == "item" or look.get("listed") else outer, 0


def _form_value(form: Any) -> str:
    """What an old-style check box or drop-down list shows."""
    if (box := form.find(".//{*}checkBox")) is not None:
        states = box.findall("{*}checked") or box.findall("{*}default")
        return "☒" if states and attribute(states[0]) not in _OFF else "☐"
    chosen = int(attribute(form.find(".//{*}ddList/{*}result")) or 0)
    return "".join(map(attribute, form.findall(".//{*}listEntry")[chosen : chosen + 1]))


class _Reader:
    """Unknown elements are entered, as most only wrap runs: links, smart tags, directions."""

    def __init__(self, package: Package, draft: Draft) -> None:
        self.package, self.draft = package, draft
        self.part = package.linked("", "officeDocument", "word/document.xml")
        self.styles = _styles(self._related("styles"))
        self.notes: set[tuple[str, str]] = set()
        self.floating: list[Any] = []  # boxes, which are read after the paragraph that holds them
        self.codes: list[bool] = []  # whether each open field is still in its code
        self.code: list[str] = []  # of the field being read
        self.held: list[Run] = []  # from paragraphs that run on into the next

    def _related(self, kind: str) -> Any:
        return self.package.optional(self.package.linked(self.part, kind, f"word/{kind}.xml"))

    def read(self) -> None:
        self._story(self.package.part(self.part).find("{*}body"), "")
        for kind in ("footnote", "endnote"):
            for note in self._related(f"{kind}s"):
                if (f"{kind}Reference", attribute(note, "id")) in self.notes:
                    self._story(note, "footnote")

    def _story(self, parent: Any, role: str) -> None:
        self._blocks(parent, role)
        self.draft.add(self.held, role)
        self.held = []

    def _blocks(self, parent: Any, role: str) -> None:
        for child in parent:
            name = tag(child)
            if name == "p":
                self._paragraph(child, role)
            elif name == "tc":
                self._story(child, role or "cell")
            elif name == "tr":
                if child.find("{*}trPr/{*}del") is None:
                    self._blocks(child, role)
            elif name == "AlternateContent":
                self._blocks(alternative(child), role)
            elif name in ("altChunk", "subDoc"):
                self.draft.lose("a document that Word has yet to merge into this one")
            elif name in ("r", "oMath", "oMathPara"):
                self.held += self._runs([child], {})
            elif name not in _UNSEEN and not name.endswith("Pr"):
                self._unknown(child)
                self._blocks(child, role)

    def _paragraph(self, paragraph: Any, outer: str) -> None:
        own = _paragraph_look(paragraph.find("{*}pPr"))
        look = self.styles.get(own.get("pStyle", ""), {}) | own
        self.codes = []
        self.held += self._runs(paragraph, look)
        if look.get("runs on") and not self.floating:
            return
        self.draft.add(self.held, *_role(look, outer))
        floating, self.floating, self.held = self.floating, [], []
        for box in floating:
            if tag(box) == "relIds":
                add_diagram(self.draft, self.package, self.part, box)
            else:
                self._story(box, outer)

    def _runs(self, parent: Any, look: Look) -> Iterator[Run]:
        for child in parent:
            name = tag(child)
            if name == "r":
                yield from self._run(child, look)
            elif name == "fldSimple" and not len(child):
                yield Run(field_sign(attribute(child, "instr")))
            elif name in ("oMath", "oMathPara"):
                for run in list(child.iter("{*}r")):
                    if any(_run_look(p).get(key) for p in run.findall("{*}rPr") for key in _HIDING):
                        run.clear()
                yield Run(f" {linear(child)} " if name == "oMathPara" else linear(child))
            elif name == "AlternateContent":
                yield from self._runs(alternative(child), look)
            elif name not in _UNSEEN and not name.endswith("Pr"):
                yield from self._content(child, name, look)

    def _run(self, run: Any, outer: Look) -> Iterator[Run]:
        own = _run_look(run.find("{*}rPr"))
        look = outer | self.styles.get(own.get("rStyle", ""), {}) | own
        hidden = any(map(look.get, _HIDING))
        for child in run:
            if tag(child) == "fldChar":
                step = attribute(child, "fldCharType")
                if step == "end" and not hidden:
                    yield Run(field_sign("".join(self.code)))
                self.code.clear()
                if step == "begin":
                    yield Run("" if hidden or not len(child) else _form_value(child))
                    self.codes.append(True)
                else:
                    self.codes[-1:] = [self.codes[-2:-1] == [True]] if step == "separate" else []
            elif tag(child) == "instrText":
                self.code.append(child.text or "")
            elif not hidden and self.codes[-1:] != [True]:
                yield from self._runs([child], look)
                if attribute(child, "customMarkFollows") not in ("", *_OFF):
                    return
            elif not look.get("vanish") and tag(child) == "t" and " " in (child.text or ""):
                yield Run(GAP)  # struck words still part their neighbours

    def _content(self, element: Any, name: str, look: Look) -> Iterator[Run]:
        height = look.get("position", "")
        lifted = height.isdecimal() and int(height) >= LIFT
        shift = _SHIFTS.get(look.get("vertAlign", ""), int(lifted))
        if name == "t":
            yield Run(in_font((element.text or "").replace("\n", " "), look.get("font", "")), shift)
        elif name == "sym":
            sign = chr(int(attribute(element, "char"), 16))
            yield Run(in_font(sign, attribute(element, "font") or look.get("font", "")), shift)
        elif name == "br":
            yield Run(" " if attribute(element, "type") in ("page", "column") else "\n")
        elif name in _CHARACTERS:
            yield Run(_CHARACTERS[name])
        elif name in ("footnoteReference", "endnoteReference"):
            self.notes.add((name, attribute(element, "id")))
        elif name == "object":
            self.draft.lose(OBJECT)
            yield Run(GAP)
        elif name in ("drawing", "pict"):
            boxes = list(self._boxes(element))
            self.floating += boxes
            if not boxes and element.find("{*}inline") is not None:
                yield PICTURE_RUN
        else:
            self._unknown(element)
            yield from self._runs(element, look)

    def _boxes(self, parent: Any) -> Iterator[Any]:
        for child in alternative(parent) if tag(parent) == "AlternateContent" else parent:
            if tag(child) in ("txbxContent", "relIds"):
                yield child
            else:
                yield from self._boxes(child)

    def _unknown(self, element: Any) -> None:
        if (element.text or "").strip():
            self.draft.lose(f"text in an unknown element, {tag(element)[:40]}")
