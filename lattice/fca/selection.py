"""Choosing the concepts worth looking at, and ordering the chosen among themselves.

Each choice lists its concepts by falling support, or by rank. For an iceberg lattice, give
`concept_lattice` a `min_support`.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal

import numpy as np

from lattice.bitsets import row_bitsets
from lattice.errors import check_choice
from lattice.fca import sets
from lattice.fca.concept import Concept
from lattice.fca.inclusion import equal_rows, larger_rows
from lattice.fca.lattice import Lattice
from lattice.fca.sets import Numbers
from lattice.fca.shaping import irreducible_rows
from lattice.fca.stability import most_stable
from lattice.fca.table import Numbered, Table
from lattice.progress import report

Measure = Literal["support", "richness", "stability"]


def irreducibles(table: Table) -> list[Concept]:
    """Find the concepts that have just one lower or one upper neighbour. No lattice is built.

    Parameters
    ----------
    table : Table

    Returns
    -------
    list of Concept
        The join-irreducible and the meet-irreducible ones, by falling support.

    References
    ----------
    Ganter, B. and Wille, R. (1999). *Formal Concept Analysis*. Springer.

    Examples
    --------
    >>> irreducibles(Table.from_rows([[0], [1], [0, 1]]))
    [<Concept {0, 2} × {0}>, <Concept {1, 2} × {1}>]
    """
    return _introducing(table, irreducible_rows(table), irreducible_rows(table.transposed))


def aoc_poset(table: Table) -> list[Concept]:
    """Find the concepts that introduce an object or an attribute. No lattice is built.

    Parameters
    ----------
    table : Table

    Returns
    -------
    list of Concept
        By falling support.

    References
    ----------
    Godin, R. and Mili, H. (1993). Building and maintaining analysis-level class hierarchies using
    Galois lattices. *OOPSLA*.

    Examples
    --------
    >>> aoc_poset(Table.from_rows([[0], [1], [0, 1]]))
    [<Concept {0, 2} × {0}>, <Concept {1, 2} × {1}>, <Concept {2} × {0, 1}>]
    """
    return _introducing(table, equal_rows(table)[0], equal_rows(table.transposed)[0])


def simplest_concepts(table: Table, count: int) -> list[Concept]:
    """The first concepts among those that one attribute picks out, then two, and so on."""
    columns = row_bitsets(table.transposed.to_array())
    extents: dict[int, tuple[int, ...]] = {extent: (n,) for n, extent in enumerate(columns)}
    queue = list(extents)
    for extent in queue:
        for number, column in enumerate(columns if len(queue) < count else ()):
            if extent & column not in extents:
                extents[extent & column] = (*extents[extent], number)
                queue.append(extent & column)
    return [table.closure(columns=extents[extent]) for extent in queue[:count]]


def top_concepts(lattice: Lattice, count: int, by: Measure = "support") -> list[Concept]:
    """Rank the concepts of a lattice, and keep the best.

    Parameters
    ----------
    lattice : Lattice
    count : int
        How many to keep.
    by : {"support", "richness", "stability"}
        What to rank by. Stability passes over the concept that has no object.

    Returns
    -------
    list of Concept
        The best first.

    Raises
    ------
    InputError
        If `by` names no measure.
    LimitError
        As `stability` does.

    Examples
    --------
    >>> from lattice import concept_lattice
    >>> top_concepts(concept_lattice(Table.from_rows([[0, 1], [0, 1], [0]])), 1, "richness")
    [<Concept {0, 1} × {0, 1}>]
    """
    check_choice("measure", by, Measure)
    if by == "stability":
        return list(islice(most_stable(lattice), count))
    scores = lattice.extent_sizes.astype(np.int64)
    if by == "richness":
        scores = np.minimum(scores, lattice.intent_sizes)
    return [lattice[number] for number in np.argsort(-scores, kind="stable")[:count].tolist()]


def cover_pairs(concepts: Sequence[Concept]) -> Numbers:
    """The (lower, upper) places of those of these concepts that have none of them between."""
    pairs: list[tuple[int, int]] = []
    if concepts:
        extents = [concept.rows for concept in concepts]
        indptr, places = sets.offsets(list(map(len, extents))), Numbered(range(len(extents)))
        above = larger_rows(
            Table(indptr, np.concatenate(extents), places, concepts[0].table.objects)
        )
        for lower in range(len(concepts)):
            report("concepts ordered", lower, len(concepts))
            farther = sets.take(above.indptr, above.indices, above.row(lower))[1]
            pairs += [
                (lower, upper) for upper in set(above.row(lower).tolist()) - set(farther.tolist())
            ]
    return np.array(sorted(pairs), np.int32).reshape(-1, 2)


def _introducing(table: Table, rows: Numbers, columns: Numbers) -> list[Concept]:
    """The object concepts of these rows and the attribute concepts of these columns."""
    found = [
        *_closures(table, rows),
        *((extent, intent) for intent, extent in _closures(table.transposed, columns)),
    ]
    distinct = {extent.tobytes(): (extent, intent) for extent, intent in found}
    ordered = sorted(distinct.values(), key=lambda pair: (-len(pair[0]), pair[0][:1].tolist()))
    return [table.concept(extent, intent) for extent, intent in ordered]


def _closures(table: Table, rows: Numbers) -> Iterator[tuple[Numbers, Numbers]]:
    """For each of these rows: the rows that have all its columns, and those columns."""
    if len(rows) == 0:
        return
    firsts, classes = equal_rows(table)
    distinct = sets.take(table.indptr, table.indices, firsts)
    larger = larger_rows(Table(*distinct, Numbered(firsts), table.attributes))
    members = sets.from_pairs(classes, np.arange(len(classes)), len(firsts))
    for done, (row, own) in enumerate(zip(rows.tolist(), classes[rows].tolist(), strict=True)):
        report("concepts", done, len(rows))
        yield np.sort(sets.take(*members, np.append(larger.row(own), own))[1]), table.row(row)
