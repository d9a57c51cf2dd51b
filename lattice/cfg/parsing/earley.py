"""The parsing kernel: Earley (1970), with Leo's (1991) shortcut for right recursion.

A *call* is a nonterminal predicted at some position, with the list of *waiters* that go on when
it is found. An *item* is a state of the trie reached on behalf of a call, which stands in for
Earley's origin and makes completion a walk down one list. The item (DONE, call) says that the
call has been found up to the present position. A call that is found empty remembers it, for the
sake of waiters that come later; nothing else is needed for empty and cyclic rules.

A call whose only waiter would end its own rule at once is skipped: its TOP is the call at the
head of that chain, and finding the one is finding the other.

Items of one position are consecutive rows, kept distinct by a chained hash table, `buckets`,
which is empty between positions. Row 0 of `items`, `waiters` and `links` stands for none.

If asked, the kernel records how each item was reached as a list of *links*. A link joins a LEFT
and a RIGHT item, and applies the rule that ends at state RULE unless that is NO_RULE:

    item    ← the item before it, and the DONE item or (none) the token that it passed over
    DONE    ← the item at the end of a rule, and the CHAIN item of the skipped calls, if any
    CHAIN   ← a skipped call's waiter, and the CHAIN item above it, if any

All counters live in `counts`, so the kernel can stop before any item and be called again.
"""

import numpy as np
from numpy.typing import NDArray

from lattice.cfg.parsing.trie import (
    ANY_TOKEN,
    CALLS,
    FINAL,
    FIRST_BITS,
    NO_TOKEN,
    SCANS,
    SYMBOL,
    TARGET,
    Rows,
)
from lattice.compiled import hot_step, kernel

Counts = NDArray[np.int64]

STATE, CALL, SAME_HASH, LINK = range(4)  # the columns of items
ITEM, NEXT = 2, 3  # of waiters, after STATE and CALL
LEFT, RIGHT, RULE = range(3)  # of links, before NEXT
PREDICTED, WAITER, WAITING, TOP, SKIPPED, FOUND_EMPTY = range(6)  # of calls
DONE, CHAIN, NO_RULE = -1, -2, -1
# The first four count the rows in use. ROOM is how many more the next step may need.
N_ITEMS, N_CALLS, N_WAITERS, N_LINKS, ROOM = range(5)
RECORDING, SENTENCE, POSITION, FIRST_ITEM, FIRST_CALL, CURSOR, STEPS, ROOT = range(5, 13)
COUNTERS = 13

BUCKETS = 1 << 16
FINISHED, PAUSED, FULL = range(3)
ACCEPTED = -1


@kernel
def recognise(
    states: Rows,
    edges: Rows,
    first: NDArray[np.uint8],
    tokens: Rows,
    offsets: Rows,
    failures: Rows,
    items: Rows,
    calls: Rows,
    waiters: Rows,
    links: Rows,
    buckets: Rows,
    call_of: Rows,
    counts: Counts,
    steps: int,
) -> int:
    """Set `failures` to ACCEPTED, or to the position that a sentence cannot get past."""
    while counts[SENTENCE] < len(failures):
        sentence = counts[SENTENCE]
        if counts[CURSOR] == 0:
            _begin(items, calls, call_of, counts)
        place = offsets[sentence] + counts[POSITION]
        at_end = place == offsets[sentence + 1]
        token = NO_TOKEN if at_end else tokens[place]
        while counts[CURSOR] < counts[N_ITEMS]:
            item = counts[CURSOR]
            state = items[item, STATE]
            if state == DONE:
                room = calls[items[item, CALL], WAITING]
            else:
                room = 2 * (states[state, SCANS] - states[state, CALLS]) + 1
            if not _has_room(items, calls, waiters, links, counts, room):
                return FULL
            if steps <= 0:
                return PAUSED
            steps -= room + 1
            counts[STEPS] += room + 1
            if state == DONE:
                _complete(items, calls, waiters, links, buckets, counts, item)
            else:
                _predict(
                    states, edges, first, items, calls, waiters, links, buckets, call_of, counts,
                    item, token,
                )  # fmt: skip
            counts[CURSOR] += 1
        room = 2 * (counts[N_ITEMS] - counts[FIRST_ITEM])
        if not _has_room(items, calls, waiters, links, counts, room):
            return FULL
        counts[ROOT] = _find(items, buckets, DONE, 0)
        _skip_tail_calls(states, items, calls, waiters, links, counts)
        if not _scan(states, edges, items, links, buckets, counts, token):
            failures[sentence] = ACCEPTED if at_end and counts[ROOT] else counts[POSITION]
            counts[SENTENCE] += 1
            counts[CURSOR] = 0
    return FINISHED


@hot_step
def _begin(items: Rows, calls: Rows, call_of: Rows, counts: Counts) -> None:
    """Call the start symbol. That call is number 0."""
    counts[N_ITEMS] = counts[N_WAITERS] = counts[N_LINKS] = counts[FIRST_ITEM] = counts[CURSOR] = 1
    counts[N_CALLS] = counts[FIRST_CALL] = counts[POSITION] = counts[STEPS] = 0
    _new_call(items, calls, call_of, counts, 0)


@hot_step
def _has_room(
    items: Rows, calls: Rows, waiters: Rows, links: Rows, counts: Counts, room: int
) -> bool:
    counts[ROOM] = room
    return bool(
        (counts[N_ITEMS] + room <= len(items))
        & (counts[N_CALLS] + room <= len(calls))
        & (counts[N_WAITERS] + room <= len(waiters))
        & (counts[N_LINKS] + room <= len(links))
    )


@hot_step
def _complete(
    items: Rows, calls: Rows, waiters: Rows, links: Rows, buckets: Rows, counts: Counts, done: int
) -> None:
    """Move on every waiter of a call that has been found."""
    call = items[done, CALL]
    if call >= counts[FIRST_CALL]:
        calls[call, FOUND_EMPTY] = done
    waiter = calls[call, WAITER]
    while waiter:
        item = _item(items, buckets, counts, waiters[waiter, STATE], waiters[waiter, CALL])
        _link(items, links, counts, item, waiters[waiter, ITEM], done, NO_RULE)
        waiter = waiters[waiter, NEXT]


@hot_step
def _predict(
    states: Rows,
    edges: Rows,
    first: NDArray[np.uint8],
    items: Rows,
    calls: Rows,
    waiters: Rows,
    links: Rows,
    buckets: Rows,
    call_of: Rows,
    counts: Counts,
    item: int,
    token: int,
) -> None:
    """End the item's rule if it may end, and call each nonterminal that may come next."""
    state, caller = items[item, STATE], items[item, CALL]
    if states[state, FINAL]:
        done = _item(items, buckets, counts, DONE, calls[caller, TOP])
        _link(items, links, counts, done, item, calls[caller, SKIPPED], state)
    bit = token & (FIRST_BITS - 1)
    for edge in range(states[state, CALLS], states[state, SCANS]):
        symbol, target = edges[edge, SYMBOL], edges[edge, TARGET]
        if token != ANY_TOKEN and not first[symbol, bit >> 3] >> (bit & 7) & 1:
            continue
        # `call_of` is never cleared, so an entry counts only if the call bears it out.
        call = call_of[symbol]
        if not counts[FIRST_CALL] <= call < counts[N_CALLS] or calls[call, PREDICTED] != symbol:
            call = _new_call(items, calls, call_of, counts, symbol)
        _wait(calls, waiters, counts, call, target, caller, item)
        if calls[call, FOUND_EMPTY]:
            moved = _item(items, buckets, counts, target, caller)
            _link(items, links, counts, moved, item, calls[call, FOUND_EMPTY], NO_RULE)


@hot_step
def _skip_tail_calls(
    states: Rows, items: Rows, calls: Rows, waiters: Rows, links: Rows, counts: Counts
) -> None:
    """Leo's shortcut. A call's first waiter belongs to an earlier call, so no chain is a cycle."""
    for call in range(max(1, counts[FIRST_CALL]), counts[N_CALLS]):
        waiter = calls[call, WAITER]
        state, caller = waiters[waiter, STATE], waiters[waiter, CALL]
        if calls[call, WAITING] == 1 and states[state, CALLS] == states[state + 1, CALLS]:
            calls[call, TOP] = calls[caller, TOP]
            if counts[RECORDING]:
                chain = _new_item(items, counts, CHAIN, call)
                above = calls[caller, SKIPPED]
                _link(items, links, counts, chain, waiters[waiter, ITEM], above, state)
                calls[call, SKIPPED] = chain


@hot_step
def _scan(
    states: Rows, edges: Rows, items: Rows, links: Rows, buckets: Rows, counts: Counts, token: int
) -> bool:
    """Start the next position with the items that read the token, if any does."""
    end = counts[N_ITEMS]
    for item in range(counts[FIRST_ITEM], end):
        state, call = items[item, STATE], items[item, CALL]
        buckets[_bucket(state, call)] = 0
        target = _after(states, edges, state, token) if state >= 0 else 0
        if target:
            _link(items, links, counts, _new_item(items, counts, target, call), item, 0, NO_RULE)
    if counts[N_ITEMS] == end:
        return False
    counts[FIRST_ITEM] = counts[CURSOR] = end
    counts[FIRST_CALL] = counts[N_CALLS]
    counts[POSITION] += 1
    return True


@hot_step
def _after(states: Rows, edges: Rows, state: int, token: int) -> int:
    """The state that reading a token leads to, or 0."""
    low, high = states[state, SCANS], states[state + 1, CALLS]
    if low == high:
        return 0
    while high - low > 1:
        middle = (low + high) >> 1
        if edges[middle, SYMBOL] <= token:
            low = middle
        else:
            high = middle
    return int(edges[low, TARGET]) if edges[low, SYMBOL] == token else 0


@hot_step
def _bucket(state: int, call: int) -> int:
    return (int(call) * 1021 + int(state)) & (BUCKETS - 1)


@hot_step
def _find(items: Rows, buckets: Rows, state: int, call: int) -> int:
    item = buckets[_bucket(state, call)]
    while item and (items[item, STATE] != state or items[item, CALL] != call):
        item = items[item, SAME_HASH]
    return int(item)


@hot_step
def _item(items: Rows, buckets: Rows, counts: Counts, state: int, call: int) -> int:
    """The item at the present position, made if it is new."""
    item = _find(items, buckets, state, call)
    if not item:
        item = _new_item(items, counts, state, call)
        items[item, SAME_HASH] = buckets[_bucket(state, call)]
        buckets[_bucket(state, call)] = item
    return item


@hot_step
def _new_item(items: Rows, counts: Counts, state: int, call: int) -> int:
    item = int(counts[N_ITEMS])
    counts[N_ITEMS] += 1
    items[item, STATE] = state
    items[item, CALL] = call
    items[item, LINK] = 0
    return item


@hot_step
def _new_call(items: Rows, calls: Rows, call_of: Rows, counts: Counts, symbol: int) -> int:
    call = int(counts[N_CALLS])
    counts[N_CALLS] += 1
    call_of[symbol] = calls[call, TOP] = call
    calls[call, PREDICTED] = symbol
    calls[call, WAITER] = calls[call, WAITING] = calls[call, SKIPPED] = calls[call, FOUND_EMPTY] = 0
    _new_item(items, counts, symbol, call)
    return call


@hot_step
def _wait(
    calls: Rows, waiters: Rows, counts: Counts, call: int, state: int, caller: int, item: int
) -> None:
    waiter = counts[N_WAITERS]
    counts[N_WAITERS] += 1
    waiters[waiter, STATE] = state
    waiters[waiter, CALL] = caller
    waiters[waiter, ITEM] = item
    waiters[waiter, NEXT] = calls[call, WAITER]
    calls[call, WAITER] = waiter
    calls[call, WAITING] += 1


@hot_step
def _link(
    items: Rows, links: Rows, counts: Counts, item: int, left: int, right: int, rule: int
) -> None:
    if counts[RECORDING]:
        link = counts[N_LINKS]
        counts[N_LINKS] += 1
        links[link, LEFT] = left
        links[link, RIGHT] = right
        links[link, RULE] = rule
        links[link, NEXT] = items[item, LINK]
        items[item, LINK] = link
