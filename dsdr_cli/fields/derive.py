"""A document's fields: its source's own, and those worked out from it when they are asked for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import PurePath

from dsdr_cli.fields.dates import PERIODS, day_comes_first, period, time_of_day, to_iso
from dsdr_cli.fields.names import date_rank, names_dates, names_moments
from dsdr_cli.fields.numbers import are_versions
from dsdr_cli.model import Document, Fields, plain_name

DERIVED = ("file", "language", "date", *PERIODS)
OF_SENTENCES = ("title", "section", "speaker", "time", "slide")

_IN_FILE_NAME = re.compile(
    r"(?<!\d)(?:(?:19|20)\d\d([-_.]?)[01]\d\1[0-3]\d|(?:19|20)\d\d[-_][01]\d"
    r"|\d\d?([-_.])\d\d?\2(?:19|20)\d\d)(?!\d)"
    r"|(?<![^\W_])(?:\d\d?[-_ ])?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
    r"[-_ ](?:\d\d?,?[-_ ])?(?:19|20)\d\d(?!\d)",
    re.IGNORECASE,
)
_SAMPLE = 5  # values by which a column is known to hold dates


@dataclass(frozen=True)
class Dating:
    """What the user said of dates: the field that holds them, and whether the day comes first."""

    field: str | None = None
    day_first: bool | None = None

    def order(self, values: Sequence[str]) -> bool | None:
        """A file whose own dates show their order is not overruled."""
        shown = day_comes_first(value for value in values if "." not in value[:3])
        if shown is not None:
            return shown
        return day_comes_first(values) if self.day_first is None else self.day_first


class _Collection:
    """The records of one file, or the whole documents of one input, which settle things jointly."""

    def __init__(self, dating: Dating) -> None:
        self.dating = dating
        self.members: list[DocumentFields] = []

    @cached_property
    def date_field(self) -> str | None:
        return self.dating.field or next(self.date_fields(), None)

    def date_fields(self) -> Iterator[str]:
        """The columns that could date a record, the likeliest first: written dates, then counts."""
        names = dict.fromkeys(name for member in self.members for name in member.own)
        ranks = {name: rank for name in names if (rank := date_rank(name)) is not None}
        counted = []
        for name in sorted(ranks, key=ranks.__getitem__):
            values = [v for member in self.members if (v := dict.get(member.own, name))]
            sample = values[:: len(values) // _SAMPLE + 1]
            if are_versions(sample, name):
                continue
            # Only a long count, such as Unix's, is not as likely a duration or an amount.
            long = names_moments(name) and all(len(v.partition(".")[0]) > 8 for v in sample)
            if _hold_dates(sample, numbers=ranks[name] == 0):
                yield name
            elif (long or names_dates(name)) and _hold_dates(sample, numbers=True):
                counted.append(name)
        yield from counted

    @cached_property
    def day_first(self) -> bool | None:
        return self.dating.order([member.written_date() for member in self.members])

    @cached_property
    def language(self) -> str:
        from dsdr_cli.languages.language import detect

        return detect([member.text for member in self.members]).code


def _hold_dates(sample: Sequence[str], numbers: bool) -> bool:
    return 2 * sum(bool(to_iso(v, True, numbers) or to_iso(v, False)) for v in sample) > len(sample)


class DocumentFields(Mapping[str, str]):
    """Dates and languages are slow to tell, so a run that does not use them does not wait."""

    __slots__ = ("_collection", "_language", "own", "source", "text")

    def __init__(self, document: Document, collection: _Collection) -> None:
        given = document.fields
        own = given.own if isinstance(given, DocumentFields) else given
        self.own: Fields = own if isinstance(own, Fields) else _as_text(own)
        self.source, self.text = document.source, document.text
        self._collection, self._language = collection, ""
        collection.members.append(self)

    def __getitem__(self, name: str) -> str:
        key = plain_name(name)
        if key == "date":
            written = self.written_date()
            value = to_iso(written, self._collection.day_first, True) or written
        elif not (value := self.own.get(name, "")) and key in (*DERIVED, "time"):
            value = self._derive(key)
        if not value:
            raise KeyError(name)
        return value

    def _derive(self, name: str) -> str:
        if name == "file":
            return self.source
        if name == "time":
            written = self.own.get(self._collection.date_field or "date", "")
            return ":".join(f"{part:02}" for part in time_of_day(written))
        if name != "language":
            return period(name, self.get("date", ""))
        from dsdr_cli.languages.language import identify

        self._language = self._language or identify(self.text, self._collection.language)
        return self._language

    def written_date(self) -> str:
        if own := self.own.get(self._collection.date_field or "date", ""):
            return str(own)
        return date_in_name(self.source)

    def __iter__(self) -> Iterator[str]:
        yield from (name for name in self.own if name in self)
        yield from (name for name in (*DERIVED, "time") if name not in self.own and name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return repr(dict(self))


@lru_cache(maxsize=256)
def date_in_name(source: str) -> str:
    """The date in a file's name, as it is written, or ""."""
    found = _IN_FILE_NAME.search(PurePath(source).stem)
    written = found.group().replace("_", "-") if found else ""
    return written if to_iso(written, True, True) or to_iso(written, False) else ""


def date_choices(documents: Sequence[Document]) -> list[str]:
    """A warning for each choice between columns that only their names decided."""
    fields = (d.fields for d in documents if isinstance(d.fields, DocumentFields))
    collections = dict.fromkeys(each._collection for each in fields)
    choices = dict.fromkeys(tuple(c.date_fields()) for c in collections if not c.dating.field)
    return [
        f"dates are taken from {names[0]!r}, not {' or '.join(map(repr, names[1:]))};"
        " choose with --date-field"
        for names in choices
        if len(names) > 1 and date_rank(names[0])
    ]


def _as_text(given: Mapping[str, object]) -> Fields:
    return Fields({str(name): str(value) for name, value in given.items() if value is not None})


def with_fields(documents: Sequence[Document], dating: Dating) -> list[Document]:
    """The documents with their derived fields. Any that have them keep them, unless `dating` is
    set.
    """
    collections: dict[str | None, _Collection] = {}
    found, anew = [], dating != Dating()
    for document in documents:
        fields = document.fields
        if anew or not (isinstance(fields, DocumentFields) and fields.text is document.text):
            key = None if document.record is None else document.source
            collection = collections.get(key) or collections.setdefault(key, _Collection(dating))
            document = replace(document, fields=DocumentFields(document, collection))
        found.append(document)
    return found


def own_names(documents: Sequence[Document]) -> list[str]:
    """The names of the sources' own fields, in one spelling each."""
    own = (d.fields.own if isinstance(d.fields, DocumentFields) else d.fields for d in documents)
    names = dict.fromkeys(name for fields in own for name in fields)
    return list({plain_name(name): name for name in reversed(names)}.values())[::-1]
