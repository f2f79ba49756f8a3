"""When one sentence passes another's verdict again in other words, or the opposite verdict."""

import numpy as np

from dsdr_cli.arrays import Indices, Mask, dense_row, row_lengths
from dsdr_cli.features.matrix import Terms
from dsdr_cli.features.tone import tones
from dsdr_cli.match.copies import MOST_COMPARED
from dsdr_cli.text.corpus import Corpus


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
        same: Indices = found[_accord(self._corpus, sentence, found) > 0]
        return same


def opposite_tone(corpus: Corpus, sentence: int, others: Indices) -> Mask:
    """Which of the others complain where this one praises, or the reverse."""
    return _accord(corpus, sentence, others) < 0


def _accord(corpus: Corpus, sentence: int, others: Indices) -> Indices:
    found = tones([corpus.texts[k] for k in (sentence, *others.tolist())], corpus.language)
    accord: Indices = found[0] * found[1:]
    return accord
