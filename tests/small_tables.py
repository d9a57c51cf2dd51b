"""Random tables small enough for brute force, and the definitions of FCA spelled out over them."""

from itertools import combinations

import numpy as np
from hypothesis import example
from hypothesis import strategies as st

from lattice.fca.table import Table


def table_of(cells, objects=None, attributes=None):
    height, width = np.shape(cells)
    return Table.from_pairs(
        *np.nonzero(cells),
        objects or [f"g{row}" for row in range(height)],
        attributes or [f"m{column}" for column in range(width)],
    )


def random_table(height, width, density, seed):
    return table_of(np.random.default_rng(seed).random((height, width)) < density)


def tables(height=8, width=7):
    sizes = st.integers(1, height), st.integers(1, width)
    return st.builds(random_table, *sizes, st.floats(0.2, 0.8), st.integers(0, 2**32))


def and_degenerate_tables(test):
    """Also run a test on tables with no rows, no columns, no crosses and all crosses."""
    for cells in (
        np.ones((0, 0)),
        np.ones((0, 3)),
        np.ones((3, 0)),
        np.zeros((2, 3)),
        np.ones((3, 2)),
    ):
        test = example(table=table_of(cells))(test)
    return test


def subsets(members):
    members = list(members)
    return [frozenset(c) for size in range(len(members) + 1) for c in combinations(members, size)]


def rows_of(table):
    return [frozenset(table.row(row).tolist()) for row in range(len(table.objects))]


def extent(table, columns):
    return frozenset(row for row, held in enumerate(rows_of(table)) if held >= set(columns))


def closure(table, columns):
    everything = frozenset(range(len(table.attributes)))
    return everything.intersection(*(held for held in rows_of(table) if held >= set(columns)))


def intents(table):
    return {closure(table, columns) for columns in subsets(range(len(table.attributes)))}


def covers(sets):
    """The pairs (smaller, larger) with no set between."""
    return {(a, b) for a in sets for b in sets if a < b and not any(a < c < b for c in sets)}


def pseudo_intents(table):
    """Each pseudo-intent with its closure, by the recursive definition."""
    found = {}
    for premise in subsets(range(len(table.attributes))):
        respects = all(closed <= premise for other, closed in found.items() if other < premise)
        if respects and closure(table, premise) != premise:
            found[premise] = closure(table, premise)
    return found
