"""Documents' titles: which are real, and which one can stand for a set of documents."""

import re
from collections.abc import Iterable, Sequence

from dsdr_cli.languages.scripts import collapse, count_words, tokens
from dsdr_cli.model import Document, Place

_NUMBERED = re.compile(r"(?:\w+ )?(?:\d{1,3}|[IVX]+)\b")
_LONGEST = 120  # characters
_MASTHEAD = 60  # words that may come before a title
_SAMPLE, _OPENING = 50, 5000  # documents that are searched for a title's words, and characters


def title_of(place: Place, document: Document) -> str:
    """A first heading is no title if it is one of several like "Chapter 1", or if it comes late
    and is not marked as above all the others. A printed page may open on any amount of masthead.
    """
    title = str(place.fields.get("title", ""))
    levels = [level for _, level in document.levels]
    highest = len(levels) > 1 and levels[0] < min(levels[1:])
    if not title or highest or document.fields.get("title"):
        return title
    before, found, after = collapse(document.text[:_OPENING]).partition(title)
    if not document.pages and (not found or count_words(before) > _MASTHEAD):
        return ""
    generic = _NUMBERED.match(title) or count_words(title) <= 2
    return "" if generic and _has_peers(document, title, after) else title


def _has_peers(document: Document, title: str, after: str) -> bool:
    """By the levels that the format tells, or else by the way in which it is underlined."""
    if not document.levels:
        rule = after[1:4]
        return rule in ("===", "---") and document.text[:_OPENING].count(f"\n{rule}") > 2
    start, level = document.levels[0]
    first = collapse(document.text[start : start + 2 * len(title)]).startswith(title)
    return first and sum(other <= level for _, other in document.levels) > 2


def shared_title(titles: Iterable[str], documents: Sequence[Document]) -> str:
    """The title whose words most documents use, if on average they use half of them."""
    sample = documents[:: len(documents) // _SAMPLE + 1]
    texts = [_words(document.text[:_OPENING]) for document in sample]

    def share(title: str) -> float:
        words = _words(title)
        return sum(len(words & text) for text in texts) / len(texts) / max(len(words), 3)

    best = max(dict.fromkeys(titles), key=share, default="")
    return best if best and share(best) >= 0.5 else ""


def _words(text: str) -> set[str]:
    return {word.casefold() for word in tokens(text) if len(word) > 3 or not word.isascii()}


def clipped(title: str) -> str:
    return title if len(title) <= _LONGEST else title[:_LONGEST].rsplit(" ", 1)[0] + "…"
