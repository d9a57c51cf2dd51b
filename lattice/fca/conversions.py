"""Tables to and from numpy, scipy.sparse, pandas and `concepts`. None is imported until used."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from lattice.errors import InputError
from lattice.fca.concept import Concept
from lattice.fca.formats.layout import DateOrder, Decimal
from lattice.fca.names import distinct_names
from lattice.fca.scaling.assemble import scaled_table
from lattice.fca.scaling.column import Column, settle_conventions
from lattice.fca.scaling.quantities import Conventions
from lattice.fca.scaling.requests import ScaleRequests
from lattice.fca.sets import Numbers
from lattice.fca.table import Numbered, Table

Names = Sequence[str] | None


def from_array(cells: Any, objects: Names = None, attributes: Names = None) -> Table:
    """Make the table of a dense matrix. `Table.to_array` goes back.

    Parameters
    ----------
    cells : array-like
        A matrix of booleans, or of 0 and 1.
    objects, attributes : sequence of str, optional
        The names of its rows and columns. By default they are numbered from 0.

    Returns
    -------
    Table

    Raises
    ------
    InputError
        If a cell is neither 0 nor 1, or the names do not match the matrix.

    Examples
    --------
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
    """Make the table of a sparse matrix.

    Parameters
    ----------
    matrix : scipy.sparse matrix or array
        Of booleans, or of 0 and 1.
    objects, attributes : sequence of str, optional
        The names of its rows and columns. By default they are numbered from 0.

    Returns
    -------
    Table

    Raises
    ------
    InputError
        If a cell is neither 0 nor 1, or the names do not match the matrix.

    Examples
    --------
    >>> from scipy.sparse import eye_array
    >>> from_sparse(eye_array(3))
    <Table 3 × 3, 3 crosses>
    """
    entries = matrix.tocoo(copy=True)
    entries.sum_duplicates()
    entries.eliminate_zeros()
    return _of_entries(entries.row, entries.col, entries.data, matrix.shape, objects, attributes)


def from_frame(
    frame: Any,
    scale: str | Sequence[str] | None = None,
    *,
    decimal: Decimal | None = None,
    dates: DateOrder | None = None,
    keep_missing: bool = False,
) -> Table:
    """Make the table of a pandas frame, whose cells are read like those of a CSV file.

    Parameters
    ----------
    frame : pandas.DataFrame
        Its index names the objects.
    scale, decimal, dates, keep_missing : optional
        As for `read_table`.

    Returns
    -------
    Table

    Raises
    ------
    InputError
        If a name is used twice, or a column holds values and has no scale that fits them.

    Examples
    --------
    >>> import pandas
    >>> from_frame(pandas.DataFrame({"legs": [2, 4]}, ["hen", "cow"]), "ordinal").attributes
    ('legs<=2', 'legs<=4')
    """
    names = distinct_names(map(str, frame.columns), "attribute")
    columns = [
        Column(name, values.astype(str).where(values.notna(), "").tolist())
        for name, (_, values) in zip(names, frame.items(), strict=True)
    ]
    if scale:
        settle_conventions(columns, Conventions(decimal, dates), "point")
    objects = distinct_names(map(str, frame.index), "object")
    return scaled_table(objects, columns, ScaleRequests(scale, names), keep_missing)


def from_context(context: Any) -> Table:
    """Make the table of a context of the `concepts` library.

    Parameters
    ----------
    context : concepts.Context

    Returns
    -------
    Table

    Examples
    --------
    >>> import concepts
    >>> from_context(concepts.Context(["bat", "eel"], ["flies"], [[True], [False]]))
    <Table 2 × 1, 1 cross...>
    """
    return from_array(context.bools, context.objects, context.properties)


def to_sparse(table: Table) -> Any:
    """Give a table's crosses as a sparse matrix.

    Parameters
    ----------
    table : Table

    Returns
    -------
    scipy.sparse.csr_array of bool

    Examples
    --------
    >>> to_sparse(from_array([[1, 0], [1, 1]])).nnz
    3
    """
    from scipy.sparse import csr_array

    crosses = np.ones(table.crosses, np.bool_)
    return csr_array((crosses, table.indices, table.indptr), shape=table.shape, copy=True)


def to_frame(source: Table | Iterable[Concept] | Iterable[tuple[Any, ...]]) -> Any:
    """Give a table, some concepts or some rules as a pandas frame. pandas must be installed.

    Parameters
    ----------
    source : Table, Lattice, or list of concepts or of rules
        The rules are those of `top_rules`, `binary_rules` or `lexical_rules`.

    Returns
    -------
    pandas.DataFrame
        For a table, booleans: the index is the objects, and the columns are the attributes. For
        concepts, a row each, with their members, support and richness, and for strings their
        name. For rules, a row each, with the name and the strings of each concept.

    Raises
    ------
    TypeError
        If `source` holds something else.

    Examples
    --------
    >>> to_frame(from_array([[1, 0]], ["bat"], ["flies", "swims"]))
         flies  swims
    bat   True  False
    >>> from lattice import build, top_rules
    >>> to_frame(top_rules(build(["the man died", "it died"]), 1))[["head", "left", "right"]]
      head  left   right
    0  [□]  [it]  [died]
    """
    import pandas

    if isinstance(source, Table):
        return pandas.DataFrame(source.to_array(), list(source.objects), list(source.attributes))
    return pandas.DataFrame(
        [_of_concept(c) if isinstance(c, Concept) else _of_rule(c) for c in source]
    )


def to_context(table: Table) -> Any:
    """Give a table as a context of the `concepts` library, which must be installed.

    Parameters
    ----------
    table : Table

    Returns
    -------
    concepts.Context

    Raises
    ------
    InputError
        If the table is empty, or uses one name for both an object and an attribute.

    Examples
    --------
    >>> to_context(from_array([[1, 0]], ["bat"], ["flies", "swims"])).intension(["bat"])
    ('flies',)
    """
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


def _of_concept(concept: Concept) -> dict[str, object]:
    row, column = concept.table.nouns
    return {
        **({"name": concept.name} if hasattr(concept, "name") else {}),
        f"{row}s": concept.objects,
        f"{column}s": concept.attributes,
        "support": concept.support,
        "richness": concept.richness,
    }


def _of_rule(rule: Any) -> dict[str, object]:
    if not hasattr(rule, "head"):
        raise TypeError(
            f"to_frame takes a table, concepts or their rules, not {type(rule).__name__}"
        )
    fields = rule._asdict()
    return {
        **{name: getattr(value, "name", value) for name, value in fields.items()},
        **{f"{name}_strings": c.objects for name, c in fields.items() if isinstance(c, Concept)},
    }
