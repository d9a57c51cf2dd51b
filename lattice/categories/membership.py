"""From the categories of the common words to those of the rest, by naive Bayes."""

import numpy as np
from scipy.sparse import csr_array

from lattice.categories.spelling import Endings
from lattice.categories.vectors import Floats, Integers, one_hot, shares, softmax

# A word's uses are not independent, so each counts for less than a whole piece of evidence.
EVIDENCE = 0.7
SMOOTHING = 0.02


def class_contexts(neighbours: csr_array, memberships: Floats) -> Floats:
    """Counts of neighbouring words turned into counts of their classes; the edge comes last."""
    classes = np.pad(memberships, (0, 1))
    classes[-1, -1] = 1
    return np.asarray(neighbours @ classes)


def spread(
    labels: Integers,
    neighbours: tuple[csr_array, csr_array],
    endings: Endings,
    earlier: Floats | None = None,
) -> Floats:
    """Each word's probability of each class, given the labels of the commonest words.

    The evidence is a word's ending and its neighbours' classes, which are the ``earlier``
    memberships if there are any.
    """
    known = len(labels)
    members = one_hot(labels)
    memberships = np.tile(members.mean(axis=0), (neighbours[0].shape[0], 1))
    memberships[:known] = members
    evidence = np.zeros_like(memberships[known:])
    for side in neighbours:
        contexts = class_contexts(side, memberships if earlier is None else earlier)
        likelihoods = shares(members.T @ shares(contexts[:known]) + SMOOTHING)
        evidence += contexts[known:] @ (EVIDENCE * np.log(likelihoods).T)
    memberships[known:] = softmax(evidence + np.log(memberships[known:]))
    prior = endings.expected(memberships)[known:]
    memberships[known:] = softmax(evidence + np.log(prior + 1e-6))
    return memberships
