"""A column's values as numbers, dates or words, so that they compare and sort as people expect."""

import calendar
import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any

from dsdr_cli.fields.clock import are_elapsed, are_times, clock
from dsdr_cli.fields.dates import time_of_day, to_iso, to_quarter
from dsdr_cli.fields.derive import Dating
from dsdr_cli.fields.numbers import are_versions, decimal_mark, to_amount, to_version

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


def are_dates(values: Sequence[str], name: str = "", numbers: bool = False) -> bool:
    sample = values[:: len(values) // _SAMPLE + 1]
    dated = sum(bool(to_iso(v, True, numbers) or to_iso(v, False)) for v in sample)
    return 2 * dated > len(sample) and not are_versions(values, name)


def own_scale(values: Sequence[str], name: str) -> Callable[[str], Any] | None:
    """For versions, quarters and the names of months or days, a value's place in their order."""
    if values and all(folded(value) in _CALENDAR for value in values):
        return lambda value: _CALENDAR.get(folded(value))
    if 2 * sum(bool(to_quarter(value)) for value in values) > len(values):
        return lambda value: to_quarter(value) or None
    return to_version if are_versions(values, name) else None


def in_natural_order(values: Sequence[str], dating: Dating, name: str = "") -> list[str]:
    """Dates, times and numbers in their order, before any other values."""
    place = own_scale(values, name) or _scale(values, dating, name)
    places = {value: place(value) for value in values}
    ordered = sorted(values, key=natural_key)
    placed = sorted((v for v in ordered if places[v] is not None), key=places.__getitem__)
    return placed + [value for value in ordered if places[value] is None]


def _scale(values: Sequence[str], dating: Dating, name: str) -> Callable[[str], Any]:
    if are_times(values):
        elapsed = are_elapsed(values)
        return lambda value: clock(value, elapsed) or None
    if are_dates(values, name):
        day_first = dating.order(values)
        return lambda v: (day, time_of_day(v)) if (day := to_iso(v, day_first)) else None
    mark = decimal_mark(values)
    return lambda value: amount.number if (amount := to_amount(value, mark)) else None


def from_common_folder(paths: Sequence[str]) -> list[str]:
    """The paths less the folders that all of them share."""
    folders = [re.findall(r"[^/\\]*[/\\]", path) for path in set(paths)]
    shared = takewhile(lambda names: len(set(names)) == 1, zip(*folders, strict=False))
    start = sum(len(names[0]) for names in shared)
    return [path[start:] for path in paths]
