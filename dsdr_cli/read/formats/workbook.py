"""XLSX, XLS and ODS workbooks: one document a row, with the row's number as its line."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime, time, timedelta
from decimal import Decimal
from io import BytesIO

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from dsdr_cli.errors import ReadError
from dsdr_cli.model import Document, Fields, Reading, Skipped, plain_name
from dsdr_cli.read import table
from dsdr_cli.read.formats import sheet_xml
from dsdr_cli.read.records import documents
from dsdr_cli.read.source import Source

# An XLS file's opening record, any WriteProtect record, and then FilePass.
_FILE_PASS = re.compile(rb"\x09\x08\x10\x00.{16}(?:\x86\x00\x00\x00)?\x2f\x00", re.DOTALL)
_DURATION = re.compile(r"PT(\d+)H(\d\d)M(\d\d)[.\d]*S")  # calamine leaves long ODS times so


def read(source: Source) -> Reading:
    with _guarded(source):
        archive = source.archive() if source.data.startswith(b"PK") else None
        percents = sheet_xml.survey(source, archive) if archive else {}
        book = CalamineWorkbook.from_filelike(BytesIO(source.data))
        if source.sheet:
            name = _chosen(source, book.sheet_names, source.sheet)
            sheets, hidden = {name: _rows(book, name, percents)}, set()
        else:
            tabs = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
            sheets = {tab.name: rows for tab in tabs if (rows := _rows(book, tab.name, percents))}
            hidden = {tab.name for tab in tabs if tab.visible != SheetVisibleEnum.Visible}
    return _read_sheets(source, sheets, hidden)


@contextmanager
def _guarded(source: Source) -> Iterator[None]:
    try:
        yield
    except (ReadError, MemoryError):
        raise
    except BaseException as error:
        # A panic in Rust is no Exception, and its class cannot be imported.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        if _is_locked(source):
            raise source.error("is locked with a password; save a copy without one") from error
        raise source.error(
            "is damaged, or is not a workbook; save it again as XLSX, or set --input-format"
        ) from error


def _is_locked(source: Source) -> bool:
    """Given bytes and no path, calamine says of a locked file only that it knows no such format."""
    with suppress(Exception):
        return b"encryption-data" in source.archive().read("META-INF/manifest.xml")
    return bool(
        "EncryptedPackage".encode("utf-16-le") in source.data or _FILE_PASS.search(source.data)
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


def _rows(book: CalamineWorkbook, name: str, percents: sheet_xml.Percents) -> list[table.Row]:
    sheet = book.get_sheet_by_name(name)
    top, left = sheet.start or (0, 0)
    grid = sheet.to_python()
    for row, column in percents.get(name, ()):
        if 0 <= row - top < len(grid) and 0 <= column - left < len(grid[0]):
            value = grid[row - top][column - left]
            if isinstance(value, int | float) and not isinstance(value, bool):
                grid[row - top][column - left] = f"{_shown(value * 100)}%"
    return [
        (number, cells)
        for number, values in enumerate(grid, top + 1)
        if values.count("") < len(values)
        and any(map(str.strip, cells := list(map(_shown, values))))
    ]


def _shown(value: object) -> str:
    """A cell as a spreadsheet shows it when given no format, but with dates in ISO order."""
    if isinstance(value, str):
        duration = _DURATION.fullmatch(value)
        return ":".join(duration.groups()) if duration else value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        digits = f"{value + 0.0:.15g}"  # all that spreadsheets keep
        return f"{Decimal(digits):f}" if "e" in digits and 1e-10 < abs(value) < 1e21 else digits
    if isinstance(value, datetime) and value.year < 9999:
        value += timedelta(milliseconds=500)  # 9:30 is stored as a fraction, a hair under it
    if isinstance(value, datetime | time):
        return str(value.replace(microsecond=0))
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)


def _read_sheets(source: Source, sheets: dict[str, list[table.Row]], hidden: set[str]) -> Reading:
    passed, texts, loose = {}, {}, set()
    for name, rows in sheets.items():
        if name in hidden:
            passed[name] = "is hidden; name it with --sheet to read it"
        elif rows:
            cells = table.find(source, rows)
            try:
                texts[name] = documents(source, cells.records())
            except ReadError as error:
                if len(sheets) == 1:
                    raise
                passed[name] = error.reason
            named = sum(not column.isdigit() for column in cells.names)
            if named < 2 and not table.is_telling(source, cells.names):
                loose.add(name)
    notes = loose if texts.keys() - loose else set()  # a cover or a pick list beside real tables
    found = Reading()
    labelled = len(sheets) > 1 or plain_name(source.group_by or "") == "sheet"
    for name, records in texts.items():
        if name in notes:
            passed[name] = "looks like notes, not a table; name it with --sheet to read it"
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
