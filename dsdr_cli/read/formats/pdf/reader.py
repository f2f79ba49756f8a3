"""PDF: open a file with PDFium, and say what of it cannot be read."""

import re
import threading
from contextlib import closing
from typing import Any

import pypdfium2
from pypdfium2 import raw

from dsdr_cli.model import Reading, Skipped
from dsdr_cli.read.formats.metadata import real_title
from dsdr_cli.read.formats.pdf.layout import assemble
from dsdr_cli.read.formats.pdf.page import Line, arrange
from dsdr_cli.read.formats.pdf.pieces import direction, pieces
from dsdr_cli.read.source import MOST_BYTES, TOO_LARGE, Source

_PDFIUM = threading.Lock()  # no two threads may be in it at once, even for different files
_STAMP = 100  # characters; a scanned page may bear a number or a stamp as text


def read(source: Source) -> Reading:
    lines: list[Line] = []
    size, scans = 0, []
    with _PDFIUM, closing(_opened(source)) as pdf:
        pdf.init_forms()
        title, author = real_title(_stated(pdf, "Title")), _stated(pdf, "Author")
        for number in range(len(pdf)):
            if pdf.formenv:  # what was typed into a form becomes text of the page
                with closing(pdf[number]) as page:
                    raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
            with closing(pdf[number]) as page, closing(_upright_text(page)) as text:
                if (size := size + text.count_chars()) > MOST_BYTES:
                    raise source.error(f"{TOO_LARGE} once unpacked; split it")
                lines += _lines(pieces(text, number + 1, page.get_bbox()))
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


def _opened(source: Source) -> Any:
    try:
        return pypdfium2.PdfDocument(source.data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise source.error("is locked with a password; save an unlocked copy") from error
        raise


def _stated(pdf: Any, key: str) -> str:
    try:
        return str(pdf.get_metadata_value(key))
    except UnicodeError:  # the text can be read without it
        return ""


def _is_picture(page: Any) -> bool:
    images = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
    area = sum((x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in (i.get_bounds() for i in images))
    return bool(3 * area > page.get_width() * page.get_height())


def _upright_text(page: Any) -> Any:
    """PDFium orders text as the page is shown, so show the page with its text upright."""
    text = page.get_textpage()
    if (rotation := 90 * direction(text)) == page.get_rotation():
        return text
    text.close()
    page.set_rotation(rotation)
    return page.get_textpage()


def _lines(directions: dict[int, list[Line]]) -> list[Line]:
    """The page's lines, less a stamp or the labels of a chart that are set across them."""
    main, *others = sorted(directions.values(), key=lambda found: -_length(found)) or [[]]
    prose = [found for found in others if sum(p.text.count(" ") > 4 for p in found) > 1]
    return [line for found in (main, *prose) for line in arrange(found)]


def _length(lines: list[Line]) -> int:
    return sum(len(line.text) for line in lines)
