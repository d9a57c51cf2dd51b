"""Lattices by the definition, for tables too wide to try every set of attributes.

An extent is an integer with a bit for each row.
"""

import numpy as np
from small_tables import table_of


def bits(rows):
    return sum(1 << row for row in np.asarray(rows).tolist())


def extents(table, min_support=0):
    """Every intersection of columns that is large enough."""
    found = {(1 << len(table.objects)) - 1}
    for column in _columns(table):
        found |= {part for e in found if (part := e & column).bit_count() >= min_support}
    return {extent for extent in found if extent.bit_count() >= min_support}


def edges(table, min_support=0):
    """The pairs (lower, upper): each extent with the maximal parts that columns cut from it."""
    columns, pairs = _columns(table), set()
    for upper in extents(table, min_support):
        parts = {upper & column for column in columns} - {upper}
        maximal = (p for p in parts if not any(p != q and p & q == p for q in parts))
        pairs |= {(lower, upper) for lower in maximal if lower.bit_count() >= min_support}
    return pairs


def contranominal(size):
    """The table of ≠, in which every set of rows is an extent."""
    return table_of(~np.eye(size, dtype=bool))


def _columns(table):
    return [bits(np.flatnonzero(column)) for column in table.to_array().T]
