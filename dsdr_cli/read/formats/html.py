"""A web page's main content."""

import logging
import warnings
from collections import Counter
from itertools import compress
from typing import Any

from dsdr_cli.model import Document
from dsdr_cli.read import markup
from dsdr_cli.read.builder import SUPERSCRIPTS, Builder
from dsdr_cli.read.formats.html_metadata import page_fields
from dsdr_cli.read.markup import Paragraph
from dsdr_cli.read.source import Source

with warnings.catch_warnings(action="ignore"):  # urllib3 warns of a proxy library, never used
    from trafilatura import bare_extraction
    from trafilatura.settings import Document as Extraction

logging.getLogger("trafilatura").addHandler(logging.NullHandler())
_KEY = 30  # characters by which a paragraph is recognized
_SCANT = 200  # characters
_AHEAD = 20_000  # characters of the main content in which the next paragraph is sought
_STATEMENT = 25  # characters
_USUAL = 0.1  # of the content, for a setting to be one of its own
_STOPS = (".", "!", "?", "。", "।", '."', ".”")
_LANDMARKS = ("main", "article", "aside", "header", "form", "figure")
_LOWERED = {raised: plain for plain, raised in reversed(SUPERSCRIPTS.items())}


def read(source: Source) -> list[Document]:
    """trafilatura says which paragraphs are content. The page gives their roles and lines.

    A statement that it rejects is content all the same if it is set like the content. Any other
    keeps its place under a role of its own, so that `extract` shows what was passed over.
    """
    page = markup.parse(source.text())
    fields = page_fields(page)
    paragraphs = list(markup.paragraphs(page))
    settings = _settings(page)
    chosen = _chosen(page, paragraphs)
    sizes: Counter[int] = Counter()
    for text, role, _, block in compress(paragraphs, chosen):
        sizes[settings[block]] += 0 if role else len(text)
    # trafilatura finds next to nothing in a fragment or a page of comments; all is content then.
    whole = sum(len(p.text) for p in paragraphs if not p.role)
    scant = sizes.total() <= min(_SCANT, whole / 3)
    usual = {setting for setting, size in sizes.items() if size >= _USUAL * sizes.total()}
    # Without its heading, content would be counted to the section before.
    for k in reversed(range(len(paragraphs) - 1)):
        below = paragraphs[k + 1]
        content = chosen[k + 1] or (_is_statement(below) and settings[below.block] in usual)
        if content and 0 < paragraphs[k].level < (below.level or len(markup.HEADINGS) + 1):
            chosen[k] = True
    builder = Builder()
    for paragraph, kept in zip(paragraphs, chosen, strict=True):
        text, role, line, block = paragraph
        if kept or scant:
            builder.paragraph(text, role, line, level=paragraph.level)
        elif _is_statement(paragraph):
            builder.paragraph(text, role if settings[block] in usual else "not main content", line)
    return [builder.build(source.name, fields)]


def _chosen(page: Any, paragraphs: list[Paragraph]) -> list[bool]:
    main = bare_extraction(page, fast=True, include_comments=False)
    content = _letters("".join(main.body.itertext())) if isinstance(main, Extraction) else ""
    chosen, position = [], 0
    for paragraph in paragraphs:
        letters = _letters(paragraph.text)
        window = max(0, position - _AHEAD), position + _AHEAD
        found = max(content.find(key, *window) for key in (letters[:_KEY], letters[-_KEY:]))
        chosen.append(found >= 0)
        position = max(position, found)
    return chosen


def _letters(text: str) -> str:
    """trafilatura spaces text in its own way, and gives raised digits as plain ones."""
    return "".join(text.split()).translate(_LOWERED)


def _is_statement(paragraph: Paragraph) -> bool:
    text, role, _, block = paragraph
    if role not in ("", "item") or len(text) < _STATEMENT or not text.endswith(_STOPS):
        return False
    linked = sum(len(link.text_content()) for link in block.iterfind("a"))
    return 2 * linked < len(text)


def _settings(page: Any) -> dict[Any, int]:
    """A number for each element, shared by those that stand under the same named elements.

    An id that goes with a heading is often made from it, and trafilatura would take a section
    on "market share" for a bar of sharing buttons.
    """
    settings: dict[Any, int] = {None: 0}
    numbers: dict[tuple[int, str], int] = {}
    for element in page.iter():
        titled = any(child.tag in markup.HEADINGS for child in element[:3])
        name = element.get("class") or ("" if titled else element.get("id", ""))
        name += element.tag if element.tag in _LANDMARKS else ""
        outer = settings[element.getparent()]
        settings[element] = numbers.setdefault((outer, name), len(numbers) + 1) if name else outer
    return settings
