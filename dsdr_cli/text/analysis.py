"""An input as the pipelines need it, and which of its sentences may be picked."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dsdr_cli.arrays import Indices, Mask, row_lengths
from dsdr_cli.model import Budget, Document
from dsdr_cli.text.copies import Copies
from dsdr_cli.text.corpus import Corpus, build_corpus
from dsdr_cli.text.matrix import Terms, count_terms

# Below either count a sentence says too little to be worth its place ("It was not.").
_FEWEST_WORDS = 5
_FEWEST_CONTENT_WORDS = 2
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Analysis:
    corpus: Corpus
    terms: Terms
    copies: Copies

    @cached_property
    def worded(self) -> Mask:
        """The sentences that hold a content word."""
        return row_lengths(self.terms.words) > 0

    @cached_property
    def empty(self) -> Mask:
        return row_lengths(self.terms.words) < _FEWEST_CONTENT_WORDS

    @cached_property
    def slight(self) -> Mask:
        return self.empty | (self.corpus.words < _FEWEST_WORDS)

    @cached_property
    def standalone(self) -> Mask:
        sound = np.array([not flaw for flaw in self.corpus.flaws], dtype=bool)
        sound &= self.corpus.prose & ~self.slight
        return sound

    def prose(self, within: Mask | None = None) -> Mask:
        """The prose among some sentences; all of them if the filters would leave nothing."""
        within = np.ones(len(self.corpus), dtype=bool) if within is None else within
        prose = self.corpus.prose & within
        return prose if (prose & self.worded).any() else within

    def distinct(self, mask: Mask) -> Mask:
        """The mask less exact copies of its earlier sentences."""
        indices = np.flatnonzero(mask)
        first = np.zeros(len(mask), dtype=bool)
        first[indices[np.unique(self.copies.originals[indices], return_index=True)[1]]] = True
        return first

    def costs(self, budget: Budget) -> Indices:
        """What each sentence takes from the budget."""
        return np.ones_like(self.corpus.words) if budget.sentences else self.corpus.words

    def allowance(self, budget: Budget, prose: Mask) -> int:
        """The budget as a count. A ratio is of the prose, and always admits one sentence."""
        if budget.ratio is None:
            most = len(self.corpus) if budget.sentences else int(self.corpus.words.sum())
            return min(budget.sentences or budget.words or 0, most)
        tiers = (prose & self.standalone, prose & ~self.empty, prose & self.worded)
        shortest = self.corpus.words[next(tier for tier in tiers if tier.any())].min()
        return max(int(budget.ratio * self.corpus.words[prose].sum() + 1e-9), int(shortest))

    def reasons(self) -> list[str]:
        """For each sentence, why the default methods pass it over, or ""."""
        corpus = self.corpus
        first = self.distinct(corpus.prose)
        return [
            role or flaw or ("too short" if slight else "" if new else "repeat")
            for role, flaw, slight, new in zip(
                corpus.roles, corpus.flaws, self.slight, first, strict=True
            )
        ]

    def warnings(self) -> list[str]:
        language = self.corpus.language
        if language.others:
            codes = ", ".join((language.code, *language.others))
            return [
                f"the documents are in several languages ({codes}) and are stemmed as"
                f" {language.code}; summarize each language apart, or set --language"
            ]
        if not language.served:
            return [
                f"no stop words or stemmer for language {language.code}, so words are used as is"
                + "; --language takes a two-letter code" * (len(language.code) > 2)
            ]
        return []


def analyse(documents: Sequence[Document], language: str | None, lines: bool) -> Analysis:
    corpus = build_corpus(documents, language, lines)
    _log.info("Counting the terms of %s sentences", f"{len(corpus):,}")
    terms = count_terms(corpus.texts, corpus.language)
    return Analysis(corpus, terms, Copies(corpus, terms))
