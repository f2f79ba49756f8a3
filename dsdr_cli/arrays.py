"""Array types and the few sparse operations that the text layer and the solvers share."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats: TypeAlias = NDArray[np.floating[Any]]
Indices: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Sparse: TypeAlias = csr_array


def with_data(matrix: Sparse, data: Floats) -> Sparse:
    """The same pattern holding other values; the index arrays are shared."""
    return csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def presence(matrix: Sparse) -> Sparse:
    return with_data(matrix, np.ones(matrix.nnz, dtype=np.float32))


def row_lengths(matrix: Sparse) -> Indices:
    lengths: Indices = np.diff(matrix.indptr)
    return lengths


def row(matrix: Sparse, index: int) -> Indices:
    """The columns that one row holds."""
    columns: Indices = matrix.indices[matrix.indptr[index] : matrix.indptr[index + 1]]
    return columns


def dense_row(matrix: Sparse, index: int) -> Floats:
    dense = np.zeros(matrix.shape[1])
    dense[row(matrix, index)] = matrix.data[matrix.indptr[index] : matrix.indptr[index + 1]]
    return dense


def column_counts(matrix: Sparse) -> Indices:
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def squared_norms(matrix: Sparse) -> Floats:
    norms: Floats = with_data(matrix, matrix.data**2) @ np.ones(matrix.shape[1])
    return norms


def scale_rows(matrix: Sparse, factors: Floats) -> Sparse:
    return with_data(matrix, matrix.data * np.repeat(factors, row_lengths(matrix)))


def unit_rows(matrix: Sparse) -> Sparse:
    norms = np.sqrt(squared_norms(matrix))
    return scale_rows(matrix, 1 / np.where(norms > 0, norms, 1))


def pool(matrix: Sparse, labels: Indices, weights: Floats | None = None, size: int = 0) -> Sparse:
    """Row k of the result is the weighted sum of the rows labelled k."""
    n = matrix.shape[0]
    weights = np.ones(n, dtype=matrix.dtype) if weights is None else weights
    shape = (max(size, int(labels.max(initial=-1)) + 1), n)
    where = (labels.astype(matrix.indices.dtype), np.arange(n, dtype=matrix.indices.dtype))
    return csr_array((weights, where), shape=shape) @ matrix


def top(scores: Floats, count: int | None = None) -> Indices:
    """Indices by falling score. Scores within rounding error tie, and the earlier index wins."""
    scale = np.abs(scores[np.isfinite(scores)]).max(initial=0) or 1
    keys = -np.round(scores / scale, 10)
    if count is None or not 0 < count < len(keys) // 4:
        return np.argsort(keys, kind="stable")[:count]
    near = np.flatnonzero(keys <= np.partition(keys, count - 1)[count - 1])
    return near[np.argsort(keys[near], kind="stable")[:count]]


def occurrence(labels: Indices) -> Indices:
    """For each item, how many earlier items have its label."""
    order = np.argsort(labels, kind="stable")
    counts = np.empty(len(labels), dtype=np.int64)
    counts[order] = np.arange(len(labels)) - np.searchsorted(labels[order], labels[order])
    return counts


def by_label(labels: Indices, count: int) -> list[Indices]:
    """For each of `count` labels, its items in order."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.cumsum(np.bincount(labels, minlength=count))[:-1])


def entry_rows(matrix: Sparse) -> Indices:
    """The row of each stored entry."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), row_lengths(matrix))


def keep_entries(matrix: Sparse, kept: Mask) -> Sparse:
    pointers = np.concatenate([[0], np.cumsum(kept)])[matrix.indptr].astype(matrix.indptr.dtype)
    return csr_array((matrix.data[kept], matrix.indices[kept], pointers), shape=matrix.shape)


def scale_columns(matrix: Sparse, factors: Floats | Mask) -> Sparse:
    """It has index arrays of its own."""
    scaled = matrix.copy()
    scaled.data *= factors.astype(matrix.dtype)[matrix.indices]
    return scaled


@dataclass(frozen=True)
class Vectors:
    """Rows that have a sparse part and a dense one, which may have no columns."""

    sparse: Sparse
    dense: Floats

    def __len__(self) -> int:
        return len(self.dense)

    def __getitem__(self, rows: Indices) -> "Vectors":
        return Vectors(self.sparse[rows], self.dense[rows])

    def plus(self, other: "Vectors", share: float) -> "Vectors":
        return Vectors(self.sparse + share * other.sparse, self.dense + share * other.dense)

    def unit(self) -> "Vectors":
        norms = np.sqrt(squared_norms(self.sparse) + (self.dense**2).sum(axis=1))
        factors = (1 / np.where(norms > 0, norms, 1)).astype(np.float32)
        return Vectors(scale_rows(self.sparse, factors), self.dense * factors[:, None])

    def pooled(self, labels: Indices, weights: Floats) -> "Vectors":
        """Row k is the weighted sum of the rows labelled k."""
        adder = csr_array((weights.astype(np.float32), (labels, np.arange(len(labels)))))
        return Vectors(adder @ self.sparse, adder @ self.dense)

    def dot(self, other: "Vectors") -> Floats:
        products: Floats = (self.sparse @ other.sparse.T).toarray() + self.dense @ other.dense.T
        return products
