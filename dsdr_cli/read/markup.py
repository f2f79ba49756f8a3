"""An HTML element tree as paragraphs with roles. HTML, DOCX, EPUB and e-mail all end here."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from lxml import etree, html

from dsdr_cli.read.builder import SUPERSCRIPTS, Builder, cell_role

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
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
_BLOCKS = {
    *_ROLES,
    *"p div blockquote section article aside main header ul ol dl dd table tr hr".split(),
    *"figure address body center details summary".split(),
}
_UNSEEN = set(
    "head script style title noscript template svg del s strike rt rp button select".split()
)
_HIDDEN = re.compile(r"display: ?none|\b(?:sr-only|visually-hidden|screen-reader-text|pagenum)\b")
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
    "footnote": "footnote",
}
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")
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
    parser = html.HTMLParser(remove_comments=True, remove_pis=True, huge_tree=True)
    markup = _CONTROL.sub(" ", re.sub(r"\r\n?", "\n", _DECLARATION.sub("", markup)))
    return html.document_fromstring(markup, parser)


def add_html(builder: Builder, markup: str) -> list[Paragraph]:
    """Add each paragraph, and return them."""
    found = list(paragraphs(parse(markup))) if markup.strip() else []
    for paragraph in found:
        builder.paragraph(paragraph.text, paragraph.role, level=paragraph.level)
    return found


def paragraphs(root: Any) -> Iterator[Paragraph]:
    """Each block of text, in reading order."""
    opened, line = [("", root)], 1
    pieces: list[str] = []
    walker = etree.iterwalk(root, events=("start", "end"))
    for event, element in walker:
        block = element.tag in _BLOCKS or element is root
        if block:
            yield from _flush(pieces, *opened[-1], line)
            pieces = []
        if event == "end":
            if block:
                opened.pop()
            pieces.append(element.tail or "")
            continue
        if block:
            opened.append((_role(element, opened[-1][0]), element))
            opening = (element.text or "").removesuffix((element.text or "").lstrip())
            line = (element.sourceline or line) + opening.count("\n")
        if _is_unseen(element, pieces):
            walker.skip_subtree()
        else:
            pieces.append(_own_text(element))


def _flush(pieces: list[str], role: str, block: Any, line: int) -> Iterator[Paragraph]:
    lines = "\n".join(" ".join(part.split()) for part in "".join(pieces).split(_BREAK))
    for text in filter(None, map(str.strip, lines.split("\n\n"))):
        yield Paragraph(text, cell_role(text) if role == "cell" else role, line, block)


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


def _is_unseen(element: Any, before: list[str]) -> bool:
    """What a reader does not see as part of the text: hidden, struck out, or a footnote's mark."""
    if element.tag == "sup":
        follows_stop = "".join(before[-2:]).endswith((".", ",", "”", '"'))
        return follows_stop or element.find("a") is not None
    hidden = _HIDDEN.search(f"{element.get('class')} {element.get('style')}")
    return element.tag in _UNSEEN or (
        element.tag != "body" and bool(hidden or "hidden" in element.attrib)
    )


def _own_text(element: Any) -> str:
    text: str = element.text or ""
    if element.tag == "sup" and text.lstrip("-−").isdigit():
        return text.translate(SUPERSCRIPTS)
    if element.tag == "pre":
        return text.replace("\n", _BREAK)
    return _BREAK if element.tag == "br" else text
