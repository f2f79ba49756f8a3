"""CSV and TSV as spreadsheets save them: any separator, title rows and empty rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice

from dsdr_cli.model import Document
from dsdr_cli.read.formats import suffix_of
from dsdr_cli.read.records import TEXT_NAMES, Record, documents, plain_name
from dsdr_cli.read.source import MOST_BYTES, Source

Row = tuple[int, list[str]]

_SEPARATORS = "\t;,|"
_SAMPLE = 200  # rows from which the separator is judged
_TITLE_ROWS = 20  # the header is sought among this many
_DECLARED = re.compile(r'"?sep=(.)"?\s', re.IGNORECASE)


def read(source: Source) -> list[Document]:
    csv.field_size_limit(MOST_BYTES)
    text = source.text()
    declared = _DECLARED.match(text)
    separator = declared.group(1) if declared else _separator(source, text)
    rows = _all_rows(source, text, separator)[bool(declared) :]
    if not rows:
        return []
    at = _header(source, rows)
    header = rows[at][1]
    if _is_data(header):
        names = [str(number) for number in range(1, len(header) + 1)]
    else:
        names, at = _distinct(header), at + 1
    records = []
    for line, cells in rows[at:]:
        if len(names) == 1:
            cells = [separator.join(cells)]
        elif any(map(str.strip, cells[len(names) :])):
            raise source.error(
                f"line {line} has {len(cells)} fields and the header has {len(names)};"
                f" put quotes around text that holds {separator!r}"
            )
        if cells != header or _is_data(header):  # joined exports repeat the header
            records.append(Record(dict(zip(names, cells, strict=False)), line))
    return documents(source, records)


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
        return list(_rows(text, separator, strict=True))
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

    def fit(separator: str) -> tuple[bool, float]:
        rows: list[Row] = []
        with suppress(csv.Error):
            rows += islice(_rows(text[: 2**21], separator), _SAMPLE)
        if not rows:
            return False, 0
        at = _header(source, rows)
        width = len(rows[at][1])
        even = sum(len(cells) == width for _, cells in rows[at:]) / len(rows[at:])
        wide = width > 1 and (even > 0.5 or _is_telling(source, rows[at][1]))
        return _is_telling(source, rows[at][1]), even * wide + 0.01 * wide

    best = max(_SEPARATORS, key=fit)
    if fit(best)[1]:
        return best
    return "\t" if suffix_of(source.name) != "csv" else ","


def _is_telling(source: Source, cells: list[str]) -> bool:
    wanted = {plain_name(source.text_field)} if source.text_field else TEXT_NAMES
    return any(plain_name(cell) in wanted for cell in cells if len(cell) < 200)


def _header(source: Source, rows: list[Row]) -> int:
    """The first row that names the text, or else the first that is about as full as the rest."""
    filled = [sum(map(bool, map(str.strip, cells))) for _, cells in rows[:_SAMPLE]]
    usual = Counter(filled[::-1]).most_common(1)[0][0]
    full = next(k for k, count in enumerate(filled) if count >= min(usual, max(2, usual - 1)))
    telling = []
    for k, (_, cells) in enumerate(rows[:_TITLE_ROWS]):
        if _is_telling(source, cells):
            telling.append(k)
        elif k >= full and (_is_data(cells) or telling):
            break
    # A title may be the single word "Feedback" too, so the widest of these wins.
    return max(telling, key=filled.__getitem__, default=full)


def _is_data(cells: list[str]) -> bool:
    """Whether a first row is already a record: it has a statement, or a number beside prose."""
    prose = [cell.strip() for cell in cells if len(cell.split()) >= 4 and "?" not in cell]
    numbered = any(cell.strip().isdigit() for cell in cells)
    return bool(prose) and (numbered or any(cell.endswith((".", "!")) for cell in prose))


def _distinct(header: list[str]) -> list[str]:
    """Column names, with a position added to any that is empty or taken."""
    names: dict[str, str] = {}
    for number, cell in enumerate(map(str.strip, header), 1):
        name = cell if cell and plain_name(cell) not in names else f"{cell} {number}".strip()
        names[plain_name(name)] = name
    return list(names.values())
