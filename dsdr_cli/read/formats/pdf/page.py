"""Put one PDF page's pieces of text into lines, in reading order.

Most files draw their text in the order in which it is read, and that order is kept. The rest is
told by geometry: numbers in the margin, columns drawn across the page, tables and drop capitals.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from dsdr_cli.read.builder import cell_role

HYPHEN = "\ufffe"  # how PDFium gives a line-end hyphen, with no line break after it
CLOSED = re.compile(r"[.!?:。！？।؟۔][\"”’')\]]*$")
_LINE_NUMBERS = 4  # the fewest on a page that count as a numbering
_COLUMN = 8  # the width of the narrowest column, in type sizes
_CROSSINGS = 3  # returns over a gutter that show a page to be drawn across its columns
_MOST_COLUMNS = 12
_NEAR = 60  # the most pieces beside a drop capital, or cells in a row, that are compared
_MARKER = re.compile(r"\W{0,4}(?:[\d.]{1,20}|\w{1,3})?\W{0,4}")
_LEADER = re.compile(r"(?<!\.)\.{5,} ")
_INITIAL = re.compile(r"[\"“‘«]?[^\W\d]['’]?")


class Line(NamedTuple):
    """`y` is the baseline, upward from the foot of the page. `edge` is its top or bottom margin.

    `initial` is a drop capital that goes before `text`, as a word or as the start of one.
    `room` is the width left free in its column. `opens_bold` tells of its first word.
    `label` is the text and size of opening words up to a colon, if their type sets them off.
    """

    text: str
    page: int
    left: float
    right: float
    y: float
    size: float
    bold: bool
    edge: bool
    room: float = 0
    tabular: bool = False
    initial: str = ""
    opens_bold: bool = False
    label: tuple[str, float] | None = None


def arrange(pieces: list[Line]) -> list[Line]:
    """`pieces` are in the order of drawing, and cut wherever a line has a wide gap."""
    rows = list(_rows(_in_columns(_with_initials(_without_line_numbers(pieces)))))
    lines = list(map(_joined, rows))
    justified = _justified(lines, [len(row) == 1 for row in rows])
    for k, row in enumerate(rows):
        neighbours = rows[max(k - 1, 0) : k] + rows[k + 1 : k + 2]
        aligned = not justified[k] and any(_aligned(row, other) for other in neighbours)
        ruled = len(_LEADER.findall(lines[k].text)) > 1 and not lines[k].text[-2:].islower()
        lines[k] = lines[k]._replace(tabular=aligned or ruled)
    return lines


def _justified(lines: list[Line], whole: list[bool]) -> list[bool]:
    """Lines without gaps, and those flush with them, whose gaps are only stretched spaces."""
    found, order = list(whole), range(len(lines))
    for j, k in [*pairwise(order), *pairwise(reversed(order))]:
        a, b = lines[j], lines[k]
        flush = abs(a.right - b.right) < 1 and abs(a.left - b.left) < 4 * a.size
        found[k] |= found[j] and flush and a.size == b.size and abs(a.y - b.y) < 1.6 * a.size
    return found


def _without_line_numbers(pieces: list[Line]) -> list[Line]:
    """Drop numbers that count evenly down a margin, as in a court filing or a manuscript."""
    body = [p for p in pieces if not (p.edge or p.text.isdecimal())]
    if not body:
        return pieces
    left, right = min(p.left for p in body), max(p.right for p in body)
    numbers = sorted((p for p in pieces if p.text.isdecimal()), key=lambda p: -p.y)
    dropped: set[Line] = set()
    for margin in ([p for p in numbers if p.right < left], [p for p in numbers if p.left > right]):
        steps = Counter(int(b.text[-6:]) - int(a.text[-6:]) for a, b in pairwise(margin))
        if len(margin) >= _LINE_NUMBERS and 2 * max(steps[1], steps[5], steps[10]) > len(margin):
            dropped.update(margin)
    return [p for p in pieces if p not in dropped]


def _with_initials(pieces: list[Line]) -> list[Line]:
    """Give each drop capital to the top line of those that it indents."""
    changed: dict[Line, Line | None] = {}
    rising = sorted((p for p in pieces if " " in p.text), key=lambda p: p.y)
    for capital in (p for p in pieces if _INITIAL.fullmatch(p.text) and p.text.isupper()):
        lowest = bisect_left(rising, capital.y - capital.size / 1.8, key=lambda p: p.y)
        beside = [
            p
            for p in rising[lowest : lowest + _NEAR]
            if p.size < capital.size / 1.8
            and -p.size < p.left - capital.right < 1.5 * p.size
            and -p.size < p.y - capital.y < 0.8 * capital.size
        ]
        if beside:
            changed |= {p: p._replace(left=capital.left) for p in beside}
            first = max(beside, key=lambda p: p.y)
            changed[first] = first._replace(left=capital.left, initial=capital.text)
            changed[capital] = None
    return [line for p in pieces if (line := changed.get(p, p))]


def _in_columns(pieces: list[Line], most: int = _MOST_COLUMNS) -> list[Line]:
    """Where the drawing keeps crossing a gutter, take what is left of it and then the rest."""
    wide = [p for p in pieces if _is_wide(p)]
    starts = Counter(round(b.left) for a, b in pairwise(wide) if a.right < b.left)
    gutters = [x for x, count in starts.items() if count >= _CROSSINGS]
    if not gutters or most == 1:
        return pieces
    gutter = min(gutters) - 1
    ordered: list[Line] = []
    stretch: list[Line] = []
    for piece in pieces:
        if piece.left < gutter < piece.right:  # a title or a caption over both columns
            ordered += [*_side_by_side(stretch, gutter, most), piece]
            stretch = []
        else:
            stretch.append(piece)
    return ordered + _side_by_side(stretch, gutter, most)


def _side_by_side(pieces: list[Line], gutter: float, most: int) -> list[Line]:
    """A table of prose is drawn cell by cell, so it crosses back less often than every line."""
    wide = [p for p in pieces if _is_wide(p)]
    returns = sum(b.left < gutter < a.left for a, b in pairwise(wide))
    left = [p for p in pieces if p.left < gutter]
    right = [p for p in pieces if p.left >= gutter]
    narrower = min(sum(map(_is_wide, side)) for side in (left, right))
    if returns < max(_CROSSINGS, 0.6 * narrower) or 2 * len(wide) < len(pieces):
        return pieces
    return left + _in_columns(right, most - 1)


def _is_wide(piece: Line) -> bool:
    return piece.right - piece.left > _COLUMN * piece.size


def _rows(pieces: list[Line]) -> Iterator[list[Line]]:
    """Runs of pieces that follow each other on one baseline, each run a list of cells."""
    row: list[list[Line]] = []
    for piece in pieces:
        last = row[-1][-1] if row else piece
        if row and not (abs(piece.y - last.y) < last.size / 2 and piece.left > last.right - 2):
            yield list(map(_joined, row))
            row = []
        if row and piece.left - last.right < last.size:
            row[-1].append(piece)
        else:
            row.append([piece])
    yield from [list(map(_joined, row))] if row else ()


def _joined(row: list[Line]) -> Line:
    spaces = (" " * (b.left - a.right > 0.2 * a.size) + b.text for a, b in pairwise(row))
    longest = max(row, key=lambda piece: len(piece.text))
    return longest._replace(
        text=row[0].text + "".join(spaces),
        left=row[0].left,
        right=row[-1].right,
        bold=all(piece.bold for piece in row if len(piece.text) > 3 or piece is longest),
        initial=row[0].initial,
        opens_bold=row[0].opens_bold,
        label=row[0].label,
    )


def _aligned(row: list[Line], other: list[Line]) -> bool:
    """Whether a row holds short cells only, and they stand under or over those of another."""
    cells = row[1:] if _MARKER.fullmatch(row[0].text) else row
    if len(cells) < 2 or not all(cell_role(cell.text) for cell in cells):
        return False
    cells, other = cells[:_NEAR], other[:_NEAR]
    return 2 * sum(any(_in_line(a, b) for b in other[1:]) for a in cells[1:]) >= len(cells)


def _in_line(a: Line, b: Line) -> bool:
    """Only figures count as flush right, as the last words of justified lines are so too."""
    left, right = a.left - b.left, a.right - b.right
    figures = a.text[-1].isdigit() or a.text.endswith("%")
    return abs(left) < 0.5 or abs(left + right) < 1 or (figures and abs(right) < 0.5)
