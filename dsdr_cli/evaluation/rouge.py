"""ROUGE (Lin 2004), counted as the official ROUGE-1.5.5 script counts it, for any script."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import NamedTuple

import regex
from nltk.stem.porter import PorterStemmer

from dsdr_cli.languages.irregular import BASE_FORMS, DEGREES
from dsdr_cli.languages.scripts import WORD, is_unspaced

Lines = list[list[str]]
Grams = Counter[tuple[str, ...]]

_TOKEN = regex.compile(r"[\p{L}\p{M}\p{N}]+")
_PORTER = PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS)
_SKIP = 4


class Score(NamedTuple):
    precision: float
    recall: float
    f: float


def tokenize(text: str, stem: bool) -> Lines:
    """Lower-case runs of letters and digits, a list a line. Unspaced scripts give characters."""
    lines = []
    for line in unicodedata.normalize("NFC", text).lower().splitlines():
        words = _TOKEN.findall(line)
        if is_unspaced(line):
            words = WORD.findall(" ".join(words))
        lines.append(list(map(_stem, words)) if stem else words)
    return lines


@lru_cache(maxsize=200_000)
def _stem(word: str) -> str:
    """The script leaves short words alone, and does not stem the base of an irregular form."""
    if len(word) <= 3 or not word.isascii():
        return word
    return BASE_FORMS.get(word) or DEGREES.get(word) or str(_PORTER.stem(word))


def _ngrams(n: int, words: list[str]) -> Grams:
    return Counter(zip(*(words[k:] for k in range(n)), strict=False))


def _skip_grams(words: list[str]) -> Grams:
    """Pairs up to four words apart, and single words; the script omits the last single word."""
    grams = _ngrams(1, words[:-1])
    for gap in range(1, _SKIP + 2):
        grams.update(zip(words, words[gap:], strict=False))
    return grams


def _overlap(count: Callable[[list[str]], Grams], ours: Lines, theirs: Lines) -> tuple[int, ...]:
    a, b = count(list(chain(*ours))), count(list(chain(*theirs)))
    return (a & b).total(), a.total(), b.total()


def _union_lcs(ours: Lines, theirs: Lines) -> tuple[int, ...]:
    """Summary-level LCS: a reference word hits if any summary sentence matches it, once."""
    unspent = Counter(chain(*ours))
    size, hits = unspent.total(), 0
    for reference in theirs:
        matched = set().union(*(_lcs_positions(reference, sentence) for sentence in ours))
        for position in sorted(matched):
            if unspent[reference[position]] > 0:
                unspent[reference[position]] -= 1
                hits += 1
    return hits, size, sum(map(len, theirs))


def _lcs_positions(reference: list[str], sentence: list[str]) -> set[int]:
    """Where in the reference a longest common subsequence lies, ties broken as in the script.

    Each row of the usual table is one integer, a bit a column (Crochemore et al. 2001).
    """
    places: dict[str, int] = {}
    for j, word in enumerate(sentence):
        places[word] = places.get(word, 0) | 1 << j
    rows = [(1 << len(sentence)) - 1]
    for word in reference:
        matches = rows[-1] & places.get(word, 0)
        rows.append(((rows[-1] + matches) | (rows[-1] - matches)) & rows[0])

    def length(i: int, j: int) -> int:
        return j - (rows[i] & ((1 << j) - 1)).bit_count()

    found, i, j = set(), len(reference), len(sentence)
    while i and j:
        if reference[i - 1] == sentence[j - 1]:
            i, j = i - 1, j - 1
            found.add(i)
        elif length(i - 1, j) >= length(i, j - 1):
            i -= 1
        else:
            j -= 1
    return found


METRICS: dict[str, Callable[[Lines, Lines], tuple[int, ...]]] = {
    "rouge-1": partial(_overlap, partial(_ngrams, 1)),
    "rouge-2": partial(_overlap, partial(_ngrams, 2)),
    "rouge-3": partial(_overlap, partial(_ngrams, 3)),
    "rouge-l": _union_lcs,
    "rouge-su4": partial(_overlap, _skip_grams),
}


def rouge(summary: str, references: Sequence[str], stem: bool = True) -> dict[str, Score]:
    """Every metric, from 0 to 1. Hits are pooled over the references, not the best one taken.

    ROUGE-L takes each line as a sentence.
    """
    ours = tokenize(summary, stem)
    theirs = [tokenize(reference, stem) for reference in references]
    scores = {}
    for name, metric in METRICS.items():
        hits, offered, wanted = map(sum, zip(*(metric(ours, each) for each in theirs), strict=True))
        precision, recall = hits / (offered or 1), hits / (wanted or 1)
        scores[name] = Score(precision, recall, 2 * hits / ((offered + wanted) or 1))
    return scores
