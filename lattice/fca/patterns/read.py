"""The columns of numbers in a sheet, as an interval pattern structure."""

from collections.abc import Sequence

import numpy as np

from lattice.errors import InputError, errors_in
from lattice.fca.formats.files import SHEET_SUFFIXES, format_of, read_grid
from lattice.fca.formats.layout import Decimal, SheetOptions, many_valued
from lattice.fca.names import quoted, split_names
from lattice.fca.patterns.structure import IntervalPatterns
from lattice.fca.scaling.column import Column
from lattice.fca.scaling.requests import IDENTIFIER, column_named
from lattice.files import FilePath, inputs_protected
from lattice.progress import note
from lattice.wording import counted, listed


def read_patterns(
    path: FilePath,
    columns: str | Sequence[str] | None = None,
    *,
    format: str | None = None,
    sheet: str | None = None,
    header: bool | None = None,
    object_column: str | None = None,
    decimal: Decimal | None = None,
) -> IntervalPatterns:
    """Read the numbers of a CSV file or a workbook as an interval pattern structure.

    Objects that lack one of the numbers are left out, with a note.

    Parameters
    ----------
    path : str or path-like
        A file, gzipped or not, or ``"-"`` for standard input.
    columns : str or sequence of str, optional
        The columns to use, as a list or with commas between. By default, all that hold numbers.
    format, sheet, header, object_column, decimal : optional
        As for `read_table`.

    Returns
    -------
    IntervalPatterns

    Raises
    ------
    InputError
        If the file has no single reading or no column of numbers, or a chosen column has a word.

    Examples
    --------
    >>> read_patterns("fixtures/tables/pebbles.csv")
    <IntervalPatterns of 12 objects × 2 columns>
    """
    options = SheetOptions(sheet=sheet, header=header, object_column=object_column, decimal=decimal)
    with errors_in(path), inputs_protected():
        if format_of(path, format) not in SHEET_SUFFIXES:
            raise InputError("this format holds crosses, not numbers.", "Give CSV or a workbook.")
        objects, found, _ = many_valued(read_grid(path, sheet), options, "auto")
        chosen = _numeric(found) if columns is None else _named(found, columns)
        if not chosen:
            raise InputError("found no column of numbers.", "For words, use a table with --scale.")
        values = np.column_stack([_numbers(column) for column in chosen])
        whole = np.flatnonzero(~np.isnan(values).any(axis=1))
        if not len(whole):
            raise InputError("every object lacks one of the numbers.", "Keep fewer --columns.")
    if lacking := len(values) - len(whole):
        note(f"Left out {lacking:,} of {counted(len(values), 'object')} for a missing number.")
    names = [objects[row] for row in whole.tolist()]
    return IntervalPatterns(values[whole], names, [column.name for column in chosen])


def _numeric(columns: list[Column]) -> list[Column]:
    chosen = [c for c in columns if c.is_quantitative and not c.readings[0].is_temporal]
    chosen = [column for column in chosen if not IDENTIFIER.fullmatch(column.name)]
    if chosen and (others := [quoted(c.name) for c in columns if c not in chosen]):
        note(f"Left out {listed(others, 'and')}: only columns of measured numbers are used.")
    return chosen


def _named(columns: list[Column], wanted: str | Sequence[str]) -> list[Column]:
    by_name = {column.name: column for column in columns}
    names = split_names(wanted, by_name.__contains__) if isinstance(wanted, str) else wanted
    return list(dict.fromkeys(by_name[column_named(name, list(by_name))] for name in names))


def _numbers(column: Column) -> np.ndarray:
    axis = column.axis
    if axis is None or axis.words or axis.is_temporal:
        code = axis.words[0] if axis and axis.words else 0
        cause = f"found {quoted(column.values[code])}, but a pattern needs numbers."
        raise column.error(code, cause, "Leave the column out of --columns.")
    return axis.points[column.codes]
