"""The lower neighbours of one concept (Bordat 1986).

Each attribute outside the intent keeps a part of the extent, and the maximal parts are the extents
of the neighbours. Taken from the largest down, a part is maximal unless an earlier one holds it.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from lattice.fca import sets
from lattice.fca.sets import Numbers

if TYPE_CHECKING:
    from lattice.fca.table import Table


def covered_by(table: Table, rows: Numbers, columns: Numbers) -> Iterator[tuple[Numbers, Numbers]]:
    """The extent and intent of each concept just below ``(rows, columns)``, largest first."""
    if len(columns) == len(table.attributes):
        return
    inside = sets.take(table.indptr, table.indices, rows)
    unclaimed = np.zeros(len(table.objects), np.bool_)
    unclaimed[rows[inside.sizes > len(columns)]] = True
    if not unclaimed.any():
        yield rows[:0], table.intent_of(())
        return
    in_extent = unclaimed.copy()
    kept = np.bincount(inside.indices)
    kept[columns] = 0
    shared = np.flatnonzero(kept > 1)
    for column in shared[np.argsort(-kept[shared], kind="stable")].tolist():
        if kept[column]:
            part = table.column(column)[in_extent[table.column(column)]]
            cells = sets.take(table.indptr, table.indices, part).indices
            met, counts = np.unique(cells, return_counts=True)
            kept[met[counts == kept[met]]] = 0
            unclaimed[part] = False
            yield part, met[counts == len(part)]
    for row in np.flatnonzero(unclaimed).tolist():
        yield np.array([row]), table.row(row)
