"""Rows of cells as records: where the header is, and what it calls each column."""

import re
from collections import Counter
from itertools import chain, islice, repeat, zip_longest
from typing import NamedTuple

from dsdr_cli.model import plain_name
from dsdr_cli.read.records import TEXT_NAMES, Record
from dsdr_cli.read.source import Source

Row = tuple[int, list[str]]  # a line, and cells that are not all empty

SAMPLE = 200  # rows from which a table's shape is judged
_TITLE_ROWS = 20  # the header is sought among this many
_QUALTRICS = '{"ImportId"'  # opens the last of its exports' three header rows
_NUMBER = re.compile(r"\W*+\d[\W\dTZ]*+(?:[AP]M)?")  # or a date, a time or an amount


class Table(NamedTuple):
    names: list[str]
    rows: list[Row]

    def records(self) -> list[Record]:
        names, width = self.names, len(self.names)
        distinct = len(set(names)) == width
        return [
            Record(
                dict(zip(names, cells, strict=False))
                if distinct and len(cells) >= width
                else _fields(names, cells),
                line,
            )
            for line, cells in self.rows
        ]


def find(source: Source, rows: list[Row]) -> Table:
    """The table under any title rows. With no header, its columns are named by number."""
    at = header_at(source, rows)
    header = rows[at][1]
    if _is_data(header) and not is_telling(source, header) and not _heads(rows[at : at + 2]):
        return Table(_names([""] * len(header)), rows[at:])
    start, end = at, at + 1
    if any(cells[0].startswith(_QUALTRICS) for _, cells in rows[at + 2 : at + 3]):
        end += 2
    elif _has_second_row(rows, at):
        header, end = _merged(source, header, rows[at + 1][1]), end + 1
    elif at and _is_first_row(rows[at - 1], rows[at]) and _has_second_row(rows, at - 1):
        header, start = _merged(source, rows[at - 1][1], header), start - 1
    repeated = [cells for _, cells in rows[start:end]]  # as in exports joined end to end
    return Table(_names(header), [row for row in islice(rows, end, None) if row[1] not in repeated])


def is_telling(source: Source, cells: list[str]) -> bool:
    wanted = {plain_name(source.text_field)} if source.text_field else TEXT_NAMES
    return any(plain_name(cell) in wanted for cell in cells if len(cell) < 200)


def header_at(source: Source, rows: list[Row]) -> int:
    """The first row that names the text, or else the first that is about as full as the rest."""
    filled = [sum(map(bool, map(str.strip, cells))) for _, cells in rows[:SAMPLE]]
    usual = Counter(filled[::-1]).most_common(1)[0][0]
    full = next(k for k, count in enumerate(filled) if count >= min(usual, max(2, usual - 1)))
    telling = []
    for k, (_, cells) in enumerate(rows[:_TITLE_ROWS]):
        if is_telling(source, cells):
            telling.append(k)
        elif k >= full and (_is_data(cells) or telling):
            break
    # A title may be the single word "Feedback" too: the widest wins, or a row of names below it.
    best = max(telling, key=filled.__getitem__, default=full)
    names = all(len(cell.split()) <= 3 and not cell.endswith(".") for cell in rows[full][1])
    return full if best < full and filled[best] == 1 < filled[full] and names else best


def _is_data(cells: list[str]) -> bool:
    """Whether a first row may already be a record: it has a statement, and no question."""
    prose = [
        cell.strip() for cell in cells if len(cell.split()) >= 4 and not re.search("[?:]", cell)
    ]
    alone = len(cells) == 1 or any(cell.strip().isdigit() for cell in cells)
    return bool(prose) and (alone or any(cell.endswith((".", "!")) for cell in prose))


def _heads(rows: list[Row]) -> bool:
    """Whether the first of two rows has a name where the second has a number."""
    pairs = zip(rows[0][1], rows[-1][1], strict=False)
    return any(
        below[:1].isdigit() and above[:1].isalpha() and " " not in above for above, below in pairs
    )


def _is_first_row(above: Row, header: Row) -> bool:
    """Whether the row over a header is no title, but names columns that the header does not."""
    pairs = [(a.strip(), b.strip()) for a, b in zip_longest(above[1], header[1], fillvalue="")]
    named = [below for top, below in pairs if top]
    numbers = any(map(_NUMBER.fullmatch, above[1]))
    return above[0] + 1 == header[0] and len(named) > 1 and not all(named) and not numbers


def _has_second_row(rows: list[Row], at: int) -> bool:
    """Whether the row under a header holds more names.

    A record would be lost by a wrong yes, and may well have one gap or one "N/A", so it takes
    two kinds of sign.
    """
    sample = [cells for _, cells in rows[at : at + _TITLE_ROWS]]
    if len(sample) < 3:
        return False
    sample[2:] = [cells for cells in sample[2:] if cells not in sample[:2]]
    signs, over_numbers, answers = set(), set(), False
    for k, column in enumerate(zip_longest(*sample, fillvalue="")):
        top, name, *cells = map(str.strip, column)
        values = list(filter(None, cells))
        numeric = bool(values) and all(map(_NUMBER.fullmatch, values))
        if not name:
            if top and values and all(cells) and (numeric or not k):
                signs.add("merged down")
            continue
        if _NUMBER.fullmatch(name) or name in values:
            return False
        if k and not top:
            signs.add("merged across")
        if numeric:
            signs.add("over numbers")
            over_numbers.add(name)
        if name.istitle() and plain_name(name.split()[-1]) in TEXT_NAMES:
            signs.add("names the text")
        wordy = len(name.split()) >= 4 or name.endswith((".", "!"))
        answers |= wordy and not name.endswith("?") and any(len(v.split()) >= 4 for v in values)
    return len(over_numbers) > 2 or (len(signs) > 1 and not answers)


def _merged(source: Source, first: list[str], second: list[str]) -> list[str]:
    """One name a column: the upper one, unless that heads several columns or is not asked for."""
    pairs = [(a.strip(), b.strip()) for a, b in zip_longest(first, second, fillvalue="")]
    asked = {plain_name(name) for name in (source.text_field, source.group_by) if name}
    telling = asked | TEXT_NAMES - {"response"}  # which surveys put under every question
    uses = Counter(plain_name(name) for pair in pairs for name in pair)
    names, over = [], ""
    for (top, name), (next_top, next_name) in zip(pairs, [*pairs[1:], ("", "")], strict=True):
        over = top or over
        unique = uses[plain_name(name)] == 1
        if not name or plain_name(top) in asked:
            names.append(top)
        elif not top or (next_name and not next_top):
            names.append(name if unique else f"{over} {name}")
        else:
            names.append(name if unique and plain_name(name) in telling else top)
    return names


def _names(header: list[str]) -> list[str]:
    """Column names, in one spelling each, and a position for any that is empty."""
    names = [cell.strip() or str(number) for number, cell in enumerate(header, 1)]
    first = {plain_name(name): name for name in reversed(names)}
    return [first[plain_name(name)] for name in names]


def _fields(names: list[str], cells: list[str]) -> dict[str, str]:
    """Columns of one name are one field, as with the comments in Jira's exports."""
    fields: dict[str, str] = {}
    for name, cell in zip(names, chain(cells, repeat("")), strict=False):
        if name not in fields:
            fields[name] = cell
        elif cell.strip() and cell != fields[name]:
            fields[name] = f"{fields[name]}\n\n{cell}".lstrip()
    return fields
