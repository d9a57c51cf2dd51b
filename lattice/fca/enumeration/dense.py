"""The search in a narrow table, whose rows are bitsets.

This is Close-by-One (Kuznetsov 1993) with failed tests handed down, as in FCbO (Outrata and
Vychodil 2012), and with LCM's database reduction (Uno, Kiyomi and Arimura 2004): rows that agree on
the remaining candidates are merged into their intersection, so deep nodes have few rows.

A node's rows are ``rows[start:end]``, and its children's rows are written above them. Rows are
sorted with the last candidate as the most significant, so that those which agree are neighbours.
The inner loops write first and advance by a truth value, for a branch there cannot be predicted.
"""

import numpy as np

from lattice.compiled import hot_step, short_loops
from lattice.fca.enumeration.bits import WIDTH, all_if, load, lowest, only, size, store
from lattice.fca.enumeration.stack import Cells, Found, Record, Records, Search, Stack

NO_KEY = 1 << 62
STEPS_PER_TEST = 30
MERGE_EVERY = 1
MERGE_ABOVE = 4


@hot_step
def search_nodes(
    search: Search, stack: Stack, chosen: Cells, found: Found, meter: Record, steps: int
) -> None:
    """Expand nodes until they, the steps or the room run out."""
    short_loops()
    frame = stack.frames[meter["frames"] - 1]
    arena = search.root if meter["frames"] == 1 else stack.arena
    base, names = arena[frame["intent"] : frame["names"]], arena[frame["names"] : frame["rows"]]
    listed = WIDTH * (len(base) + len(names)) if search.listing else 0
    while meter["nodes"] and meter["steps"] < steps:
        node = stack.nodes[meter["nodes"] - 1]
        if not load(node["candidates"]):
            meter["nodes"] -= 1
        elif (
            2 * node["end"] - node["start"] >= len(stack.rows)
            or meter["nodes"] + WIDTH >= len(stack.nodes)
            or meter["members"] + listed > len(found.members)
            or (search.listing and meter["concepts"] + WIDTH > len(found.concepts))
        ):
            ask_for_room(meter, listed, node["end"] - node["start"])
            return
        else:
            _expand(search, stack.nodes, stack.rows, chosen, base, names, found, meter)


@hot_step
def _expand(
    search: Search,
    nodes: Records,
    rows: Records,
    chosen: Cells,
    base: Cells,
    names: Cells,
    found: Found,
    meter: Record,
) -> None:
    """Report the children of the last node, and push those that may have children in turn."""
    short_loops()
    eldest = pushed = meter["nodes"]
    node = nodes[np.uint64(eldest - 1)]
    intent, candidates = load(node["intent"]), load(node["candidates"])
    start, end = node["start"], node["end"]
    free, stirred = end, end - start
    reachable, hopeless = intent | candidates, all_if(False)
    while candidates and free + end - start < len(rows):
        if stirred >= end - start > MERGE_ABOVE:
            end, stirred = _merge(rows, start, end, candidates), 0
        meter["steps"] += end - start + STEPS_PER_TEST
        number = lowest(candidates)
        column, height = only(number), _select(rows, start, end, number, chosen)
        child_end = free + height
        closure, shared, weight, key = _gather(rows, chosen, height, free, search.least)
        stirred += MERGE_EVERY * (child_end - free)
        # A canonical child gains no column that was tried before its own.
        if weight < search.least or closure & ~reachable:
            hopeless |= column
        elif closure & ~(intent | candidates):
            _hand_down(nodes, eldest, pushed, column, closure)
        else:
            _report(search, base, names, closure, weight, key, found, meter)
            child = nodes[np.uint64(pushed)]
            inherited = candidates & shared & ~closure
            store(child["intent"], closure)
            store(child["candidates"], inherited)
            child["start"], child["end"] = free, child_end
            if inherited:
                free = child_end
                pushed += 1
        candidates ^= column
    if hopeless:
        _hand_down(nodes, eldest, pushed, hopeless, all_if(True))
    store(node["candidates"], candidates)
    node["end"] = end
    meter["nodes"] = pushed


@hot_step
def _merge(rows: Records, start: int, end: int, candidates: int) -> int:
    """Merge neighbours that agree on the candidates, in place. Returns the new end."""
    short_loops()
    last = start
    bits, weight, key = (
        load(rows[np.uint64(start)]["bits"]),
        rows[np.uint64(start)]["weight"],
        rows[np.uint64(start)]["key"],
    )
    previous = bits
    for place in range(start + 1, end):
        row = rows[np.uint64(place)]
        next_bits, next_weight, next_key = load(row["bits"]), row["weight"], row["key"]
        differs = bool((next_bits ^ previous) & candidates)
        last += differs
        bits = next_bits & (bits | all_if(differs))
        weight = next_weight + weight * (not differs)
        key = min(next_key, key | NO_KEY * differs)
        previous = next_bits
        store(rows[np.uint64(last)]["bits"], bits)
        rows[np.uint64(last)]["weight"], rows[np.uint64(last)]["key"] = weight, key
    return last + 1


@hot_step
def _select(rows: Records, start: int, end: int, column: int, chosen: Cells) -> int:
    """List the places of the rows that have the column. Returns how many."""
    short_loops()
    height, word, shift = 0, np.uint64(column >> 6), np.uint64(column & 63)
    for place in range(start, end):
        chosen[np.uint64(height)] = place
        height += np.int64(rows[np.uint64(place)]["bits"][word] >> shift) & 1
    return height


@hot_step
def _gather(
    rows: Records, chosen: Cells, height: int, free: int, least: int
) -> tuple[int, int, int, int]:
    """Copy the chosen rows to ``free`` and on, and sum them up.

    Returns the columns they all have, those that may reach ``least``, their weight and their key.
    """
    short_loops()
    closure, seen, shared = all_if(True), all_if(False), all_if(False)
    weight, key = 0, NO_KEY
    for place in range(height):
        row = rows[chosen[place]]
        bits = load(row["bits"])
        closure &= bits
        shared |= bits & (seen | all_if(row["weight"] >= least))
        seen |= bits
        weight += row["weight"]
        key = min(key, row["key"])
        rows[np.uint64(free + place)] = row
    return closure, shared, weight, key


@hot_step
def _hand_down(nodes: Records, eldest: int, pushed: int, column: int, implied: int) -> None:
    """Strike a failed column from the children that can never take all that it implies."""
    short_loops()
    for place in range(eldest, pushed):
        child = nodes[np.uint64(place)]
        candidates = load(child["candidates"])
        hopeless = bool(implied & ~(load(child["intent"]) | candidates))
        store(child["candidates"], candidates & ~(column & all_if(hopeless)))


@hot_step
def _report(
    search: Search,
    base: Cells,
    names: Cells,
    closure: int,
    weight: int,
    key: int,
    found: Found,
    meter: Record,
) -> None:
    short_loops()
    length = len(base) + size(closure)
    if search.listing:
        end = meter["members"]
        for column in base:
            found.members[end] = column
            end += 1
        while closure:
            found.members[end] = names[lowest(closure)]
            closure ^= only(lowest(closure))
            end += 1
    record(search, length, weight, key, found, meter)


@hot_step
def ask_for_room(meter: Record, cells: int, rows: int) -> None:
    """End the slice, and have the next one leave this much room."""
    short_loops()
    meter["full"] = 1
    meter["cells"], meter["rows"] = max(meter["cells"], cells), max(meter["rows"], rows)


@hot_step
def record(search: Search, length: int, weight: int, key: int, found: Found, meter: Record) -> None:
    """Count a concept whose intent has just been written, and note if it is a row's own."""
    short_loops()
    is_row = key >> 32 == length
    if search.listing:
        meter["members"] += length
        concept = found.concepts[meter["concepts"]]
        concept["end"], concept["weight"] = meter["members"], weight
        concept["row"] = key & 0xFFFFFFFF if is_row else -1
    meter["concepts"] += 1
    meter["row_concepts"] += is_row
