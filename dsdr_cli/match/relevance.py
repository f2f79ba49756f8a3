"""How much each sentence has to do with a query, and whether any of them answers it."""

import re
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, eye_array

from dsdr_cli.arrays import Floats, Indices, Mask, Sparse, column_counts, entry_rows, top, with_data
from dsdr_cli.features.encoder import MOST_ENCODED, Encoder
from dsdr_cli.features.matrix import Terms
from dsdr_cli.languages.scripts import is_unspaced
from dsdr_cli.match.query import Query, read_query
from dsdr_cli.match.statement import grammar

# All were chosen on XQuAD, PolicyQA and SQuALITY together.
_K1, _B = 0.9, 0.15  # BM25's; sentences vary less in length than documents do
CONTEXT = 0.6  # the weight of a sentence's surroundings, where its own words have 1
_AROUND = (-2, -1, 1)  # the neighbours that are its context
_PAIR = 0.5  # a matching pair of words, against a single word
_HEADING = 1.0  # a word in a heading above a sentence, against one in the sentence
_MEANING = 2.0  # an encoder's cosine, against the words
EMPHASIS = 30  # the best match counts this much more than none; ROUGE is flat from 15 to 100
# Of the query's rarity, which the best passage must hold in an unspaced script. It is less than a
# language's own figure, as many pairs of characters span two words.
_ANSWERED_IN_PAIRS = 0.22
_FIGURE = 1.3  # for a sentence with a figure, where the question asks for one
_READ_FOR_FIGURES = 40
_MEANT = 0.5  # or an encoder's cosine must reach this
UNANSWERED = "the documents probably do not answer the query"


@dataclass(frozen=True)
class Relevance:
    """`scores` run from 0, for no match, to 1. `answered` is None where there is no query."""

    scores: Floats
    query: Query | None = None
    answered: bool | None = None
    warnings: tuple[str, ...] = ()

    @property
    def focus(self) -> Floats:
        """A factor on each sentence's weight."""
        return 1 + EMPHASIS * self.scores


def relevance(terms: Terms, text: str | None, allowed: Mask, model: Encoder | None) -> Relevance:
    if text is None or not allowed.any():
        return Relevance(np.zeros(len(allowed)), answered=None if text is None else False)
    query, corpus = read_query(text, terms), terms.corpus
    own = terms.counts @ query.forms
    headed, lengths = _under_headings(query), terms.words.sum(axis=1)
    window = _window(corpus.owners, corpus.sections, allowed | corpus.prose)
    around = window @ own + headed
    pairs = terms.counts[:, _pairs(query)]
    direct = _bm25(own + _HEADING * headed, lengths, own) + _PAIR * _bm25(pairs, lengths, pairs)
    context = _bm25(around, window @ lengths, own)
    scores = _spread(direct, allowed) + CONTEXT * _spread(context, allowed)
    answered, warnings = _is_held(query, own, around[allowed]), []
    if model:
        rows, cosines = _meaning(terms, text, scores, allowed, model)
        scores[rows] += _MEANING * np.maximum(cosines - cosines.mean(), 0) / (cosines.std() or 1)
        answered = answered or cosines.max() >= _MEANT
        if len(rows) < allowed.sum():
            warnings.append(
                f"the model read {len(rows):,} of {allowed.sum():,} sentences, its limit"
            )
    scores *= allowed
    _prefer_figures(query, scores)
    if not answered:
        warnings.append(_doubt(query, own + headed, bool(scores.any())))
    return Relevance(scores / (scores.max() or 1), query, bool(answered), tuple(warnings))


def _pairs(query: Query) -> Indices:
    asked: Indices = query.terms.count([query.text]).indices
    found: Indices = asked[~query.terms.is_word[asked]]
    return found


def _under_headings(query: Query) -> Sparse:
    """Which of the query's words stand in each sentence's headings and its document's title."""
    corpus = query.terms.corpus
    used, sections = np.unique(corpus.sections, return_inverse=True)
    # A heading further out says less about a sentence, and the title least.
    paths = [corpus.outline[k].path for k in used]
    titles = [document.fields.get("title", "") for document in corpus.documents]
    held = {text: query.weights(text) for text in {"", *titles}.union(*paths)}
    fading = [
        np.max([held[""], *(held[t] / (k + 1) for k, t in enumerate(p[::-1]))], axis=0)
        for p in paths
    ]
    by_title = csr_array(np.array([held[title] for title in titles]) / 3)
    return csr_array(np.array(fading))[sections].maximum(by_title[corpus.owners])


def _window(owners: Indices, sections: Indices, prose: Mask) -> Sparse:
    """Row i marks sentence i and the prose around it in its section."""
    n = len(owners)
    window = eye_array(n, format="csr")
    for step in (step for step in _AROUND if abs(step) < n):
        rows = np.arange(max(0, -step), min(n, n - step))
        near = rows + step
        kept = (owners[rows] == owners[near]) & (sections[rows] == sections[near]) & prose[near]
        window += csr_array((np.ones(kept.sum()), (rows[kept], near[kept])), (n, n))
    return window


def _rarity(held: Sparse) -> Floats:
    holders = column_counts(held)
    rarity: Floats = np.log1p((held.shape[0] - holders + 0.5) / (holders + 0.5))
    return rarity


def _bm25(counts: Sparse, lengths: Floats, frequencies: Sparse) -> Floats:
    damping = _K1 * (1 - _B + _B * lengths / lengths.mean())[entry_rows(counts)]
    scores: Floats = with_data(counts, counts.data / (counts.data + damping)) @ _rarity(frequencies)
    return scores


def _spread(scores: Floats, allowed: Mask) -> Floats:
    """In standard deviations, so that different measures can be added."""
    return scores / (float(scores[allowed].std()) or 1)


def _is_held(query: Query, own: Sparse, passages: Sparse) -> bool:
    """A word that occurs nowhere counts as the rarest of all."""
    rarity = _rarity(own)
    held = (with_data(passages, np.minimum(passages.data, 1)) @ rarity).max()
    least = (
        _ANSWERED_IN_PAIRS
        if is_unspaced(query.text)
        else query.terms.corpus.language.profile.answered
    )
    return bool(held > 0 and held >= least * rarity.sum())


def _meaning(
    terms: Terms, text: str, scores: Floats, allowed: Mask, model: Encoder
) -> tuple[Indices, Floats]:
    """Past its limit the model reads the best matches by words, and an even sample of the rest."""
    rows = np.flatnonzero(allowed)
    if len(rows) > MOST_ENCODED:
        half = MOST_ENCODED // 2
        rows = np.union1d(rows[top(scores[rows], half)], rows[np.arange(half) * len(rows) // half])
    vectors = model([text, *(terms.corpus.texts[k] for k in rows)])
    return rows, (vectors[1:] @ vectors[0]).round(4)


def _prefer_figures(query: Query, scores: Floats) -> None:
    """A question such as "how many boats" is answered by a figure, best of all of boats."""
    corpus, lower = query.terms.corpus, query.text.lower()
    phrases = "|".join(map(re.escape, corpus.language.profile.asks_figure)) or "(?!)"
    if not (asks := re.search(rf"(?<![a-z])(?:{phrases})(?![a-z])", lower)):
        return
    if " " not in asks.group() and asks.group().isascii() and asks.start() > 3:
        return  # a "when" that only starts a clause
    read = grammar(corpus.language.code)
    counted, given = read(lower[asks.end() :]).stems[:1], read(lower).counts
    for index in top(scores, _READ_FOR_FIGURES).tolist():
        words = read(corpus.texts[index]).words
        figures = [k for k, word in enumerate(words) if word.figure and word.stem not in given]
        counts = any(word.stem in counted for k in figures for word in words[k + 1 : k + 3])
        scores[index] *= _FIGURE ** (bool(figures) + counts)


def _doubt(query: Query, held: Sparse, any_match: bool) -> str:
    absent = [word for word, n in zip(query.words, column_counts(held), strict=True) if not n]
    nowhere = f"; not found in them: {', '.join(absent)}" if absent else ""
    ignored = (
        f"; no sentence that could be picked matches the query {query.text!r}, so it was ignored"
    )
    return f"{UNANSWERED}{nowhere}{'' if any_match else ignored}"
