"""The search in a wide table, whose rows are lists: LCM (Uno, Kiyomi and Arimura 2004).

One step visits one child of the last frame. It tallies the columns of the child's rows, which gives
the closure, the canonicity test and the candidates at once. Nothing is reported or pushed until
all the room that the step needs is known to be there, so a step that stops can be taken again.
"""

import numpy as np

from lattice.compiled import hot_step, short_loops
from lattice.fca.enumeration.conditional import DROPPED, Local, Scratch, push_table
from lattice.fca.enumeration.stack import (
    LOW_HALF,
    NO_KEY,
    Cells,
    Found,
    Record,
    Search,
    Stack,
    ask_for_room,
    record,
    signed,
)

STEPS_PER_CELL = 4
STEPS_PER_CHILD = 100


@hot_step
def visit_child(
    search: Search, stack: Stack, scratch: Scratch, found: Found, meter: Record
) -> None:
    """Report the next child of the last frame if it is canonical, and push its table."""
    short_loops()
    frame = stack.frames[meter["frames"] - 1]
    arena = search.root if meter["frames"] == 1 else stack.arena
    column = frame["rows"] - frame["names"] - 1 - frame["next"]
    firsts, holders = arena[frame["firsts"] :], arena[frame["holders"] :]
    local = Local(
        arena[frame["names"] : frame["rows"]],
        arena[frame["rows"] :],
        arena[frame["starts"] :],
        arena[frame["cells"] :],
        holders[firsts[column] : firsts[column + 1]],
    )
    base = arena[frame["intent"] : frame["names"]]
    free = 0 if meter["frames"] == 1 else frame["end"]
    total, key, crosses = _measure(search, local)
    height, width = len(local.chosen), min(crosses, len(local.names))
    wanted = len(base) + 2 * (crosses + height + width + 2)
    if (
        free + wanted > len(stack.arena)
        or meter["frames"] == len(stack.frames)
        or (search.listing and meter["members"] + len(base) + width > len(found.members))
        or (search.listing and meter["concepts"] == len(found.concepts))
    ):
        ask_for_room(meter, wanted, 0)
        return
    meter["steps"] += STEPS_PER_CELL * crosses + STEPS_PER_CHILD
    met = _tally(search, local, scratch)
    intent = stack.arena[free:]
    length, kept, canonical = _sort_out(
        search.least, local.names, column, total, met, scratch, intent, len(base)
    )
    if canonical:
        _copy(base, intent)
        child = stack.frames[meter["frames"]]
        child["intent"], child["names"] = free, free + length
        if not push_table(search, local, scratch, kept, child, stack, meter):
            return
        if search.listing:
            _copy(intent[:length], found.members[meter["members"] :])
        record(search, length, total >> 32, key, found, meter)
    frame["next"] += frame["stride"]


@hot_step
def _measure(search: Search, local: Local) -> tuple[int, int, int]:
    """The tally of a column that all the chosen rows have, their least key and their crosses."""
    short_loops()
    total, key, crosses = 0, NO_KEY, 0
    for row in local.chosen:
        total += search.weights[local.rows[row]] << 32 | 1
        key = min(key, search.keys[local.rows[row]])
        crosses += signed(local.starts[row + 1] - local.starts[row])
    return total, key, crosses


@hot_step
def _tally(search: Search, local: Local, scratch: Scratch) -> int:
    """Tally the columns of the chosen rows, and list them in ``kept``. Returns how many."""
    short_loops()
    met = 0
    for row in local.chosen:
        share = search.weights[local.rows[row]] << 32 | 1
        for place in range(local.starts[row], local.starts[row + 1]):
            column = local.cells[place]
            scratch.kept[np.uint64(met)] = column
            before = scratch.tally[column]
            scratch.tally[column] = before + share
            met += before == 0
    return met


@hot_step
def _sort_out(
    least: int,
    names: Cells,
    own: int,
    total: int,
    met: int,
    scratch: Scratch,
    intent: Cells,
    length: int,
) -> tuple[int, int, bool]:
    """Add full columns to the intent, drop rare ones and keep the rest, clearing the tally."""
    short_loops()
    kept, canonical = 0, True
    for place in range(met):
        column = scratch.kept[place]
        tally = scratch.tally[column]
        scratch.tally[column] = 0
        scratch.number[column] = DROPPED
        if tally == total:
            canonical &= column >= own
            intent[length] = names[column]
            length += 1
        else:
            scratch.kept[np.uint64(kept)] = column
            scratch.heights[np.uint64(kept)] = (tally & LOW_HALF) * (column >= own)
            kept += tally >> 32 >= least
    return length, kept, canonical


@hot_step
def _copy(source: Cells, target: Cells) -> None:
    short_loops()
    for place in range(len(source)):
        target[place] = source[place]
