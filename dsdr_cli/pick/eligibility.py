"""Whether a sentence may be picked, and how much it is favoured. Nothing else decides either."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from dsdr_cli.arrays import Floats, Indices, Mask, row_lengths
from dsdr_cli.features.clarity import clarity
from dsdr_cli.features.salience import asides
from dsdr_cli.pick.analysis import Analysis
from dsdr_cli.text.standalone import ABOUT_ITSELF, DOUBTS

# Below either count a sentence says too little to be worth its place ("It was not."). Four words
# are enough if all carry content, as in a language that glues its particles on.
_FEWEST_WORDS = 5
_FEWEST_CONTENT_WORDS = 2
_POOR_ANSWER = 0.5
DOUBT = 0.3  # the prior of a sentence that may lean on another
BESIDE_THE_POINT = 0.3  # and of procedure, contact details and boilerplate
NO_VERDICT = 0.5  # and, among reviews, of a sentence that neither praises nor complains


class Bar(IntEnum):
    """Why a sentence is passed over, the mildest reason first.

    A reason gives way only where no sentence with a milder one is to be had.
    """

    NONE = 0
    LEANS = 1  # it cannot stand alone
    SHORT = 2
    EMPTY = 3  # it has one content word
    WORDLESS = 4
    EXCLUDED = 5  # it is not prose, or the job rules it out, as it does what is known


@dataclass(frozen=True)
class Eligibility:
    """For each sentence, its `Bar`, and the prior by which a default method multiplies its gain.

    `plain` is for --paper and the baselines, which get none of our preferences among sentences.
    """

    analysis: Analysis
    bars: Indices
    prior: Floats
    aside: Mask  # what is beside the point
    plain: bool

    @property
    def allowed(self) -> Mask:
        return self.bars < Bar.WORDLESS

    @property
    def quotable(self) -> Mask:
        """What an input that fits its budget comes back as."""
        return self.bars < Bar.EXCLUDED

    @property
    def as_answer(self) -> Floats:
        """A factor on a sentence's match with a query. One that leans may still be the answer."""
        asks = self.analysis.corpus.flawed("question")
        factors: Floats = np.where(asks | (self.bars == Bar.EMPTY), _POOR_ANSWER, 1) * self.allowed
        return factors

    def leaned_on(self, index: int) -> int | None:
        """The sentence before one that opens on a pronoun or points back."""
        corpus = self.analysis.corpus
        follows = index > 0 and corpus.owners[index - 1] == corpus.owners[index]
        leans = corpus.flaws[index] in ("opens on a pronoun", "points back", "may point back")
        return index - 1 if leans and follows and self.allowed[index - 1] else None

    def shortest(self, rows: Indices) -> int:
        """The words of the shortest sentence among the most eligible of these."""
        bars = self.bars[rows]
        best = bars == Bar.NONE if (bars == Bar.NONE).any() else bars <= max(bars.min(), Bar.SHORT)
        return int(self.analysis.corpus.words[rows[best]].min())

    def considered(self, rows: Indices, whole: bool) -> Indices:
        """Those of a group's allowed sentences of which one must fit the budget."""
        worthy = rows[self.bars[rows] < Bar.EMPTY]
        return rows if self.plain or whole or not len(worthy) else worthy

    def candidates(self, fitting: Indices, whole: bool, focus: Floats) -> Indices:
        """The most eligible of those that fit, and the query's best match if none is near it."""
        if self.plain or whole:
            return fitting
        bars, near = self.bars[fitting], focus[fitting]
        best = bars <= (bars.min() if bars.min() < Bar.SHORT else Bar.EMPTY)
        if near[best].max() < near.max() / 2:
            best |= near == near.max()
        found: Indices = fitting[best]
        return found

    def followers(self, rows: Indices) -> Indices:
        """Those of these sentences that may come after the one before them."""
        found: Indices = rows[self.bars[rows] <= Bar.LEANS] if not self.plain else rows[:0]
        return found

    def fillers(self, rows: Indices) -> Indices:
        """Those of these sentences that may complete a budget in sentences, the best first."""
        flaws = self.analysis.corpus.flaws
        sound = rows[[self.plain or flaws[k] in ("", *DOUBTS) for k in rows.tolist()]]
        found: Indices = sound[np.argsort(self.bars[sound] >= Bar.EMPTY, kind="stable")]
        return found


def judge(
    analysis: Analysis,
    allowed: Mask,
    plain: bool = False,
    minor: Mask | bool = False,
    favour: Floats | float = 1,
    strictness: float = 1,
) -> Eligibility:
    """`allowed` is what the job leaves open, `minor` what it finds beside the point, and `favour`
    any preference of its own. The factors for doubts and asides are raised to `strictness`.
    """
    corpus, found = analysis.corpus, bars(analysis, allowed)
    if plain:
        return Eligibility(analysis, found, np.ones(len(corpus)), np.zeros_like(allowed), plain)
    aside = asides(corpus) | minor | corpus.flawed(ABOUT_ITSELF)
    prior = np.where(corpus.flawed(*DOUBTS), DOUBT, 1) * np.where(aside, BESIDE_THE_POINT, 1)
    prior *= clarity(analysis.terms, one_subject=analysis.verdicts is not None)
    if analysis.verdicts is not None:
        favour = favour * np.where(analysis.verdicts, 1, NO_VERDICT)
    return Eligibility(analysis, found, prior**strictness * favour, aside, plain)


def bars(analysis: Analysis, allowed: Mask) -> Indices:
    corpus, content = analysis.corpus, row_lengths(analysis.terms.words)
    reasons = {
        Bar.EXCLUDED: ~allowed,
        Bar.WORDLESS: content == 0,
        Bar.EMPTY: content < _FEWEST_CONTENT_WORDS,
        Bar.SHORT: (corpus.words < _FEWEST_WORDS) & (content < _FEWEST_WORDS - 1),
        Bar.LEANS: ~corpus.flawed("", *DOUBTS) | ~corpus.prose,
    }
    return np.select(list(reasons.values()), list(reasons), Bar.NONE).astype(np.int8)


def reasons(analysis: Analysis) -> list[str]:
    """For each sentence, why the default methods pass it over, or ""."""
    corpus = analysis.corpus
    barred, first = bars(analysis, corpus.prose), analysis.copies.distinct(corpus.prose)
    return [
        role or (flaw or "too short" if bar else "" if new else "repeat")
        for role, flaw, bar, new in zip(corpus.roles, corpus.flaws, barred, first, strict=True)
    ]
