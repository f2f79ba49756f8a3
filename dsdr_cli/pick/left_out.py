"""What a summary does not speak for: recurring subjects, and whole documents."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from dsdr_cli.arrays import Floats, Indices, Mask, column_counts, pool, presence, top
from dsdr_cli.features.matrix import Terms
from dsdr_cli.features.phrases import Phrase, readable
from dsdr_cli.features.terms import STOP
from dsdr_cli.languages.scripts import tokens
from dsdr_cli.model import LeftOut
from dsdr_cli.pick.eligibility import Bar
from dsdr_cli.pick.setting import Setting

_MOST_THEMES = 6
_MOST_DOCUMENTS = 10
_FEW_THEMES = 3  # lone nouns fill the list up to here
_WEIGHED = 30  # nouns and phrases
_TRIED, _ENOUGH = 3000, 150  # terms that are looked at, and that are kept to choose from
_PHRASE = 2.5  # a phrase names a subject this much better than a word does
_SHOWN = 0.02  # what a sentence keeps of its merit once it is on the page
_IN_TITLE = 4  # a word of the title counts as this many uses
_SAID_ONCE = 0.2  # keeps some worth in a word that its document uses once
_SHORTEST = 12  # words; a shorter sentence gains nothing by that
_ONE_WORD = 5  # letters with which two forms of a word open alike


def left_out(setting: Setting, picks: Sequence[int], cited: set[int]) -> LeftOut:
    corpus, words = setting.analysis.corpus, setting.analysis.terms.words
    prose = setting.analysis.prose()
    held = column_counts(words[np.array(picks, dtype=np.int64)]) > 0
    standing = _standing(setting, prose)
    themes = list(islice(_themes(setting, prose, held, _merits(setting, standing)), _MOST_THEMES))
    standing[[sentence for _, sentence in themes]] *= _SHOWN
    by_document = pool(words[prose], corpus.owners[prose])
    sizes = by_document.sum(axis=1)
    uncited = np.setdiff1d(np.flatnonzero(sizes), list(cited))
    worst = uncited[top(-(by_document @ held)[uncited] / sizes[uncited], _MOST_DOCUMENTS)]
    spans = (np.arange(*np.searchsorted(corpus.owners, [k, k + 1])) for k in worst)
    return LeftOut(
        themes=tuple(name for name, _ in themes),
        documents=tuple(corpus.documents[number].name for number in worst),
        count=len(uncited),
        passages=tuple(corpus.place(sentence) for _, sentence in themes),
        best=tuple(corpus.place(_best(setting, rows, standing)) for rows in spans),
    )


def _standing(setting: Setting, prose: Mask) -> Floats:
    """How well each sentence would do in a summary, whatever its words."""
    eligibility = setting.eligibility
    sound = np.where(eligibility.bars == Bar.NONE, 1, 0.01) * eligibility.prior
    standing: Floats = np.sqrt(setting.weights.prominence) * sound * prose
    return standing


def _merits(setting: Setting, standing: Floats) -> Floats:
    weights, lengths = setting.weights, np.maximum(setting.analysis.corpus.words, _SHORTEST)
    merits: Floats = (weights.incidence @ weights.worth / lengths + 1e-9) * standing
    return merits


def _best(setting: Setting, rows: Indices, standing: Floats) -> int:
    """A document's best sentence has the words of its title and of its other sentences."""
    terms, corpus = setting.analysis.terms, setting.analysis.corpus
    words = terms.words[rows]
    title = corpus.documents[corpus.owners[rows[0]]].fields.get("title", "")
    uses = column_counts(words[setting.prose[rows]]) + _IN_TITLE * terms.among(tokens(title))
    worth = np.log(np.maximum(uses, 1) + _SAID_ONCE) * setting.analysis.copies.index.rarity
    density = words @ worth / np.sqrt(np.maximum(corpus.words[rows], _SHORTEST))
    return int(rows[top(density * standing[rows], 1)[0]])


def _themes(setting: Setting, prose: Mask, held: Mask, merit: Floats) -> Iterator[tuple[str, int]]:
    """Nouns and phrases that recur and that no pick has, each with the best sentence that does."""
    terms = setting.analysis.terms
    rows = np.flatnonzero(setting.analysis.copies.distinct(prose) & ~setting.eligibility.aside)
    counts = terms.counts[rows]
    # "Price" is a subject of reviews. Elsewhere a lone common noun, such as "number", seldom is.
    words_will_do = setting.analysis.verdicts is not None
    shown: list[int] = []
    phrases = (
        phrase
        for phrase in readable(terms, _recurring(terms, rows, held), rows)
        if phrase.is_noun(terms.corpus.language.profile)
    )
    for phrase, weak in _strong_first(islice(phrases, _WEIGHED), terms, words_will_do):
        if weak and len(shown) >= _FEW_THEMES:
            return
        holders = rows[counts[:, [phrase.term]].nonzero()[0]]
        if not np.isin(holders, shown).any():
            shown.append(int(holders[top(merit[holders], 1)[0]]))
            yield phrase.text, shown[-1]


def _strong_first(
    phrases: Iterable[Phrase], terms: Terms, words_will_do: bool
) -> Iterator[tuple[Phrase, bool]]:
    """Each phrase, and whether it is a weak one."""
    weak = []
    for phrase in phrases:
        if words_will_do or phrase.is_name or not terms.is_word[phrase.term]:
            yield phrase, False
        else:
            weak.append((phrase, True))
    yield from weak


def _recurring(terms: Terms, rows: Indices, held: Mask) -> Floats:
    """A score for the terms that recur and share no word with a pick. Documents count for most."""
    counts = terms.counts[rows]
    uses = column_counts(counts).astype(float)
    tried = top(uses * (uses > 1) * np.where(terms.is_word, 1, _PHRASE), _TRIED)
    said = {terms.name(column)[:_ONE_WORD] for column in np.flatnonzero(held).tolist()}
    own = terms.corpus.language.profile
    idle = {terms.analyzer[w] for w in (*own.vague, *own.praise, *own.complaint, *own.after_times)}

    def is_new(stem: str) -> bool:
        wordless = stem[0] == STOP or len(stem) < 2 or stem[0].isdigit()
        return not (wordless or stem[:_ONE_WORD] in said or stem in idle)

    fresh = (t for t in tried[uses[tried] > 1].tolist() if all(map(is_new, terms.name(t).split())))
    kept = np.fromiter(islice(fresh, _ENOUGH), np.int64)
    scores = np.zeros(len(uses))
    if len(kept):
        spread = pool(presence(counts[:, kept]), terms.corpus.owners[rows]).sqrt().sum(axis=0)
        scores[kept] = spread * np.where(terms.is_word[kept], 1, _PHRASE)
    return scores
