"""Sentence boundaries within a block: sentencex's, with its known slips repaired."""

import re
from collections.abc import Iterator

from sentencex import get_sentence_boundaries

from dsdr_cli.languages.scripts import WORD, count_words, is_unspaced
from dsdr_cli.text.blocks import BULLET, ENDS, Span, ends_sentence

_WINDOW = 20_000  # sentencex is quadratic in the length of a paragraph
_LONG_QUOTATION = 300  # characters; longer spans are split inside their quotes and brackets
_LONGEST = 200  # words; longer spans are cut even though they are punctuated
_LONGEST_BARE = 40  # words, for spans with no punctuation at all
_CHUNK = 20
_CHARACTERS_A_WORD = 2  # in unspaced scripts, where the three limits above count characters

_SURROGATE = re.compile("[\ud800-\udfff]")
_PAIRED = str.maketrans(dict.fromkeys("\"“”«»„'‘’`()[]「」『』（）", " "))
_ABBREVIATION = re.compile(
    r"(?i:\b(?:approx|eqs?|eqn|figs?|sec|sect|cf|viz|vs|pp|ch|vol|ca|incl|resp|e\.g|i\.e|dept|ref"
    r"|stat|pub|m\.in|np|tzw))\.$|\bU\.S\.C\.$"
    # A German ordinal, one Cyrillic or Arabic letter, a short Devanagari word, anything Thai.
    r"|\b(?:[Ii]m|[Aa]m|[Dd]e[mnrs]|[Zz]um|[Vv]om) \d\d?\.$"
    r"|(?:^|\s)[тсд\u0621-\u064a]\.$|т\. ?[ек]\.$"
    r"|(?:^|\s)[\u0900-\u097f]{1,3}\.$|[\u0e00-\u0e7f]\.$"
)
_BEFORE_NUMBER = re.compile(r"(?i:\b(?:al|nos?|art|para|p|max|min|est|tab))\.$|\d\.$")
_RUN_ON = re.compile(r"(?<!www)(?<=[a-z)\d][a-z)\d])[.!?]+(?:[A-Z][a-z]|[AI] )")
# Breaks that sentencex misses: a run-in heading's ".--", a lettered thing at a sentence's end,
# a full stop inside a closing bracket, a Chinese or Japanese full stop before a digit, and
# everyday words that it takes for abbreviations.
_EVERYDAY = r"(?<=\s)(?:no|me|[Mm]ay|OK|[Oo]k|miss|fed|art|ill|con|arc|ore|mm|reps|ID)\."
_MISSED = re.compile(
    r"\.--|\b(?:plant|plan|vitamin|option|type|grade|block|building|site|group|phase|appendix)"
    r" [A-Z]\.(?=\s+[A-Z][a-z])|\.\)(?=\s+[A-Z])|[。！？](?=[0-9０-９])"
    rf"|({_EVERYDAY})(?=\s+[A-Z][a-z])"
)
_HAS_MISSED = re.compile(r"\.(?:--|\)|\s+[A-Z])|[。！？]")
_CLAUSE_END = re.compile(r"[;；](?:\s+(?:and|or)\b)?|--(?=\s)")
_PUNCTUATED = re.compile(f"[,;，、][\\s\\D]|[{ENDS}]\\W*$")
_TRIM = re.compile(r"\S(?:.*\S)?", re.DOTALL)


def sentences(text: str, start: int, end: int, language: str) -> Iterator[Span]:
    """The sentences of one block, trimmed of white space and list markers."""
    for a, b in _boundaries(text, start, end, language):
        if b - a <= _LONG_QUOTATION:
            yield from _cut(text, a, b) if b - a > 2 * _LONGEST_BARE else [(a, b)]
        else:
            for c, d in _boundaries(text, a, b, language, inside_quotes=True):
                yield from _cut(text, c, d)


def _boundaries(
    text: str, start: int, end: int, language: str, inside_quotes: bool = False
) -> Iterator[Span]:
    begin = start
    for stop in _stops(text, start, end, language, inside_quotes):
        if inside_quotes:
            while stop < end and text[stop] in "\"”»’')]」』）":
                stop += 1
        if stop < end and _continues(text, begin, stop):
            continue
        if bullet := BULLET.match(text, begin, stop):
            begin = bullet.end()
        if _HAS_MISSED.search(text, begin, stop):
            for missed in _MISSED.finditer(text, begin, stop):
                if missed.group(1) and sum(map(text[begin : missed.end()].count, '"“”()')) % 2:
                    continue  # inside a quotation or brackets, which are kept whole
                yield from _trimmed(text, begin, missed.end())
                begin = missed.end()
        yield from _trimmed(text, begin, stop)
        begin = stop
        while begin < end and text[begin].isspace():
            begin += 1


def _stops(text: str, start: int, end: int, language: str, inside_quotes: bool) -> Iterator[int]:
    """Offsets just past each sentence, by sentencex, a window at a time."""
    while start < end:
        window = text[start : min(end, start + _WINDOW)].replace("\n", " ").replace("\r", " ")
        if not window.isascii():
            window = _SURROGATE.sub("?", window)
        if inside_quotes:
            window = window.translate(_PAIRED)
        stops = [
            start + found["start_index"] + len(found["text"].rstrip())
            for found in get_sentence_boundaries(language, window)
            if found["text"].strip()
        ]
        if start + _WINDOW >= end:
            yield from stops[:-1]
            break
        # The window's last sentence is cut short, so the next window starts with it.
        stops = stops[:-1] or [start + (window.rfind(" ") + 1 or _WINDOW)]
        yield from stops
        start = stops[-1]
    yield end


def _continues(text: str, begin: int, stop: int) -> bool:
    """Whether a proposed break is really a full stop inside a sentence."""
    if stop <= begin:
        return True
    if text[stop - 1] != ".":
        return False
    if text[stop].isalnum():
        return not _RUN_ON.match(text, stop - 1)
    if text[stop] in ",;:-":
        return True
    tail = text[max(begin, stop - 8) : stop]
    if _ABBREVIATION.search(tail) or (stop - begin < 8 and BULLET.fullmatch(tail + " ")):
        return True
    after = text[stop : stop + 12].lstrip().removeprefix("(")
    return after[:1].isdigit() and bool(_BEFORE_NUMBER.search(tail)) and not tail[-3:].isdigit()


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
    if words <= _LONGEST_BARE or (words <= _LONGEST and _PUNCTUATED.search(span)):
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
