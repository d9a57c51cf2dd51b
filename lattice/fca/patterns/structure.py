"""Objects described by numbers, and the intervals that sets of them share."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lattice.bitsets import bitset, members
from lattice.errors import InputError
from lattice.fca.names import positions
from lattice.fca.patterns.search import chance_of_meeting, most_stable_boxes
from lattice.fca.support import least_support
from lattice.fca.table import Numbered


@dataclass(frozen=True)
class IntervalPattern:
    """A pattern concept: an interval in each column, and all the objects within them.

    Attributes
    ----------
    objects : tuple of str
        The extent.
    intervals : dict of str to (float, float)
        The intent: each column's least and greatest value among those objects.
    stability : float
        The share of the subsets of the objects that span exactly these intervals.

    Examples
    --------
    >>> IntervalPatterns([[1], [3], [2]], columns=["legs"]).pattern_of("0", "1")
    IntervalPattern(objects=('0', '1', '2'), intervals={'legs': (1.0, 3.0)}, stability=0.25)
    """

    objects: tuple[str, ...]
    intervals: dict[str, tuple[float, float]] = field(hash=False)
    stability: float

    @property
    def support(self) -> int:
        """The number of objects."""
        return len(self.objects)


class IntervalPatterns:
    """An interval pattern structure: objects with a number in each of some columns.

    Its concepts are those of the table that interordinal scaling would give, less the one with no
    object, but that table is never made. `read_patterns` makes one from a file.

    Parameters
    ----------
    values : array-like
        A row of finite numbers for each object.
    objects, columns : sequence of str, optional
        Their names. By default they are numbered from 0.

    Raises
    ------
    InputError
        If the values are no matrix of finite numbers, or the names do not match it.

    References
    ----------
    Ganter, B. and Kuznetsov, S. O. (2001). Pattern structures and their projections. *ICCS*.

    Kaytoue, M., Kuznetsov, S. O. and Napoli, A. (2011). Revisiting numerical pattern mining with
    formal concept analysis. *IJCAI*.

    Examples
    --------
    >>> IntervalPatterns([[5, 7], [6, 8], [4, 8]], ["a", "b", "c"], ["x", "y"])
    <IntervalPatterns of 3 objects × 2 columns>
    """

    def __init__(
        self,
        values: ArrayLike,
        objects: Sequence[str] | None = None,
        columns: Sequence[str] | None = None,
    ) -> None:
        try:
            self.values: NDArray[np.float64] = np.array(values, np.float64)
        except (TypeError, ValueError) as error:
            raise InputError("the values must be rows of numbers, all equally long.") from error
        if self.values.ndim != 2 or not self.values.size or not np.isfinite(self.values).all():
            raise InputError("the values must be a matrix of finite numbers, and not empty.")
        height, width = self.values.shape
        self.objects = Numbered(range(height)) if objects is None else tuple(map(str, objects))
        self.columns = Numbered(range(width)) if columns is None else tuple(map(str, columns))
        if (len(self.objects), len(set(self.columns))) != (height, width):
            raise InputError(f"the values need {height} object names and {width} column names.")

    def __repr__(self) -> str:
        height, width = self.values.shape
        return f"<IntervalPatterns of {height:,} objects × {width:,} columns>"

    def pattern_of(self, *objects: str) -> IntervalPattern:
        """Find the least pattern that holds some objects.

        Parameters
        ----------
        *objects : str
            At least one name.

        Returns
        -------
        IntervalPattern
            The intervals that they span, with every object that lies within those.

        Raises
        ------
        InputError
            If there is no name, or an unknown one.

        Examples
        --------
        >>> IntervalPatterns([[5, 7], [6, 8], [4, 8]]).pattern_of("1", "2").intervals
        {'0': (4.0, 6.0), '1': (8.0, 8.0)}
        """
        if not objects:
            raise InputError("a pattern needs at least one object.")
        return self._closure(positions(self.objects, objects, "object"))

    def most_stable(self, top: int = 10, min_support: int | str = 1) -> list[IntervalPattern]:
        """Find the most stable patterns, exactly, without listing all of them.

        Parameters
        ----------
        top : int
            How many to find.
        min_support : int or str
            The fewest objects that a pattern must have, or a percentage such as ``"5%"``.

        Returns
        -------
        list of IntervalPattern
            By falling stability. There are fewer than `top` only if no others exist.

        Raises
        ------
        InputError
            If `top` is less than 1.
        LimitError
            If the search takes more than 300 million steps, or too much memory.

        References
        ----------
        Buzmakov, A., Kuznetsov, S. O. and Napoli, A. (2015). Fast generation of best interval
        patterns for nonmonotonic constraints. *ECML PKDD*.

        Examples
        --------
        >>> IntervalPatterns([[1], [1], [1], [2], [5]]).most_stable(1)
        [IntervalPattern(objects=('0', '1', '2'), intervals={'0': (1.0, 1.0)}, stability=0.875)]
        """
        if top < 1:
            raise InputError("--top must be at least 1.")
        least = least_support(min_support, len(self.values))
        return [
            self._closure([*members(box)]) for box in most_stable_boxes(self.values, top, least)
        ]

    def _closure(self, rows: list[int]) -> IntervalPattern:
        lows, highs = self.values[rows].min(axis=0), self.values[rows].max(axis=0)
        within = np.flatnonzero(((lows <= self.values) & (self.values <= highs)).all(axis=1))
        faces = [bitset(on) for ends in (lows, highs) for on in (self.values[within] == ends).T]
        return IntervalPattern(
            tuple(self.objects[row] for row in within.tolist()),
            dict(zip(self.columns, zip(lows.tolist(), highs.tolist(), strict=True), strict=True)),
            chance_of_meeting(faces, len(within))[0] / (1 << len(within)),
        )
