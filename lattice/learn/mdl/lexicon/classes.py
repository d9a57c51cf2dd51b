"""The first word classes: categories, merged while that makes the text shorter to describe.

Two classes merge when the entries that this saves, for pairs of classes and for words, outweigh the
likelihood that the class bigrams lose (Brown and others 1992). `pairs[a, b]` counts class a before
class b, and class 0 is the edge of a sentence.
"""

import math

import numpy as np
from scipy.sparse import csr_array
from scipy.special import xlogy

from lattice.categories.find import cluster_words, with_all_words
from lattice.categories.text import RankedText
from lattice.corpus.corpus import Corpus
from lattice.learn.mdl import settings
from lattice.learn.mdl.latent import Floats, Ints


def word_classes(corpus: Corpus) -> Ints:
    """The class of each word of the vocabulary. Classes are numbered from 0."""
    text = RankedText(corpus)
    categories = cluster_words(text, "bootstrap", settings.FOCUS, settings.MOST_CLASSES)
    classes = np.append(with_all_words(categories, text).labels + 1, 0).astype(np.int64)
    return np.unique(_merged(classes, _pairs(classes, text))[text.ranks], return_inverse=True)[1]


def _pairs(classes: Ints, text: RankedText) -> Floats:
    member = csr_array((np.ones(len(classes)), (np.arange(len(classes)), classes)))
    before, after = ((member[:-1].T @ side @ member).toarray() for side in text.neighbours)
    after[0] = before[:, 0]
    return np.ascontiguousarray(after, np.float64)


def _merged(classes: Ints, pairs: Floats) -> Ints:
    """Merge the two classes that save the most, for as long as any do."""
    while len(pairs) > 2:
        sizes = np.bincount(classes, minlength=len(pairs)).astype(float)
        savings = np.array([_savings(pairs, sizes, one) for one in range(1, len(pairs))])
        kept, lost = sorted(np.add(np.unravel_index(savings.argmax(), savings.shape), 1))
        if savings.max() <= 0:
            break
        pairs[kept] += pairs[lost]
        pairs[:, kept] += pairs[:, lost]
        pairs = np.delete(np.delete(pairs, lost, axis=0), lost, axis=1)
        classes = np.where(classes == lost, kept, classes - (classes > lost))
    return classes


def pooled(own: Floats, others: Floats) -> Floats:
    """The rise in the sum of n log n when counts are added together."""
    both = own + others
    return np.asarray(xlogy(both, both) - xlogy(own, own) - xlogy(others, others))


def _savings(pairs: Floats, sizes: Floats, one: int) -> Floats:
    """The nats saved by merging one class with each other. `sizes` counts their words."""
    totals, price = pairs.sum(axis=1), settings.PAIR_NATS
    saved = 1.5 * price - 2 * pooled(totals[one], totals[1:]) + pooled(sizes[one], sizes[1:])
    for side in (pairs, pairs.T):
        saved += (pooled(side[one], side[1:]) + price * (side[one] * side[1:] > 0)).sum(axis=1)
    saved[one - 1] = -math.inf
    return saved
