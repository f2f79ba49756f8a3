"""PDF: text with its geometry, in pieces that each lie on one line."""

import ctypes
import math
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

import pypdfium2
from pypdfium2 import raw

from dsdr_cli.model import Reading, Skipped
from dsdr_cli.read.builder import SUPERSCRIPTS
from dsdr_cli.read.formats.metadata import real_title
from dsdr_cli.read.formats.pdf.layout import HYPHEN, assemble
from dsdr_cli.read.formats.pdf.page import Line, arrange
from dsdr_cli.read.source import MOST_BYTES, TOO_LARGE, Source

# PDFium gives a line-end hyphen as U+FFFE, with no line break after it.
_RUN = re.compile(f"[^\\s{HYPHEN}][^\\r\\n{HYPHEN}]*{HYPHEN}?")
_SPACE = re.compile(r"\s+")
_FIGURES = re.compile(r"\d[\d,−-]*(?<=\d)(?!\w)|[−-]\d+(?!\w)")
_BEFORE_NOTE = re.compile(r"(?:[^\W\d]{3}|[.,;)”’])$")
_LIGATURES = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\x02": HYPHEN}
)
_BOLD = 600
_STAMP = 100  # characters; a scanned page may bear a number or a stamp as text


def read(source: Source) -> Reading:
    try:
        pdf = pypdfium2.PdfDocument(source.data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise source.error("is locked with a password; save an unlocked copy") from error
        raise
    lines: list[Line] = []
    size, scans = 0, []
    with closing(pdf):
        pdf.init_forms()
        title, author = real_title(_stated(pdf, "Title")), _stated(pdf, "Author")
        for number in range(len(pdf)):
            if pdf.formenv:  # what was typed into a form becomes text of the page
                with closing(pdf[number]) as page:
                    raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
            with closing(pdf[number]) as page, closing(page.get_textpage()) as text:
                if (size := size + text.count_chars()) > MOST_BYTES:
                    raise source.error(f"{TOO_LARGE} once unpacked; split it")
                lines += _lines(text, number + 1, page.get_height())
                scans += [number + 1] if text.count_chars() < _STAMP and _is_picture(page) else []
    document = assemble(lines, source.name, title, author)
    if not any(map(str.isalpha, document.text)):
        raise source.error("has no text layer, as in a scan; run OCR on it first")
    # The letter ta marbuta only ever ends a word.
    if len(re.findall(r"\bة\w", document.text)) > len(re.findall(r"\wة\b", document.text)):
        raise source.error("stores its Arabic letters in reverse; convert it with pdftotext first")
    found = Reading([document])
    if scans:
        pages = ", ".join(map(str, scans[:5])) + f" and {len(scans) - 5} more" * (len(scans) > 5)
        where = f"{source.name} (page{'s' * (len(scans) > 1)} {pages})"
        found.skipped = (Skipped(where, "an image with no text layer; run OCR if it is a scan"),)
    return found


def _stated(pdf: Any, key: str) -> str:
    try:
        return str(pdf.get_metadata_value(key))
    except UnicodeError:  # the text can be read without it
        return ""


def _is_picture(page: Any) -> bool:
    images = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
    area = sum((x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in (i.get_bounds() for i in images))
    return bool(3 * area > page.get_width() * page.get_height())


def _lines(page: Any, number: int, height: float) -> list[Line]:
    """The page's lines, less any set sideways in its margin."""
    runs = list(_runs(page, number, height))
    upright = [line for line, turned in runs if not turned]
    if 2 * len(upright) < len(runs):
        return [line._replace(y=-k * line.size, edge=False) for k, (line, _) in enumerate(runs)]
    return arrange(upright)


def _runs(page: Any, number: int, height: float) -> Iterator[tuple[Line, bool]]:
    text: str = page.get_text_range(errors="replace")
    wide = [k for k, character in enumerate(text) if character > "\uffff"]

    def at(offset: int) -> int:
        """PDFium counts UTF-16 units, and leaves some characters out of the text."""
        units = offset + bisect_left(wide, offset)
        return max(0, int(raw.FPDFText_GetCharIndexFromTextIndex(page, units)))

    for start, end in _pieces(page, text, at):
        words = text[start:end]
        letters = [k for k, character in enumerate(words) if character.isalpha()] or [0]
        probes = [at(start + letters[len(letters) * k // 4]) for k in (1, 2, 3)]
        size, y, turned = sorted(_glyph(page, probe) for probe in probes)[1]
        for figures in reversed(list(_FIGURES.finditer(words))):
            first = last = figures.end()
            while first > figures.start() and _is_raised(page, at(start + first - 1), size, y):
                first -= 1
            if 0 < first < last:
                words = _with_raised(words[:first], words[first:last]) + words[last:]
        line = Line(
            text=words.translate(_LIGATURES),
            page=number,
            left=page.get_charbox(at(start), loose=True)[0],
            right=page.get_charbox(at(end - 1), loose=True)[2],
            y=y,
            size=round(size, 1) or 1,
            bold=all(raw.FPDFText_GetFontWeight(page, probe) >= _BOLD for probe in probes),
            edge=not 0.12 * height < y < 0.88 * height,
        )
        yield line, turned


def _is_raised(page: Any, index: int, size: float, baseline: float) -> bool:
    own_size, y, _ = _glyph(page, index)
    return own_size < 0.85 * size and y > baseline + 0.1 * size


def _with_raised(before: str, raised: str) -> str:
    """After a word or a stop, raised figures mark a note. After a number or a unit, a power."""
    before = before.rstrip()
    note = raised[0].isdigit() and _BEFORE_NOTE.search(before[-3:])
    return before if note else before + raised.translate(SUPERSCRIPTS)


def _pieces(page: Any, text: str, at: Callable[[int], int]) -> Iterator[tuple[int, int]]:
    """The span of each line, cut where the gap between two words is wider than the type is tall.

    Half of that sets off a number. PDFium also runs a line on into a lower one to its left.
    """
    before, after = raw.FS_RECTF(), raw.FS_RECTF()
    for run in _RUN.finditer(text):
        start, end = run.start(), run.start() + len(run.group().rstrip())
        for space in _SPACE.finditer(text, start, end):
            raw.FPDFText_GetLooseCharBox(page, at(space.start() - 1), before)
            raw.FPDFText_GetLooseCharBox(page, at(space.end()), after)
            height = max(box.top - box.bottom for box in (before, after))
            gap = (after.left - before.right) / (height or 1)
            number = text[start : space.start()].isdecimal() or text[space.end() : end].isdecimal()
            if gap > (0.5 if number else 1) or (gap < -8 and after.bottom < before.bottom - 1):
                yield start, space.start()
                start = space.end()
        yield start, end


def _glyph(page: Any, index: int) -> tuple[float, float, bool]:
    """A character's size on the page, its baseline, and whether it is turned."""
    matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(page, index, matrix)
    raw.FPDFText_GetCharOrigin(page, index, x, y)
    size = raw.FPDFText_GetFontSize(page, index) * math.hypot(matrix.c, matrix.d)
    return size, y.value, abs(matrix.b) > abs(matrix.a)
