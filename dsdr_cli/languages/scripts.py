"""Words and tokens in any script, spaced or not."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise

import regex

# Thai, Lao, Myanmar, Khmer, kana and Han: scripts written without spaces between words.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff"
    "\uf900-\ufaff\uff66-\uff9f\U00020000-\U000323af"
)
UNSPACED = re.compile(f"[{_UNSPACED}]")
WORD = re.compile(f"[{_UNSPACED}]|[^\\s{_UNSPACED}]+")

_ASCII_TOKEN = re.compile(r"[A-Za-z0-9]+(?:(?:'(?=[A-Za-z])|(?<=\d)[.,:](?=\d))[A-Za-z0-9]+)*")
# `re` takes a combining mark for a word's end, which breaks Hindi; `regex` knows better.
_PIECE = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{_UNSPACED}]]+"
_TOKEN = regex.compile(
    rf"[[{_UNSPACED}]&&\w]+|{_PIECE}(?:(?:['’](?=\p{{L}})|(?<=\d)[.,:](?=\d)){_PIECE})*",
    regex.VERSION1,
)
_LETTERS = re.compile(r"[^\W\d_]+")
_GRAPHEME = regex.compile(r"\X")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))


def collapse(text: str) -> str:
    return " ".join(text.split())


def is_unspaced(text: str) -> bool:
    return not text.isascii() and UNSPACED.search(text) is not None


def count_words(text: str) -> int:
    """Whitespace-delimited tokens; in an unspaced script, characters."""
    return len(WORD.findall(text) if is_unspaced(text) else text.split())


def tokens(text: str) -> list[str]:
    """Words and numbers, case kept. An unspaced run gives its pairs of characters."""
    if text.isascii():
        return _ASCII_TOKEN.findall(text)
    text = unicodedata.normalize("NFKC", text).translate(_INVISIBLE)
    found: list[str] = _TOKEN.findall(text)
    if not UNSPACED.search(text):
        return found
    return [piece for token in found for piece in _character_pairs(token)]


def _character_pairs(token: str) -> list[str]:
    if not UNSPACED.match(token):
        return [token]
    return [a + b for a, b in pairwise(_GRAPHEME.findall(token))] or [token]


def direction(text: str) -> str:
    """Either "rtl" or "ltr", by the script of most of the words and not only of the first."""
    if text.isascii():
        return "ltr"
    kinds = Counter(unicodedata.bidirectional(word[0]) for word in _LETTERS.findall(text[:5000]))
    return "rtl" if kinds["R"] + kinds["AL"] >= max(kinds["L"], 1) else "ltr"
