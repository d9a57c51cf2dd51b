"""A table of objects and attributes: the formal context of Ganter and Wille (1999)."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import chain
from typing import Any, Self, cast

import numpy as np
from numpy.typing import NDArray

from lattice.errors import InputError
from lattice.fca import sets
from lattice.fca.concept import Concept
from lattice.fca.names import position
from lattice.fca.sets import Numbers, NumbersLike, Sets
from lattice.fca.shown import Shown
from lattice.files import FilePath

# A table at least this dense also keeps its rows as bits, for quicker polar maps.
CELLS_PER_CROSS = 16


class Numbered(Shown[int]):
    """Names that are only numbers."""

    def __init__(self, numbers: NumbersLike) -> None:
        super().__init__(cast("Sequence[int]", numbers), str)


class Table:
    """Which objects (rows) have which attributes (columns). It is immutable.

    Attributes
    ----------
    objects, attributes : sequence of str
        The names of the rows and of the columns.
    indptr, indices : numpy.ndarray
        Row ``i`` has the columns ``indices[indptr[i]:indptr[i + 1]]``, in ascending order.

    References
    ----------
    B. Ganter and R. Wille (1999), Formal Concept Analysis, where it is the formal context.

    Examples
    --------
    >>> table = Table.from_rows([[0, 1], [1]], ["duck", "carp"], ["flies", "swims"])
    >>> table.concept_of("carp").objects
    ('duck', 'carp')
    """

    # What to call one of its rows, and one of its columns.
    nouns = ("object", "attribute")

    def __init__(
        self,
        indptr: NumbersLike,
        indices: NumbersLike,
        objects: Sequence[str],
        attributes: Sequence[str],
    ) -> None:
        _check_rows(np.asarray(indptr), np.asarray(indices), len(objects), len(attributes))
        self.indptr: Numbers = sets.read_only(np.array(indptr, np.int64))
        self.indices: Numbers = sets.read_only(np.array(indices, np.int32))
        self.objects = objects
        self.attributes = attributes
        self._seen: Table | None = None

    @staticmethod
    def from_rows(
        rows: Iterable[Iterable[int]],
        objects: Sequence[str] | None = None,
        attributes: Sequence[str] | None = None,
    ) -> Table:
        """Make a table from each object's column numbers.

        Parameters
        ----------
        rows : iterable of iterables of int
            For each object, the attributes that it has, in any order.
        objects, attributes : sequence of str, optional
            Their names. The default is "0", "1", …

        Returns
        -------
        Table

        Raises
        ------
        InputError
            If the names are too few or too many for the numbers.
        """
        listed = [list(row) for row in rows]
        columns = np.array(list(chain.from_iterable(listed)))
        _check_numbers(columns, 2**31 - 1, "column")
        if objects is None:
            objects = Numbered(range(len(listed)))
        if attributes is None:
            attributes = Numbered(range(int(columns.max()) + 1 if len(columns) else 0))
        if len(objects) != len(listed):
            raise InputError(f"there are {len(listed)} rows but {len(objects)} object names.")
        owners = sets.owners(sets.offsets([len(row) for row in listed]))
        return Table.from_pairs(owners, columns, objects, attributes)

    @staticmethod
    def from_pairs(
        rows: NumbersLike, columns: NumbersLike, objects: Sequence[str], attributes: Sequence[str]
    ) -> Table:
        """Make a table from the places of its crosses.

        Parameters
        ----------
        rows, columns : sequence of int
            There is a cross at each ``(rows[k], columns[k])``, in any order.
        objects, attributes : sequence of str
            The names of the rows and of the columns.

        Returns
        -------
        Table

        Raises
        ------
        InputError
            If a number lies outside the table.
        """
        if len(rows) != len(columns):
            raise InputError(f"{len(rows)} row numbers do not pair with {len(columns)} columns.")
        indptr, indices = sets.from_pairs(
            _check_numbers(rows, len(objects), "row"),
            _check_numbers(columns, len(attributes), "column"),
            len(objects),
        )
        return Table(indptr, indices, objects, attributes)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of objects and of attributes."""
        return len(self.objects), len(self.attributes)

    @property
    def crosses(self) -> int:
        """The number of crossed cells."""
        return len(self.indices)

    @property
    def seen(self) -> Table:
        """The table with only those crosses that were seen in a sample, and not inferred.

        It is this very table, unless pooling or a grammar filled it.
        """
        return self if self._seen is None else self._seen

    def with_seen(self, rows: NumbersLike, columns: NumbersLike) -> Self:
        """Mark some crosses as seen, and all the others as inferred.

        Parameters
        ----------
        rows, columns : sequence of int
            The cross at each ``(rows[k], columns[k])`` was seen. An empty cell is passed over.

        Returns
        -------
        Table
            A copy, whose `seen` holds those crosses.

        Raises
        ------
        InputError
            If a number lies outside the table.
        """
        width = len(self.attributes)
        cells = _check_numbers(rows, len(self.objects), "row").astype(np.int64) * width
        cells += _check_numbers(columns, width, "column")
        crosses = sets.owners(self.indptr).astype(np.int64) * width + self.indices
        marked = copy(self)
        marked.__dict__.pop("transposed", None)
        marked._seen = Table.from_pairs(
            *np.divmod(crosses[np.isin(crosses, cells)], max(width, 1)),
            self.objects,
            self.attributes,
        )
        return marked

    @cached_property
    def transposed(self) -> Table:
        """The table with objects and attributes swapped. Its lattice is this one upside down."""
        owners = sets.owners(self.indptr)
        flipped = Table.from_pairs(self.indices, owners, self.attributes, self.objects)
        flipped._seen = None if self._seen is None else self._seen.transposed
        flipped.__dict__["transposed"] = self
        return flipped

    def row(self, row: int) -> Numbers:
        """Give the crosses of one object.

        Parameters
        ----------
        row : int

        Returns
        -------
        numpy.ndarray
            The numbers of its attributes, ascending.
        """
        return self.indices[self.indptr[row] : self.indptr[row + 1]]

    def column(self, column: int) -> Numbers:
        """Give the crosses of one attribute.

        Parameters
        ----------
        column : int

        Returns
        -------
        numpy.ndarray
            The numbers of its objects, ascending.
        """
        return self.transposed.row(column)

    def to_array(self) -> NDArray[np.bool_]:
        """The table as a dense matrix."""
        cells = np.zeros(self.shape, np.bool_)
        cells[sets.owners(self.indptr), self.indices] = True
        return cells

    def intent_of(self, rows: NumbersLike) -> Numbers:
        """Apply the polar map from objects to the attributes that they all have.

        Parameters
        ----------
        rows : sequence of int

        Returns
        -------
        numpy.ndarray
            The numbers of the attributes, ascending.

        Raises
        ------
        InputError
            If a number lies outside the table.
        """
        chosen = _check_numbers(rows, len(self.objects), "row")
        if len(chosen) == 0:
            return np.arange(len(self.attributes), dtype=np.int32)
        if len(chosen) == 1:
            return self.row(chosen[0])
        if len(self.objects) * len(self.attributes) <= CELLS_PER_CROSS * self.crosses:
            bits = np.bitwise_and.reduce(self._bit_rows[chosen])
            return np.unpackbits(bits).view(np.bool_).nonzero()[0].astype(np.int32)
        _, columns = sets.take(self.indptr, self.indices, chosen)
        columns.sort()
        # A column that every row has fills a run as long as the number of rows.
        run_ends = columns[len(chosen) - 1 :]
        shared: Numbers = run_ends[run_ends == columns[: len(run_ends)]]
        return shared

    @cached_property
    def _bit_rows(self) -> NDArray[np.uint8]:
        return np.packbits(self.to_array(), axis=1)

    def extent_of(self, columns: NumbersLike) -> Numbers:
        """Apply the polar map from attributes to the objects that have them all.

        Parameters
        ----------
        columns : sequence of int

        Returns
        -------
        numpy.ndarray
            The numbers of the objects, ascending.

        Raises
        ------
        InputError
            If a number lies outside the table.
        """
        return self.transposed.intent_of(_check_numbers(columns, len(self.attributes), "column"))

    def concept(self, rows: NumbersLike, columns: NumbersLike) -> Concept:
        """Make a concept of an extent and an intent that are already known.

        Parameters
        ----------
        rows, columns : sequence of int
            Ascending numbers. It is not checked that each is the other's polar.

        Returns
        -------
        Concept
        """
        return Concept(self, rows, columns)

    def closure(self, rows: NumbersLike = (), columns: NumbersLike = ()) -> Concept:
        """Find the least concept with some rows, or else the greatest with some columns.

        Parameters
        ----------
        rows, columns : sequence of int
            Given both, it is the greatest concept with the columns, widened to hold the rows too.

        Returns
        -------
        Concept

        Raises
        ------
        InputError
            If a number lies outside the table.
        """
        if len(columns) == 0:
            intent = self.intent_of(rows)
        else:
            given = _check_numbers(rows, len(self.objects), "row")
            intent = self.intent_of(np.concatenate([given, self.extent_of(columns)]))
        return self.concept(self.extent_of(intent), intent)

    def concept_of(self, *objects: str, attributes: Iterable[str] = ()) -> Concept:
        """Find the `closure` of objects and attributes that are given by name.

        Parameters
        ----------
        *objects : str
        attributes : str or iterable of str

        Returns
        -------
        Concept

        Raises
        ------
        InputError
            If the table has no such name.
        """
        names = [attributes] if isinstance(attributes, str) else attributes
        return self.closure(
            [position(self.objects, name, "object") for name in objects],
            [position(self.attributes, name, "attribute") for name in names],
        )

    @property
    def top(self) -> Concept:
        """The concept of all objects."""
        rows = np.arange(len(self.objects), dtype=np.int32)
        return self.concept(rows, self.intent_of(rows))

    @property
    def bottom(self) -> Concept:
        """The concept of all attributes."""
        return self.closure()

    def save(self, path: FilePath) -> None:
        """Write the table, as `write_table` does.

        Parameters
        ----------
        path : str or path
            Its extension names the format.

        Raises
        ------
        InputError
            If the format is unknown, or the file cannot be written.
        """
        from lattice.fca.formats.files import write_table

        write_table(self, path)

    def as_json(self) -> dict[str, Any]:
        """The table as it stands in a saved lattice."""
        return {
            "objects": list(self.objects),
            "attributes": list(self.attributes),
            "rows": Sets(self.indptr, self.indices).as_lists(),
        }

    @staticmethod
    def from_json(saved: Mapping[str, Any]) -> Table:
        """Make the table that `as_json` describes.

        Parameters
        ----------
        saved : mapping
            The keys "objects", "attributes" and "rows".

        Returns
        -------
        Table

        Raises
        ------
        InputError
            If a key is missing or holds the wrong kind of value.
        """
        for key in ("objects", "attributes"):
            names = saved.get(key)
            if not isinstance(names, list) or set(map(type, names)) - {str}:
                raise InputError(f'the table\'s "{key}" must be a list of strings.')
        rows = saved.get("rows")
        if not isinstance(rows, list) or set(map(type, rows)) - {list}:
            raise InputError('the table\'s "rows" must be a list of lists.')
        if set(map(type, chain.from_iterable(rows))) - {int}:
            raise InputError('the table\'s "rows" must hold column numbers.')
        return Table.from_rows(rows, saved["objects"], saved["attributes"])

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Table)
            and np.array_equal(self.indptr, other.indptr)
            and np.array_equal(self.indices, other.indices)
            and list(self.objects) == list(other.objects)
            and list(self.attributes) == list(other.attributes)
        )

    def __hash__(self) -> int:
        return hash((self.shape, self.crosses))

    def __repr__(self) -> str:
        objects, attributes = self.shape
        return f"<{type(self).__name__} {objects:,} × {attributes:,}, {self.crosses:,} crosses>"

    def _repr_html_(self) -> str:
        from lattice.view.notebook import html

        return html(self)


def _check_numbers(numbers: NumbersLike, count: int, kind: str) -> Numbers:
    """Row or column numbers as an array, once they are known to lie in the table."""
    array = np.asarray(numbers)
    if array.size == 0:
        return np.empty(0, np.int32)
    if array.dtype.kind not in "iu" or array.ndim != 1:
        raise InputError(f"{kind}s must be given as a list of {kind} numbers.")
    for extreme in (array.min(), array.max()):
        if not 0 <= extreme < count:
            raise InputError(f"there is no {kind} {extreme}: the table has {count}, from 0 on.")
    return array.astype(np.int32, copy=False)


def _check_rows(indptr: Numbers, indices: Numbers, height: int, width: int) -> None:
    """The compiled kernels trust the layout, so it is checked once, here."""
    _check_numbers(indices, width, "column")
    spans = len(indptr) == height + 1 and indptr[0] == 0 and indptr[-1] == len(indices)
    if not spans or (indptr[1:] < indptr[:-1]).any():
        raise InputError(f"indptr must rise from 0 to {len(indices)} over {height} rows.")
    if not Sets(indptr, indices).is_ascending():
        raise InputError("the columns of each row must ascend.", "Table.from_rows sorts them.")
