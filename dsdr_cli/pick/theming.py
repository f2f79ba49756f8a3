"""Which points belong to which theme.

Themes are found on a bounded sample of the points. Every point is then given to the nearest
theme, if it has that theme's telling words.
"""

import logging
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from dsdr_cli.arrays import (
    Floats,
    Indices,
    Sparse,
    Vectors,
    by_label,
    occurrence,
    pool,
    row_lengths,
    scale_columns,
    scale_rows,
    top,
)
from dsdr_cli.features.encoder import MOST_ENCODED, Encoder
from dsdr_cli.features.space import Space
from dsdr_cli.solvers import clusters
from dsdr_cli.text.points import Points

MOST_SAMPLED = 3000  # points; their cosines are held in full
_DISCURSIVE = 2.5  # points a document, from which its answers are long ones
_SUBJECTS, _SUBJECT_SHARE = 4, 0.2  # the most in one group, and the least share of it for each
# A word that this share of all points hold only names the product, unless they gather in groups
# of which it marks the second share.
_EVERYWHERE, _GATHERED = 0.12, 0.75
_BLOCK = 5000  # points
# Where a document's points tend to be on one theme, as a ticket's are, each is read in the light
# of the others. The weight rises from 0 to 1 between these mean cosines of neighbouring points.
COHERENCE = (0.05, 0.13)
TELLING_SHARE = 0.1  # of a theme's points must hold a telling word
TELLING_LIFT = 1.5  # and it must be this much commoner there than elsewhere
CORE = 0.3  # of a theme's points hold one word that is not vague, unless a model finds it
HELD = 0.4  # of that share, which the shares of a member's telling words must add up to
FIT = 0.45  # of the cosine of a theme's median point, for a document's main point to belong
SURE_FIT = 0.75  # and for any other point
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Memberships:
    """Point `points[i]` raises theme `themes[i]`. A document's main theme comes first."""

    points: Indices
    themes: Indices
    fits: Floats


class Theming:
    def __init__(
        self, points: Points, owners: Indices, space: Space, model: Encoder | None
    ) -> None:
        """`owners` holds each point's document, ascending."""
        self._wordings, self._owners, self._space = points.wordings, owners, space
        self.worded = np.flatnonzero(row_lengths(space.content)[points.wordings] > 0)
        self._sample = self._sampled()
        self._meanings = self._encoded(points, model) if model else None
        self._context = 0.0

    def _sampled(self) -> Indices:
        """Whole documents at random, and of their points each wording once."""
        ranks = np.random.default_rng(0).permutation(int(self._owners[-1]) + 1)
        rows = self.worded[np.argsort(ranks[self._owners[self.worded]], kind="stable")]
        # A few long documents must not fill the sample.
        share = max(MOST_SAMPLED // len(ranks), 30)
        rows = rows[occurrence(self._owners[rows]) < share] if len(rows) > MOST_SAMPLED else rows
        return np.sort(rows[occurrence(self._wordings[rows]) == 0][:MOST_SAMPLED])

    def _encoded(self, points: Points, model: Encoder) -> tuple[Indices, Floats]:
        """Each wording's row among the meanings. Past the model's limit that is a row of zeros."""
        order = self._wordings[np.concatenate([self._sample, self.worded])]
        read = order[occurrence(order) == 0][:MOST_ENCODED]
        rows = np.full(len(points.texts), len(read))
        rows[read] = np.arange(len(read))
        return rows, np.pad(model([points.texts[k] for k in read]).round(4), ((0, 1), (0, 0)))

    def _vectors(self, rows: Indices) -> tuple[Vectors, Vectors, Indices]:
        """The points' own vectors, their documents', and each point's document among those."""
        wordings = self._wordings[rows]
        meanings = self._meanings[1][self._meanings[0][wordings]] if self._meanings else None
        own = self._space.vectors(wordings, meanings)
        documents = np.unique(self._owners[rows], return_inverse=True)[1]
        weights = np.sqrt(self._space.content[wordings] @ self._space.rarity**2)
        return own, own.pooled(documents, weights).unit(), documents

    def find(self, wanted: int | None, least: int) -> Memberships:
        """`least` is the fewest points that make a theme."""
        _log.info("Grouping %s points", f"{len(self._sample):,}")
        own, wholes, documents = self._vectors(self._sample)
        cosines = clusters.smoothed(own.dot(own))
        if len(pairs := np.flatnonzero(np.diff(documents) == 0)):
            self._context = float(np.interp(cosines[pairs, pairs + 1].mean(), COHERENCE, (0, 1)))
        read = own.plus(wholes[documents], self._context).unit()
        cosines = clusters.smoothed(read.dot(read)) if self._context else cosines
        uses = np.bincount(self._wordings[self.worded])[self._wordings[self._sample]].astype(float)
        least_here = max(least * uses.sum() / len(self.worded), 2)
        cut = clusters.CUT_BY_MEANING if self._meanings else clusters.CUT
        labels = clusters.clusters(cosines, cut, wanted, uses, least_here)
        discursive = len(documents) > _DISCURSIVE * (documents[-1] + 1) and not self._meanings
        if discursive and not wanted:
            labels, telling = self._by_subject(labels, uses)
        else:
            telling = self._telling(labels, uses)
        cores = scale_columns(telling, ~self._space.vague).max(axis=1).toarray().ravel()
        core = TELLING_SHARE if self._meanings or wanted else CORE
        real = np.flatnonzero((np.bincount(labels, uses) >= least_here) & (cores >= core))
        if not len(real):
            return Memberships(real, real, np.empty(0))
        centres = read.pooled(labels, 1 / np.bincount(labels)[labels])[real]
        mean = read.pooled(np.zeros_like(labels), np.full(len(labels), 1 / len(labels)))
        fits = own.dot(centres.unit())
        usual = np.array([np.median(fits[labels == label, k]) for k, label in enumerate(real)])
        found = [self._assign(rows, centres, mean, usual, telling[real]) for rows in self._blocks()]
        return Memberships(*map(np.concatenate, zip(*found, strict=True)))

    def _telling(self, labels: Indices, uses: Floats) -> Sparse:
        """For each group, the share of its points that hold each of its telling words."""
        held, sizes = self._space.content[self._wordings[self._sample]], np.bincount(labels, uses)
        counts = pool(held, labels, uses).tocoo()
        shares = counts.data / sizes[counts.row]
        outside = np.maximum(uses.sum() - sizes[counts.row], 1)
        elsewhere = ((uses @ held)[counts.col] - counts.data) / outside
        # A word that nearly all of a group holds is its subject, even if it is everybody's.
        marked = (shares >= TELLING_LIFT * elsewhere) | (shares > 0.9)
        kept = marked & (shares >= TELLING_SHARE) & (counts.data > 1)
        return csr_array((shares[kept], (counts.row[kept], counts.col[kept])), counts.shape)

    def _by_subject(self, labels: Indices, uses: Floats) -> tuple[Indices, Sparse]:
        """Groups cut down to the points that hold one word, which is then their only telling word.

        Long answers touch on so much that a group forms around two words that merely met, such
        as "reviews" and "small". What a group loses is tried as a group of its own.
        """
        held = self._space.content[self._wordings[self._sample]]
        usual = uses @ held / uses.sum()
        counts = pool(held, labels, uses)
        density = counts.multiply(scale_rows(counts, 1 / np.bincount(labels, uses))).sum(axis=0)
        gathered = density >= _GATHERED * counts.sum(axis=0)
        specific = ~self._space.vague & ((usual < _EVERYWHERE) | gathered)
        found, subjects = np.full(len(labels), -1), dict[int, int]()
        for rows in by_label(labels, int(labels.max()) + 1):
            shares = uses[rows] @ held[rows] / uses[rows].sum() * specific
            marks = shares * np.log(np.maximum(shares / (usual + 1e-9), 1.1))
            for word in top(marks, _SUBJECTS).tolist():
                holders = rows[held[rows][:, [word]].toarray().ravel() > 0]
                free = holders[found[holders] < 0]
                # A word that mostly comes with an earlier one, as in "hard floors", is not another.
                if shares[word] >= _SUBJECT_SHARE and 2 * len(free) > len(holders):
                    found[free] = subjects.setdefault(word, len(subjects))
        found[found < 0] = len(subjects)
        places = np.arange(len(subjects)), np.array(list(subjects), dtype=np.int64)
        shape = int(found.max()) + 1, held.shape[1]
        return found, csr_array((np.ones(len(subjects)), places), shape)

    def _blocks(self) -> Iterator[Indices]:
        """Points a few thousand at a time, cut between documents."""
        owners = self._owners[self.worded]
        starts = np.unique(np.searchsorted(owners, owners[::_BLOCK]))
        for number, rows in enumerate(np.split(self.worded, starts[1:])):
            _log.info("Assigning points, part %d of %d", number + 1, len(starts))
            yield rows

    def _assign(
        self, rows: Indices, centres: Vectors, mean: Vectors, usual: Floats, telling: Sparse
    ) -> tuple[Indices, Indices, Floats]:
        own, wholes, documents = self._vectors(rows)
        # Cosines with each centre less the mean, worked out without making the centres dense.
        squares, to_mean = np.diag(centres.dot(centres)), centres.dot(mean).ravel()
        spread = np.sqrt(np.maximum(squares - 2 * to_mean + mean.dot(mean).item(), 1e-6))

        def centred(vectors: Vectors, products: Floats) -> Floats:
            scores: Floats = (products - vectors.dot(mean) - to_mean + mean.dot(mean)) / spread
            return scores.round(5)

        products = own.dot(centres)
        of_points, of_wholes = centred(own, products), centred(wholes, wholes.dot(centres))
        fits = (products / np.sqrt(squares) / usual).round(4)
        if not self._meanings:
            held = (self._space.content[self._wordings[rows]] @ telling.T).toarray()
            fits *= held >= HELD * telling.max(axis=1).toarray().ravel()
        points = np.arange(len(rows))
        nearest = (of_points + self._context * of_wholes[documents]).argmax(axis=1)
        sure = points[fits[points, nearest] >= SURE_FIT]
        # A document's main theme needs less proof, and rests on whichever point fits it best.
        main = of_wholes.argmax(axis=1)[documents]
        best = np.lexsort((-fits[points, main], documents))
        best = best[occurrence(documents[best]) == 0]
        least = SURE_FIT - (SURE_FIT - FIT) * np.maximum(self._context, np.bincount(documents) == 1)
        best = best[fits[best, main[best]] >= least]
        sure = sure[~np.isin(sure, best)]
        sure = sure[np.argsort(-of_wholes[documents[sure], nearest[sure]], kind="stable")]
        found, themes = np.append(best, sure), np.append(main[best], nearest[sure])
        return rows[found], themes, fits[found, themes]
