"""Kernels over the links that the parser recorded: all trees at once (Goodman 1999).

An item's value is the sum over its links of the product of their two ends and their rule. What
sum and product mean decides whether that counts trees, finds the likeliest, or adds up their
probabilities. Item 0, and an item without links, is the empty product.
"""

import math

import numpy as np
from numpy.typing import NDArray

from lattice.cfg.parsing.earley import CHAIN, DONE, LEFT, LINK, NEXT, RIGHT, RULE, STATE, Counts
from lattice.cfg.parsing.trie import Rows
from lattice.compiled import hot_step, kernel

Values = NDArray[np.float64]

# Sums over a cycle are repeated until they settle. Only X → X X | λ at even odds takes this long.
MAX_SWEEPS = 2_000
SETTLED = 1e-13
PLACED = 1 << 30
# Counts are kept modulo numbers of so many bits, and so many of their products fit in a word.
MODULUS_BITS, TERMS_PER_WORD = 27, 256


@kernel
def components(items: Rows, links: Rows, root: int, order: Rows, starts: Rows) -> int:
    """Put the items under the root in `order`, each after those it needs (Tarjan 1972).

    Items that need each other make one component. Component i begins at `starts[i]`, and the
    result is the number of components.
    """
    number, low, cursor, path, finished = range(5)
    table = np.zeros((len(items), 5), np.int32)
    table[0, number] = table[0, low] = PLACED
    table[0, path] = root
    depth = 1
    visited = unplaced = placed = found = starts[0] = 0
    while depth:
        item = table[depth - 1, path]
        if not table[item, number]:
            visited += 1
            table[item, number] = table[item, low] = visited
            table[item, cursor] = 2 * items[item, LINK]
        link, side = table[item, cursor] >> 1, table[item, cursor] & 1
        if link and not table[links[link, side], number]:
            table[depth, path] = links[link, side]
            depth += 1
        elif link:
            table[item, low] = min(table[item, low], table[links[link, side], low])
            table[item, cursor] = 2 * links[link, NEXT] if side == RIGHT else 2 * link + RIGHT
        else:
            depth -= 1
            table[unplaced, finished] = item
            unplaced += 1
            if table[item, low] == table[item, number]:
                end = unplaced
                while (
                    unplaced and table[table[unplaced - 1, finished], number] >= table[item, number]
                ):
                    unplaced -= 1
                for index in range(unplaced, end):
                    order[placed] = table[index, finished]
                    table[order[placed], low] = PLACED
                    placed += 1
                found += 1
                starts[found] = placed
    return found


@kernel
def count_trees(items: Rows, links: Rows, order: Rows, moduli: Counts, counts: Rows) -> None:
    """Set column k of `counts`, which starts as ones, to the number of trees modulo `moduli[k]`.

    The forest must have no cycle.
    """
    totals = np.zeros(len(moduli), np.int64)
    for item in order:
        link, terms = items[item, LINK], 0
        while link:
            left, right = links[link, LEFT], links[link, RIGHT]
            link, terms = links[link, NEXT], terms + 1
            for k in range(len(moduli)):
                totals[k] += np.int64(counts[left, k]) * counts[right, k]
            if not link or terms % TERMS_PER_WORD == 0:
                for k in range(len(moduli)):
                    counts[item, k] = totals[k] % moduli[k]
                    totals[k] = counts[item, k] if link else 0


@kernel
def weigh(
    items: Rows,
    links: Rows,
    order: Rows,
    starts: Rows,
    weights: Values,
    values: Values,
    best: Rows,
    first: int,
    steps: int,
) -> int:
    """Set `values` to log probabilities, from component `first` until the steps are spent.

    If `best` has room it gets each item's likeliest link, and the value is that link's. If it is
    empty, the value is the sum over all links. The result is the next component.
    """
    values[0] = 0
    while first < len(starts) - 1 and steps > 0:
        start, end = starts[first], starts[first + 1]
        for index in range(start, end):
            values[order[index]] = -math.inf if items[order[index], LINK] else 0
        for _ in range(MAX_SWEEPS if end - start > 1 else 1):
            is_settled = True
            for index in range(start, end):
                item = order[index]
                before = values[item]
                steps -= _update(items, links, weights, values, best, item)
                if values[item] > before and values[item] - before > SETTLED * (1 - values[item]):
                    is_settled = False
            if is_settled:
                break
        first += 1
    return first


@hot_step
def _update(
    items: Rows, links: Rows, weights: Values, values: Values, best: Rows, item: int
) -> int:
    """Work out one item's value afresh, and say how many links that took."""
    link = items[item, LINK]
    # The sum is exp(largest) * scale, which keeps it clear of underflow.
    largest, scale, steps = -math.inf, 1.0, 1
    while link:
        value = link_value(links, weights, values, link)
        if len(best):
            if value > values[item]:
                values[item], best[item] = value, link
        elif value > largest:
            largest, scale = value, 1 + scale * math.exp(largest - value)
        elif value > -math.inf:
            scale += math.exp(value - largest)
        link = links[link, NEXT]
        steps += 1
    if largest > -math.inf:
        values[item] = largest + math.log(scale)
    return steps


@hot_step
def link_value(links: Rows, weights: Values, values: Values, link: int) -> float:
    """The log probability by way of one link. The last weight, that of NO_RULE, is 0."""
    return float(
        values[links[link, LEFT]] + values[links[link, RIGHT]] + weights[links[link, RULE]]
    )


@kernel
def derive(items: Rows, links: Rows, best: Rows, root: int, detours: Rows, path: Rows) -> int:
    """Write one tree's rightmost derivation into `path`. The result is its length, or -1.

    An entry of `path` is an item, or else ~state for the rule that ends at that state. Each item
    is left by its best link, except that a row (i, link) of `detours` decides for entry i. -1
    means that `path` is too short. Its far end serves as the stack.
    """
    length, taken, top = 0, 0, len(path) - 1
    path[top] = root
    while top < len(path):
        entry = path[top]
        top += 1
        if entry == 0 or (entry > 0 and not items[entry, LINK]):
            continue
        path[length] = entry
        length += 1
        if entry < 0:
            continue
        link = best[entry]
        if taken < len(detours) and detours[taken, 0] == length - 1:
            link = detours[taken, 1]
            taken += 1
        if top - length < 3:
            return -1
        # The skipped calls' earlier children lie to the left of all that the link spans.
        is_ending = items[entry, STATE] in (DONE, CHAIN)
        path[top - 1] = links[link, RIGHT if is_ending else LEFT]
        path[top - 2] = links[link, LEFT if is_ending else RIGHT]
        top -= 2
        while link and items[entry, STATE] == DONE:
            top -= 1
            if top <= length:
                return -1
            path[top] = ~links[link, RULE]
            link = items[links[link, RIGHT], LINK]
    return length
