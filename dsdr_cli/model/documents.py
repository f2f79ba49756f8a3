"""What goes in: documents, with their fields and their way back into the files."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

BLANKS = ("None", "nan", "<NA>", "NaT")  # how pandas and Polars print an empty cell


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    """A field's name without the case, spaces and punctuation in which people's files differ."""
    return re.sub(r"[\W_]", "", name.casefold()) or name


class Fields(dict[str, str]):
    """Names to text. A name is found in any case and spacing."""

    def __missing__(self, name: str) -> str:
        for key, value in self.items():
            if plain_name(key) == plain_name(name):
                return value
        raise KeyError(name)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self.get(name) is not None

    def get(self, name: str, default: Any = None) -> Any:
        try:
            return self[name]
        except KeyError:
            return default


class Mark(NamedTuple):
    """A stretch of a document whose role its format tells, such as a heading or code."""

    start: int
    end: int
    role: str


class Turn(NamedTuple):
    """A stretch with fields of its own, such as one speaker's words. No sentence crosses its ends.

    `times` pairs offsets with the time at which the words from there on were said.
    """

    start: int
    end: int
    fields: Mapping[str, str]
    times: tuple[tuple[int, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Document:
    """A text, and what is needed to point back into the file that it came from.

    `lines` pairs offsets in `text` with line numbers in the file. It is None when the text is
    the file itself, and empty when the format has no lines. `pages` holds the offset at which
    each page starts. `marks` are in order and do not overlap, and so are `turns`. `levels` pairs
    the start of a heading with its level, 1 being the highest. `row` is a record as its file has
    it, text and all.
    """

    text: str
    source: str = ""
    record: int | None = None
    group: str | None = None
    lines: tuple[tuple[int, int], ...] | None = None
    pages: tuple[int, ...] = ()
    marks: tuple[Mark, ...] = ()
    fields: Mapping[str, str] = field(default_factory=Fields, compare=False)
    turns: tuple[Turn, ...] = field(default=(), compare=False)
    levels: tuple[tuple[int, int], ...] = ()
    slides: bool = False  # its pages are slides
    row: Mapping[str, str] | None = field(default=None, compare=False, repr=False)
    encoding: str | None = field(default=None, compare=False)  # in which its bytes were read

    @property
    def name(self) -> str:
        """The source, with the record if the file holds many."""
        return self.source if self.record is None else f"{self.source} (record {self.record})"

    def page_at(self, offset: int) -> int | None:
        return bisect_right(self.pages, offset) or None


@dataclass(frozen=True, slots=True)
class Skipped:
    """A file in a folder, or a part of any file, that could not be read."""

    source: str
    reason: str


class Reading(list[Document]):
    """Documents that were read. `skipped` follows them into a summary or a comparison."""

    skipped: tuple[Skipped, ...] = ()


@dataclass(frozen=True, slots=True)
class Topic:
    """Documents to summarize together, with any references, query and known documents."""

    id: str | int
    documents: tuple[Document, ...]
    references: tuple[str, ...] = ()
    query: str | None = None
    known: tuple[Document, ...] = ()
