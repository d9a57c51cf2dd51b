"""The lower neighbours of one concept (Bordat 1986).

Each attribute outside the intent keeps a part of the extent. The maximal parts are the extents of
the neighbours, and the attributes that keep exactly that part are what its intent gains.
"""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

import numpy as np

from lattice.fca.sets import Numbers

if TYPE_CHECKING:
    from lattice.fca.table import Table


def covered_by(table: Table, rows: Numbers, columns: Numbers) -> list[tuple[Numbers, Numbers]]:
    """The extent and intent of each concept just below ``(rows, columns)``."""
    if len(columns) == len(table.attributes):
        return []
    kept = defaultdict(list)
    for row in rows.tolist():
        for column in table.row(row).tolist():
            kept[column].append(row)
    gains = defaultdict(list)
    for column, part in sorted(kept.items()):
        if len(part) < len(rows):
            gains[frozenset(part)].append(column)
    if not gains:
        return [(rows[:0], table.intent_of(()))]
    holders = defaultdict(list)
    for extent in gains:
        for row in extent:
            holders[row].append(extent)
    return [
        (np.array(sorted(extent)), np.union1d(columns, gain))
        for extent, gain in gains.items()
        if not any(extent < other for other in min((holders[row] for row in extent), key=len))
    ]
