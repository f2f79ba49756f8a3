"""How much a sentence tells a reader of what its group is about."""

import numpy as np

from dsdr_cli.arrays import Floats, Indices, column_counts, dense_row, occurrence, pool
from dsdr_cli.features.keywords import Distinction
from dsdr_cli.features.matrix import Terms

# Chosen on the groups of docs/results.md and on news, by accuracy and by reading the picks.
# They are large because the scores of dss span several powers of ten.
TYPICAL = 2  # the power of a sentence's keywords
OPENING = 20  # a story's first sentence counts this much more than a late one
_FADE = 0.5  # sentences
_LONGEST_STORY = 1200  # words, in a group's median document; a speech opens on formalities
_SHORTEST, _LENGTH_POWER = 12, 0.7  # words
_PERSONAL, _OPENINGS_READ = 0.25, 100  # the share of first sentences that marks letters
_RARE = 0.05  # of the documents
_ANECDOTE = 0.4  # the factor for each rare name
_FLOOR = 0.05
_SUBSTANCE = 4  # words that name something; a sentence with fewer tells little


def typicality(marks: Distinction, opinions: bool) -> Floats:
    """A factor for each sentence, from its group's keywords and from its place.

    Place does not count among `opinions`: a review opens on the purchase, and not on its point.
    """
    corpus, words = marks.terms.corpus, marks.terms.words
    telling = words @ ~marks.terms.among(corpus.language.profile.vague)
    factors: Floats = np.clip(telling, 1, _SUBSTANCE) / np.float64(_SUBSTANCE)
    scores = marks.widespread[:, : words.shape[1]]
    holders = column_counts(pool(words, corpus.owners))
    rare = words @ (marks.terms.is_name & (holders <= _RARE * len(corpus.documents)))
    for group, rows in enumerate(marks.members):
        density = words[rows] @ dense_row(scores, group)
        density /= np.maximum(corpus.words[rows], _SHORTEST) ** _LENGTH_POWER
        factors[rows] *= (_FLOOR + density / (density.max(initial=0) or 1)) ** TYPICAL
        if len(rows) and not opinions:
            factors[rows] *= _placing(marks.terms, rows, rare[rows])
    return factors


def _placing(terms: Terms, rows: Indices, rare: Floats) -> Floats:
    """A story is best told by its first sentence. A long document has no such sentence, and its
    `rare` names, which few others have, are those of its anecdotes.
    """
    corpus = terms.corpus
    _, firsts, owners = np.unique(corpus.owners[rows], return_index=True, return_inverse=True)
    if np.median(np.bincount(owners, corpus.words[rows])) > _LONGEST_STORY:
        return _ANECDOTE**rare
    if _are_letters(terms, rows[firsts]):
        return np.ones(len(rows))
    opening: Floats = np.exp(-occurrence(owners) / _FADE) * ~corpus.spoken[rows]
    return 1 + OPENING * opening


def _are_letters(terms: Terms, openings: Indices) -> bool:
    """A letter or a reply opens on its writer, with "I" or "our", and not on its point."""
    parties = {terms.analyzer[word] for word in terms.corpus.language.profile.parties}
    sample = openings[:: 1 + len(openings) // _OPENINGS_READ].tolist()
    personal = (not parties.isdisjoint(terms.analyzer.stems(terms.corpus.texts[k])) for k in sample)
    return sum(personal) >= _PERSONAL * len(sample)
