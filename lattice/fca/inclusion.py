"""Which rows of a table include which, and which are equal."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from lattice.compiled import hot_step, kernel
from lattice.fca import sets
from lattice.fca.sets import Numbers
from lattice.fca.table import Numbered, Table
from lattice.progress import report

# Pairs of rows compared in one call of the kernel.
PAIRS_AT_ONCE = 2_000_000


def equal_rows(table: Table) -> tuple[Numbers, Numbers]:
    """The first row of each class of equal rows, and the class of every row."""
    content, bounds = table.indices.tobytes(), (table.indptr * table.indices.itemsize).tolist()
    numbers: dict[bytes, int] = {}
    spans = pairwise(bounds)
    classes = np.array([numbers.setdefault(content[a:b], len(numbers)) for a, b in spans], np.int32)
    return np.unique(classes, return_index=True)[1], classes


def larger_rows(table: Table) -> Table:
    """Rows × rows, crossed where the second has all the crosses of the first, and more.

    A row is compared only with those that share its rarest column.
    """
    height, width = table.shape
    # A column that every row has gives an empty row its candidates.
    indptr = np.append(table.transposed.indptr, table.crosses + height)
    holders = np.append(table.transposed.indices, np.arange(height, dtype=np.int32))
    rarest = np.full(height, height << 32 | width)
    np.minimum.at(
        rarest, sets.owners(table.indptr), np.diff(indptr)[table.indices] << 32 | table.indices
    )
    work = sets.offsets(rarest >> 32)
    cuts = np.unique([0, *work.searchsorted(np.arange(0, work[-1], PAIRS_AT_ONCE)), height])
    smaller, larger = [np.empty(0, np.int32)], [np.empty(0, np.int32)]
    for start, end in pairwise(cuts):
        report("rows compared", int(start), height)
        bounds, seconds = sets.take(indptr, holders, rarest[start:end] & 0xFFFFFFFF)
        firsts = sets.owners(bounds) + np.int32(start)
        steps = int(np.diff(table.indptr)[seconds].sum()) + len(seconds)
        holds = _includes.for_work(steps)(table.indptr, table.indices, firsts, seconds)
        smaller.append(firsts[holds])
        larger.append(seconds[holds])
    rows = Numbered(range(height))
    return Table.from_pairs(np.concatenate(smaller), np.concatenate(larger), rows, rows)


@kernel
def _includes(
    indptr: Numbers, indices: Numbers, firsts: Numbers, seconds: Numbers
) -> NDArray[np.bool_]:
    holds = np.zeros(len(firsts), np.bool_)
    for pair in range(len(firsts)):
        first, second = firsts[pair], seconds[pair]
        holds[pair] = _is_proper_part(
            indices, indptr[first], indptr[first + 1], indptr[second], indptr[second + 1]
        )
    return holds


@hot_step
def _is_proper_part(indices: Numbers, start: int, end: int, other: int, other_end: int) -> bool:
    if end - start >= other_end - other:
        return False
    for place in range(start, end):
        # The columns ascend, so long strides are safe while they stay below the one sought.
        while other + 32 < other_end and indices[other + 32] < indices[place]:
            other += 32
        while other < other_end and indices[other] < indices[place]:
            other += 1
        if other == other_end or indices[other] != indices[place]:
            return False
    return True
