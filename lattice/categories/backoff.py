"""The probability of each category in a context, from the rarer words seen in contexts like it.

A context is the ranks of the words at -2, -1, +1 and +2. Each side's estimate starts from the
nearest neighbour's class, and is refined by ever more exact matches as far as their counts
warrant (MacKay & Peto 1995). The two sides are then multiplied, and corrected for how the
classes to the left and right go together.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.sparse import csr_array

from lattice.categories.text import REACH, RankedText
from lattice.categories.vectors import Floats, Integers, shares

# New words behave like rare ones (Baayen & Sproat 1996). So the commonest words are left out,
# and the uses of any other word weigh no more than about HEAVIEST_WORD in all.
COMMONEST = 200
HEAVIEST_WORD = 30
MOST_USES = 1_000_000
# A finer estimate outweighs the coarser one once it rests on this much weight.
BACK_OFF = 8.0

# The parts of a described context: the four words, then their classes.
FAR_LEFT, LEFT, RIGHT, FAR_RIGHT = range(4)
FAR_LEFT_CLASS, LEFT_CLASS, RIGHT_CLASS, FAR_RIGHT_CLASS = range(4, 8)
LEFT_MATCHES = [(LEFT_CLASS,), (LEFT,), (LEFT, FAR_LEFT_CLASS), (LEFT, FAR_LEFT)]
RIGHT_MATCHES = [(RIGHT_CLASS,), (RIGHT,), (RIGHT, FAR_RIGHT_CLASS), (RIGHT, FAR_RIGHT)]
FRAME = (LEFT_CLASS, RIGHT_CLASS)


class BackOff:
    """Counts of categories by context. ``labels`` has each word's; ``hidden`` ones are ignored."""

    def __init__(self, text: RankedText, labels: Integers, hidden: Integers) -> None:
        clusters = int(labels.max()) + 1
        self._edge = text.edge
        words, contexts = _uses_of_rarer_words(text, hidden)
        weights = HEAVIEST_WORD / (HEAVIEST_WORD + text.frequencies[words])
        self._prior = shares(np.bincount(labels[words], weights, clusters)[None] + 0.01)
        # The edge is a class of its own, and an unknown neighbour is taken to be of the likeliest.
        self._classes = np.append(labels, [clusters, self._prior.argmax()])
        # A small corpus could never outweigh the full amount.
        self._back_off = min(BACK_OFF, (weights.sum() + 1) / 100)
        described = self._described(contexts)
        self._tables = {}
        for match in (*LEFT_MATCHES, *RIGHT_MATCHES, FRAME):
            keys, rows = np.unique(self._keys(described, match), return_inverse=True)
            # The last row is empty, and answers for every key that was never seen.
            counts = csr_array((weights, (rows, labels[words])), shape=(len(keys) + 1, clusters))
            self._tables[match] = np.append(keys, np.iinfo(np.int64).max), counts

    def probabilities(self, contexts: Integers) -> Floats:
        """For each context, the probability of each category."""
        described = self._described(contexts)
        by_words = self._both_sides(described, depth=len(LEFT_MATCHES))
        by_classes = self._both_sides(described, depth=1)
        estimate = by_words * self._refined(by_classes, described, FRAME) / by_classes
        # Any kind of word can be said alone: that is no evidence about its syntax.
        estimate[(contexts == self._edge).all(axis=1)] = self._prior
        return shares(estimate)

    def _both_sides(self, described: Integers, depth: int) -> Floats:
        left = right = self._prior
        for on_left, on_right in zip(LEFT_MATCHES[:depth], RIGHT_MATCHES, strict=False):
            left = self._refined(left, described, on_left)
            right = self._refined(right, described, on_right)
        return shares(left * right / self._prior)

    def _refined(self, estimate: Floats, described: Integers, match: tuple[int, ...]) -> Floats:
        keys, counts = self._tables[match]
        wanted = self._keys(described, match)
        rows = np.searchsorted(keys, wanted)
        rows[keys[rows] != wanted] = len(keys) - 1
        return shares(counts[rows].toarray() + self._back_off * estimate)

    def _described(self, contexts: Integers) -> Integers:
        return np.vstack([contexts.T, self._classes[contexts.T]])

    def _keys(self, described: Integers, match: tuple[int, ...]) -> Integers:
        """One number for each context's values in one or two parts."""
        return np.asarray(described[match[0]] * len(self._classes) + described[match[-1]])


def _uses_of_rarer_words(text: RankedText, hidden: Integers) -> tuple[Integers, Integers]:
    """The word and the context of each use, or of an even sample if they are too many."""
    chosen = np.ones(text.edge + 1, bool)
    # In a small vocabulary even the commonest words may be of an open class.
    chosen[: min(COMMONEST, text.edge // 50)] = chosen[hidden] = chosen[text.edge] = False
    stride = int(text.frequencies[chosen[:-1]].sum()) // MOST_USES + 1
    windows = np.vstack(
        [
            sliding_window_view(block, 2 * REACH + 1)[
                np.flatnonzero(chosen[block])[::stride] - REACH
            ]
            for block in text.blocks()
        ]
    )
    return windows[:, REACH], np.delete(windows, REACH, axis=1)
