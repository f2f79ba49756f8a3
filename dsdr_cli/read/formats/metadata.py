"""Titles and dates as files state them about themselves."""

import re
from contextlib import suppress
from datetime import date

# What programs write when nobody gave a title: a file's name, or a placeholder.
_JUNK = re.compile(
    r"^microsoft \w+ - |\.(?:docx?|rtf|odt|txt|pdf|dvi|tex|ps|indd|qx[dp]|pptx?|xlsx?|html?|epub)$"
    r"|^(?:[a-z]:\\|/|\w+://)|^[^\s_]*_\S*$"
    r"|^\W*(?:untitled(?: document)?|unknown|unspecified|(?:no )?title|none|slide|layout"
    r"|(?:word |new )?do[ck]ument|(?:powerpoint )?presentation)[\W\d]*$",
    re.IGNORECASE,
)
_LONGEST = 300  # characters in a title
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAYS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?<!\d)(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)",
        r"(?<!\d)(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?!\d)",
        rf"\b{_MONTH} (?P<day>\d\d?),? (?P<year>\d{{4}})\b",
        rf"\b(?P<day>\d\d?) {_MONTH},? (?P<year>\d{{4}})\b",
    )
]


def real_title(stated: str | None) -> str:
    """The title in a file's properties, or nothing if a program made it up."""
    title = " ".join((stated or "").split())
    real = len(title) <= _LONGEST and any(map(str.isalpha, title)) and not _JUNK.search(title)
    return title if real else ""


def iso_day(stamp: str) -> str:
    """The day in a stamp as ISO 8601, or nothing unless it can be read in only one way."""
    for pattern in _DAYS:
        if found := pattern.search(" ".join(stamp[:200].split())):
            month = found["month"].lower()
            number = _MONTHS.index(month) + 1 if month in _MONTHS else month
            with suppress(ValueError):
                day = date(int(found["year"]), int(number), int(found["day"]))
                return day.isoformat() if day.year > 1 else ""  # year 1 stands for "not set"
    return ""
