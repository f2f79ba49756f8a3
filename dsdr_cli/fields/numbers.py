"""Amounts with their units, and version numbers, as people and spreadsheets write them."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from dsdr_cli.fields.names import names_dates, names_versions

SYMBOLS = "$€£¥₹₩₽₺"
# Perhaps with a currency before it and a unit after it: "R$ 1.200", "4.0 out of 5". A label, as
# in "5 - Excellent", is no unit.
_NUMBER = re.compile(
    rf"(?P<sign>[-−+]?)(?P<currency>[A-Z]{{0,3}}[{SYMBOLS}]|[A-Z]{{3}}(?=\s))?\s?(?P<minus>[-−]?)"
    r"(?P<digits>\d{1,3}(?:[ '’\u00a0\u202f]\d{3})+(?:[.,]\d+)?|\d[\d.,]*(?<=\d)|[.,]\d+)"
    r"(?P<power>[eE][-+]?\d{1,3})?"
    rf"(?: [-–=(] ?[^\W\d].*|(?P<unit>[%★{SYMBOLS}]|/\d+|[^\W\d_]{{1,5}}|\s\D.*))?"
)
_DEBIT = re.compile(rf"([{SYMBOLS}]?) ?\((.+)\)")
_STARS = re.compile("(?:[★⭐]\ufe0f?)+☆*")
_GROUPED = {
    mark: re.compile(rf"[1-9]\d{{0,2}}(?:\{mark}\d{{2,3}})*\{mark}\d{{3}}") for mark in ".,"
}
_VERSION = re.compile(r"[vV]?(\d{1,9}(?:\.\d{1,9})*)")
_THREE_PARTS = re.compile(r"[vV]?\d{1,3}(?:\.\d{1,3}){2,}")
_LONGEST = 100


class Amount(NamedTuple):
    number: Decimal
    unit: str


def _parts(value: str) -> re.Match[str] | None:
    if len(value := value.strip()) > _LONGEST:
        return None
    debit = _DEBIT.fullmatch(value)
    return _NUMBER.fullmatch(f"-{debit[1]}{debit[2]}" if debit else value)


def shown_mark(values: Iterable[str]) -> str | None:
    """The mark before a column's decimals: "" if it has no mark, None if only such as 1,234."""
    unclear = False
    for found in filter(None, map(_parts, values)):
        if marks := re.findall("[.,]", found["digits"]):
            if found["power"] or not _GROUPED[marks[-1]].fullmatch(found["digits"]):
                return str(marks[-1])
            if len(marks) > 1:
                return "," if marks[-1] == "." else "."
            unclear = True
    return None if unclear else ""


def decimal_mark(values: Sequence[str]) -> str:
    """Where it does not show, 1.200 among such as 950 and 80 is taken for thousands."""
    if (mark := shown_mark(values)) is not None:
        return mark or "."
    digits = [found["digits"] for found in map(_parts, values) if found]
    longest = max((len(whole) for whole in digits if whole.isdigit()), default=0)
    return "," if longest in (2, 3) and not any("," in each for each in digits) else "."


def to_amount(value: str, mark: str) -> Amount | None:
    if _STARS.fullmatch(value):
        return Amount(Decimal(value.count("★") + value.count("⭐")), "star")
    if not (found := _parts(value)):
        return None
    digits = re.sub(rf"[^\d{mark}]", "", found["digits"]).replace(",", ".")
    if digits.count(".") > 1:
        return None
    number = Decimal(digits + (found["power"] or ""))
    unit = " ".join(f"{found['currency'] or ''} {found['unit'] or ''}".casefold().split())
    unit = re.sub(r"(?<=\w{3})s$", "", unit.replace("★", "star"))
    return Amount(-number if found["sign"] in ("-", "−") or found["minus"] else number, unit)


def to_version(value: str) -> tuple[int, ...] | None:
    """2.0 is 2, and 1.10 is not 1.1."""
    if len(value) > _LONGEST or not (found := _VERSION.fullmatch(value)):
        return None
    return tuple(map(int, re.sub(r"(?:\.0+)+$", "", found[1]).split(".")))


def are_versions(values: Sequence[str], name: str) -> bool:
    """By the name, or by such as 1.2.10 with none padded as the date 01.02.10 is."""
    if names_dates(name) or 2 * sum(bool(_VERSION.fullmatch(v)) for v in values) <= len(values):
        return False
    long = [v for v in values if _THREE_PARTS.fullmatch(v) and not _GROUPED["."].fullmatch(v)]
    padded = any(re.search(r"\b0\d", value) for value in long)
    return (bool(long) and not padded) or (
        names_versions(name) and not any(re.search(r"\.\d+\.\d{4}$", value) for value in values)
    )
