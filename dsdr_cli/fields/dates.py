"""Dates as people and spreadsheets write them, to ISO 8601, and the periods that they fall in."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache, lru_cache
from typing import Any

from dsdr_cli.errors import InputError
from dsdr_cli.fields.clock import Clock, clock

PERIODS = ("day", "week", "month", "quarter", "year")

_ISO = re.compile(r"\d{4}(?:-\d\d){0,2}")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.年년] ?(\d\d?)(?:[-/.月월] ?(\d\d?)(?!\d)|[月월]?$)")
_PACKED = re.compile(r"((?:19|20)\d\d)([01]\d)([0-3]\d)(?:$|[T_ ])")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
_MONTH_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")
_TIME = re.compile(r"(?:,| at| um| à)?[ T]\d\d?:\d\d(?::[\d.]+)?(?: ?[AaPp]\.?[Mm]\.?)?")
_ZONE = re.compile(r" ?(?:[+-]\d\d:?\d\d|\b(?:UTC|GMT|[A-Z]{1,2}[SD]T)\b(?:[+-]\d+)?)(?= |$)")
# A month in words, with a whole year or between a day and a short one.
_IN_WORDS = re.compile(r"[^\W\d]{3}.*\b(?:19|20)\d\d\b|^\d\d?[-/ ][^\W\d]{3,}\.?[-/ ]\d\d$")
_SHORT_MONTH = re.compile(r"([^\W\d_]{3,9})\.?(?:-| ?['’])(\d\d)")  # a spreadsheet's "Jan-24"
_COUNT = re.compile(r"(\d{1,14})(?:[.,](\d+))?")
_QUARTER = re.compile(
    r"(?i)(?:Q(?P<q>[1-4])[-/ ']{0,2}(?:FY ?)?(?P<y>\d{4}|\d\d)"
    r"|(?:FY ?)?(?P<year>\d{4}|\d\d)[-/ ]?Q(?P<quarter>[1-4]))"
)
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_LONGEST = 60


def day_comes_first(values: Iterable[str]) -> bool | None:
    """The order of day and month in a whole column or file, or None if it does not show."""
    found = [m for value in set(values) if (m := _YEAR_LAST.match(value.strip()))]
    days, months = (any(int(m[k]) > 12 for m in found) for k in (1, 3))
    if days == months:  # no locale that writes dots puts the month first
        return True if found and not days and all(m[2] == "." for m in found) else None
    return days


def is_ambiguous(value: str) -> bool:
    found = _YEAR_LAST.match(value.strip())
    return bool(found and max(int(found[1]), int(found[3])) <= 12 and not to_iso(value, None))


def check_order(values: Iterable[str], where: str) -> None:
    """Refuse dates whose order nothing has settled."""
    if unclear := next(filter(is_ambiguous, values), None):
        raise InputError(
            f"{where}: the day and the month cannot be told apart in {unclear!r};"
            " add --day-first or --month-first"
        )


@lru_cache(maxsize=2**14)
def to_iso(value: str, day_first: bool | None, numbers: bool = False) -> str:
    """A day, month or year, or "". With `numbers`, a spreadsheet's or Unix's count is a date."""
    value = value.strip()
    if len(value) > _LONGEST:
        return ""
    with suppress(ValueError, OverflowError, OSError):
        if found := _YEAR_FIRST.match(value) or (numbers and _PACKED.match(value)):
            return _written(*found.groups())
        if found := _YEAR_LAST.match(value):
            a, b, year = int(found[1]), int(found[3]), int(found[4])
            if day_first is None and a != b and max(a, b) <= 12:
                return ""
            day, month = (a, b) if day_first or (day_first is None and a > 12) else (b, a)
            return _written(_whole_year(year), month, day)
        if found := _MONTH_YEAR.fullmatch(value):
            return _written(found[2], found[1], None)
        if numbers and (found := _COUNT.fullmatch(value)):
            return _counted(int(found[1]))
        if found := _SHORT_MONTH.fullmatch(value):
            return _in_words(f"{found[1]} {_whole_year(int(found[2]))}")
        return _in_words(_ZONE.sub("", _TIME.sub("", value)))
    return ""


def time_of_day(value: str) -> Clock:
    """The time that is written with a date, or is part of its count, or ()."""
    if not (found := _COUNT.fullmatch(value)):
        return clock(value) if len(value) <= _LONGEST else ()
    if len(found[1]) > 8:
        seconds = int(found[1]) // (1000 if len(found[1]) > 11 else 1) % 86400
    elif found[2] and float(f".{found[2]}"):
        seconds = min(round(float(f".{found[2]}") * 86400), 86399)
    else:
        return ()
    return seconds // 3600, seconds // 60 % 60, seconds % 60


def to_quarter(value: str) -> str:
    """A quarter such as "Q4 2023" as 2023-Q4, or ""."""
    if not (found := _QUARTER.fullmatch(value)):
        return ""
    return f"{_whole_year(int(found['y'] or found['year']))}-Q{found['q'] or found['quarter']}"


def _whole_year(year: int) -> int:
    return year + (year < 100) * (2000 if year < 69 else 1900)


def _written(year: int | str, month: int | str, day: int | str | None) -> str:
    return date(int(year), int(month), int(day or 1)).isoformat()[: 10 if day else 7]


def _counted(number: int) -> str:
    if 1000 <= number <= 2200:
        return str(number)
    if 20_000 <= number <= 80_000:
        return (_SPREADSHEET_EPOCH + timedelta(number)).isoformat()
    seconds = number // 1000 if number >= 10**11 else number
    return datetime.fromtimestamp(seconds, UTC).date().isoformat() if seconds >= 10**8 else ""


@lru_cache(maxsize=2**14)
def _in_words(value: str) -> str:
    if not _IN_WORDS.search(value):
        return ""
    found = _parser().get_date_data(value)
    if found.date_obj is None:
        return ""
    return str(found.date_obj.date().isoformat()[: 7 if found.period == "month" else 10])


@cache
def _parser() -> Any:
    from dateparser.date import DateDataParser

    settings: Any = {"PARSERS": ["absolute-time"], "REQUIRE_PARTS": ["month", "year"]}
    return DateDataParser(settings=settings)


def is_iso(value: str) -> bool:
    return bool(_ISO.fullmatch(value) and to_iso(value, None, numbers=True))


def period(name: str, iso: str) -> str:
    """The period that a date falls in, or "" if the date is not that exact."""
    if not is_iso(iso) or len(iso) < {"year": 4, "month": 7, "quarter": 7}.get(name, 10):
        return ""
    if name == "week":
        year, week, _ = date.fromisoformat(iso).isocalendar()
        return f"{year}-W{week:02}"
    if name == "quarter":
        return f"{iso[:4]}-Q{(int(iso[5:7]) + 2) // 3}"
    return iso[: {"year": 4, "month": 7, "day": 10}[name]]
