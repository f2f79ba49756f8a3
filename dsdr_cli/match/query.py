"""A query's words, and the words of the input that a reader would take for them."""

from dataclasses import dataclass

import numpy as np
import regex
from scipy.sparse import csr_array

from dsdr_cli.arrays import Floats, Sparse
from dsdr_cli.features.matrix import Terms
from dsdr_cli.features.terms import STOP
from dsdr_cli.languages.scripts import is_unspaced, tokens

# A word is another's form if they open alike for this share of it. Where no stemmer has taken the
# endings off, that finds them in any language. Inside a longer word it may be part of a compound.
_OPENING = 0.6
_FEWEST_LETTERS = 3
_FEWEST_IN_A_STEM = 5
_PARTIAL = 0.5  # of a match, for either, where there is a stemmer
_WORD = regex.compile(r"[\w\p{M}]+(?:['’.,][\w\p{M}]+)*")
_SYLLABIC = regex.compile(r"\p{Hangul}")


@dataclass(frozen=True)
class Query:
    """`forms[t, k]` is how well term t of the input matches `words[k]`, from 0 to 1."""

    text: str
    words: list[str]
    forms: Sparse
    terms: Terms

    def weights(self, text: str) -> Floats:
        """How well a text outside the corpus, such as a heading, holds each of the words."""
        stems, own = set(self.terms.analyzer.words(text)), self.terms.analyzer
        stemmed = self.terms.corpus.language.profile.stemmer
        return np.array(
            [max((_likeness(own[w], s, stemmed) for s in stems), default=0) for w in self.words]
        )

    def marks(self, text: str) -> tuple[tuple[int, int], ...]:
        """The spans of a text that match."""
        matched = {self.terms.name(term) for term in np.unique(self.forms.nonzero()[0])}
        marked = np.zeros(len(text) + 1, dtype=np.int8)
        for found in _WORD.finditer(text):
            if not is_unspaced(found.group()):
                marked[slice(*found.span())] = not matched.isdisjoint(
                    self.terms.analyzer.words(found.group())
                )
        for pair in filter(is_unspaced, matched):
            for found in regex.finditer(regex.escape(pair), text):
                marked[slice(*found.span())] = 1
        edges = np.flatnonzero(np.diff(marked, prepend=0)).tolist()
        return tuple(zip(edges[::2], edges[1::2], strict=True))


def read_query(text: str, terms: Terms) -> Query:
    analyzer, profile = terms.analyzer, terms.corpus.language.profile
    content = [word for word in tokens(text) if analyzer[word][0] != STOP]
    subject = [word for word in content if word.lower() not in profile.requests] or content
    words = list({analyzer[word]: word for word in reversed(subject)}.values())[::-1]
    entries = []
    for k, stem in enumerate(map(analyzer.__getitem__, words)):
        start = stem[: 2 if _SYLLABIC.match(stem) else _FEWEST_LETTERS]
        near = ((name, column) for column, name in enumerate(terms.vocabulary) if start in name)
        entries += [
            (value, c, k) for name, c in near if (value := _likeness(stem, name, profile.stemmer))
        ]
    values, rows, columns = np.array(entries).reshape(-1, 3).T
    places = rows.astype(np.int64), columns.astype(np.int64)
    return Query(
        text, words, csr_array((values, places), (terms.counts.shape[1], len(words))), terms
    )


def _likeness(asked: str, word: str, stemmed: bool) -> float:
    if asked == word:
        return 1
    if not (asked.isalpha() and word.isalpha()) or is_unspaced(asked):
        return 0
    pairs = zip(asked, word, strict=False)
    shared = next((k for k, (a, b) in enumerate(pairs) if a != b), min(len(asked), len(word)))
    if stemmed:
        alike = shared >= max(_FEWEST_IN_A_STEM, _OPENING * max(len(asked), len(word)))
        return _PARTIAL * (alike or (len(asked) >= _FEWEST_IN_A_STEM and asked in word))
    fewest = 2 if _SYLLABIC.match(asked) else _FEWEST_LETTERS
    whole = shared == min(len(asked), len(word)) >= fewest + (fewest > 2)
    return shared / len(asked) if whole or shared >= max(fewest, _OPENING * len(asked)) else 0
