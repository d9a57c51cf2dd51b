"""The few operations on rows of numbers that the methods share."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Integers = NDArray[np.integer]

TINY = 1e-9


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
