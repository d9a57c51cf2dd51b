"""A list of sets of numbers, packed in two arrays: the rows of a table, the extents of a lattice.

Set ``i`` is ``indices[indptr[i]:indptr[i + 1]]``, as in a compressed sparse row matrix.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Numbers: TypeAlias = NDArray[np.signedinteger[Any]]
NumbersLike: TypeAlias = Numbers | Sequence[int]


def offsets(sizes: NumbersLike) -> Numbers:
    """The ``indptr`` of sets with these sizes."""
    indptr = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=indptr[1:])
    return indptr


def owners(indptr: Numbers) -> Numbers:
    """For each place in ``indices``, the set it belongs to."""
    return np.repeat(np.arange(len(indptr) - 1, dtype=np.int32), np.diff(indptr))


def take(indptr: Numbers, indices: Numbers, chosen: Numbers) -> tuple[Numbers, Numbers]:
    """The chosen sets, in the order given."""
    starts = indptr[chosen]
    sizes = indptr[chosen + 1] - starts
    taken = offsets(sizes)
    return taken, indices[np.repeat(starts - taken[:-1], sizes) + np.arange(taken[-1])]


def from_pairs(sets: Numbers, members: Numbers, count: int) -> tuple[Numbers, Numbers]:
    """``count`` ascending sets, from (set, member) pairs in any order and with any repeats."""
    keys = sets.astype(np.int64) << 32 | members
    keys.sort()
    keys = keys[np.diff(keys, prepend=-1) != 0]
    return offsets(np.bincount(keys >> 32, minlength=count)), keys.astype(np.int32)
