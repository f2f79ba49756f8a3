"""When one review's sentence only passes another's verdict again, in other words of praise."""

import numpy as np

from dsdr_cli.arrays import Indices, dense_row, row_lengths
from dsdr_cli.features.matrix import Terms
from dsdr_cli.features.tone import tones
from dsdr_cli.match.copies import MOST_COMPARED


class Opinions:
    """A sentence's subjects are its words, less those that are vague, praise or complain."""

    def __init__(self, terms: Terms) -> None:
        self._corpus, own = terms.corpus, terms.corpus.language.profile
        judging = terms.among((*own.praise, *own.complaint, *own.vague))
        self._subjects = terms.words[:, np.flatnonzero(~judging)]
        self._sizes = row_lengths(self._subjects)

    def echoes(self, sentence: int) -> Indices:
        """The sentences that have this one's tone, and no subject that it lacks."""
        shared = self._subjects @ dense_row(self._subjects, sentence)
        found = np.flatnonzero(shared == self._sizes)[:MOST_COMPARED]
        texts = [self._corpus.texts[k] for k in (sentence, *found.tolist())]
        own, *others = tones(texts, self._corpus.language)
        same: Indices = found[np.equal(others, own) & (own != 0)]
        return same
