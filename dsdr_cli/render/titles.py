"""Documents' titles: which are real, and which one can stand for a set of documents."""

import re
from collections.abc import Iterable, Sequence

from dsdr_cli.languages.scripts import collapse, count_words, tokens
from dsdr_cli.model import Document, Place

_NUMBERED = re.compile(r"(?:\w+ )?(?:\d{1,3}|[IVX]+)\b")
_LONGEST = 120  # characters
_SAMPLE, _OPENING = 50, 5000  # documents that are searched for a title's words, and characters


def title_of(place: Place, document: Document) -> str:
    """A first heading such as "Chapter 1" or "Introduction" is no title if it has peers."""
    title = str(place.fields.get("title", ""))
    if not title or not document.levels or document.fields.get("title"):
        return title
    start, level = document.levels[0]
    first = collapse(document.text[start : start + 2 * len(title)]).startswith(title)
    several = sum(other <= level for _, other in document.levels) > 2
    generic = _NUMBERED.match(title) or count_words(title) <= 2
    return "" if first and several and generic else title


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
