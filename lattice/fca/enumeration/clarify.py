"""The table that the search sees: no two rows alike, no two columns alike, rare columns first.

Clarifying leaves the lattice as it is (Ganter and Wille 1999, §1.2), and transposing turns it over.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lattice.compiled import hot_step, kernel
from lattice.fca import sets
from lattice.fca.enumeration.stack import signed
from lattice.fca.sets import Numbers, Sets
from lattice.fca.table import Table

GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)
# Every later stage visits each cross too, so a table is compiled for all of them or for none.
STEPS_PER_CROSS = 10


@dataclass(frozen=True)
class Classes:
    """The rows (or columns) of the original table, grouped by what they hold."""

    first_equal: Numbers
    """For each original, the first one equal to it."""
    firsts: Numbers
    """For each class, its first original."""

    @cached_property
    def sizes(self) -> Numbers:
        """How many originals each class has."""
        return np.bincount(self.first_equal)[self.firsts]

    def count(self, chosen: Sets) -> Numbers:
        """How many originals each set of classes has."""
        if len(self.firsts) == len(self.first_equal):
            return chosen.sizes
        return np.diff(sets.offsets(self.sizes[chosen.indices])[chosen.indptr])

    def originals(self, chosen: Sets) -> Sets:
        """Sets of classes, as ascending sets of the originals."""
        parts = (chosen.part(start, stop) for start, stop in sets.stretches(chosen.indptr))
        return sets.concatenate(map(self._originals, parts))

    def _originals(self, chosen: Sets) -> Sets:
        if len(self.firsts) == len(self.first_equal):
            return Sets(chosen.indptr, self.firsts[chosen.indices]).ascending()
        expanded = sets.take(*self._members, chosen.indices)
        return Sets(expanded.indptr[chosen.indptr], expanded.indices).ascending()

    @cached_property
    def _members(self) -> Sets:
        everyone = np.arange(len(self.first_equal))
        return sets.take(*sets.from_pairs(self.first_equal, everyone, len(everyone)), self.firsts)


@dataclass(frozen=True)
class Clarified:
    """A clarified table. If ``flipped``, its rows are attributes and its columns objects."""

    rows: Sets
    row_classes: Classes
    column_classes: Classes
    flipped: bool = False

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.column_classes.firsts)

    def flip(self) -> Clarified:
        """The same table the other way round."""
        order = _shortest_first(self.rows.sizes)
        columns = Classes(self.row_classes.first_equal, self.row_classes.firsts[order])
        rows = transpose(self.rows, order, self.width)
        return Clarified(rows, self.column_classes, columns, not self.flipped)


def clarify(table: Table) -> Clarified:
    """Merge equal rows and equal columns, and turn the table so that its rows are short."""
    rows = Sets(table.indptr, table.indices)
    row_classes = _classes(rows)
    columns = transpose(rows, row_classes.firsts, len(table.attributes))
    column_classes = _classes(columns)
    heights = columns.sizes[column_classes.firsts]
    order = column_classes.firsts[_shortest_first(heights)]
    rows = transpose(columns, order, len(row_classes.firsts))
    upright = Clarified(rows, row_classes, Classes(column_classes.first_equal, order))
    # The first level of the search reads each row once for each of its crosses.
    return upright.flip() if np.square(heights).sum() < np.square(rows.sizes).sum() else upright


def transpose(rows: Sets, chosen: Numbers, width: int) -> Sets:
    """The columns of the table made of the chosen rows, in that order."""
    indptr = np.zeros(width + 2, np.int64)
    indices = np.empty(len(rows.indices), np.int32)
    _transpose.for_work(_work(rows))(*sets.unsigned(rows), chosen, indptr, indices)
    return Sets(indptr[:-1], indices[: indptr[-1]])


def _classes(rows: Sets) -> Classes:
    first_equal = np.empty(rows.height, np.int32)
    slots = np.full(2 << rows.height.bit_length(), -1, np.int32)
    _find_first_equal.for_work(_work(rows))(*sets.unsigned(rows), slots, first_equal)
    firsts = np.flatnonzero(first_equal == np.arange(rows.height, dtype=np.int32))
    return Classes(first_equal, firsts)


def _shortest_first(sizes: Numbers) -> Numbers:
    """numpy sorts numbers of up to 16 bits by radix, in linear time."""
    return np.argsort(sizes.astype(np.min_scalar_type(sizes.max(initial=0))), kind="stable")


def _work(rows: Sets) -> int:
    return STEPS_PER_CROSS * (len(rows.indices) + rows.height)


@kernel
def _transpose(
    indptr: Numbers, indices: Numbers, chosen: Numbers, ends: Numbers, holders: Numbers
) -> None:
    """A counting sort. ``ends[c + 1]`` moves from the start of column ``c`` to its end."""
    for row in chosen:
        for place in range(indptr[row], indptr[row + 1]):
            ends[indices[place] + 2] += 1
    total = 0
    for column in range(len(ends)):
        total += ends[column]
        ends[column] = total
    for number in range(len(chosen)):
        row = chosen[number]
        for place in range(indptr[row], indptr[row + 1]):
            column = indices[place]
            holders[np.uint64(ends[column + 1])] = number
            ends[column + 1] += 1


@kernel
def _find_first_equal(
    indptr: Numbers, indices: Numbers, slots: Numbers, first_equal: Numbers
) -> None:
    """Hash each row into ``slots``, probing linearly and comparing in full."""
    for row in range(len(first_equal)):
        slot = _digest(indices[indptr[row] : indptr[row + 1]]) & (len(slots) - 1)
        while slots[slot] >= 0 and not _equal(indptr, indices, row, slots[slot]):
            slot = (slot + 1) & (len(slots) - 1)
        if slots[slot] < 0:
            slots[slot] = row
        first_equal[row] = slots[slot]


@hot_step
def _digest(members: Numbers) -> int:
    """Rows of one cross, which are often most, hash in order and so stay in the cache."""
    if len(members) == 1:
        return 2 * signed(members[0])
    digest = np.uint64(0)
    for place in range(len(members)):
        mixed = (np.uint64(members[place]) + GOLDEN_RATIO) * GOLDEN_RATIO
        digest += (mixed ^ mixed >> np.uint64(32)) * GOLDEN_RATIO
    return signed(digest >> np.uint64(32))


@hot_step
def _equal(indptr: Numbers, indices: Numbers, row: int, other: int) -> bool:
    length = indptr[row + 1] - indptr[row]
    if length != indptr[other + 1] - indptr[other]:
        return False
    for place in range(length):
        if indices[indptr[row] + np.uint64(place)] != indices[indptr[other] + np.uint64(place)]:
            return False
    return True
