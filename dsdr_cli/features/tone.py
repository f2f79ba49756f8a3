"""Whether a short text praises or complains, by a language's own short lists."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from dsdr_cli.arrays import Indices, Mask
from dsdr_cli.features.matrix import Terms
from dsdr_cli.languages.language import Language
from dsdr_cli.languages.profile import Profile
from dsdr_cli.languages.scripts import is_unspaced, tokens

# Of the content words. Reviews have 0.1 to 0.2, and news, papers, bills and speeches under 0.06.
_OPINIONS = 0.07
_FEWEST_OPINIONS = 3  # documents
_REACH = 3  # words after a denial that it turns round
_ENDINGS = ("", "s", "d", "ed", "ing", "e", "en", "er", "es")


def verdicts(terms: Terms) -> Mask | None:
    """The sentences that praise or complain, if the input is of opinions, such as reviews."""
    own = terms.corpus.language.profile
    judging = terms.words @ terms.among((*own.praise, *own.complaint))
    if (
        len(terms.corpus.documents) < _FEWEST_OPINIONS
        or judging.sum() < _OPINIONS * terms.words.nnz
    ):
        return None
    # Stems only draw up the list, since "used" has that of "useful".
    found: Mask = judging > 0
    forms, texts = _values(own).keys(), compress(terms.corpus.texts, found.tolist())
    found[found] = [is_unspaced(t) or not forms.isdisjoint(tokens(t.lower())) for t in texts]
    return found


def _values(own: Profile) -> dict[str, int]:
    sides = ((1, own.praise), (-1, own.complaint))
    return {word + ending: side for side, words in sides for word in words for ending in _ENDINGS}


def tones(texts: Sequence[str], language: Language) -> Indices:
    """1 for praise, -1 for a complaint, and 0 for neither, both, or a question."""
    own = language.profile
    values, denials = _values(own), frozenset(own.negations)

    def tone(text: str) -> int:
        words = list(text) if is_unspaced(text) else tokens(text.lower().replace("’", "'"))
        total, denied, bare = 0, -_REACH - 1, False
        for k, word in enumerate(words):
            if word in denials or word.endswith("n't"):
                denied, bare = k, True
            if value := -1 if k and words[k - 1] in own.excess else values.get(word, 0):
                turned = k - denied <= _REACH
                total, bare = total + (-value if turned else value), bare and not turned
        return 0 if text.endswith("?") else int(np.sign(total - 1.5 * bare))

    return np.array(list(map(tone, texts)), dtype=np.int64)
