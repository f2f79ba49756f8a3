"""A web page's main content."""

import logging
import warnings

from dsdr_cli.model import Document
from dsdr_cli.read import markup
from dsdr_cli.read.builder import Builder
from dsdr_cli.read.source import Source

with warnings.catch_warnings(action="ignore"):  # urllib3 warns of a proxy library, never used
    from trafilatura import bare_extraction
    from trafilatura.settings import Document as Extraction

logging.getLogger("trafilatura").addHandler(logging.NullHandler())
_KEY = 30  # characters by which a paragraph is recognized
_SCANT = 200  # characters
_AHEAD = 20_000  # characters of the main content in which the next paragraph is sought


def read(source: Source) -> list[Document]:
    """trafilatura says which paragraphs are content. The page gives their roles and lines."""
    page = markup.parse(source.text())
    paragraphs = list(markup.paragraphs(page))
    main = bare_extraction(page, fast=True, include_comments=False)
    content = "".join("".join(main.body.itertext()).split()) if isinstance(main, Extraction) else ""
    kept, position = [], 0
    for paragraph in paragraphs:
        letters = "".join(paragraph.text.split())
        window = max(0, position - _AHEAD), position + _AHEAD
        found = max(content.find(key, *window) for key in (letters[:_KEY], letters[-_KEY:]))
        if found >= 0:
            kept.append(paragraph)
            position = max(position, found)
    builder = Builder()
    # trafilatura finds next to nothing in a fragment or a page of comments; all is content then.
    found, whole = (sum(len(p.text) for p in some if not p.role) for some in (kept, paragraphs))
    for text, role, line in paragraphs if found <= min(_SCANT, whole / 3) else kept:
        builder.paragraph(text, role, line)
    return [builder.build(source.name)]
