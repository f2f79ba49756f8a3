"""EPUB books, chapter by chapter in the order of the spine."""

import html
import posixpath
import re
from dataclasses import replace
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from dsdr_cli.model import Document, Reading, Skipped
from dsdr_cli.read import markup
from dsdr_cli.read.builder import Builder
from dsdr_cli.read.formats.metadata import real_title
from dsdr_cli.read.source import Source

_PARSER = etree.XMLParser(resolve_entities=False, no_network=True)
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.S)  # text in XHTML, a comment in HTML


def read(source: Source) -> list[Document]:
    builder = Builder()
    skipped: list[Skipped] = []
    with source.archive() as book:
        container = etree.fromstring(book.read("META-INF/container.xml"), _PARSER)
        package_path = container.find(".//{*}rootfile").get("full-path")
        package = etree.fromstring(book.read(package_path), _PARSER)
        items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
        folder, present, locked = posixpath.dirname(package_path), {*book.namelist()}, _locked(book)
        for name in dict.fromkeys(ref.get("idref") for ref in package.iterfind(".//{*}itemref")):
            item = items.get(name, {"href": name})
            path = posixpath.normpath(posixpath.join(folder, unquote(item.get("href"))))
            where = f"{source.name} ({path})"
            if path in locked:
                raise source.error("is locked with DRM; use a copy that is not")
            if path not in present:
                skipped.append(Skipped(where, "is missing from the book; get another copy"))
            elif "html" not in item.get("media-type", ""):
                skipped.append(Skipped(where, "is not an HTML page; run OCR if it holds text"))
            elif "nav" not in item.get("properties", "").split():
                text = replace(source, data=book.read(path)).text(html=True)
                page = markup.parse(_CDATA.sub(lambda found: html.escape(found[1]), text))
                for paragraph in markup.paragraphs(page):
                    builder.paragraph(paragraph.text, paragraph.role, level=paragraph.level)
                skipped += markup.unread(page, where)
    title = real_title(package.findtext(".//{*}title"))
    found = Reading([builder.build(source.name, {"title": title})])
    found.skipped = tuple(skipped)
    return found


def _locked(book: ZipFile) -> set[str]:
    if "META-INF/encryption.xml" not in book.namelist():
        return set()
    listing = etree.fromstring(book.read("META-INF/encryption.xml"), _PARSER)
    return {unquote(entry.get("URI", "")) for entry in listing.iter("{*}CipherReference")}
