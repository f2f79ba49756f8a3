"""The sentences of two versions, each with what its place in the document adds to its words."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import NamedTuple

import regex

from dsdr_cli.fields.annotated import Annotated
from dsdr_cli.text.corpus import Corpus
from dsdr_cli.text.segment import covering

_PAGE_NUMBER = re.compile(r"(?i)(?:page )?\d+(?: of \d+)?|[-–] ?\d+ ?[-–]")
_PAGE_BREAK = re.compile(r"\f|(?i:page \d+ of \d+)")
_DIGITS = re.compile(r"\d+")
_RULE = re.compile(r"[\W_]*[-=_*~|`][\W_]*")
_NEAR = 100  # characters from a page break, for a running header or footer
# A word in capitals after "1.5" is a unit.
_CLAUSE_NUMBER = regex.compile(
    r"(\d{1,3}(?:\.\d{1,2})+)\.? (?=[\"“(]?(?:\p{Lu}[\p{Ll} ]|\p{Lo}|\p{Lu}{4}))"
)
_HEADING_NUMBER = re.compile(r"(?:§ ?)?(\d{1,3}(?:\.\d{1,2})*|[A-Z](?=\.))[.)]? ")


class Passage(NamedTuple):
    """`body` is `text` less its clause number. `code` is a line of code with its spacing."""

    text: str
    body: str
    notes: Mapping[str, str] = {}
    code: str = ""
    heading: bool = False
    row: int = -1  # in the corpus


def passages(corpus: Corpus) -> list[list[Passage]]:
    """Those of each document, less page furniture."""
    found: list[list[Passage]] = [[] for _ in corpus.documents]
    furniture = _page_furniture(corpus)
    for index, owner in enumerate(corpus.owners.tolist()):
        if index in furniture:
            continue
        document, text, role = corpus.documents[owner], corpus.texts[index], corpus.roles[index]
        notes: Mapping[str, str] = {}
        start, code = int(corpus.starts[index]), ""
        if document.turns:  # to give a sentence to another speaker is to change it
            text = f"{corpus.value(index, 'speaker')}: {text}"
        elif role == "heading":
            text = text.strip("# ") or text
        elif role == "code" and document.lines is not None:
            code = _verbatim(document.text, start, corpus.ends[index])
        if isinstance(document, Annotated) and (k := covering(document.notes, start)) >= 0:
            notes = {name: value for name, value in document.notes[k].fields.items() if value}
        found[owner].append(Passage(text, text, notes, code, role == "heading", index))
    return found


def _verbatim(text: str, start: int, end: int) -> str:
    while start and text[start - 1] in " \t":
        start -= 1
    return "\n".join(line.rstrip() for line in text[start:end].splitlines())


def unnumbered(old: list[Passage], new: list[Passage]) -> Iterator[list[Passage]]:
    """Both sides, with `body` set. A number is a clause's if its neighbour leads another."""
    found = [
        [(_HEADING_NUMBER if p.heading else _CLAUSE_NUMBER).match(p.text) for p in side]
        for side in (old, new)
    ]
    counted = set()
    for matches in found:
        numbers = {_number(match[1]) for match in matches if match}
        for number in numbers:
            counted |= {n for m in _next(number) if m in numbers for n in (number, m)}
    # By text, since one format may show a line to be a heading where the other does not.
    bodies = {
        m.string: m.string[m.end() :] for m in chain(*found) if m and _number(m[1]) in counted
    }
    for side in (old, new):
        yield [p._replace(body=bodies[p.text]) if p.text in bodies else p for p in side]


def _number(written: str) -> tuple[int, ...]:
    return (0, ord(written)) if written.isalpha() else tuple(map(int, written.split(".")))


def _next(number: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """After 2.3 come 2.3.1, 2.4, 3 and 3.1."""
    yield (*number, 1)
    for depth, part in enumerate(number):
        yield from ((*number[:depth], part + 1, *tail) for tail in ((), (1,)))


def settings(old: list[Passage], new: list[Passage]) -> list[list[tuple[str, ...]]]:
    """Each passage's column, row and checkbox, as far as they mean the same in both versions.

    So a column that was renamed changes its header and not every cell. A row is known by its
    first cell only where that is a name which no other row has.
    """
    columns = [{p.notes.get("column", "") for p in side} for side in (old, new)]
    firsts = [
        Counter(p.text for p in side if "column" in p.notes and "row" not in p.notes)
        for side in (old, new)
    ]
    rows = {t for t, n in firsts[0].items() if n == firsts[1][t] == 1 and any(map(str.isalpha, t))}
    known = {"column": columns[0] & columns[1], "row": rows}

    def setting(notes: Mapping[str, str]) -> tuple[str, ...]:
        cell = (notes[k] if k in notes and notes[k] in known[k] else "" for k in known)
        return found if any(found := (*cell, notes.get("checkbox", ""))) else ()

    return [[setting(p.notes) if p.notes else () for p in side] for side in (old, new)]


def displaced(old: tuple[str, ...], new: tuple[str, ...]) -> tuple[str, ...]:
    """The parts in which two settings differ."""
    parts = zip(("column", "row", "checkbox"), old, new, strict=False)
    return tuple(name for name, was, now in parts if was and now and was != now)


def _page_furniture(corpus: Corpus) -> set[int]:
    """Rules, page numbers, and what recurs beside the page breaks of plain text."""
    found, running = set(), defaultdict(list)
    breaks = [
        [m.end() for m in _PAGE_BREAK.finditer(d.text)] if d.lines is None else []
        for d in corpus.documents
    ]
    for index, (text, role) in enumerate(zip(corpus.texts, corpus.roles, strict=True)):
        if not role:
            continue
        owner = corpus.owners[index]
        document, start = corpus.documents[owner], corpus.starts[index]
        if role == "code" and document.lines is not None:
            continue
        if (_RULE.fullmatch(text[:200]) and not any(map(str.isalnum, text))) or (
            role == "front matter" and _PAGE_NUMBER.fullmatch(text) and not text.isdecimal()
        ):
            found.add(index)
        elif breaks[owner] and (
            start < _NEAR
            or len(document.text) - corpus.ends[index] < _NEAR
            or _PAGE_BREAK.search(document.text, start - _NEAR, corpus.ends[index] + _NEAR)
        ):
            key = text
            if text.isdecimal() and len(text) <= 5:  # a figure, unless it rises with the pages
                key = f"\f{int(text) - bisect_right(breaks[owner], start)}"
            elif _PAGE_NUMBER.fullmatch(text) or "page" in text.lower():
                key = _DIGITS.sub("", text)
            running[owner, key].append(index)
    return found.union(*(rows for rows in running.values() if len(rows) > 1))
