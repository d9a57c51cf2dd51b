"""Association rules: the Luxenburger basis (Luxenburger 1991; Stumme et al. 2001)."""

from functools import cache

import numpy as np

from lattice.errors import InputError
from lattice.fca.implications.implication import Implication, Implications
from lattice.fca.lattice import Lattice


def luxenburger_basis(lattice: Lattice, min_confidence: float = 0.5) -> Implications:
    """One rule for each edge: most objects with the upper intent have the lower one too.

    With the canonical basis it gives the support and the confidence of every rule that is as
    confident and lies within the lattice. Rules that no object supports are left out.
    """
    if not 0 <= min_confidence <= 1:
        raise InputError(f"a confidence lies between 0 and 1; {min_confidence} does not.")
    supports, totals = lattice.extent_sizes[lattice.edges].T.astype(np.int64)
    kept = np.flatnonzero((supports > 0) & (supports / totals >= min_confidence))
    kept = kept[np.argsort(totals[kept], kind="stable")]

    @cache
    def intent(number: int) -> list[int]:
        if lattice.side == "intents":
            return list(lattice.listed.row(number).tolist())
        return list(lattice[number].columns.tolist())

    def make(number: int) -> Implication:
        edge = kept[number]
        lower, upper = map(intent, lattice.edges[edge].tolist())
        exceptions = totals[edge] - supports[edge]
        return Implication.between(lattice.table, upper, lower, supports[edge], exceptions)

    sizes = lattice.intent_sizes[lattice.edges[kept, 0]]
    return Implications(make, supports[kept], sizes, max(lattice.min_support, 1))
