"""The search in a wide table, whose rows are lists: LCM (Uno, Kiyomi and Arimura 2004).

One step visits one child of the last frame. It tallies the columns of the child's rows, which gives
the closure, the canonicity test and the candidates at once. It then builds the child's conditional
table: as lists again, or as bitsets for `dense` once few columns are left.

A conditional table numbers first the columns already tried, which only serve the canonicity test,
and then the candidates from the rarest on. So a child is canonical if it gains no lower column.
"""

from typing import NamedTuple

import numpy as np

from lattice.compiled import hot_step, short_loops
from lattice.fca.enumeration.bits import WIDTH, all_if, only, store
from lattice.fca.enumeration.dense import NO_KEY, ask_for_room, record
from lattice.fca.enumeration.stack import Cells, Found, Record, Records, Search, Stack
from lattice.fca.sets import Numbers

DROPPED = 0xFFFFFFFF
LOW_HALF = 0xFFFFFFFF
STEPS_PER_CELL = 4
STEPS_PER_CHILD = 100
A = 8
B = 8
C = 16


class Scratch(NamedTuple):
    """Work space for one step, by the local columns of the last frame."""

    tally: Numbers
    """``weight << 32 | rows`` of the child's rows that have the column. Zero between steps."""
    number: Cells
    """The column's number in the child's table, or `DROPPED`."""
    kept: Cells
    """The columns met, and later those of the child's table."""
    heights: Cells
    """For each kept column, its number of rows; 0 if it is not a candidate."""
    buckets: Cells


class Local(NamedTuple):
    """The last frame's table, and the rows that the child has of it."""

    names: Cells
    rows: Cells
    starts: Cells
    cells: Cells
    chosen: Cells


@hot_step
def visit_child(
    search: Search, stack: Stack, scratch: Scratch, found: Found, meter: Record
) -> None:
    """Report the next child of the last frame if it is canonical, and push its table."""
    short_loops()
    frame = stack.frames[meter["frames"] - 1]
    arena = search.root if meter["frames"] == 1 else stack.arena
    column, firsts, holders = frame["next"], arena[frame["firsts"] :], arena[frame["holders"] :]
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
        if not _push(search, local, scratch, kept, child, stack, meter):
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
        crosses += np.int64(local.starts[row + 1] - local.starts[row])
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
            scratch.kept[met] = column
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
            scratch.kept[kept] = column
            scratch.heights[kept] = (tally & LOW_HALF) * (column >= own)
            kept += tally >> 32 >= least
    return length, kept, canonical


@hot_step
def _push(
    search: Search,
    local: Local,
    scratch: Scratch,
    width: int,
    child: Record,
    stack: Stack,
    meter: Record,
) -> bool:
    """Push the child's frame, if it has candidates. False if there is no room."""
    short_loops()
    height, candidates, crosses = len(local.chosen), 0, 0
    for place in range(width):
        candidates += scratch.heights[place] > 0
        crosses += np.int64(scratch.heights[place])
    if candidates == 0:
        return True
    narrow = width <= WIDTH and candidates * height <= A * crosses * (crosses // height + B)
    if narrow and 2 * height > len(stack.rows):
        ask_for_room(meter, 0, 2 * height)
        return False
    child["rows"] = child["end"] = child["names"] + width
    child["next"], child["stop"], child["stride"] = width - candidates, width, 1
    _renumber(local, scratch, width, stack.arena[child["names"] :])
    if narrow:
        _pack(search, local, scratch.number, stack.rows)
        _sort_rows(stack.rows, height, width - candidates, width, scratch.buckets)
        _first_node(stack.nodes[0], height, width - candidates, width)
        child["next"] = width
        meter["nodes"] = 1
    else:
        _list_rows(local, scratch.number, child, stack.arena)
        _list_holders(child, stack.arena)
    meter["frames"] += 1
    return True


@hot_step
def _renumber(local: Local, scratch: Scratch, width: int, names: Cells) -> None:
    """Number the kept columns by rising height, with a counting sort."""
    short_loops()
    buckets = scratch.buckets[: len(local.chosen) + 1]
    _clear(buckets)
    for place in range(width):
        buckets[scratch.heights[place]] += 1
    _accumulate(buckets)
    for place in range(width - 1, -1, -1):
        column, height = scratch.kept[place], scratch.heights[place]
        buckets[height] -= 1
        scratch.number[column] = buckets[height]
        names[buckets[height]] = local.names[column]


@hot_step
def _list_rows(local: Local, number: Cells, child: Record, arena: Cells) -> None:
    short_loops()
    height = len(local.chosen)
    child["starts"] = child["rows"] + height
    child["cells"] = child["starts"] + height + 1
    rows, starts, cells = arena[child["rows"] :], arena[child["starts"] :], arena[child["cells"] :]
    starts[0] = end = 0
    for new_row in range(height):
        row = local.chosen[new_row]
        for place in range(local.starts[row], local.starts[row + 1]):
            column = number[local.cells[place]]
            cells[end] = column
            end += column != DROPPED
        rows[new_row], starts[new_row + 1] = local.rows[row], end
    child["firsts"] = child["cells"] + end
    child["holders"] = child["firsts"] + child["stop"] + 1
    child["end"] = child["holders"] + end


@hot_step
def _list_holders(child: Record, arena: Cells) -> None:
    """Transpose the child's rows: LCM's occurrence deliver."""
    short_loops()
    starts, cells = arena[child["starts"] : child["cells"]], arena[child["cells"] : child["firsts"]]
    firsts, holders = arena[child["firsts"] : child["holders"]], arena[child["holders"] :]
    _clear(firsts)
    for place in range(len(cells)):
        firsts[cells[place]] += 1
    _accumulate(firsts)
    for row in range(len(starts) - 1):
        for place in range(starts[row], starts[row + 1]):
            column = cells[place]
            firsts[column] -= 1
            holders[firsts[column]] = row


@hot_step
def _pack(search: Search, local: Local, number: Cells, rows: Records) -> None:
    short_loops()
    for new_row in range(len(local.chosen)):
        row = local.chosen[new_row]
        bits = all_if(False)
        for place in range(local.starts[row], local.starts[row + 1]):
            bits |= only(number[local.cells[place]])
        store(rows[new_row]["bits"], bits)
        rows[new_row]["weight"] = search.weights[local.rows[row]]
        rows[new_row]["key"] = search.keys[local.rows[row]]


@hot_step
def _sort_rows(rows: Records, height: int, first: int, stop: int, buckets: Cells) -> None:
    """A radix sort on the columns from ``first`` to ``stop``; on the last of them if rows are few."""
    short_loops()
    last = (stop + 7) // 8
    buckets = buckets[:256]
    for byte in range(max(first // 8, last - height // C), last):
        word, shift = byte // 8, np.uint64(byte % 8 * 8)
        _clear(buckets)
        for row in range(height):
            buckets[rows[row]["bits"][word] >> shift & np.uint64(255)] += 1
            rows[height + row] = rows[row]
        _accumulate(buckets)
        for row in range(2 * height - 1, height - 1, -1):
            digit = rows[row]["bits"][word] >> shift & np.uint64(255)
            buckets[digit] -= 1
            rows[buckets[digit]] = rows[row]


@hot_step
def _first_node(node: Record, height: int, first: int, stop: int) -> None:
    short_loops()
    candidates = all_if(False)
    for column in range(first, stop):
        candidates |= only(column)
    store(node["intent"], all_if(False))
    store(node["candidates"], candidates)
    node["start"], node["end"] = 0, height


@hot_step
def _copy(source: Cells, target: Cells) -> None:
    short_loops()
    for place in range(len(source)):
        target[place] = source[place]


@hot_step
def _clear(counts: Cells) -> None:
    short_loops()
    for place in range(len(counts)):
        counts[place] = 0


@hot_step
def _accumulate(counts: Cells) -> None:
    """Turn the sizes of buckets into their ends."""
    short_loops()
    for place in range(1, len(counts)):
        counts[place] += counts[place - 1]
