"""A concept: a maximal rectangle of crosses in a table."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING, Self, cast
from zlib import crc32

import numpy as np

from lattice.errors import InputError
from lattice.fca.generator import smallest_generator
from lattice.fca.names import name_list
from lattice.fca.neighbours import covered_by
from lattice.fca.sets import Numbers, NumbersLike, read_only

if TYPE_CHECKING:
    from bitarray import frozenbitarray

    from lattice.fca.table import Table


class Concept:
    """An extent (``rows``) and an intent (``columns``), each the polar of the other.

    Concepts of one table are ordered by their extents; ``&`` is the meet and ``|`` the join.
    Get one from `Table.concept_of`, `Table.closure` or a lattice.

    Attributes
    ----------
    table : Table
    rows, columns : ndarray
        The numbers of its objects and of its attributes, in ascending order.

    Examples
    --------
    >>> from lattice import Table
    >>> table = Table.from_rows([[0, 1], [1]], ["duck", "carp"], ["flies", "swims"])
    >>> duck, carp = table.concept_of("duck"), table.concept_of("carp")
    >>> duck < carp, (duck | carp).attributes
    (True, ('swims',))
    """

    def __init__(self, table: Table, rows: NumbersLike, columns: NumbersLike) -> None:
        self.table = table
        self.rows: Numbers = read_only(np.asarray(rows, np.int32))
        self.columns: Numbers = read_only(np.asarray(columns, np.int32))

    @property
    def extent(self) -> frozenbitarray:
        """One bit for each object of the table."""
        return _bits(self.rows, len(self.table.objects))

    @property
    def intent(self) -> frozenbitarray:
        """One bit for each attribute of the table."""
        return _bits(self.columns, len(self.table.attributes))

    @property
    def objects(self) -> tuple[str, ...]:
        """The names in the extent."""
        return tuple(self.table.objects[row] for row in self.rows.tolist())

    @property
    def attributes(self) -> tuple[str, ...]:
        """The names in the intent."""
        return tuple(self.table.attributes[column] for column in self.columns.tolist())

    @property
    def support(self) -> int:
        """The number of objects."""
        return len(self.rows)

    @property
    def richness(self) -> int:
        """The smaller of the numbers of objects and of attributes (Wells 1947)."""
        return min(len(self.rows), len(self.columns))

    def upper_neighbours(self, limit: int | None = None) -> list[Self]:
        """Find the concepts just above. No lattice is needed.

        Parameters
        ----------
        limit : int, optional
            Find at most so many.

        Returns
        -------
        list of Concept
            Those with the most attributes come first.
        """
        above = islice(covered_by(self.table.transposed, self.columns, self.rows), limit)
        return [self._sibling(rows, columns) for columns, rows in above]

    def lower_neighbours(self, limit: int | None = None) -> list[Self]:
        """Find the concepts just below. No lattice is needed.

        Parameters
        ----------
        limit : int, optional
            Find at most so many.

        Returns
        -------
        list of Concept
            Those with the most objects come first.
        """
        below = islice(covered_by(self.table, self.rows, self.columns), limit)
        return [self._sibling(rows, columns) for rows, columns in below]

    def fewest_columns(self) -> Numbers:
        """As few of its columns as pick out exactly this concept's rows."""
        return smallest_generator(self.table, self.rows, self.columns)

    def __and__(self, other: Concept) -> Self:
        rows = np.intersect1d(self.rows, self._comparable(other).rows, assume_unique=True)
        return self._sibling(rows, self.table.intent_of(rows))

    def __or__(self, other: Concept) -> Self:
        columns = np.intersect1d(self.columns, self._comparable(other).columns, assume_unique=True)
        return self._sibling(self.table.extent_of(columns), columns)

    def __le__(self, other: Concept) -> bool:
        if len(self.rows) > len(self._comparable(other).rows):
            return False
        places = other.rows.searchsorted(self.rows)
        return bool((other.rows.take(places, mode="clip") == self.rows).all())

    def __lt__(self, other: Concept) -> bool:
        return self <= other and len(self.rows) < len(other.rows)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Concept)
            and self.rows.tobytes() == other.rows.tobytes()
            and self.table == other.table
        )

    def __hash__(self) -> int:
        # Bytes hash differently in each process, which would leak into the order of sets.
        return hash((len(self.rows), crc32(self.rows.tobytes())))

    def __repr__(self) -> str:
        objects = name_list(self.table.objects, self.rows.tolist(), 5)
        attributes = name_list(self.table.attributes, self.columns.tolist(), 5)
        return f"<{type(self).__name__} {{{objects}}} × {{{attributes}}}>"

    def _sibling(self, rows: Numbers, columns: Numbers) -> Self:
        return cast("Self", self.table.concept(rows, columns))

    def _comparable(self, other: Concept) -> Concept:
        if self.table != other.table:
            raise InputError("these concepts belong to different tables.")
        return other


def _bits(numbers: Numbers, length: int) -> frozenbitarray:
    from bitarray import bitarray, frozenbitarray

    bits = bitarray(length)
    bits[numbers.tolist()] = 1
    return frozenbitarray(bits)
