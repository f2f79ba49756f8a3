"""An input as the jobs need it: its sentences, their terms and their copies."""

import logging
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dsdr_cli.arrays import Indices, Mask
from dsdr_cli.features.matrix import Terms, count_terms
from dsdr_cli.features.tone import verdicts
from dsdr_cli.match.copies import MOST_COMPARED, Copies
from dsdr_cli.match.opinions import Opinions, opposite_tone
from dsdr_cli.match.sameness import may_clash
from dsdr_cli.text.corpus import Corpus

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Analysis:
    corpus: Corpus
    terms: Terms
    copies: Copies

    @cached_property
    def verdicts(self) -> Mask | None:
        """The sentences that praise or complain, if the input is of opinions."""
        return verdicts(self.terms)

    @cached_property
    def vague(self) -> Mask:
        """The content words that name no subject."""
        return self.terms.among(self.corpus.language.profile.vague)

    @cached_property
    def _opinions(self) -> Opinions:
        return Opinions(self.terms)

    def retold(self, sentence: int) -> Indices:
        """The sentences that a reader would take for this one told again."""
        found = self.copies.retold(sentence)
        read = found[:MOST_COMPARED]
        found = np.setdiff1d(found, read[self._opposed(sentence, read)])
        if self.verdicts is None:
            return found
        return np.union1d(found, self._opinions.echoes(sentence))

    def _opposed(self, sentence: int, others: Indices) -> Mask:
        statement = self.copies.statement
        clashes = [may_clash(statement(sentence), statement(k)) for k in others.tolist()]
        found: Mask = np.array(clashes, dtype=bool) | opposite_tone(self.corpus, sentence, others)
        return found

    def prose(self, within: Mask | None = None) -> Mask:
        """The prose among some sentences; all of them if the filters would leave nothing."""
        within = np.ones(len(self.corpus), dtype=bool) if within is None else within
        prose = self.corpus.prose & within
        return prose if (prose & self.terms.worded).any() else within


def analyse(corpus: Corpus) -> Analysis:
    """Raises InputError if no sentence holds a content word."""
    _log.info("Counting the terms of %s sentences", f"{len(corpus):,}")
    terms = count_terms(corpus)
    return Analysis(corpus, terms, Copies(terms))
