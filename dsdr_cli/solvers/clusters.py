"""Group short texts by their cosines, without being told how many groups there are.

Two short texts on one theme often share no word, but their neighbours do. So each is first
replaced by the mean of its neighbours. Centring then removes what all of them share, such as the
product's name, and leaves average linkage a cut that means the same on any input.
"""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from dsdr_cli.arrays import Floats, Indices

# Chosen on BANKING77 and ArgKP together.
CUT = 0.15  # the mean centred cosine at which two groups are still one
CUT_BY_MEANING = 0.32  # with an encoder, whose neighbours are surer
NEIGHBOURS = 0.52  # times the root of the number of texts
_FEWEST_NEIGHBOURS = 12
_MOST_NEIGHBOURS = 20
_ROUNDS = 2


def smoothed(gram: Floats) -> Floats:
    """The centred cosines of the texts' neighbourhoods."""
    n = len(gram)
    count = min(max(round(NEIGHBOURS * n**0.5), _FEWEST_NEIGHBOURS), _MOST_NEIGHBOURS, n // 8) + 1
    for _ in range(_ROUNDS):
        nearest = np.argpartition(-gram.round(5), count - 1, axis=1)[:, :count]
        weights = np.maximum(np.take_along_axis(gram, nearest, axis=1), 0)
        means = csr_array((weights.ravel(), nearest.ravel(), count * np.arange(n + 1)), (n, n))
        gram = _cosines(means @ (means @ gram).T)
    means = gram.mean(axis=0)
    return _cosines(gram - means - means[:, None] + means.mean())


def _cosines(gram: Floats) -> Floats:
    norms = np.sqrt(np.maximum(np.diag(gram), 1e-9))
    cosines: Floats = gram / norms / norms[:, None]
    return cosines


def clusters(
    cosines: Floats, cut: float, wanted: int | None, sizes: Floats, least: float
) -> Indices:
    """A label for each text. With `wanted`, that many groups reach the size `least`, or as many
    as any cut gives.
    """
    if len(cosines) < 2:
        return np.zeros(len(cosines), dtype=np.int64)
    tree = linkage(squareform(np.maximum(1 - cosines.round(5), 0), checks=False), "average")
    labels: Indices = fcluster(tree, 1 - cut, "distance") - 1
    if wanted is None:
        return labels

    counts = range(min(wanted, int(labels.max()) + 1), min(4 * wanted, len(cosines)) + 1)
    fewest = wanted
    for count in counts:
        trial = fcluster(tree, count, "maxclust") - 1
        if (missing := wanted - np.count_nonzero(np.bincount(trial, sizes) >= least)) < fewest:
            labels, fewest = trial, int(missing)
        if fewest <= 0:
            break
    return labels
