"""A corpus as the statistics see it: words numbered by rank, and who stands next to whom."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from lattice.categories.vectors import Integers
from lattice.corpus.corpus import BLOCK, Corpus
from lattice.progress import report

# Contexts reach this many words to either side.
REACH = 2


class RankedText:
    """Word 0 is the commonest, ties go alphabetically, and ``edge`` is a sentence's boundary."""

    def __init__(self, corpus: Corpus) -> None:
        spellings = corpus.vocabulary
        alphabetical = np.array(sorted(range(len(spellings)), key=spellings.__getitem__), int)
        order = alphabetical[np.argsort(-corpus.frequencies[alphabetical], kind="stable")]
        self.corpus = corpus
        self.words = [spellings[word] for word in order.tolist()]
        self.frequencies = corpus.frequencies[order]
        self.ranks = np.argsort(order).astype(np.int32)
        self.edge = len(order)

    def blocks(self) -> Iterator[Integers]:
        """Runs of whole sentences, with REACH edges before, between and after them."""
        ids, offsets = self.corpus.ids, self.corpus.offsets
        first = 0
        while first < len(self.corpus):
            last = min(int(np.searchsorted(offsets, offsets[first] + BLOCK)), len(self.corpus))
            edges = np.repeat(offsets[first : last + 1] - offsets[first], REACH)
            yield np.insert(self.ranks[ids[offsets[first] : offsets[last]]], edges, self.edge)
            report("Counting contexts", int(offsets[last]), len(ids))
            first = last

    @cached_property
    def neighbours(self) -> tuple[csr_array, csr_array]:
        """How often each word (row) has each word or the edge (column) before it, and after it."""
        size = self.edge + 1
        pairs = csr_array((size, size), dtype=np.float32)
        for block in self.blocks():
            pairs += _count_pairs(block[:-1], block[1:], (size, size))
        return pairs.T.tocsr()[:-1], pairs[:-1]


def _count_pairs(rows: Integers, columns: Integers, shape: tuple[int, int]) -> csr_array:
    """A matrix of how often each (row, column) pair occurs."""
    narrowest = np.min_scalar_type(shape[0] * shape[1])  # the narrower, the quicker to sort
    pairs = rows.astype(narrowest) * shape[1] + columns.astype(narrowest)
    cells, counts = np.unique(pairs, return_counts=True)
    row, column = (part.astype(np.int32) for part in np.divmod(cells, shape[1]))
    return csr_array((counts.astype(np.float32), (row, column)), shape=shape)
