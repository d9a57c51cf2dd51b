"""The few operations on rows of numbers that the methods share."""

from contextlib import AbstractContextManager

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

Floats = NDArray[np.floating]
Integers = NDArray[np.integer]

TINY = 1e-9
ROWS_AT_ONCE = 1000


def one_thread() -> AbstractContextManager[object]:
    """Keep BLAS to one thread, so that its sums round the same on any number of cores.

    On matrices this small, threads gain nothing, and on a busy machine they lose tenfold.
    """
    limit: AbstractContextManager[object] = threadpool_limits(1, "blas")
    return limit


def shares(counts: Floats) -> Floats:
    """Each row scaled to sum to one. A row of zeros stays so."""
    return np.asarray(counts / np.maximum(counts.sum(axis=1, keepdims=True), TINY))


def unit(vectors: Floats) -> Floats:
    """Each row scaled to length one. A row of zeros stays so."""
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), TINY))


def softmax(logarithms: Floats) -> Floats:
    """Each row's probabilities, from their logarithms up to a constant."""
    return shares(np.exp(logarithms - logarithms.max(axis=1, keepdims=True)))


def one_hot(labels: Integers) -> Floats:
    """A row for each label, with a one in that label's column."""
    return np.asarray(labels[:, None] == np.arange(labels.max() + 1), np.float32)


def nearest(vectors: Floats, count: int) -> tuple[Integers, Floats]:
    """For each unit vector, the few others closest to it, and their cosines."""
    closest = np.zeros((len(vectors), count), np.intp)
    for start in range(0, len(vectors), ROWS_AT_ONCE):
        distances = vectors[start : start + ROWS_AT_ONCE] @ -vectors.T
        np.fill_diagonal(distances[:, start:], np.inf)
        closest[start : start + ROWS_AT_ONCE] = np.argpartition(distances, count)[:, :count]
    return closest, np.einsum("id,ikd->ik", vectors, vectors[closest])


def principal_components(vectors: Floats, count: int, weights: Floats) -> Floats:
    """The rows' coordinates on their first weighted principal axes.

    The axes come from subspace iteration (Halko, Martinsson & Tropp 2011), started from the
    first rows and not from random ones, so that the result needs no seed.
    """
    centred = vectors - weights @ vectors / weights.sum()
    weighted = centred * np.sqrt(weights)[:, None]
    basis = weighted[: 2 * count].T
    for _ in range(2):
        basis = np.linalg.qr(weighted.T @ (weighted @ basis)).Q
    projected = weighted @ basis
    axes = np.linalg.eigh(projected.T @ projected).eigenvectors[:, ::-1][:, :count]
    return np.asarray(centred @ (basis @ axes))
