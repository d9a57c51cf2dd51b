"""Tables to and from numpy, scipy.sparse, pandas and `concepts`. None is imported until used."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lattice.errors import InputError
from lattice.fca.names import distinct_names
from lattice.fca.scaling.column import Column
from lattice.fca.scaling.plan import Plan, scaled_table
from lattice.fca.sets import Numbers
from lattice.fca.table import Numbered, Table

Names = Sequence[str] | None


def from_array(cells: Any, objects: Names = None, attributes: Names = None) -> Table:
    """The table of a matrix of booleans, or of 0 and 1. `Table.to_array` goes back.

    >>> from_array([[1, 0], [1, 1]], ["bat", "duck"], ["flies", "swims"])
    <Table 2 × 2, 3 crosses>
    """
    try:
        matrix = np.asarray(cells)
    except ValueError as error:
        raise InputError("the rows of the matrix differ in length.") from error
    if matrix.ndim != 2 or matrix.dtype.kind not in "biuf":
        raise InputError(
            "this is no two-dimensional matrix of booleans or numbers.",
            "For a sparse matrix use from_sparse; for values to scale, from_frame.",
        )
    rows, columns = np.nonzero(matrix)
    return _of_entries(rows, columns, matrix[rows, columns], matrix.shape, objects, attributes)


def from_sparse(matrix: Any, objects: Names = None, attributes: Names = None) -> Table:
    """The table of a scipy sparse matrix or array of 0 and 1."""
    entries = matrix.tocoo(copy=True)
    entries.sum_duplicates()
    entries.eliminate_zeros()
    return _of_entries(entries.row, entries.col, entries.data, matrix.shape, objects, attributes)


def from_frame(frame: Any, scale: str | Sequence[str] | None = None) -> Table:
    """The table of a pandas frame whose index names the objects. Cells are read as in a CSV."""
    names = distinct_names(map(str, frame.columns), "attribute")
    columns = [
        Column(name, values.astype(str).where(values.notna(), "").tolist())
        for name, (_, values) in zip(names, frame.items(), strict=True)
    ]
    return scaled_table(
        distinct_names(map(str, frame.index), "object"), columns, Plan(scale, names)
    )


def from_context(context: Any) -> Table:
    """The table of a `concepts.Context`."""
    return from_array(context.bools, context.objects, context.properties)


def to_sparse(table: Table) -> Any:
    """The table as a `scipy.sparse.csr_array` of booleans."""
    from scipy.sparse import csr_array

    crosses = np.ones(table.crosses, np.bool_)
    return csr_array((crosses, table.indices, table.indptr), shape=table.shape, copy=True)


def to_frame(table: Table) -> Any:
    """The table as a pandas frame of booleans."""
    import pandas

    return pandas.DataFrame(table.to_array(), list(table.objects), list(table.attributes))


def to_context(table: Table) -> Any:
    """The table as a `concepts.Context`, which cannot be empty or use one name on both sides."""
    import concepts

    try:
        return concepts.Context(table.objects, table.attributes, table.to_array().tolist())
    except ValueError as error:
        raise InputError(
            f"concepts refuses this table: {str(error)[:200]}.",
            "It needs an object and an attribute, and no name twice.",
        ) from error


def _of_entries(
    rows: Numbers,
    columns: Numbers,
    values: Any,
    shape: tuple[int, ...],
    objects: Names,
    attributes: Names,
) -> Table:
    if len(wrong := np.flatnonzero(values != 1)):
        cell = f"({rows[wrong[0]]}, {columns[wrong[0]]})"
        raise InputError(
            f"found {values[wrong[0]]} at {cell}, but a cell must be 0 or 1.",
            "Compare first, as in matrix > 0, or scale the values with from_frame.",
        )
    return Table.from_pairs(
        rows,
        columns,
        _names(objects, shape[0], "object"),
        _names(attributes, shape[1], "attribute"),
    )


def _names(given: Names, count: int, kind: str) -> Sequence[str]:
    if given is None:
        return Numbered(range(count))
    if len(given) != count:
        raise InputError(f"the matrix needs {count} {kind} names, not {len(given)}.")
    return distinct_names(map(str, given), kind)
