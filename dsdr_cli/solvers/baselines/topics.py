"""What the baselines that find topics share."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from dsdr_cli.arrays import Floats, Indices, Sparse, scale_rows, top
from dsdr_cli.solvers.problem import Problem

_MOST_TOPICS = 100  # a longer summary goes round the topics again


def prose_vectors(problem: Problem) -> Sparse:
    """V with the rows of page furniture emptied."""
    vectors = scale_rows(problem.vectors, (problem.targets > 0).astype(float)).copy()
    vectors.eliminate_zeros()
    vectors.indices, vectors.indptr = (
        a.astype(np.int32) for a in (vectors.indices, vectors.indptr)
    )
    return vectors


def topic_count(problem: Problem, matrix: Sparse) -> int:
    """One topic for each sentence that the budget holds."""
    return int(min(problem.expected_picks, _MOST_TOPICS, *matrix.shape))


@contextmanager
def _repeatable() -> Iterator[None]:
    """One thread, as sums in another order can move a sentence to another cluster.

    scikit-learn warns when copies leave fewer distinct points than clusters, or NMF stops at
    its iteration limit; the factors serve as a ranking either way.
    """
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.simplefilter("ignore", RuntimeWarning)
        yield


def cluster(vectors: Sparse, count: int, seed: int) -> Indices:
    """K-means labels."""
    with _repeatable():
        labels: Indices = KMeans(count, n_init=3, random_state=seed).fit_predict(vectors)
    return labels


def factorize(matrix: Sparse, count: int, seed: int) -> Floats:
    """Each sentence's weight in each NMF topic, the heaviest topic first."""
    with _repeatable():
        model = NMF(count, init="nndsvd", random_state=seed)
        weights: Floats = model.fit_transform(matrix) * np.linalg.norm(model.components_, axis=1)
    return weights[:, top(weights.sum(axis=0))]


def within_clusters(scores: Floats, labels: Indices) -> Floats:
    """`scores` (n, k) with each sentence barred outside its cluster, the largest cluster first."""
    clusters = np.arange(scores.shape[1])
    sizes = np.bincount(labels, minlength=len(clusters)).astype(float)
    return np.where(labels[:, None] == clusters, scores, -np.inf)[:, top(sizes)]
