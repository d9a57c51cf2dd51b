"""Shortening a table of unit rules by naming its concepts.

Where each of r nonterminals rewrites as each of c symbols, a new nonterminal for that rectangle
leaves r + c rules in place of r × c, and the language as it was.
"""

import numpy as np
from numpy.typing import NDArray

from lattice.learn.mdl.text.classes import Ints
from lattice.progress import report

Crosses = NDArray[np.bool_]

# Each round looks below the concepts of this many pairs of rows, those that share the most.
PAIRS_TRIED = 100


def factored(uses: Ints) -> Ints:
    """A square table of how often each row rewrites as each column, with a row and a column
    added for each rectangle worth naming."""
    while (rectangle := _best_rectangle(uses > 0)) is not None:
        report("Sharing rules", len(uses))
        rows, columns = map(np.flatnonzero, rectangle)
        block = uses[np.ix_(rows, columns)]
        uses = np.pad(uses, (0, 1))
        uses[np.ix_(rows, columns)] = 0
        uses[rows, -1], uses[-1, columns] = block.sum(axis=1), block.sum(axis=0)
    return uses


def _best_rectangle(crosses: Crosses) -> tuple[Crosses, Crosses] | None:
    cells = crosses.astype(np.float32)
    shared = np.triu(cells @ cells.T, 1)
    best, most = None, 0
    for pair in np.argsort(-shared, axis=None, kind="stable")[:PAIRS_TRIED]:
        one, other = divmod(pair, len(crosses))
        columns = crosses[one] & crosses[other]
        # Each turn takes in the row that loses the fewest columns.
        while (width := int(columns.sum())) > 1:
            held = crosses[:, columns].sum(axis=1)
            rows = held == width
            if (saved := (int(rows.sum()) - 1) * (width - 1) - 1) > most:
                best, most = (rows, columns), saved
            if not (short := held * ~rows).any():
                break
            columns = columns & crosses[short.argmax()]
    return best
