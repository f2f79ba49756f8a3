"""A column's values as numbers, dates or words, so that they compare and sort as people expect."""

import calendar
import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import takewhile

from dsdr_cli.fields.dates import to_iso
from dsdr_cli.fields.derive import Dating

# A number, perhaps with a currency before it and a unit after it: "$1,200", "4.0 out of 5".
_NUMBER = re.compile(
    r"([-−+]?)[$€£¥₹]? ?(\d{1,3}(?:[ '’\u00a0\u202f]\d{3})+(?:[.,]\d+)?|\d[\d.,]*(?<=\d)|[.,]\d+)"
    r"(?: ?[%$€£¥₹★]|/\d+| \D.*)?"
)
_GROUPED = {
    mark: re.compile(rf"[1-9]\d{{0,2}}(?:\{mark}\d{{2,3}})*\{mark}\d{{3}}") for mark in ".,"
}
_CALENDAR = {
    name.lower(): number
    for names in (calendar.month_name, calendar.month_abbr, calendar.day_name, calendar.day_abbr)
    for number, name in enumerate(names)
}
_SAMPLE = 6


def folded(value: str) -> str:
    """Values that differ only in letter case or spacing are one value."""
    return " ".join(unicodedata.normalize("NFC", value).split()).casefold()


def natural_key(name: str) -> tuple[list[str | int], str]:
    """Sorts 2.txt before 10.txt, whatever the letter case or Unicode form."""
    parts = re.split(r"([0-9]{1,99})", unicodedata.normalize("NFC", name).casefold())
    return [int(part) if k % 2 else part for k, part in enumerate(parts)], name


def decimal_mark(values: Iterable[str]) -> str | None:
    """The mark before a column's decimals, or None if all that it has are such as 1,234."""
    unclear = False
    for found in filter(None, map(_NUMBER.fullmatch, values)):
        if marks := re.findall("[.,]", found[2]):
            if not _GROUPED[marks[-1]].fullmatch(found[2]):
                return str(marks[-1])
            if len(marks) > 1:
                return "," if marks[-1] == "." else "."
            unclear = True
    return None if unclear else "."


def to_number(value: str, mark: str | None) -> Decimal | None:
    if not (found := _NUMBER.fullmatch(value.strip())):
        return None
    digits = re.sub(rf"[^\d{mark or '.'}]", "", found[2]).replace(",", ".")
    if digits.count(".") > 1:
        return None
    return -Decimal(digits) if found[1] in ("-", "−") else Decimal(digits)


def are_dates(values: Sequence[str]) -> bool:
    sample = values[:: len(values) // _SAMPLE + 1]
    return 2 * sum(bool(to_iso(v, True) or to_iso(v, False)) for v in sample) > len(sample)


def in_natural_order(values: Sequence[str], dating: Dating) -> list[str]:
    """Dates and numbers in their order, before any other values."""
    if all(folded(value) in _CALENDAR for value in values):
        return sorted(values, key=lambda value: _CALENDAR[folded(value)])
    ordered = sorted(values, key=natural_key)
    if are_dates(values):
        day_first = dating.order(values)
        return sorted(ordered, key=lambda value: to_iso(value, day_first) or "~")
    mark = decimal_mark(values)
    numbers = {value: to_number(value, mark) for value in values}
    return sorted(ordered, key=lambda value: (numbers[value] is None, numbers[value] or 0))


def from_common_folder(paths: Sequence[str]) -> list[str]:
    """The paths less the folders that all of them share."""
    folders = [re.findall(r"[^/\\]*[/\\]", path) for path in set(paths)]
    shared = takewhile(lambda names: len(set(names)) == 1, zip(*folders, strict=False))
    start = sum(len(names[0]) for names in shared)
    return [path[start:] for path in paths]
