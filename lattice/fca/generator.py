"""The fewest attributes that pick out a concept: a minimum generator of its intent.

Every object outside the extent must lack one of the chosen attributes, so this is set cover. A
greedy cover gives a bound, and a search of at most `SEARCH_STEPS` steps tries to beat it.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from lattice.fca import sets
from lattice.fca.sets import Numbers

if TYPE_CHECKING:
    from lattice.fca.table import Table

SEARCH_STEPS = 20_000
SEARCH_CELLS = 20_000_000


def smallest_generator(table: Table, rows: Numbers, columns: Numbers) -> Numbers:
    """Columns of the intent whose polar is ``rows``. Ties go to the earlier columns."""
    if len(rows) == len(table.objects):
        return columns[:0]
    indptr, holders = sets.take(table.transposed.indptr, table.transposed.indices, columns)
    outside = np.ones(len(table.objects), np.bool_)
    outside[rows] = False
    places = sets.owners(indptr)[outside[holders]]
    outsiders = holders[outside[holders]]
    chosen = _greedy_cover(places, outsiders, len(columns))
    # The greedy choice is a single column whenever one will do, so two cannot be beaten.
    if len(chosen) > 2:
        chosen = _smaller_cover(places, outsiders, len(columns), len(chosen)) or chosen
    return columns[sorted(chosen)]


def _greedy_cover(places: Numbers, outsiders: Numbers, width: int) -> list[int]:
    """Keep taking the column that lets the fewest remaining outsiders through."""
    chosen: list[int] = []
    while not chosen or len(outsiders):
        chosen.append(int(np.bincount(places, minlength=width).argmin()))
        remaining = np.isin(outsiders, outsiders[places == chosen[-1]])
        places, outsiders = places[remaining], outsiders[remaining]
    return chosen


def _smaller_cover(places: Numbers, outsiders: Numbers, width: int, bound: int) -> list[int]:
    """A least cover of fewer than ``bound`` columns, or nothing, by iterative deepening."""
    _, outsiders, held = np.unique(outsiders, return_inverse=True, return_counts=True)
    if width * len(held) > SEARCH_CELLS:
        return []
    # The lowest bit is the outsider that the fewest columns exclude: the one to branch on.
    cells = np.zeros((width, len(held)), np.bool_)
    cells[places, outsiders] = True
    packed = np.packbits(cells[:, np.argsort(-held, kind="stable")], axis=1, bitorder="little")
    passes = [int.from_bytes(bits.tobytes(), "little") for bits in packed]
    steps = iter(range(SEARCH_STEPS))
    for size in range(2, bound):
        if cover := _cover_of_size(passes, (1 << len(held)) - 1, size, steps):
            return cover
    return []


def _cover_of_size(passes: list[int], remaining: int, size: int, steps: Iterator[int]) -> list[int]:
    hardest = remaining & -remaining
    for (place, passed), _ in zip(enumerate(passes), steps, strict=False):
        if passed & hardest:
            continue
        if not remaining & passed:
            return [place]
        if size > 1 and (rest := _cover_of_size(passes, remaining & passed, size - 1, steps)):
            return [place, *rest]
    return []
