"""Pair the sentences of two versions of a text."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise, product
from typing import NamedTuple

import numpy as np
import regex
from rapidfuzz.distance import LCSseq
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import CountVectorizer

from dsdr_cli.languages.scripts import WORD
from dsdr_cli.match.index import nearest

# The share of their words, in order, that two sentences must have to be versions of one.
_IN_PLACE = 0.4
_ALONE_IN_PLACE = 0.2  # where each is the only one between two sentences that stayed
_ELSEWHERE = 0.6
_FEWEST_MOVED = 4  # words; a shorter text, such as a table's "Yes", recurs by chance
_MOST_PAIRS = 400  # between two sentences that stayed, for all of them to be tried
_MOST_PARTS = 50  # of a sentence that was split
_LONGEST_RUN = 20_000  # sentences aligned at once, which takes their number squared in bits

# Signs that change an amount are substance: its minus, its point, and the brackets of a loss.
_SUBSTANCE = regex.compile(
    r"\(\p{Sc}?\d[\d.,]*+ ?[%\p{Sc}]?\)"
    r"|(?:(?<![\w)%-])[-−–‒]\p{Sc}?)?(?:(?<![\w.,)\]\"”])[.,])?\d+(?:[.,:/]\d+)*"
    r"(?: ?\p{L}?\p{Lu}\p{L}?\b(?<=\p{Lu}{2}|\p{Ll}\p{Lu}))?"
    r"|[\p{L}\p{M}]+|!=|(?![|~])[\p{Sc}\p{No}\p{So}\p{Sm}%‰&§]"
)
_THOUSANDS = re.compile(r"(?<=\d),(?<!\b0,)(?=\d{3}(?!\d))")
_DECIMAL_POINT = ("en", "hi", "ja", "ko", "th", "zh")  # elsewhere 1,500 may be one and a half
_MINUS = str.maketrans("−–‒", "---", " ")


class Link(NamedTuple):
    """Sentences of the old text and what they became. Either side may be empty."""

    old: range
    new: range
    moved: bool = False


def substance(text: str, language: str = "en") -> list[str]:
    """The words, less whatever is only case, punctuation or spacing."""
    text = unicodedata.normalize("NFC", text)
    found = _SUBSTANCE.findall(_THOUSANDS.sub("", text) if language in _DECIMAL_POINT else text)
    return list(chain.from_iterable(map(_parts, found)))


@lru_cache(maxsize=2**16)
def _parts(token: str) -> tuple[str, ...]:
    return tuple(WORD.findall(token.casefold())) if token[0].isalpha() else (_figure(token),)


def _figure(token: str) -> str:
    """Closed off, so that "1 2" is not "12". A unit keeps its case, as in mW and MW."""
    return token.translate(_MINUS) + " " * token[-1].isdigit()


def figures(words: list[str]) -> list[str]:
    """Those of a text's `substance` that hold a digit."""
    return [word for word in words if not word.isalpha() and any(map(str.isdigit, word))]


def align(
    old: Sequence[str], new: Sequence[str], here: Sequence[Hashable], there: Sequence[Hashable]
) -> list[Link]:
    """Links that hold every sentence of both once, in the order of the new text.

    `here` and `there` give each its setting, so that a table's "10" is not any other row's.
    """
    words = {text: substance(text) for text in {*old, *new}}
    numbers: dict[Hashable, int] = {}
    keys = {text: "".join(found) or text for text, found in words.items()}
    a, b = (
        [numbers.setdefault((keys[t], s), len(numbers)) for t, s in zip(*side, strict=True)]
        for side in ((old, here), (new, there))
    )
    kept = list(_common(a, b))
    edges = [(-1, -1), *kept, (len(a), len(b))]
    gaps = [
        Link(range(i + 1, k), range(j + 1, m))
        for (i, j), (k, m) in pairwise(edges)
        if k - i > 1 or m - j > 1
    ]
    pairing = _Pairing([words[text] for text in old], [words[text] for text in new], gaps)
    links = [Link(range(i, i + 1), range(j, j + 1)) for i, j in kept] + pairing.links(a, b)
    return sorted(links, key=lambda link: (link.new.start, bool(link.new), link.old.start))


def _common(a: list[int], b: list[int]) -> Iterator[tuple[int, int]]:
    """A long common subsequence: what occurs once in each anchors it, as in a patience diff."""
    in_a, in_b = Counter(a), Counter(b)
    places = {key: j for j, key in enumerate(b) if in_a[key] == in_b[key] == 1}
    anchors = _rising([(i, places[key]) for i, key in enumerate(a) if key in places])
    for (i, j), (k, m) in pairwise([(-1, -1), *anchors, (len(a), len(b))]):
        parts = max(k - i, m - j) // _LONGEST_RUN + 1 if min(k - i, m - j) > 1 else 0
        for part in range(parts):
            p, q = (i + 1 + (k - i - 1) * n // parts for n in (part, part + 1))
            r, s = (j + 1 + (m - j - 1) * n // parts for n in (part, part + 1))
            for x, y, size in LCSseq.editops(a[p:q], b[r:s]).as_matching_blocks():
                yield from ((p + x + n, r + y + n) for n in range(size))
        if k < len(a):
            yield k, m


def _rising(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The longest run of pairs that rises in its second members too."""
    tops: list[int] = []
    piles: list[list[tuple[int, int]]] = []
    for pair in pairs:
        k = bisect_left(tops, pair[1])
        tops[k : k + 1] = [pair[1]]
        piles += [[]] * (k == len(piles))
        piles[k].append(pair)
    run: list[tuple[int, int]] = []
    for pile in reversed(piles):
        run.append(pile[bisect_left(pile, run[-1]) - 1] if run else pile[-1])
    return run[::-1]


class _Pairing:
    """What became of the sentences in the gaps between those that stayed."""

    def __init__(self, old: list[list[str]], new: list[list[str]], gaps: list[Link]) -> None:
        self._old, self._new, self._gaps = old, new, gaps
        # Each sentence that is still free, with its gap.
        self._left = {i: g for g, gap in enumerate(gaps) for i in gap.old}
        self._right = {j: g for g, gap in enumerate(gaps) for j in gap.new}
        self._links: list[Link] = []

    def links(self, old_keys: list[int], new_keys: list[int]) -> list[Link]:
        for gap in self._gaps:
            self._resplit(gap.old, gap.new)
            self._resplit(gap.old[::-1], gap.new[::-1])
        self._moves(old_keys, new_keys)
        for _, i, j in sorted(self._candidates()):
            if i in self._left and j in self._right:
                link = Link(range(i, i + 1), range(j, j + 1), self._left[i] != self._right[j])
                self._take(self._grown(link))
        follows = {link.old.stop: link.new.stop for link in self._links if not link.moved}
        removed = []
        for i, number in self._left.items():
            at = follows[i + 1] = follows.get(i, self._gaps[number].new.start)
            removed.append(Link(range(i, i + 1), range(at, at)))
        return [*self._links, *removed, *(Link(range(0), range(j, j + 1)) for j in self._right)]

    def _take(self, link: Link) -> None:
        self._links.append(link)
        for side, free in ((link.old, self._left), (link.new, self._right)):
            for k in side:
                del free[k]

    def _resplit(self, old: range, new: range) -> None:
        """Sentences that have only been split or joined, from one end of a gap on."""
        i = j = 0
        ours = theirs = ""
        step = old.step
        while (ours.startswith(theirs) or theirs.startswith(ours)) and max(i, j) <= _MOST_PARTS:
            if ours == theirs != "":
                self._take(Link(old[:i][::step], new[:j][::step]))
                old, new, i, j, ours, theirs = old[i:], new[j:], 0, 0, "", ""
            elif len(ours) <= len(theirs) and i < len(old) and old[i] in self._left:
                ours, i = ours + "".join(self._old[old[i]])[::step], i + 1
            elif len(ours) > len(theirs) and j < len(new) and new[j] in self._right:
                theirs, j = theirs + "".join(self._new[new[j]])[::step], j + 1
            else:
                return

    def _moves(self, old_keys: list[int], new_keys: list[int]) -> None:
        waiting, uses = defaultdict(list), Counter(old_keys)
        free = Counter(old_keys[i] for i in self._left)
        for i in reversed(self._left):
            # A title may stand in the contents too, and still be the only one that is free.
            rivals = (free if len(self._old[i]) > 1 else uses)[old_keys[i]]
            if len(self._old[i]) >= _FEWEST_MOVED or (rivals == 1 and _is_worded(self._old[i])):
                waiting[old_keys[i]].append(i)
        for j in list(self._right):
            if waiting[new_keys[j]]:
                i = waiting[new_keys[j]].pop()
                self._take(Link(range(i, i + 1), range(j, j + 1), moved=True))

    def _candidates(self) -> Iterator[tuple[float, int, int]]:
        """Pairs that are alike enough, each led by a number that sorts the likeliest first."""
        pairs, alone = set(self._searched()), set[tuple[int, int]]()
        for gap in self._gaps:
            ours = [i for i in gap.old if i in self._left]
            theirs = [j for j in gap.new if j in self._right]
            if len(ours) * len(theirs) <= _MOST_PAIRS:
                pairs.update(product(ours, theirs))
            if len(ours) == len(theirs):
                alone.update(zip(ours, theirs, strict=True))
        for i, j in pairs | alone:
            a, b = self._old[i], self._new[j]
            shared, shorter = LCSseq.similarity(a, b), min(len(a), len(b))
            ratio = 2 * shared / (len(a) + len(b) or 1)
            if self._left[i] != self._right[j]:
                if ratio >= _ELSEWHERE and shorter >= _FEWEST_MOVED:
                    yield 0.1 - ratio, i, j
                continue
            brief = max(len(a), len(b)) < _FEWEST_MOVED  # a cell of a table has no word to spare
            lone = (i, j) in alone and len(self._gaps[self._left[i]].old) == 1
            within = shorter >= _FEWEST_MOVED and shared >= 0.8 * shorter
            least = _ALONE_IN_PLACE if lone else _IN_PLACE
            if ratio >= least or within or (brief and (i, j) in alone):
                yield -ratio - 0.01 * ((i, j) in alone), i, j

    def _searched(self) -> Iterator[tuple[int, int]]:
        ours, theirs = np.array(list(self._left)), np.array(list(self._right))
        texts = [*(self._old[i] for i in ours), *(self._new[j] for j in theirs)]
        if len(ours) and len(theirs) and any(texts):
            vectorizer = CountVectorizer(analyzer=list, binary=True, dtype=np.float32)
            held = csr_array(vectorizer.fit_transform(texts))
            a, b, _ = nearest(held[: len(ours)], held[len(ours) :], 3)
            yield from zip(ours[a].tolist(), theirs[b].tolist(), strict=True)

    def _grown(self, link: Link) -> Link:
        """With the free neighbours whose words are mostly on the other side: a split or a join."""
        while True:
            old, new, moved = link
            shared = self._shared(link)
            trials = [
                *(
                    (Link(_with(old, i), new, moved), self._old[i])
                    for i in _beside(old)
                    if i in self._left
                ),
                *(
                    (Link(old, _with(new, j), moved), self._new[j])
                    for j in _beside(new)
                    if j in self._right
                ),
            ]
            better = (
                t for t, words in trials if self._shared(t) - shared > max(0.6 * len(words), 1)
            )
            if (grown := next(better, None)) is None:
                return link
            link = grown

    def _shared(self, link: Link) -> int:
        ours = list(chain.from_iterable(self._old[i] for i in link.old))
        theirs = list(chain.from_iterable(self._new[j] for j in link.new))
        return int(LCSseq.similarity(ours, theirs))


def _is_worded(words: list[str]) -> bool:
    return any(word.isalpha() for word in words)


def _beside(span: range) -> tuple[int, int]:
    return span.stop, span.start - 1


def _with(span: range, index: int) -> range:
    return range(min(span.start, index), max(span.stop, index + 1))
