"""The search for pseudo-intents: Close-by-One in lectic order, as in LinCbO.

LinCbO (Janoštík, Konečný and Krajča 2021) closes every candidate under the implications found so
far. Here the table closes it first, and implications are consulted only if the two might differ.

Every set is a row of 64-bit words. The search keeps a *frame* for each intent on its path. A frame
owns a stretch of three stacks, from where its parent's ends:

- *rows*: its extent. Neighbours that agree on all attributes still to be added are merged into
  their intersection, and carry a weight.
- *candidates*: the attributes that may be added, in falling order. For the intent with one of
  them, `derived` is what the implications are known to give, and `closures` what the table gives.
- *live*: the earlier implications whose premise can still come true beneath this intent. All
  those from number `FOUND_FROM` on were found beneath it, and are live as well.

Invariant: when a candidate's turn comes, every pseudo-intent that is lectically before it is
known. So a `derived` set on which nothing fires, short of its closure, is a pseudo-intent.
"""

from typing import NamedTuple

from lattice.compiled import hot_step, kernel, trailing_zeros
from lattice.fca.implications.words import (
    ONE,
    Words,
    add,
    agree,
    clear,
    copy,
    has,
    intersect,
    unite,
    within,
)
from lattice.fca.sets import Numbers

# The fields of a frame, and of the counters.
ROWS_END, CANDIDATES_END, LIVE_END, NEXT, FOUND_FROM = range(5)
DEPTH, IMPLICATIONS, STEPS, INTENTS = range(4)
# The masks: every attribute, those in a frame's rows, and its candidates that are not dormant.
FULL, PRESENT, AWAKE = range(3)
# The support of a candidate that is known to lead to an earlier attribute, which was not added.
DORMANT = -1


class Search(NamedTuple):
    """The whole state of a search, which can stop after any candidate and go on later."""

    counters: Numbers
    frames: Numbers  # frame 0 is all zeros: where the stacks start
    allowed: Words  # of each frame: its intent, and the candidates that have had their turn
    rows: Words
    weights: Numbers
    attributes: Numbers
    supports: Numbers
    derived: Words
    closures: Words
    live: Numbers
    premises: Words
    conclusions: Words
    found_supports: Numbers
    masks: Words
    slots: Numbers  # the newest candidate of each attribute


STACKS = (
    (),
    ("frames", "allowed"),
    ("rows", "weights"),
    ("attributes", "supports", "derived", "closures"),
    ("live",),
    ("premises", "conclusions", "found_supports"),
)


@kernel
def advance(s: Search, min_support: int, last_step: int) -> int:
    """Go on until the depth is 0 or the steps are spent. Gives the stack that must grow, or 0."""
    while s.counters[DEPTH] > 0 and s.counters[STEPS] < last_step:
        depth = s.counters[DEPTH]
        candidate = s.frames[depth, NEXT]
        if candidate == s.frames[depth, CANDIDATES_END]:
            s.counters[DEPTH] -= 1
            continue
        full = _full_stack(s, depth)
        if full:
            return full
        s.frames[depth, NEXT] += 1
        support = s.supports[candidate]
        if support == DORMANT:
            add(s.allowed, depth, s.attributes[candidate])
        elif support >= min_support:
            add(s.allowed, depth, s.attributes[candidate])
            if _derive_closure(s, depth, candidate):
                s.counters[INTENTS] += 1
                if support > min_support:
                    _descend(s, depth, candidate, min_support)
    return 0


@hot_step
def _full_stack(s: Search, depth: int) -> int:
    """The place in `STACKS` of one that has no room for a child as large as this frame."""
    frames, count = s.frames, s.counters[IMPLICATIONS]
    live = frames[depth, LIVE_END] - frames[depth - 1, LIVE_END] + count - frames[depth, FOUND_FROM]
    if depth + 1 == len(frames):
        return 1
    if 2 * frames[depth, ROWS_END] - frames[depth - 1, ROWS_END] > len(s.rows):
        return 2
    if frames[depth, CANDIDATES_END] + len(s.slots) > len(s.attributes):
        return 3
    if frames[depth, LIVE_END] + live >= len(s.live):
        return 4
    return 5 if count == len(s.premises) else 0


@hot_step
def _derive_closure(s: Search, depth: int, candidate: int) -> bool:
    """Derive the candidate's closure, by a new implication if need be. Is it canonical?"""
    while within(s.derived, candidate, s.allowed, depth):
        if within(s.closures, candidate, s.derived, candidate):
            return True
        if not _fire_all(s, depth, candidate):
            new = s.counters[IMPLICATIONS]
            s.counters[IMPLICATIONS] += 1
            s.found_supports[new] = s.supports[candidate]
            copy(s.premises, new, s.derived, candidate)
            copy(s.conclusions, new, s.closures, candidate)
            copy(s.derived, candidate, s.closures, candidate)
    return False


@hot_step
def _fire_all(s: Search, depth: int, candidate: int) -> bool:
    """One pass over the live implications, cut short once the outcome is clear. Did any fire?"""
    start, end = s.frames[depth - 1, LIVE_END], s.frames[depth, LIVE_END]
    shift = s.frames[depth, FOUND_FROM] - end
    last, fired = s.counters[IMPLICATIONS] - shift, False
    for place in range(start, last):
        number = s.live[place] if place < end else place + shift
        if not within(s.premises, number, s.derived, candidate):
            continue
        if not within(s.conclusions, number, s.derived, candidate):
            unite(s.derived, candidate, s.conclusions, number)
            fired = True
            strayed = not within(s.derived, candidate, s.allowed, depth)
            if strayed or within(s.closures, candidate, s.derived, candidate):
                last = place
                break
    s.counters[STEPS] += (1 + last - start) * s.rows.shape[1]
    return fired


@hot_step
def _descend(s: Search, depth: int, candidate: int, min_support: int) -> None:
    """Push the frame of the candidate's closure, unless nothing can be added to it."""
    if candidate == s.frames[depth - 1, CANDIDATES_END]:
        return
    _select_rows(s, depth, s.attributes[candidate])
    if min_support == 0:
        copy(s.masks, PRESENT, s.masks, FULL)
    if _inherit_candidates(s, depth, candidate):
        _deliver(s, depth + 1)
        _select_live(s, depth, candidate)
        copy(s.allowed, depth + 1, s.closures, candidate)
        s.frames[depth + 1, NEXT] = s.frames[depth, CANDIDATES_END]
        s.counters[DEPTH] += 1


@hot_step
def _select_rows(s: Search, depth: int, attribute: int) -> None:
    """Give the child the rows that have the attribute, and note all that is present in them."""
    start, end = s.frames[depth - 1, ROWS_END], s.frames[depth, ROWS_END]
    top, width = end, s.rows.shape[1]
    clear(s.masks, PRESENT)
    for row in range(start, end):
        if not has(s.rows, row, attribute):
            continue
        if top > end and agree(s.rows, row, top - 1, s.allowed, depth):
            intersect(s.rows, top - 1, s.rows, row)
            s.weights[top - 1] += s.weights[row]
        else:
            copy(s.rows, top, s.rows, row)
            unite(s.masks, PRESENT, s.rows, row)
            s.weights[top] = s.weights[row]
            top += 1
    s.frames[depth + 1, ROWS_END] = top
    s.counters[STEPS] += end - start + (top - end) * width


@hot_step
def _inherit_candidates(s: Search, depth: int, chosen: int) -> bool:
    """Hand down the earlier candidates, with what is derived from them. Is any awake?"""
    start, top = s.frames[depth - 1, CANDIDATES_END], s.frames[depth, CANDIDATES_END]
    any_awake = False
    clear(s.masks, AWAKE)
    copy(s.allowed, depth + 1, s.closures, chosen)
    for old in range(start, chosen):
        attribute = s.attributes[old]
        if not has(s.masks, PRESENT, attribute) or has(s.closures, chosen, attribute):
            continue
        s.counters[STEPS] += 4 * s.rows.shape[1]
        if not within(s.derived, old, s.allowed, depth):
            continue
        copy(s.derived, top, s.derived, old)
        unite(s.derived, top, s.closures, chosen)
        add(s.allowed, depth + 1, attribute)
        s.attributes[top], s.supports[top] = attribute, DORMANT
        if within(s.derived, top, s.allowed, depth + 1):
            add(s.masks, AWAKE, attribute)
            copy(s.closures, top, s.masks, FULL)
            s.slots[attribute], s.supports[top], any_awake = top, 0, True
        top += 1
    s.frames[depth + 1, CANDIDATES_END] = top
    s.counters[STEPS] += chosen - start
    return any_awake


@hot_step
def _deliver(s: Search, depth: int) -> None:
    """The closures and supports of all awake candidates, in one pass over the rows."""
    width, delivered = s.rows.shape[1], 0
    for row in range(s.frames[depth - 1, ROWS_END], s.frames[depth, ROWS_END]):
        for word in range(width):
            bits = s.rows[row, word] & s.masks[AWAKE, word]
            while bits:
                candidate = s.slots[64 * word + trailing_zeros(bits)]
                intersect(s.closures, candidate, s.rows, row)
                s.supports[candidate] += s.weights[row]
                bits &= bits - ONE
                delivered += 1
    s.counters[STEPS] += delivered * width


@hot_step
def _select_live(s: Search, depth: int, chosen: int) -> None:
    """Keep the implications that can fire among the child's candidates, and have not yet."""
    start, end = s.frames[depth - 1, LIVE_END], s.frames[depth, LIVE_END]
    shift = s.frames[depth, FOUND_FROM] - end
    last, top = s.counters[IMPLICATIONS] - shift, end
    for place in range(start, last):
        number = s.live[place] if place < end else place + shift
        s.live[top] = number
        if within(s.premises, number, s.allowed, depth + 1):
            top += not within(s.premises, number, s.closures, chosen)
    s.frames[depth + 1, LIVE_END] = top
    s.frames[depth + 1, FOUND_FROM] = s.counters[IMPLICATIONS]
    s.counters[STEPS] += (last - start) * s.rows.shape[1]
