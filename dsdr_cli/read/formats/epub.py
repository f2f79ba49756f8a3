"""EPUB books, chapter by chapter in the order of the spine."""

import posixpath
from dataclasses import replace
from urllib.parse import unquote

from lxml import etree

from dsdr_cli.model import Document
from dsdr_cli.read.builder import Builder
from dsdr_cli.read.formats.metadata import real_title
from dsdr_cli.read.markup import add_html
from dsdr_cli.read.source import Source

_PARSER = etree.XMLParser(resolve_entities=False, no_network=True)


def read(source: Source) -> list[Document]:
    builder = Builder()
    with source.archive() as book:
        container = etree.fromstring(book.read("META-INF/container.xml"), _PARSER)
        package_path = container.find(".//{*}rootfile").get("full-path")
        package = etree.fromstring(book.read(package_path), _PARSER)
        items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
        listed = "META-INF/encryption.xml" in book.namelist()
        encrypted = unquote(book.read("META-INF/encryption.xml")) if listed else ""
        for name in dict.fromkeys(ref.get("idref") for ref in package.iterfind(".//{*}itemref")):
            item = items[name]
            if "html" not in item.get("media-type") or "nav" in item.get("properties", "").split():
                continue
            folder = posixpath.dirname(package_path)
            path = posixpath.normpath(posixpath.join(folder, unquote(item.get("href"))))
            if path in encrypted:
                raise source.error("is locked with DRM; use a copy that is not")
            add_html(builder, replace(source, data=book.read(path)).text())
    return [builder.build(source.name, {"title": real_title(package.findtext(".//{*}title"))})]
