"""A block's sentences, cut further where one is too long for any budget."""

import re
from collections.abc import Iterator

from dsdr_cli.languages.profile import in_any_language
from dsdr_cli.languages.scripts import WORD, count_words, is_unspaced
from dsdr_cli.text.blocks import BULLET, Span, ends_sentence
from dsdr_cli.text.boundaries import Boundaries, Usage

_LONGEST = 200  # words; longer spans are cut even though they are punctuated
_LONGEST_BARE = 40  # words, for spans with no punctuation at all
_CHUNK = 20
_CHARACTERS_A_WORD = 2  # in unspaced scripts, where the three limits above count characters

_CLAUSE_END = re.compile(r"[;；](?:\s+(?:and|or)\b)?|--(?=\s)")
_PUNCTUATED = re.compile(r"[,;，、]\D")
# A transcriber's note is no part of the sentence after it.
_NOISE = re.compile(rf"(?i)(?:[\[(](?:{'|'.join(in_any_language('noises'))})\.?[\])]\s+)+(?=\S)")
_TRIM = re.compile(r"\S(?:.*\S)?", re.DOTALL)


def sentences(text: str, span: Span, boundaries: Boundaries, usage: Usage) -> Iterator[Span]:
    for start, end in boundaries(text, *span, usage):
        if text[start] in "[(" and (noise := _NOISE.match(text, start, end)):
            start = noise.end()
        if end - start > 2 * _LONGEST_BARE:
            yield from _cut(text, start, end)
        else:
            yield start, end


def _trimmed(text: str, start: int, end: int) -> Iterator[Span]:
    if found := _TRIM.search(text, start, end):
        bullet = BULLET.match(text, found.start(), found.end())
        yield bullet.end() if bullet else found.start(), found.end()


def _cut(text: str, start: int, end: int) -> Iterator[Span]:
    """Cut a span that is too long to be a sentence into pieces that a budget can hold."""
    span = text[start:end]
    if len(span) < 2 * _LONGEST and ends_sentence(span):
        yield start, end
        return
    scale = _CHARACTERS_A_WORD if is_unspaced(span) else 1
    words = count_words(span) / scale
    if words <= _LONGEST_BARE or (
        words <= _LONGEST and (_PUNCTUATED.search(span) or ends_sentence(span))
    ):
        yield start, end
        return
    stops = [clause.end() for clause in _CLAUSE_END.finditer(text, start, end - 1)]
    if not stops:
        stops = _even_stops(text, start, end, _CHUNK * scale)
        for a, b in zip([start, *stops], [*stops, end], strict=True):
            yield from _trimmed(text, a, b)
        return
    for a, b in zip([start, *stops], [*stops, end], strict=True):
        for c, d in _trimmed(text, a, b):
            yield from _cut(text, c, d)


def _even_stops(text: str, start: int, end: int, size: int) -> list[int]:
    """A stop after every `size` words, at a space if one comes soon. Thai spaces its clauses."""
    stops, count = [], 0
    for word in WORD.finditer(text, start, end):
        count += 1
        spaced = text[word.end() : word.end() + 1].isspace()
        if (count >= size and spaced) or count >= 3 * size:
            stops.append(word.end())
            count = 0
    return stops[:-1] if 0 <= count < size // 3 else stops
