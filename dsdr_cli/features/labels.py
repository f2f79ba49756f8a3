"""A short name for a set of texts, in their own words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

import regex

from dsdr_cli.features.terms import STOP, Analyzer
from dsdr_cli.languages.profile import Profile
from dsdr_cli.languages.scripts import UNSPACED

_LONGEST = 5  # words
_LONGEST_UNSPACED = 8
_SUPPORT = 0.2  # the power of a phrase's frequency; at 1 a single word always wins
_WORD_COST = 0.92
_FEW = 15  # texts, among which a phrase need not recur
_PIECE = regex.compile(
    rf"{UNSPACED.pattern}|[\p{{L}}\p{{M}}\p{{N}}]+(?:['’-][\p{{L}}\p{{N}}]+)*|\S"
)


def label(
    texts: Sequence[str], worth: Mapping[str, float], analyzer: Analyzer, own: Profile
) -> str:
    """The phrase that many of the texts hold and that best holds their telling words.

    `worth` is how well a stem marks these texts off from others. A phrase with a content word that
    it lacks is true of too few of them.
    """
    spellings: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for text in texts:
        for stems, phrase in dict(_phrases(text, analyzer, own)).items():
            spellings[stems][phrase] += 1
    least = 2 if len(texts) > _FEW and any(f.total() > 1 for f in spellings.values()) else 1
    written, scored = {word for text in texts for word in text.split()}, []
    for stems, found in spellings.items():
        phrase = found.most_common(1)[0][0]
        first = _PIECE.findall(phrase)[0]
        if first.istitle() and first.lower() in written:  # its capital only started a sentence
            phrase = phrase[0].lower() + phrase[1:]
        typical = all(stem in worth or stem[0] == STOP for stem in stems)
        telling = sum(worth.get(stem, 0) for stem in set(stems))
        particle = stems[-1][0] == STOP
        score = (
            telling * found.total() ** _SUPPORT * _WORD_COST ** (len(phrase.split()) - 3 * particle)
        )
        scored += [(-score, phrase)] if found.total() >= least and telling and typical else []
    return min(scored)[1] if scored else min(texts, key=len)


def _phrases(text: str, analyzer: Analyzer, own: Profile) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each runs from a content word or a denial to a content word, across no punctuation."""
    pieces = list(_PIECE.finditer(text[:400]))
    denies = [
        p.group().lower() in own.negations or p.group().endswith(("n't", "n’t")) for p in pieces
    ]
    stems = [analyzer.words(piece.group()) for piece in pieces]
    for i, first in enumerate(pieces):
        unspaced = bool(UNSPACED.match(first.group()))
        # To start just after a denial would say the opposite.
        if not (stems[i] or denies[i]) or (any(denies[max(i - 2, 0) : i]) and stems[i]):
            continue
        held: list[str] = []
        for j in range(i, min(i + (_LONGEST_UNSPACED if unspaced else _LONGEST), len(pieces))):
            if not pieces[j].group()[0].isalnum():
                break
            held += [STOP] if denies[j] else stems[j]
            phrase = text[first.start() : pieces[j].end()]
            if j > i and stems[j - 1] and pieces[j].group() in own.particles:
                yield (*held, STOP + pieces[j].group()), phrase
            if stems[j] and (j > i or not unspaced):
                yield tuple(analyzer.words(phrase) if unspaced else held), phrase
