"""A web page's main content."""

import logging
import re
import warnings
from collections import Counter
from dataclasses import replace
from itertools import islice
from typing import Any

from dsdr_cli.model import Document, Reading
from dsdr_cli.read import markup
from dsdr_cli.read.appearance import HEADINGS, unwrap
from dsdr_cli.read.builder import Builder
from dsdr_cli.read.formats.html_metadata import page_fields
from dsdr_cli.read.markup import Paragraph
from dsdr_cli.read.source import Source

with warnings.catch_warnings(action="ignore"):  # urllib3 warns of a proxy library, never used
    from trafilatura import bare_extraction
    from trafilatura.settings import Document as Extraction

logging.getLogger("trafilatura").addHandler(logging.NullHandler())
_SCANT = 200  # characters
_USUAL = 0.1  # of the content, for a setting to be one of its own
_FIRST = 20  # of a block's children, since one block may hold any number of paragraphs
_CLAUSE = 4  # words, for an item of a list that has no full stop
_NUMBER = re.compile(r"⟦(\d+)⟧")
_STOPS = (".", "!", "?", "。", "।", '."', ".”", ";", ":")
_LANDMARKS = ("main", "article", "aside", "header", "form", "figure")


def read(source: Source) -> list[Document]:
    """The page gives the words, roles and lines. trafilatura only says where the content is."""
    text, encoding = source.decode(html=True)
    page = markup.parse(text)
    fields = page_fields(page)
    skipped = markup.unread(page, source.name) + unwrap(page, source.name)
    paragraphs = list(markup.paragraphs(page))
    content = _content(page, paragraphs)
    builder = Builder()
    for paragraph, below in zip(paragraphs, paragraphs[1:] + paragraphs[-1:], strict=True):
        text, role, line, block = paragraph
        if block in content or (role == "heading" and (below.level or below.block in content)):
            builder.paragraph(text, role, line, level=paragraph.level)
        elif _is_statement(paragraph):  # so that `extract` shows what was passed over
            builder.paragraph(text, "not main content", line)
    found = Reading([replace(builder.build(source.name, fields), encoding=encoding)])
    found.skipped = skipped
    return found


def _content(page: Any, paragraphs: list[Paragraph]) -> set[Any]:
    """The blocks that trafilatura keeps, and the statements that are set like them."""
    kept, settings = _kept(page, paragraphs), _settings(page)
    sizes: Counter[int] = Counter()
    for text, role, _, block in paragraphs:
        sizes[settings[block]] += len(text) if block in kept and not role else 0
    total = sizes.total()
    if total <= min(_SCANT, sum(len(p.text) for p in paragraphs if not p.role) / 3):
        return set(settings)  # a fragment, or a page of comments
    usual = (p for p in paragraphs if sizes[settings[p.block]] >= _USUAL * total)
    return kept | {p.block for p in usual if _is_statement(p)}


def _kept(page: Any, paragraphs: list[Paragraph]) -> set[Any]:
    """Each block's number is written into its text, and read back from the extract."""
    blocks = {str(k): block for k, block in enumerate(dict.fromkeys(p.block for p in paragraphs))}
    for number, block in blocks.items():
        link = None if (block.text or "").strip() else block.find("a")
        first = block if link is None else link  # or a menu would seem to hold more than links
        first.text = f"⟦{number}⟧{first.text or ''}"
    main = bare_extraction(page, fast=False, include_comments=False)
    extract = "".join(main.body.itertext()) if isinstance(main, Extraction) else ""
    return {blocks[number] for number in _NUMBER.findall(extract) if number in blocks}


def _is_statement(paragraph: Paragraph) -> bool:
    text, role, _, block = paragraph
    linked = sum(len(link.text_content()) for link in islice(block, _FIRST) if link.tag == "a")
    ended = text.endswith(_STOPS) or (role == "item" and len(text.split()) >= _CLAUSE)
    return role in ("", "item") and ended and 2 * linked < len(text)


def _settings(page: Any) -> dict[Any, int]:
    """A number for each element, shared by those that stand under the same named elements.

    An id that goes with a heading is often made from it, and trafilatura would take a section
    on "market share" for a bar of sharing buttons.
    """
    settings: dict[Any, int] = {None: 0}
    numbers: dict[tuple[int, str], int] = {}
    for element in page.iter():
        titled = any(child.tag in HEADINGS for child in element[:3])
        name = element.get("class") or ("" if titled else element.get("id", ""))
        name += element.tag if element.tag in _LANDMARKS else ""
        outer = settings[element.getparent()]
        settings[element] = numbers.setdefault((outer, name), len(numbers) + 1) if name else outer
    return settings
