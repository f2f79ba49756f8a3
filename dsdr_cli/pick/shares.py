"""A theme's share in each group, and which of the differences are beyond chance."""

import numpy as np
from scipy.special import ndtr
from scipy.stats import hypergeom

from dsdr_cli.arrays import Floats, Indices

LEVEL = 0.05  # the chance that any mark in a table is false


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
