"""CSV and TSV as spreadsheets save them: any separator, title rows and empty rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import chain, islice, repeat

from dsdr_cli.model import Document, plain_name
from dsdr_cli.read.records import TEXT_NAMES, Record, documents
from dsdr_cli.read.registry import suffix_of
from dsdr_cli.read.source import MOST_BYTES, Source

Row = tuple[int, list[str]]

_SEPARATORS = "\t;,|"
_SAMPLE = 200  # rows from which the separator is judged
_TITLE_ROWS = 20  # the header is sought among this many
_QUALTRICS = '{"ImportId"'  # opens the last of its exports' three header rows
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
    headless = (
        _is_data(header) and not _is_telling(source, header) and not _heads(rows[at : at + 2])
    )
    if headless:
        names = [str(number) for number in range(1, len(header) + 1)]
    else:
        names, at = _names(header), at + 1
        if any(cells[0].startswith(_QUALTRICS) for _, cells in rows[at + 1 : at + 2]):
            at += 2
    records = []
    raw = re.split(r"\r\n?|\n", text) if len(names) == 1 else []
    for line, cells in rows[at:]:
        if len(names) == 1:  # a lone column is often saved with its commas unquoted
            cells = cells if len(cells) == 1 else [raw[line - 1]]
        elif any(map(str.strip, cells[len(names) :])):
            raise source.error(
                f"line {line} has {len(cells)} fields and the header has {len(names)};"
                f" put quotes around text that holds {separator!r}"
            )
        if cells != header or headless:  # joined exports repeat the header
            records.append(Record(_fields(names, cells), line))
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

    def fit(separator: str) -> float:
        rows: list[Row] = []
        with suppress(csv.Error):
            rows += islice(_rows(text[: 2**21], separator), _SAMPLE)
        if not rows:
            return 0
        at = _header(source, rows)
        width = len(rows[at][1])
        even = sum(len(cells) == width for _, cells in rows[at:]) / len(rows[at:])
        wide = width > 1 and (even > 0.5 or _is_telling(source, rows[at][1]))
        return wide * (even + 2 * _is_telling(source, rows[at][1]))

    best = max(_SEPARATORS, key=fit)
    if fit(best):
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
    # A title may be the single word "Feedback" too: the widest wins, or a row of names below it.
    best = max(telling, key=filled.__getitem__, default=full)
    names = all(len(cell.split()) <= 3 and not cell.endswith(".") for cell in rows[full][1])
    return full if best < full and filled[best] == 1 < filled[full] and names else best


def _is_data(cells: list[str]) -> bool:
    """Whether a first row may already be a record: it has a statement, and no question."""
    prose = [
        cell.strip() for cell in cells if len(cell.split()) >= 4 and not re.search("[?:]", cell)
    ]
    alone = len(cells) == 1 or any(cell.strip().isdigit() for cell in cells)
    return bool(prose) and (alone or any(cell.endswith((".", "!")) for cell in prose))


def _heads(rows: list[Row]) -> bool:
    """Whether the first of two rows has a name where the second has a number."""
    pairs = zip(rows[0][1], rows[-1][1], strict=False)
    return any(
        below[:1].isdigit() and above[:1].isalpha() and " " not in above for above, below in pairs
    )


def _names(header: list[str]) -> list[str]:
    """Column names, in one spelling each, and a position for any that is empty."""
    names = [cell.strip() or str(number) for number, cell in enumerate(header, 1)]
    first = {plain_name(name): name for name in reversed(names)}
    return [first[plain_name(name)] for name in names]


def _fields(names: list[str], cells: list[str]) -> dict[str, str]:
    """Columns of one name are one field, as with the comments in Jira's exports."""
    fields: dict[str, str] = {}
    for name, cell in zip(names, chain(cells, repeat("")), strict=False):
        if name not in fields:
            fields[name] = cell
        elif cell.strip() and cell != fields[name]:
            fields[name] = f"{fields[name]}\n\n{cell}".lstrip()
    return fields
