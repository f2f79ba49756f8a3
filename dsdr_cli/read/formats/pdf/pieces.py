"""One PDF page's text with its geometry and type, in pieces that each lie on one line."""

import ctypes
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, groupby, takewhile
from statistics import median_low, mode
from typing import Any, NamedTuple

from pypdfium2 import raw

from dsdr_cli.read.builder import SUPERSCRIPTS
from dsdr_cli.read.formats.pdf.page import HYPHEN, Line

_RUN = re.compile(f"[^\\s{HYPHEN}][^\\r\\n{HYPHEN}]*{HYPHEN}?")
_SPACE = re.compile(r"\s+")
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_WORD = re.compile(r"\S+")
_LEFTWARD = re.compile(r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_LABEL = re.compile(r"\w[^:]{0,60}:(?!\S)")
_BREAK_AT_FIGURE = re.compile(r"(?<=\S) ?\r\n(?=[−-]?\d)|(?<=\d)\r\n ?(?=\S)")
_FIGURES = re.compile(r"[−-]?\d+(?:[,−–-]\d+)*")
_BEFORE_NOTE = re.compile(r"(?:[^\W\d]{3}|[.,;:!?)\"”’])$")
_LIGATURES = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\x02": HYPHEN}
)
_BOLD = 600
_SAMPLES = 40  # characters that stand for a page


class _Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float


class _Word(NamedTuple):
    start: int
    text: str
    size: float
    y: float
    bold: bool


def direction(page: Any) -> int:
    """The quarter turns, anticlockwise, at which most of a text page is set."""
    return mode([_turn(page, index) for index in _sample(page)] or [0])


def pieces(page: Any, number: int, box: tuple[float, ...]) -> dict[int, list[Line]]:
    """The pieces set in each direction, placed as on a sheet that is turned to read them."""
    text, found = _Text(page), defaultdict(list)
    for run in _RUN.finditer(text.text):
        turn = _turn(page, text.at(run.start()))
        sheet = _turned(_Box(*box), turn)
        start, end = run.start(), run.start() + len(run[0].rstrip())
        if _is_leftward(run[0]):
            line = _line(text, start, end, turn, number, sheet)
            found[turn].append(_reordered(line, text, start, end, turn, sheet))
        else:
            spans = text.spans(start, end, turn)
            found[turn] += [_line(text, *span, turn, number, sheet) for span in spans]
    if _is_leftward(text.text):  # mirrored, its lines start and end as any other page's do
        for lines in found.values():
            lines[:] = [line._replace(left=-line.right, right=-line.left) for line in lines]
    return found


def _is_leftward(text: str) -> bool:
    letters = len(_LEFTWARD.findall(text))
    return letters > 0 and 2 * letters > sum(map(str.isalpha, text))


def _sample(page: Any) -> list[int]:
    count = page.count_chars()
    spread = range(0, count, count // _SAMPLES + 1)
    return [index for index in spread if not raw.FPDFText_IsGenerated(page, index)]


def _turn(page: Any, index: int) -> int:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(page, index, matrix)
    if abs(matrix.b) > abs(matrix.a):
        return 1 if matrix.b > 0 else 3
    return 2 if matrix.a * raw.FPDFText_GetFontSize(page, index) < 0 else 0


def _turned(box: _Box, turn: int) -> _Box:
    for _ in range(turn):
        box = _Box(box.bottom, -box.right, box.top, -box.left)
    return box


class _Text:
    """A text page, addressed by offsets into `text`."""

    def __init__(self, page: Any) -> None:
        self._page = page.raw
        self._name = ctypes.create_string_buffer(128)
        self.text: str = page.get_text_range(errors="replace")
        self._units = [0, *accumulate(1 + (character > "\uffff") for character in self.text)]
        # PDFium works a weight out from the width of stems, which some writers overstate.
        weights = [raw.FPDFText_GetFontWeight(page, index) for index in _sample(page)]
        self._bold = max(_BOLD, median_low(weights or [0]) + 100)
        self._mend()

    def _mend(self) -> None:
        """Take out the line breaks that PDFium puts around a raised or lowered figure."""
        dropped: set[int] = set()
        for found in _BREAK_AT_FIGURE.finditer(self.text):
            turn = _turn(self._page, self.at(found.end()))
            a, b = self.box(found.start() - 1, turn), self.box(found.end(), turn)
            level = max(a.bottom, b.bottom) < min(a.top, b.top)
            if level and abs(b.left - a.right) < 0.4 * (a.top - a.bottom):
                dropped.update(k for k in range(*found.span()) if self.text[k] != " ")
        if dropped:
            self.text = "".join(c for k, c in enumerate(self.text) if k not in dropped)
            self._units = [unit for k, unit in enumerate(self._units) if k not in dropped]

    def at(self, offset: int) -> int:
        """PDFium counts UTF-16 units, and leaves some characters out of the text."""
        return max(0, int(raw.FPDFText_GetCharIndexFromTextIndex(self._page, self._units[offset])))

    def box(self, offset: int, turn: int) -> _Box:
        box = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self._page, self.at(offset), box)
        return _turned(_Box(box.left, box.bottom, box.right, box.top), turn)

    def word(self, start: int, end: int, turn: int) -> _Word:
        """By its middle letter, as the first of a word in small capitals is larger."""
        page, index = self._page, self.at((start + end) // 2)
        matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetMatrix(page, index, matrix)
        raw.FPDFText_GetCharOrigin(page, index, x, y)
        size = abs(raw.FPDFText_GetFontSize(page, index)) * math.hypot(matrix.c, matrix.d)
        named = raw.FPDFText_GetFontInfo(page, index, self._name, len(self._name), None)
        bold = 0 < named <= len(self._name) and b"bold" in self._name.value.lower()
        bold = bold or raw.FPDFText_GetFontWeight(page, index) >= self._bold
        baseline = (y.value, -x.value, -y.value, x.value)[turn]
        return _Word(start, self.text[start:end], round(size, 1) or 1, baseline, bold)

    def spans(self, start: int, end: int, turn: int) -> Iterator[tuple[int, int]]:
        """A line, cut where the gap between two words is wider than the type is tall.

        Half of that sets off a number. PDFium also runs a line on into a lower one to its left.
        """
        for space in _SPACE.finditer(self.text, start, end):
            a, b = self.box(space.start() - 1, turn), self.box(space.end(), turn)
            gap = (b.left - a.right) / (max(a.top - a.bottom, b.top - b.bottom) or 1)
            sides = (start, space.start()), (space.end(), end)
            number = any(z - k < 10 and self.text[k:z].isdecimal() for k, z in sides)
            if gap > (0.5 if number else 1) or (gap < -8 and b.bottom < a.bottom - 1):
                yield start, space.start()
                start = space.end()
        yield start, end


def _line(text: _Text, start: int, end: int, turn: int, number: int, sheet: _Box) -> Line:
    spans = [found.span() for found in _LETTERS.finditer(text.text, start, end)]
    words = [text.word(*span, turn) for span in spans or [(start, start + 1)]]
    # Words in bold or in capitals may have a size of their own within a line of plain text.
    plain = [word for word in words if not (word.bold or word.text.isupper())] or words
    usual = sorted(plain, key=lambda word: word.size)[len(plain) // 2]
    first, last = text.box(start, turn), text.box(end - 1, turn)
    y = usual.y - sheet.bottom
    line = Line(
        text=_with_raised(text, start, end, turn, usual).translate(_LIGATURES),
        page=number,
        left=first.left - sheet.left,
        right=last.right - sheet.left,
        y=y,
        size=usual.size,
        bold=all(word.bold for word in words),
        edge=not 0.12 < y / ((sheet.top - sheet.bottom) or 1) < 0.88,
        opens_bold=words[0].bold,
    )
    if label := _LABEL.match(text.text, start, end):
        lead = list(takewhile(lambda word: word.start < label.end(), words))
        rest = words[len(lead) :]
        bold = all(word.bold for word in lead) and not (rest and rest[0].bold)
        small = label[0].isupper() and all(word.size < 0.9 * usual.size for word in lead)
        if lead and (bold or small):
            return line._replace(label=(label[0].translate(_LIGATURES), lead[0].size))
    return line


def _reordered(line: Line, text: _Text, start: int, end: int, turn: int, sheet: _Box) -> Line:
    """A right-to-left line by where its words stand, as PDFium moves its stops and commas."""
    words = []
    for word in _WORD.finditer(text.text, start, end):
        boxes = [text.box(offset, turn) for offset in range(*word.span())]
        words.append((max(b.right for b in boxes), min(b.left for b in boxes), word[0]))
    words.sort(key=lambda word: -word[0])
    parts, reached = [], words[0][0]
    for rightward, group in groupby(words, key=lambda word: _is_rightward(word[2])):
        stretch = list(group)
        for right, left, letters in stretch[::-1] if rightward else stretch:
            touches = not rightward and abs(reached - right) < 0.1 * line.size
            parts.append(letters if touches else f" {letters}")
            reached = min(reached, left)
    return line._replace(
        text="".join(parts).lstrip(), left=reached - sheet.left, right=words[0][0] - sheet.left
    )


def _is_rightward(word: str) -> bool:
    return any(map(str.isalpha, word)) and not _LEFTWARD.search(word)


def _with_raised(text: _Text, start: int, end: int, turn: int, usual: _Word) -> str:
    """After a word or a stop, raised figures mark a note. After a number or a unit, a power."""

    def is_raised(offset: int) -> bool:
        figure = text.word(offset, offset + 1, turn)
        return figure.size < 0.9 * usual.size and figure.y > usual.y + 0.1 * usual.size

    parts = []
    for figures in _FIGURES.finditer(text.text, start, end):
        first = last = figures.end()
        while first > figures.start() and is_raised(first - 1):
            first -= 1
        if first < last:
            before, raised = text.text[start:first].rstrip(), text.text[first:last]
            note = raised[0].isdigit() and _BEFORE_NOTE.search(before[-3:])
            parts += [before, "" if note else raised.translate(SUPERSCRIPTS)]
            parts.append(" " * bool(note and last < end and text.text[last].isalpha()))
            start = last
    return "".join(parts) + text.text[start:end]
