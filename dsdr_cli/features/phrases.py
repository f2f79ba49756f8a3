"""Terms as people would write them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from dsdr_cli.arrays import Floats, Indices, row, top
from dsdr_cli.features.matrix import Terms
from dsdr_cli.features.terms import STOP
from dsdr_cli.languages.profile import Profile
from dsdr_cli.languages.scripts import is_unspaced, tokens

_POOL = 200  # terms considered for a list of phrases
_PHRASE_SHARE = 0.5  # a word is shown as a phrase that accounts for this much of its use
_SAMPLE = 30  # sentences read to find a term's usual spelling
_WHOLE_NAME = 0.8  # of a term's mentions lie in one longer name, for that to be shown instead
_LONGEST_NAME = 5  # words
_AS_NOUN = 0.3  # of its mentions stand where a noun does, for a term to be one


class Mention(NamedTuple):
    """A term in a sentence, at `words[start:end]`."""

    text: str
    words: Sequence[str]
    stems: Sequence[str]
    start: int
    end: int

    def gap(self, k: int) -> str | None:
        """What joins word k to the one before it, unless punctuation or an end comes between."""
        if not 0 < k < len(self.words):
            return None
        return next((gap for gap in "- " if gap.join(self.words[k - 1 : k + 1]) in self.text), None)

    def spelling(self) -> str:
        spelled = self.words[self.start]
        for k in range(self.start + 1, self.end):
            if is_unspaced(spelled):
                spelled += self.words[k].removeprefix(spelled[-1])
            else:
                spelled += (self.gap(k) or " ") + self.words[k]
        return spelled.removesuffix("'s").removesuffix("’s")

    def _named(self, k: int) -> bool:
        """A sentence's first word has its capital anyway."""
        return 0 < k < len(self.words) and self.words[k][0].isupper() and self.stems[k][0] != STOP

    @property
    def is_name(self) -> bool:
        first = self.words[self.start]
        return first[0].isupper() and (self._named(self.end - 1) or first[1:].isupper())

    def whole(self) -> "Mention":
        """With the rest of any name that it is a part of."""
        start, end = self.start, self.end
        while self._named(start) and self._named(start - 1) and self.gap(start):
            start -= 1
        while self._named(end - 1) and self._named(end) and self.gap(end):
            end += 1
        return self._replace(start=start, end=end) if end - start <= _LONGEST_NAME else self

    def stands_as_noun(self, own: Profile) -> bool:
        """A phrase opens as one does. A word must also close as one, or it may be an adjective."""
        before = self.words[self.start - 1].lower() if self.gap(self.start) else ""
        closes = not self.gap(self.end) or self.stems[self.end][0] == STOP
        if self.is_name:
            return self.whole() == self and (closes or self.end - self.start > 1)
        if self.end - self.start == 1 or self.gap(self.start + 1) == "-":
            return before in own.articles and closes
        opens = before in (*own.articles, *own.prepositions) and before not in own.infinitive
        return bool(self.gap(self.start + 1)) and (opens or self.start == 0)


class Phrase(NamedTuple):
    term: int
    text: str
    mentions: Sequence[Mention]  # a sample

    @property
    def is_name(self) -> bool:
        return 2 * sum(mention.is_name for mention in self.mentions) > len(self.mentions)

    def is_noun(self, own: Profile) -> bool:
        """Any term may be one in a language whose articles are not known."""
        nouns = sum(mention.stands_as_noun(own) for mention in self.mentions)
        return not own.articles or nouns >= _AS_NOUN * len(self.mentions)


def readable(terms: Terms, scores: Floats, rows: Indices) -> Iterator[Phrase]:
    """Terms with positive scores, best first, spelled as in `rows`. No word comes twice."""
    positive = np.flatnonzero(scores > 0)
    ranked = map(int, positive[top(scores[positive])])
    best = list(islice((t for t in ranked if _is_phrase(terms.name(t))), _POOL))
    holders = terms.counts[rows][:, best].T.tocsr()
    uses = np.diff(holders.indptr)
    parts = [set(terms.name(term).split()) for term in best]
    shown: set[str] = set()
    for k in range(len(best)):
        if parts[k] & shown:
            continue
        fuller = (j for j, p in enumerate(parts) if p > parts[k] and not p & shown)
        chosen = next((j for j in fuller if uses[j] > _PHRASE_SHARE * uses[k]), k)
        if uses[chosen]:
            sample = row(holders, chosen)[:: 1 + uses[chosen] // _SAMPLE]
            phrase = _phrase(terms, best[chosen], rows[sample])
            stems = parts[chosen].union(terms.analyzer.words(phrase.text))
            if not stems & shown:
                yield phrase
            # The stemmer parts some plurals from their singulars, as "buse" from "bus".
            shown |= {form for p in stems for form in (p, p + "e", p.removesuffix("e"))}


def _is_phrase(name: str) -> bool:
    return STOP not in name and len(name) > 1 and any(map(str.isalpha, name))


def _phrase(terms: Terms, term: int, sentences: Indices) -> Phrase:
    mentions = list(_mentions(terms, terms.name(term).split(), sentences))
    wholes = [mention.whole() for mention in mentions]
    _, count = Counter(tuple(m.stems[m.start : m.end]) for m in wholes).most_common(1)[0]
    if count >= _WHOLE_NAME * len(mentions):
        mentions = wholes
    spellings: Counter[str] = Counter()
    for mention in mentions:
        accident = mention.start == 0 and not mention.is_name and mention.words[0].istitle()
        spellings[mention.spelling()] += not accident
    return Phrase(term, spellings.most_common(1)[0][0], mentions)


def _mentions(terms: Terms, sought: list[str], sentences: Indices) -> Iterator[Mention]:
    for sentence in sentences.tolist():
        words = tokens(text := terms.corpus.texts[sentence])
        stems = list(map(terms.analyzer.__getitem__, words))
        for k, stem in enumerate(stems):
            if stem == sought[0] and stems[k : k + len(sought)] == sought:
                yield Mention(text, words, stems, k, k + len(sought))
