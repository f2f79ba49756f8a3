"""How much each sentence has to do with a question."""

import numpy as np

from dsdr_cli.arrays import Floats, Mask, column_counts, presence
from dsdr_cli.features.matrix import Terms
from dsdr_cli.languages.scripts import tokens

EMPHASIS = 30  # the best match counts this much more than none; ROUGE is flat from 15 to 100
SPILL = 0.3  # of a match goes to the sentence on each side
_PAIR = 0.5  # a matching pair of words adds this much to the words themselves
# Words that frame a request and say nothing of its subject.
_FRAME = frozenset(
    """describe discuss explain summarize summarise tell happen happens happened""".split()
)


def focus(terms: Terms, query: str | None, allowed: Mask) -> tuple[Floats, list[str]]:
    """A factor on each sentence's weight, and a warning if the query matches nothing."""
    flat = np.ones(len(terms.corpus))
    if query is None:
        return flat, []
    matches = _matches(terms, query) * allowed
    if not matches.any():
        return flat, [
            f"no sentence that could be picked matches the query {query!r}; it was ignored"
        ]
    # An answer often stands beside the sentence that names the subject.
    near, owners = matches.copy(), terms.corpus.owners
    together = SPILL * (owners[1:] == owners[:-1])
    near[1:] += together * matches[:-1]
    near[:-1] += together * matches[1:]
    return flat + EMPHASIS * near / near.max(), []


def _matches(terms: Terms, query: str) -> Floats:
    """For each sentence, the summed rarity of the query's terms that it holds."""
    subject = " ".join(w for w in query.split() if "".join(tokens(w)).lower() not in _FRAME)
    asked = terms.count([subject if terms.analyzer.words(subject) else query]).indices
    held = presence(terms.counts[:, asked])
    rarity = np.log1p(held.shape[0] / column_counts(held))
    scores: Floats = held @ (rarity * np.where(terms.is_word[asked], 1, _PAIR))
    return scores
