"""The XML parts of a zipped office file."""

import posixpath
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from lxml import etree

from dsdr_cli.read.formats.metadata import real_title
from dsdr_cli.read.signatures import COMPOUND
from dsdr_cli.read.source import MOST_BYTES, TOO_LARGE, Source


def tag(element: Any) -> str:
    """Namespaces are left out, as they differ between strict and transitional files."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Any, name: str = "val") -> str:
    """An attribute in any namespace, or nothing if it or its element is missing."""
    pairs = () if element is None else element.items()
    return next((value for key, value in pairs if key.rpartition("}")[2] == name), "")


def alternative(element: Any) -> Any:
    """Of the forms in which a file stores one thing, the one with the most text."""
    return max(element, key=lambda form: len("".join(form.itertext()).strip()), default=element[:0])


class Package:
    def __init__(self, source: Source) -> None:
        if source.data.startswith(COMPOUND):
            raise source.error("is locked with a password, or is in an old format; save it anew")
        self._source = source
        self._archive = source.archive()
        self._names = {name.lower(): name for name in self._archive.namelist()}
        self._links: dict[str, dict[str, tuple[str, str]]] = {}
        self._room = MOST_BYTES  # a part counts each time that it is used

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._names

    def part(self, name: str) -> Any:
        data = self._archive.read(self._names.get(name.lower(), name))
        self._room -= len(data)
        if self._room < 0:
            raise self._source.error(f"{TOO_LARGE} once unpacked; split it")
        parser = etree.XMLParser(
            resolve_entities=False, huge_tree=True, remove_comments=True, remove_pis=True
        )
        return etree.fromstring(data, parser)

    def optional(self, name: str) -> Any:
        return self.part(name) if name in self else etree.Element("missing")

    def links(self, name: str) -> dict[str, tuple[str, str]]:
        """The kind and name of each part that a part refers to, by the reference's id."""
        if name not in self._links:
            folder, base = posixpath.split(name)
            self._links[name] = {
                link.get("Id"): (
                    link.get("Type", "").rpartition("/")[2],
                    posixpath.normpath(
                        posixpath.join(folder, unquote(link.get("Target", "")))
                    ).lstrip("/"),
                )
                for link in self.optional(posixpath.join(folder, "_rels", f"{base}.rels"))
            }
        return self._links[name]

    def linked(self, name: str, kind: str, usual: str = "") -> str:
        return next((part for found, part in self.links(name).values() if found == kind), usual)

    def title(self, name: str) -> str:
        with suppress(etree.XMLSyntaxError):  # the text can be read without properties
            return real_title(self.optional(name).findtext(".//{*}title"))
        return ""
