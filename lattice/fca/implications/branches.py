"""Finding pseudo-intents one branch at a time: those that start with each attribute in turn.

A branch sees only the objects that have its attribute, and only the attributes that enough of them
have. That keeps its sets a few words long even in a table of 100,000 columns.
"""

import numpy as np

from lattice.errors import LimitError
from lattice.fca import sets
from lattice.fca.implications import search
from lattice.fca.implications.search import DEPTH, IMPLICATIONS, INTENTS, STACKS, STEPS, Search
from lattice.fca.implications.tape import CLOSURE_SIZE, Tape, pack
from lattice.fca.implications.words import Words
from lattice.fca.sets import Numbers
from lattice.fca.table import Table
from lattice.progress import report

MAX_BYTES = 400_000_000
# The kernel runs this many steps between two chances to stop it: few at first, while it may be
# running as plain Python.
FEWEST_STEPS, MOST_STEPS = 5_000, 30_000_000
# What setting a branch up costs, in steps.
BRANCH_STEPS = 100_000


class Branches:
    """The pseudo-intents of two or more attributes, on a `tape`.

    The table's columns are distinct, rarest first, and none is full. Row j of `implied` is the
    closure of attribute j.
    """

    def __init__(self, table: Table, implied: Table, min_support: int, max_steps: float) -> None:
        self.table, self.implied = table, implied
        self.min_support, self.max_steps = min_support, max_steps
        self.tape = Tape(len(table.attributes))
        self.steps = self.intents = self._searched = 0
        self._places = np.full(len(table.attributes), -1, np.int32)

    def find_all(self) -> Tape:
        """Search the branches in lectic order, so that each can use what the earlier ones found."""
        supports = np.diff(self.table.transposed.indptr)
        for first in np.flatnonzero(supports > self.min_support)[::-1].tolist():
            columns = self._columns_beside(first)
            if np.count_nonzero(columns >= first) > len(self.implied.row(first)):
                self._places[columns] = np.arange(len(columns))
                self._search(first, columns)
                self._places[columns] = -1
            self._spend(BRANCH_STEPS)
        return self.tape

    def _columns_beside(self, first: int) -> Numbers:
        if self.min_support == 0:
            return np.arange(len(self.table.attributes), dtype=np.int32)
        found = sets.take(self.table.indptr, self.table.indices, self.table.column(first))[1]
        columns, counts = np.unique(found, return_counts=True)
        self._spend(8 * len(found))
        return columns[counts >= self.min_support]

    def _search(self, first: int, columns: Numbers) -> None:
        state = self._start(first, columns)
        inherited, spent = int(state.counters[IMPLICATIONS]), state.rows.size
        while state.counters[DEPTH]:
            stride = min(max(self._searched, FEWEST_STEPS), MOST_STEPS)
            state.counters[STEPS] = state.counters[INTENTS] = 0
            full = search.advance.for_work(spent)(state, self.min_support, stride)
            state = state._replace(
                **{name: _doubled(getattr(state, name)) for name in STACKS[full]}
            )
            spent = int(state.counters[STEPS])
            self._searched += spent
            self.intents += int(state.counters[INTENTS])
            self._spend(spent, int(state.counters[IMPLICATIONS]) - inherited)
        new = slice(inherited, state.counters[IMPLICATIONS])
        _check_size(4 * (self.tape.length + int(np.bitwise_count(state.premises[new]).sum())))
        self.tape.write(
            first, state.premises[new], state.conclusions[new], state.found_supports[new], columns
        )

    def _start(self, first: int, columns: Numbers) -> Search:
        """A search whose one frame has just come to `first`, the last of its candidates."""
        width = (len(columns) + 63) // 64
        objects, candidates = self.table.column(first), columns[columns >= first][::-1].copy()
        known, steps = self.tape.within(candidates, self._places)
        _check_size(8 * width * 4 * (len(objects) + len(columns) + len(known)))
        self._spend(steps + int(self.tape.cells[known + CLOSURE_SIZE].sum()))
        rows = self._packed(self.table, objects, width)
        rows = rows[np.lexsort(rows.T)]
        derived = self._packed(self.implied, candidates, width)
        masks = np.zeros((3, width), np.uint64)
        masks.view(np.uint8)[0, : (len(columns) + 7) // 8] = np.packbits(
            np.ones(len(columns), np.bool_), bitorder="little"
        )
        premises, conclusions = self.tape.read(known, self._places, masks, room=256)
        frames, allowed = np.zeros((16, 5), np.int64), np.zeros((16, width), np.uint64)
        frames[1] = len(rows), len(candidates), 0, len(candidates) - 1, 0
        allowed[1] = np.bitwise_or.reduce(derived)
        room = 4 * len(columns)
        return Search(
            counters=np.array([1, len(known), 0, 0], np.int64),
            frames=frames,
            allowed=allowed,
            rows=_padded(rows, 3 * len(rows)),
            weights=np.ones(3 * len(rows), np.int32),
            attributes=_padded(self._places[candidates], room),
            supports=np.full(room, len(rows), np.int32),
            derived=_padded(derived, room),
            closures=_padded(derived, room),
            live=np.empty(4 * len(premises), np.int32),
            premises=premises,
            conclusions=conclusions,
            found_supports=np.empty(len(premises), np.int32),
            masks=masks,
            slots=np.empty(len(columns), np.int32),
        )

    def _packed(self, table: Table, chosen: Numbers, width: int) -> Words:
        packed = np.zeros((len(chosen), width), np.uint64)
        work = int((table.indptr[chosen + 1] - table.indptr[chosen]).sum())
        pack.for_work(work)(
            table.indptr, table.indices, chosen.astype(np.int32), self._places, packed
        )
        self._spend(work + 8 * packed.size)
        return packed

    def _spend(self, steps: int, unwritten: int = 0) -> None:
        self.steps += steps
        report("implications", self.tape.count + unwritten)
        if self.steps > self.max_steps:
            raise too_large(f"it is unfinished after {self.max_steps:,.0f} steps")


def too_large(reason: str) -> LimitError:
    """The refusal of a basis that is out of reach."""
    return LimitError(
        f"the canonical basis of this table is out of reach: {reason}.",
        "Ask only for implications that many objects support, with --min-support N.",
    )


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise too_large(f"it needs more than {MAX_BYTES // 1_000_000} MB")


def _padded(array: np.ndarray, length: int) -> np.ndarray:
    longer = np.empty((length, *array.shape[1:]), array.dtype)
    longer[: len(array)] = array
    return longer


def _doubled(array: np.ndarray) -> np.ndarray:
    _check_size(4 * array.nbytes)
    return _padded(array, 2 * len(array))
