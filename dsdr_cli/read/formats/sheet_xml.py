"""What calamine does not tell of an XLSX file: how far its cells reach, and which show a %."""

import posixpath
import re
from functools import lru_cache
from typing import Any
from zipfile import ZipFile

from lxml import etree

from dsdr_cli.read.source import Source

Percents = dict[str, list[tuple[int, int]]]  # rows and columns from 0, by sheet

# calamine takes 32 bytes for every cell of a sheet's rectangle, and aborts if it cannot.
_MOST_CELLS = 30_000_000
_FILLED_CELL = re.compile(rb'<(?:\w++:)?c\s(?>[^<>]*?\br="([A-Za-z]++)(\d++)")[^<>]*+(?<!/)>')
_STYLE = re.compile(rb'\ss="(\d+)"')
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')  # a % in these parts of a format does not scale
_BUILT_IN = ("9", "10")  # the formats 0% and 0.00%


def survey(source: Source, archive: ZipFile) -> Percents:
    """The cells that show percentages. Raises ReadError if a sheet reaches too far to load."""
    if "xl/workbook.xml" not in archive.namelist():
        return {}
    links = _elements(archive, "xl/_rels/workbook.xml.rels", "{*}Relationship")
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    styles = _percent_styles(archive)
    found: Percents = {}
    for sheet in _elements(archive, "xl/workbook.xml", "{*}sheets/{*}sheet"):
        name = sheet.get("name", "")
        link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
        path = posixpath.join("/xl", targets.get(link, "")).lstrip("/")
        if path not in archive.NameToInfo:
            continue
        height, width, found[name] = 0, 0, []
        for cell in _FILLED_CELL.finditer(archive.read(path)):
            row, column = int(cell[2]), _column(cell[1][:8])
            height, width = max(height, row), max(width, column)
            if height * width > _MOST_CELLS:
                raise source.error(
                    f"sheet {name!r} reaches {cell[1][:8].decode()}{row}, over the limit of"
                    f" {_MOST_CELLS:,} cells; delete any stray cells, or save it as CSV"
                )
            if styles and (style := _STYLE.search(cell[0])) and int(style[1]) in styles:
                found[name].append((row - 1, column - 1))
    return found


def _percent_styles(archive: ZipFile) -> set[int]:
    formats = _elements(archive, "xl/styles.xml", "{*}numFmts/{*}numFmt")
    own = (f.get("numFmtId") for f in formats if "%" in _LITERAL.sub("", f.get("formatCode", "")))
    percent = {*_BUILT_IN, *own}
    styles = _elements(archive, "xl/styles.xml", "{*}cellXfs/{*}xf")
    return {number for number, style in enumerate(styles) if style.get("numFmtId") in percent}


def _elements(archive: ZipFile, member: str, path: str) -> list[Any]:
    if member not in archive.NameToInfo:
        return []
    parser = etree.XMLParser(resolve_entities=False)
    return list(etree.fromstring(archive.read(member), parser).iterfind(path))


@lru_cache(maxsize=1024)
def _column(letters: bytes) -> int:
    return sum((letter - 64) * pow(26, k) for k, letter in enumerate(letters.upper()[::-1]))
