"""What a column's name says of its values. A bare number is no date unless the name says so."""

import re

from dsdr_cli.model import plain_name

_DATE = "date|datum|fecha|дата|日期|日付|날짜|tarih"
# In order of preference. They match parts of words too, as the values must be written dates.
_MAY_BE_DATES = [
    re.compile(pattern)
    for pattern in (
        rf"^(?:{_DATE}|data)$",
        r"creat|submit|publish|posted|opened|received|sent|timestamp",
        rf"^(?!.*(?:birth|due))(?:.*(?:{_DATE}|time)|day|when|updated)",
    )
]
_DATES = re.compile(
    rf"\b(?:{_DATE}|datetime|timestamp)\b|(?:datum|日期|日付)$|^data$"
    r"|\b(?:created|submitted|published|posted|opened|updated)(?: utc)?$|\w (?:at|on)$"
)
_MOMENTS = re.compile(r"\b(?:time|sent|received|when|day)(?: utc)?$")
_VERSIONS = re.compile(r"\b(?:versions?|ver|release|build|firmware)(?: number| no)?$")


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).casefold()


def date_rank(name: str) -> int | None:
    """How likely the column is to date its record, 0 being the most, or None if it is not."""
    return next((k for k, like in enumerate(_MAY_BE_DATES) if like.search(plain_name(name))), None)


def names_dates(name: str) -> bool:
    return bool(_DATES.search(_words(name)))


def names_moments(name: str) -> bool:
    """Such a column may as well hold durations or amounts."""
    return bool(_MOMENTS.search(_words(name)))


def names_versions(name: str) -> bool:
    return bool(_VERSIONS.search(_words(name)))
