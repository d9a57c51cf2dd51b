"""The canonical basis (Guigues and Duquenne 1986): P → P″ for each pseudo-intent P.

Equal columns are searched as one, and full ones not at all. The pseudo-intents are then the empty
set, if some column is full; each column that implies another; and those that the search finds.
"""

from contextlib import suppress

import numpy as np

from lattice.errors import InputError, LimitError
from lattice.fca import sets
from lattice.fca.implications.branches import Branches
from lattice.fca.implications.effort import MAX_STEPS
from lattice.fca.implications.implication import Implication, Implications
from lattice.fca.implications.tape import CLOSURE_SIZE, HEADER, PREMISE_SIZE, SUPPORT, Tape
from lattice.fca.inclusion import equal_rows, larger_rows
from lattice.fca.sets import Numbers
from lattice.fca.shaping import crosses_within
from lattice.fca.table import Numbered, Table

# Quick is about two seconds to find, and as long to list.
QUICK_STEPS = 1_500_000_000
QUICK_NAMES = 5_000_000


def canonical_basis(
    table: Table, min_support: int = 0, max_steps: float = MAX_STEPS
) -> Implications:
    """The fewest implications from which all that hold in the table follow.

    With `min_support`, only those whose premise that many objects have. All implications with
    that support follow from them.

    >>> table = Table.from_rows([[0, 1], [1], []], attributes=["flies", "lays eggs"])
    >>> list(canonical_basis(table))
    [<Implication flies → lays eggs>]
    """
    if min_support < 0:
        raise InputError(f"the least support is a number of objects, not {min_support}.")
    classes = _Classes(table, min_support)
    tape = Branches(classes.merged, classes.implied, min_support, max_steps).find_all()
    return classes.implications(tape)


def supported_basis(table: Table) -> Implications:
    """The canonical basis from the least support of 1, 2, 4, … that is quick to find and list."""
    min_support = 1
    while True:
        with suppress(LimitError):
            basis = canonical_basis(table, min_support, QUICK_STEPS)
            if basis.sizes.sum() <= QUICK_NAMES:
                return basis
        min_support *= 2


class _Classes:
    """The classes of equal columns, rarest first, less the full and the too rare."""

    def __init__(self, table: Table, min_support: int) -> None:
        self.table, self.min_support = table, min_support
        height = len(table.objects)
        supports = np.diff(table.transposed.indptr)
        self.full = np.flatnonzero((supports == height) & (height >= min_support))
        self.kept = np.flatnonzero((supports >= min_support) & (supports < height))
        self.kept = self.kept[np.argsort(supports[self.kept], kind="stable")]
        extents = sets.take(table.transposed.indptr, table.transposed.indices, self.kept)
        firsts, self.classes = equal_rows(Table(*extents, Numbered(self.kept), table.objects))
        self.members = sets.from_pairs(self.classes, self.kept, len(firsts))
        self.supports = supports[self.kept[firsts]]
        numbers = Numbered(range(len(firsts)))
        crosses = crosses_within(table, np.arange(height), self.kept[firsts])
        self.merged = Table.from_pairs(*crosses, table.objects, numbers)
        larger, itself = larger_rows(self.merged.transposed), np.arange(len(firsts))
        self.implied = Table.from_pairs(
            np.append(sets.owners(larger.indptr), itself),
            np.append(larger.indices, itself),
            numbers,
            numbers,
        )

    def columns(self, classes: Numbers) -> Numbers:
        """The columns of the table that these classes stand for, with the full ones."""
        return np.sort(np.append(sets.take(*self.members, classes)[1], self.full))

    def implications(self, tape: Tape) -> Implications:
        """The basis in the table's own columns."""
        table, (height, width) = self.table, self.table.shape
        weights = np.diff(self.members[0])
        implied = np.diff(sets.offsets(weights[self.implied.indices])[self.implied.indptr])
        singles = np.flatnonzero(implied[self.classes] > 1)
        starts, empty = tape.starts, min(len(self.full), 1)
        supports = np.concatenate(
            [[height][:empty], self.supports[self.classes[singles]], tape.cells[starts + SUPPORT]]
        ).astype(np.int64)
        sizes = np.concatenate([[0][:empty], implied[self.classes[singles]], _sizes(tape, weights)])
        sizes = np.where(supports > 0, sizes + len(self.full), width).astype(np.int64)

        def make(number: int) -> Implication:
            if number < empty:
                premise, closure = self.full[:0], self.full[:0]
            elif number < empty + len(singles):
                single = singles[number - empty]
                premise = np.sort(np.append(self.full, self.kept[single]))
                closure = self.implied.row(self.classes[single])
            else:
                premise, closure = tape.sides(int(starts[number - empty - len(singles)]))
                premise = self.columns(premise)
            columns = self.columns(closure) if supports[number] else np.arange(width)
            return Implication.between(table, premise, columns, supports[number])

        return Implications(make, supports, sizes, self.min_support)


def _sizes(tape: Tape, weights: Numbers) -> Numbers:
    """The number of columns in each record's closure."""
    starts = tape.starts
    begins = starts + HEADER + tape.cells[starts + PREMISE_SIZE]
    bounds = np.column_stack([begins, begins + tape.cells[starts + CLOSURE_SIZE]]).ravel()
    if len(bounds) == 0:
        return bounds
    cells = weights.astype(np.int32).take(tape.cells[: tape.length + 1], mode="clip")
    return np.add.reduceat(np.append(cells, np.int32(0)), bounds)[::2]
