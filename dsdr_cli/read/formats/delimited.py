"""CSV and TSV as spreadsheets save them: any separator, title rows and empty rows."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice

from dsdr_cli.model import Document
from dsdr_cli.read import table
from dsdr_cli.read.records import documents
from dsdr_cli.read.registry import suffix_of
from dsdr_cli.read.source import MOST_BYTES, Source
from dsdr_cli.read.table import Row

_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'"?sep=(.)"?\s', re.IGNORECASE)


def read(source: Source) -> list[Document]:
    csv.field_size_limit(MOST_BYTES)
    text, encoding = source.decode()
    declared = _DECLARED.match(text)
    separator = declared.group(1) if declared else _separator(source, text)
    rows = _all_rows(source, text, separator)[bool(declared) :]
    if not rows:
        return []
    found = table.find(source, rows)
    width = len(found.names)
    raw = re.split(r"\r\n?|\n", text) if width == 1 else []
    for line, cells in found.rows:
        if len(cells) <= width:
            continue
        if width == 1:  # a lone column is often saved with its commas unquoted
            cells[:] = [raw[line - 1]]
        elif any(map(str.strip, cells[width:])):
            raise source.error(
                f"line {line} has {len(cells)} fields and the header has {width};"
                f" put quotes around text that holds {separator!r}"
            )
    return documents(source, found.records(), encoding)


def _rows(text: str, separator: str, quoted: bool = True, strict: bool = False) -> Iterator[Row]:
    """The rows that hold anything, each with the line on which it starts."""
    reader = csv.reader(
        StringIO(text, newline=""),
        delimiter=separator,
        skipinitialspace=True,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        strict=strict,
    )
    line = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise csv.Error(line) from error


def _all_rows(source: Source, text: str, separator: str) -> list[Row]:
    try:
        rows = list(_rows(text, separator, strict=True))
        if separator == "\t" and any("\t" in c and "\n" in c for _, cells in rows for c in cells):
            raise csv.Error  # two stray quotes have swallowed the rows between them
        return rows
    except csv.Error as error:
        if separator == "\t":  # most programs write TSV with no quoting at all
            return list(_rows(text, separator, quoted=False))
        # A stray quote is harmless as long as it joins no lines.
        lenient = list(_rows(text, separator))
        if not any("\n" in cell or "\r" in cell for _, cells in lenient for cell in cells):
            return lenient
        raise source.error(
            f"line {error} has a quote that is not closed; close it, and double quotes in text"
        ) from error


def _separator(source: Source, text: str) -> str:
    """The one under which most rows are as wide as a header that makes sense."""
    start = text[: 2**21]

    def fit(separator: str) -> float:
        rows: list[Row] = []
        with suppress(csv.Error):
            rows += islice(_rows(start, separator), table.SAMPLE)
        if not rows:
            return 0
        at = table.header_at(source, rows)
        width = len(rows[at][1])
        even = sum(len(cells) == width for _, cells in rows[at:]) / len(rows[at:])
        wide = width > 1 and (even > 0.5 or table.is_telling(source, rows[at][1]))
        return wide * (even + 2 * table.is_telling(source, rows[at][1]))

    fits = {separator: fit(separator) for separator in _SEPARATORS if separator in start}
    if any(fits.values()):
        return max(fits, key=fits.__getitem__)
    return "\t" if suffix_of(source.name) != "csv" else ","
