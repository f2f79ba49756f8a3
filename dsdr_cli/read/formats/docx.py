"""Word documents as a reader sees them: tracked changes accepted, and hidden text dropped."""

import re
from contextlib import suppress
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import mammoth
from lxml import etree

from dsdr_cli.model import Document
from dsdr_cli.read.builder import Builder
from dsdr_cli.read.formats.metadata import real_title
from dsdr_cli.read.markup import add_html
from dsdr_cli.read.source import Source

_STYLES = """
p[style-name='Title'] => p.docx-title:fresh
p[style-name='Subtitle'] => p.docx-subtitle:fresh
p[style-name^='toc'] => p.toc:fresh
p[style-name='table of figures'] => p.toc:fresh
p[style-name='caption'] => p.caption:fresh
p[style-name='Source Code'] => pre:fresh
p[style-name='HTML Preformatted'] => pre:fresh
p[style-name^='List'] => ul > li:fresh
"""
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # how Word stores both .doc and an encrypted .docx
_BODY = re.compile(r"word/document\d*\.xml")
_STYLE_SHEET = "word/styles.xml"
_PROPERTIES = "docProps/core.xml"
# Often half of a file's elements, and mammoth is slow to parse each.
_LAYOUT = [f"{{*}}{name}" for name in "tabs ind spacing pBdr rFonts rtl sz szCs lang color".split()]
_OFF = ("0", "false", "off")


def read(source: Source) -> list[Document]:
    if source.data.startswith(_COMPOUND_FILE):
        raise source.error("is locked with a password, or is an old .doc; save it as plain DOCX")
    with source.archive() as archive:
        seen, stated = _as_seen(archive), _stated_title(archive)
    converted = mammoth.convert_to_html(seen, style_map=_STYLES, convert_image=lambda image: [])
    builder = Builder()
    paragraphs = add_html(builder, converted.value)
    # The title on the page comes first: the one in the properties is often a template's.
    titles = (p.text for p in paragraphs if p.block.get("class") == "docx-title")
    return [builder.build(source.name, {"title": " ".join(next(titles, stated).split())})]


def _stated_title(archive: ZipFile) -> str:
    with suppress(KeyError, etree.XMLSyntaxError):  # the text can be read without properties
        root = etree.fromstring(archive.read(_PROPERTIES), etree.XMLParser(resolve_entities=False))
        return real_title(root.findtext("{*}title"))
    return ""


def _as_seen(archive: ZipFile) -> BytesIO:
    """A copy for mammoth, which knows neither hidden text nor drop capitals."""
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True)
    names = archive.namelist()
    styles = etree.fromstring(archive.read(_STYLE_SHEET), parser) if _STYLE_SHEET in names else ()
    hidden = {_attribute(style, "styleId") for style in styles if _vanishes(style)}
    copy = BytesIO()
    with ZipFile(copy, "w") as output:
        for name in dict.fromkeys(names):
            data = archive.read(name)
            if _BODY.fullmatch(name):
                body = etree.fromstring(data, parser)
                _drop_hidden_runs(body, hidden)
                _join_drop_capitals(body)
                etree.strip_elements(body, *_LAYOUT)
                data = etree.tostring(body)
            output.writestr(name, data)
    return copy


def _drop_hidden_runs(body: Any, hidden_styles: set[str | None]) -> None:
    for paragraph in body.iter("{*}p"):
        outer = _attribute(paragraph.find("{*}pPr/{*}pStyle"), "val")
        for run in list(paragraph.iter("{*}r")):
            inner = _attribute(run.find("{*}rPr/{*}rStyle"), "val")
            own = _vanishes(run)
            if own or (own is None and hidden_styles & {outer, inner}):
                etree.strip_elements(run, "{*}t")  # the run may also open or close a field


def _join_drop_capitals(body: Any) -> None:
    """Word keeps a drop capital in a paragraph of its own, before the rest of its word."""
    for frame in body.findall(".//{*}p/{*}pPr/{*}framePr"):
        capital = frame.getparent().getparent()
        rest = next(capital.itersiblings("{*}p"), None)
        if _attribute(frame, "dropCap") in ("drop", "margin") and rest is not None:
            start = int(rest.find("{*}pPr") is not None)
            rest[start:start] = capital.findall("{*}r")


def _vanishes(element: Any) -> bool | None:
    """Whether a run or a style hides its text, or None if it does not say."""
    vanish = element.find("{*}rPr/{*}vanish")
    return None if vanish is None else _attribute(vanish, "val") not in _OFF


def _attribute(element: Any, name: str) -> str | None:
    """In the element's own namespace, which differs between strict and transitional files."""
    if element is None:
        return None
    value: str | None = element.get(f"{{{etree.QName(element).namespace}}}{name}")
    return value
