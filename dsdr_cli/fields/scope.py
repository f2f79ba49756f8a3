"""Which part of an input a job is about, and how that input is to be understood."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypedDict

from dsdr_cli.errors import InputError, UsageError
from dsdr_cli.fields.conditions import Condition, parse_condition
from dsdr_cli.fields.dates import PERIODS
from dsdr_cli.fields.derive import DERIVED, OF_SENTENCES, Dating, own_names
from dsdr_cli.model import Document, plain_name
from dsdr_cli.options import check_text

_MOST_LISTED = 40


class ScopeOptions(TypedDict, total=False):
    """Each is named for its command-line option; None means the default."""

    language: str | None
    lines: bool
    where: Iterable[str] | None
    group_by: str | None
    date_field: str | None
    day_first: bool
    month_first: bool


@dataclass(frozen=True)
class Scope:
    language: str | None = None
    lines: bool = False
    where: tuple[Condition, ...] = ()
    group_by: str | None = None
    dating: Dating = field(default_factory=Dating)
    datelines: bool = False  # they stay with their sentences
    by_date: bool = False  # the result is put in order of date

    @property
    def needs_dates(self) -> bool:
        names = (self.group_by or "", *(condition.field for condition in self.where))
        return self.by_date or any(plain_name(name) in ("date", *PERIODS) for name in names)


def make_scope(options: Mapping[str, Any]) -> Scope:
    for name in ("language", "group_by"):
        check_text(name, options.get(name))
    where = options.get("where") or ()
    listed = where if isinstance(where, list | tuple | set) else [where]
    return Scope(
        language=options.get("language"),
        lines=bool(options.get("lines")),
        where=tuple(map(parse_condition, listed)),
        group_by=options.get("group_by"),
        dating=make_dating(options),
        by_date=options.get("order") == "date",
    )


def make_dating(options: Mapping[str, Any]) -> Dating:
    check_text("date_field", options.get("date_field"))
    day_first, month_first = bool(options.get("day_first")), bool(options.get("month_first"))
    if day_first and month_first:
        raise UsageError("give --day-first or --month-first, not both")
    return Dating(options.get("date_field"), day_first if day_first or month_first else None)


def check_known(
    name: str, option: str, documents: Sequence[Document], derived: bool = True
) -> None:
    """Refuse a field that no document can have."""
    known = [*own_names(documents), *(DERIVED + OF_SENTENCES if derived else ())]
    if plain_name(name) not in map(plain_name, known):
        raise unknown_field(name, option, known)


def unknown_field(name: str, option: str, known: Iterable[str]) -> InputError:
    names = list({plain_name(name): repr(name[:40]) for name in known}.values())
    listed = ", ".join(names[:_MOST_LISTED]) + ", ..." * (len(names) > _MOST_LISTED)
    fix = f"set {option} to one of {listed}" if names else f"leave out {option}"
    return InputError(f"the input has no field {name!r}; {fix}")
