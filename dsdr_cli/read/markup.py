"""An HTML element tree as paragraphs with roles. HTML, DOCX, EPUB and e-mail all end here."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from lxml import etree, html

from dsdr_cli.model import Skipped
from dsdr_cli.read.appearance import HEADINGS, class_styles, look
from dsdr_cli.read.builder import Builder, cell_role
from dsdr_cli.read.formulas import mathml, script

_ROLES = {
    **dict.fromkeys(HEADINGS, "heading"),
    "dt": "label",
    **dict.fromkeys(["caption", "figcaption"], "caption"),
    "li": "item",
    "td": "cell",
    "th": "table",
    "pre": "code",
    "nav": "contents",
    "footer": "front matter",
}
_CLASSES = {
    "docx-title": "label",
    "docx-subtitle": "label",
    "toc": "contents",
    "caption": "caption",
    "gmail_quote": "quoted reply",
    "gmail_signature": "signature",
    "moz-signature": "signature",
    "pg-boilerplate": "front matter",
    "copyright-page": "front matter",
    "titlepage": "front matter",
    **dict.fromkeys("footnote footnotes endnote endnotes rearnote rearnotes".split(), "footnote"),
}
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")
_EARLY_END = re.compile(r"</(?:body|html)[ \t]*>", re.I)
_NOSCRIPT = re.compile(r"(</?)noscript\b", re.I)
_FORMULA_IMAGE = re.compile(r"math|latex|equation|emoji")
_STOPS = (".", ",", "”", '"', "!", "?", ";", ":", "。")
_BREAK = "\x00"


class Paragraph(NamedTuple):
    text: str
    role: str
    line: int
    block: Any

    @property
    def level(self) -> int:
        """A heading's level, and 0 for anything else."""
        if self.role != "heading":
            return 0
        tags = (element.tag for element in (self.block, *self.block.iterancestors()))
        return next(int(tag[1]) for tag in tags if tag in HEADINGS)


def parse(markup: str) -> Any:
    """The tree, with two of a browser's rules that lxml lacks.

    Text goes on after </html>, and <noscript> holds no elements, as <noframes> holds none.
    """
    parser = html.HTMLParser(remove_comments=True, remove_pis=True, huge_tree=True)
    markup = _CONTROL.sub(" ", re.sub(r"\r\n?", "\n", _DECLARATION.sub("", markup)))
    markup = _NOSCRIPT.sub(r"\1noframes", _EARLY_END.sub("", markup))
    root = etree.fromstring(markup, parser)
    return parser.makeelement("html") if root is None else root


def unread(element: Any, name: str) -> tuple[Skipped, ...]:
    """What the parser gave up on, in the tree that `element` belongs to."""
    errors = element.getroottree().parser.error_log.filter_from_fatals()
    reason = "its tags are nested too deeply; save it again from a browser"
    return tuple(Skipped(f"{name} (from line {error.line})", reason) for error in list(errors)[:1])


def add_html(builder: Builder, markup: str) -> list[Paragraph]:
    """Add each paragraph, and return them."""
    found = list(paragraphs(parse(markup)))
    for paragraph in found:
        builder.paragraph(paragraph.text, paragraph.role, level=paragraph.level)
    return found


def paragraphs(root: Any) -> Iterator[Paragraph]:
    """Each block of text, in reading order."""
    styles, run = class_styles(root), _Run()
    blocks = [("", root)]
    opened: list[tuple[str, int]] = []  # each open element's look, and where its text starts
    walker = etree.iterwalk(root, events=("start", "end"))
    for event, element in walker:
        if event == "end":
            shown, start = opened.pop()
            if shown == "block":
                yield from run.flush(*blocks.pop())
            elif shown in ("^", "_"):
                run.pieces[start:] = [script("".join(run.pieces[start:]), shown)]
            run.add("”" if element.tag == "q" and shown == "inline" else "")
            run.add(element.tail or "", blocks[-1][0] == "code")
            continue
        shown = "block" if element is root else _in_context(element, look(element, styles), run)
        if shown == "block":
            yield from run.flush(*blocks[-1])
            blocks.append((_role(element, blocks[-1][0]), element))
        opened.append((shown, len(run.pieces)))
        run.line = max(run.line, element.sourceline or 0)
        if shown in ("none", "hidden", "gap"):
            walker.skip_subtree()
            run.add(" " if shown == "gap" and (element.text or "").strip() else "")
        elif element.tag.rpartition(":")[2] == "math":
            walker.skip_subtree()
            run.add(mathml(element))
        else:
            run.add(_own_text(element), element.tag == "pre" or blocks[-1][0] == "code")


class _Run:
    """The text since the last edge of a block, and the lines on which its paragraphs start."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.line = 1
        self._starts: list[int] = []
        self._breaks = 0

    def add(self, text: str, preformatted: bool = False) -> None:
        for k, line in enumerate(text.split("\n")):
            if k:
                self.line += 1
                self._add(_BREAK if preformatted else " ")
            if line:
                self._add(line)

    def _add(self, piece: str) -> None:
        if piece == _BREAK:
            self._breaks += 1
        elif piece.strip():
            if self._breaks > 1 or not self._starts:
                self._starts.append(self.line)
            self._breaks = 0
        self.pieces.append(piece)

    def flush(self, role: str, block: Any) -> Iterator[Paragraph]:
        lines = "\n".join(" ".join(part.split()) for part in "".join(self.pieces).split(_BREAK))
        starts = iter(self._starts)
        self.pieces, self._starts = [], []
        for text in filter(None, map(str.strip, lines.split("\n\n"))):
            own = cell_role(text) if role == "cell" else role
            yield Paragraph(text, own, next(starts, self.line), block)


def _role(element: Any, outer: str) -> str:
    if outer not in ("", "item", "cell"):
        return outer
    if element.tag == "blockquote" and element.get("type") == "cite":
        return "quoted reply"
    if element.get("id", "").startswith(("footnote-", "endnote-")):
        return "footnote"
    if element.tag == "pre" and len(re.findall(r"[a-z]{2}\.\s", element.text or "")) > 1:
        return outer  # preformatted prose, as in a mailing list's archive
    kinds = element.get("class", "") if element.tag != "body" else ""
    names = f"{kinds} {element.get('epub:type')}".split()
    named = (_CLASSES[name] for name in names if name in _CLASSES)
    return next(named, None) or _ROLES.get(element.tag, outer)


def _in_context(element: Any, shown: str, run: _Run) -> str:
    """A note's mark is left out, and so is a button unless a sentence runs through it."""
    if shown == "^":
        outer = element.getparent()
        alone = outer.tag == "a" and outer[0] is element and not outer.text
        linked = alone or element.find("a") is not None
        return "none" if linked or "".join(run.pieces[-1:]).endswith(_STOPS) else shown
    if element.tag == "button" and not (element.tail or "").strip():
        return shown if element.getparent().tag in HEADINGS else "none"
    return shown


def _own_text(element: Any) -> str:
    if element.tag == "img":  # its description is not seen, but a letter or a formula is
        alt: str = element.get("alt", "")
        seen = len(alt) == 1 or _FORMULA_IMAGE.search(element.get("class", ""))
        return " ".join(alt.split()) if seen else ""
    return {"br": _BREAK, "q": "“"}.get(element.tag, "") + (element.text or "")
