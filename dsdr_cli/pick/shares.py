"""A theme's share in each group, and which of the differences are beyond chance."""

from dataclasses import replace

import numpy as np
from scipy.special import ndtr
from scipy.stats import hypergeom

from dsdr_cli.arrays import Floats, Indices
from dsdr_cli.fields.scope import Scope
from dsdr_cli.model import Share, Themes
from dsdr_cli.text.corpus import Corpus
from dsdr_cli.text.grouping import group

MOST_GROUPS = 500
LEVEL = 0.05  # the chance that any mark in a table is false


def by_group(result: Themes, corpus: Corpus, scope: Scope) -> Themes:
    """A document is in the group of its first sentence."""
    grouping = group(corpus, scope, MOST_GROUPS)
    rows = np.flatnonzero(grouping.labels >= 0)[::-1]
    labels = np.full(len(result.documents), len(grouping.names))
    labels[corpus.numbers[corpus.owners[rows]]] = grouping.labels[rows]
    width = len(grouping.names)
    sizes = np.bincount(labels, minlength=width + 1)[:width]
    result = replace(result, groups=dict(zip(grouping.names, sizes.tolist(), strict=True)))
    if not result.themes:
        return result
    counts = np.array(
        [np.bincount(labels[list(t.members)], minlength=width + 1)[:width] for t in result.themes]
    )
    marks, periods = differences(counts, sizes), grouping.periods
    rises = trends(counts[:, :periods], sizes[:periods]) if periods > 2 else [0] * len(counts)
    themes = (
        replace(
            theme,
            trend=(None, "rising", "falling")[trend],
            groups={
                name: Share(
                    int(count),
                    round(int(count) / max(int(size), 1), 6),
                    (None, "more", "less")[mark],
                )
                for name, count, size, mark in zip(grouping.names, row, sizes, marked, strict=True)
            },
        )
        for theme, row, marked, trend in zip(result.themes, counts, marks, rises, strict=True)
    )
    return replace(result, themes=tuple(themes))


def differences(counts: Indices, sizes: Indices) -> Indices:
    """For each theme and group: 1 if the group raises it more than the rest, -1 if less, else 0.

    Each is Fisher's exact test, and Holm's correction allows for the number of them.
    """
    totals = counts.sum(axis=1, keepdims=True)
    law = hypergeom(sizes.sum(), totals, sizes)
    more, less = law.sf(counts - 1), law.cdf(counts)
    values = 2 * np.minimum(more, less)
    # With two groups, one test serves both.
    marked = _holm(values[:, :1] if len(sizes) == 2 else values)
    signs: Indices = np.where(more < less, 1, -1) * marked
    return signs


def trends(counts: Indices, sizes: Indices) -> Indices:
    """For each theme: 1 if its share rises over the groups, -1 if it falls, else 0.

    Each is the Cochran-Armitage test, with Holm's correction.
    """
    steps = np.arange(len(sizes)) - np.arange(len(sizes)) @ sizes / sizes.sum()
    shares = counts.sum(axis=1) / sizes.sum()
    z = counts @ steps / np.sqrt(np.maximum(shares * (1 - shares) * (sizes @ steps**2), 1e-9))
    signs: Indices = np.sign(z).astype(np.int64) * _holm(2 * ndtr(-np.abs(z)))
    return signs


def _holm(values: Floats) -> Indices:
    order = np.argsort(values, axis=None, kind="stable")
    passed = values.ravel()[order] <= LEVEL / np.arange(values.size, 0, -1)
    marked = np.zeros(values.size, dtype=np.int64)
    marked[order] = np.logical_and.accumulate(passed)
    return marked.reshape(values.shape)
