"""What a summary does not speak for: recurring subjects, and whole documents."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from dsdr_cli.arrays import Floats, Mask, column_counts, pool, top
from dsdr_cli.features.phrases import readable
from dsdr_cli.features.terms import STOP
from dsdr_cli.model import LeftOut
from dsdr_cli.pick.eligibility import Bar
from dsdr_cli.pick.setting import Setting

_MOST_THEMES = 6
_MOST_DOCUMENTS = 10
_TRIED, _ENOUGH = 3000, 40  # terms that are looked at, and that are kept to choose from
_PHRASE = 2.5  # a phrase names a subject this much better than a word does
_AFTER_ARTICLE = 0.3  # of a word's uses, for it to be a noun
_ONE_WORD = 5  # letters with which two forms of a word open alike


def left_out(setting: Setting, picks: Sequence[int], cited: set[int]) -> LeftOut:
    corpus, words = setting.analysis.corpus, setting.analysis.terms.words
    prose = setting.analysis.prose()
    held = column_counts(words[np.array(picks, dtype=np.int64)]) > 0
    merit = _merits(setting, prose)
    themes = list(islice(_themes(setting, prose, held, merit), _MOST_THEMES))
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
        best=tuple(corpus.place(rows[top(merit[rows], 1)[0]]) for rows in spans),
    )


def _merits(setting: Setting, prose: Mask) -> Floats:
    """How well each sentence would do in a summary of its own."""
    weights, eligibility = setting.weights, setting.eligibility
    density = weights.incidence @ weights.worth / np.maximum(setting.analysis.corpus.words, 12)
    standing = np.where(eligibility.bars == Bar.NONE, 1, 0.01) * eligibility.prior
    merits: Floats = (density + 1e-9) * np.sqrt(weights.prominence) * standing * prose
    return merits


def _themes(setting: Setting, prose: Mask, held: Mask, merit: Floats) -> Iterator[tuple[str, int]]:
    """Nouns and phrases that recur and that no pick has, each with the best sentence that does."""
    terms = setting.analysis.terms
    rows = np.flatnonzero(setting.analysis.copies.distinct(prose) & ~setting.eligibility.aside)
    counts = terms.counts[rows]
    uses = column_counts(counts).astype(float)
    said = {terms.name(column)[:_ONE_WORD] for column in np.flatnonzero(held).tolist()}
    scores = np.zeros(len(uses))
    found = 0
    for term in top(uses * np.where(terms.is_word, 1, _PHRASE), _TRIED).tolist():
        if (uses[term] < 2 and terms.is_word[term]) or found == _ENOUGH:
            break
        stems = terms.name(term).split()
        wordless = any(s[0] == STOP or len(s) < 2 or s[0].isdigit() for s in stems)
        if uses[term] < 2 or wordless or any(s[:_ONE_WORD] in said for s in stems):
            continue
        if len(stems) > 1 and not terms.analyzer.vague.issuperset(stems):
            scores[term] = _PHRASE * uses[term]
        elif stems[0] not in terms.analyzer.vague and _is_noun(setting, stems[0], uses, term):
            scores[term] = uses[term]
        found += bool(scores[term])
    shown: list[int] = []
    for term, name in readable(terms, scores, rows):
        holders = rows[counts[:, [term]].nonzero()[0]]
        if not np.isin(holders, shown).any():
            shown.append(int(holders[top(merit[holders], 1)[0]]))
            yield name, shown[-1]


def _is_noun(setting: Setting, stem: str, uses: Floats, term: int) -> bool:
    """By the articles before it, in a language whose articles are known."""
    terms = setting.analysis.terms
    articles = terms.corpus.language.profile.articles
    columns = (terms.column(f"{STOP}{article} {stem}") for article in articles)
    return (
        not articles
        or sum(uses[k] for k in columns if k is not None) >= _AFTER_ARTICLE * uses[term]
    )
