"""When two sentences state the same fact: nearly the same words, and the same particulars."""

import math
import re
from collections.abc import Sequence

import numpy as np

from dsdr_cli.arrays import Indices, Sparse, row, row_lengths
from dsdr_cli.text.scripts import tokens
from dsdr_cli.text.terms import STOP, Analyzer

_UNITS = """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_NUMBERS = {
    **{word: str(value) for value, word in enumerate(_UNITS, start=2)},
    **{word: str(10 * value) for value, word in enumerate(_TENS, start=2)},
    **{word: word for word in "hundred thousand million billion half dozen".split()},
}
_NEGATION = re.compile(
    r"(?i)\b(?:not|no|never|cannot|nicht|kein\w*|pas|jamais|non|não|nunca|niet|не|нет)\b"
    r"|n['’]t\b|[不没]"
)
_CJK_NUMBER = re.compile("[二三四五六七八九十百千万亿两]+")
# A word held by more sentences than this is not followed in the search for a copy. Only
# sentences made wholly of very common words are affected, and the search stays linear.
_MOST_HOLDERS = 2000


class Facts:
    """A sentence's content words, and its particulars: numbers, names and negation."""

    def __init__(self, text: str, analyzer: Analyzer) -> None:
        found = tokens(text)
        self.words = {analyzer[token] for token in found if analyzer[token][0] != STOP}
        self.negated = bool(_NEGATION.search(text))
        self.numbers = {analyzer[token] for token in found if any(map(str.isdigit, token))}
        self.numbers.update(_NUMBERS[word] for word in map(str.lower, found) if word in _NUMBERS)
        self.numbers.update(_CJK_NUMBER.findall(text))
        capitals = [analyzer[token] for token in found if token[0].isupper()]
        self.names = self.words.intersection(capitals[1:] if text[:1].isupper() else capitals)
        # A capital at the start may be a name, or just the start.
        self.opening = self.words.intersection(capitals[:1])

    def within(self, other: "Facts") -> bool:
        """Whether `other` has every particular of this sentence."""
        renamed = self.opening - other.words and other.opening - self.words
        return (
            self.negated == other.negated
            and self.numbers <= other.numbers
            and self.names <= other.words
            and not renamed
        )

    def contradicts(self, other: "Facts") -> bool:
        """Whether one denies the other, or each has a number or a name that the other lacks."""
        return bool(
            self.negated != other.negated
            or (self.numbers - other.numbers and other.numbers - self.numbers)
            or (self.names - other.words and other.names - self.words)
        )


class WordIndex:
    """Finds the sentences that hold most of a given set of words, without looking at them all."""

    def __init__(self, words: Sparse) -> None:
        self._words = words
        self._holders = words.T.tocsr()
        self._frequency = row_lengths(self._holders)
        self._marked = np.zeros(words.shape[1], dtype=np.float32)
        self.sizes = row_lengths(words)

    def overlapping(self, columns: Indices, share: float) -> tuple[Indices, Indices]:
        """The sentences that hold at least `share` of the columns, and how many each holds."""
        need = max(1, math.ceil(share * len(columns) - 1e-9))
        # Whatever holds `need` of the words must hold one of the rarest len - need + 1.
        rarest = columns[np.argsort(self._frequency[columns], kind="stable")]
        lists: Sequence[Indices] = [
            row(self._holders, column)[:_MOST_HOLDERS]
            for column in rarest[: len(rarest) - need + 1]
        ]
        near = np.unique(np.concatenate([*lists, np.empty(0, dtype=np.int64)]))
        self._marked[columns] = 1
        held = (self._words[near] @ self._marked).astype(np.int64)
        self._marked[columns] = 0
        return near[held >= need], held[held >= need]
