"""XLSX, XLS and ODS workbooks: one document a row, with the row's number as its line."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, time, timedelta
from decimal import Decimal
from io import BytesIO

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from dsdr_cli.errors import ReadError
from dsdr_cli.model import Document, Fields, Reading, Skipped, plain_name
from dsdr_cli.read import table
from dsdr_cli.read.records import documents
from dsdr_cli.read.source import Source

_MOST_CELLS = 30_000_000  # calamine takes 32 bytes for each, empty or not
_FILLED_CELL = re.compile(rb"""[<:]c\s[^<>]*?\br=["']([A-Za-z]++)(\d++)[^<>]*+(?<!/)>""")


def read(source: Source) -> Reading:
    if source.data.startswith(b"PK"):
        _check_extent(source)
    with _guarded(source):
        book = CalamineWorkbook.from_filelike(BytesIO(source.data))
        if source.sheet:
            name = _chosen(source, book.sheet_names, source.sheet)
            return _read_sheets(source, {name: _rows(book, name)}, set())
        tabs = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
        sheets = {tab.name: rows for tab in tabs if (rows := _rows(book, tab.name))}
        hidden = {tab.name for tab in tabs if tab.visible != SheetVisibleEnum.Visible}
    return _read_sheets(source, sheets, hidden)


@contextmanager
def _guarded(source: Source) -> Iterator[None]:
    try:
        yield
    except PasswordError as error:
        raise source.error("is locked with a password; save a copy without one") from error
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # which Rust raises, and nothing exports
            raise
        raise source.error("is damaged; open it in a spreadsheet and save it again") from error


def _check_extent(source: Source) -> None:
    """calamine fills the rectangle around a sheet's cells, and ends the process if it cannot."""
    archive = source.archive()
    for member in archive.namelist():
        if "sheet" not in member.lower():
            continue
        columns, last = set(), 0
        for cell in _FILLED_CELL.finditer(archive.read(member)):
            columns.add(cell[1])
            last = max(last, int(cell[2]))
        right = max((name.upper() for name in columns), key=lambda n: (len(n), n), default=b"")
        width = sum((letter - 64) * 26**k for k, letter in enumerate(reversed(right[:8])))
        if width * last > _MOST_CELLS:
            raise source.error(
                f"has a sheet that reaches {right[:8].decode()}{last}, over the limit of"
                f" {_MOST_CELLS:,} cells; delete any stray cells, or save the sheet as CSV"
            )


def _chosen(source: Source, names: list[str], wanted: str) -> str:
    """A name comes before a number, as sheets are often called "2024" or "1"."""
    alike = [name for name in names if plain_name(name) == plain_name(wanted)]
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    if alike:
        return wanted if wanted in alike else alike[0]
    if wanted in numbered:
        return numbered[wanted]
    listed = ", ".join(map(repr, names))
    raise source.error(f"has no sheet {wanted!r}; set --sheet to one of {listed}")


def _rows(book: CalamineWorkbook, name: str) -> list[table.Row]:
    sheet = book.get_sheet_by_name(name)
    top = sheet.start[0] if sheet.start else 0
    return [
        (number, cells)
        for number, values in enumerate(sheet.to_python(), top + 1)
        if values.count("") < len(values)
        and any(map(str.strip, cells := [v if isinstance(v, str) else _shown(v) for v in values]))
    ]


def _shown(value: object) -> str:
    """A cell as a spreadsheet shows it when given no format, but with dates in ISO order."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        digits = f"{value + 0.0:.15g}"  # all that spreadsheets keep
        return f"{Decimal(digits):f}" if "e" in digits and 1e-10 < abs(value) < 1e21 else digits
    if isinstance(value, datetime | time):
        return str(value.replace(microsecond=0))
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)


def _read_sheets(source: Source, sheets: dict[str, list[table.Row]], hidden: set[str]) -> Reading:
    found, passed = Reading(), {}
    labelled = len(sheets) > 1 or plain_name(source.group_by or "") == "sheet"
    for name, rows in sheets.items():
        if name in hidden:
            passed[name] = "is hidden; name it with --sheet to read it"
        elif rows:
            try:
                records = documents(source, table.find(source, rows).records())
            except ReadError as error:
                if len(sheets) == 1:
                    raise
                passed[name] = error.reason
            else:
                found += _labelled(records, name, len(found)) if labelled else records
    if passed and not found:
        name = max(passed, key=lambda name: (name not in hidden, len(sheets[name])))
        raise source.error(f"sheet {name!r} {passed[name]}")
    found.skipped = tuple(
        Skipped(f"{source.name} (sheet {name})", reason) for name, reason in passed.items()
    )
    return found


def _labelled(records: list[Document], sheet: str, before: int) -> list[Document]:
    """Numbers run on from sheet to sheet, so that no two records share a citation."""
    return [
        replace(record, record=number, fields=Fields({"sheet": sheet, **record.fields}))
        for number, record in enumerate(records, before + 1)
    ]
