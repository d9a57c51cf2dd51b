"""Reading and writing a table in the format that its extension names."""

import os
from collections.abc import Callable, Sequence
from functools import partial

from lattice.errors import InputError, errors_in
from lattice.fca.formats.cex import read_cex, write_cex
from lattice.fca.formats.csx import read_csx
from lattice.fca.formats.cxt import read_cxt, write_cxt
from lattice.fca.formats.dat import read_dat, write_dat
from lattice.fca.formats.delimited import write_delimited
from lattice.fca.formats.json import read_json_table
from lattice.fca.formats.latex import write_latex
from lattice.fca.formats.layout import DateOrder, Decimal, SheetOptions, many_valued
from lattice.fca.formats.pairs import looks_like_pairs, read_colibri, table_of_pairs
from lattice.fca.formats.sheet import Grid, text_grid
from lattice.fca.formats.slf import read_slf, write_slf
from lattice.fca.formats.workbook import workbook_grid
from lattice.fca.scaling.assemble import scaled_table
from lattice.fca.table import Numbered, Table
from lattice.files import FilePath, by_suffix, decode, inputs_protected, peek, read_bytes, suffix
from lattice.progress import note
from lattice.sniffing import WORKBOOK, sniff

# These hold a grid of cells, which may be values to scale.
SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".pairs")
_READERS: dict[str, Callable[[FilePath], Table]] = {
    ".cxt": read_cxt,
    ".ctx": read_cxt,
    ".cex": read_cex,
    ".slf": read_slf,
    ".dat": read_dat,
    ".fcalgs": read_dat,
    ".json": read_json_table,
    ".colibri": read_colibri,
    ".con": read_colibri,
    ".bri": read_colibri,
    ".csx": read_csx,
}
_WRITERS: dict[str, Callable[[Table, FilePath], None]] = {
    ".cxt": write_cxt,
    ".ctx": write_cxt,
    ".csv": partial(write_delimited, separator=","),
    ".tsv": partial(write_delimited, separator="\t"),
    ".cex": write_cex,
    ".slf": write_slf,
    ".dat": write_dat,
    ".tex": write_latex,
}
TABLE_SUFFIXES = tuple(_WRITERS)
READABLE_SUFFIXES = (*SHEET_SUFFIXES, *_READERS)


def read_table(
    path: FilePath,
    scale: str | Sequence[str] | None = None,
    *,
    format: str | None = None,
    sheet: str | None = None,
    header: bool | None = None,
    object_column: str | None = None,
    decimal: Decimal | None = None,
    dates: DateOrder | None = None,
    keep_missing: bool = False,
) -> Table:
    """Read a table of objects and attributes, scaling its values if asked to.

    Parameters
    ----------
    path : str or path-like
        A file, gzipped or not, or ``"-"`` for standard input.
    scale : str or sequence of str, optional
        How to turn values into attributes, as for ``--scale``: ``"auto"``, or a list such as
        ``["legs=ordinal", "weight=bins:4"]``.
    format : str, optional
        Overrides the extension: csv, tsv, xlsx, xls, ods, pairs, cxt, cex, slf, dat, fcalgs,
        json, colibri or csx. With neither, the first lines of the file decide.
    sheet : str, optional
        The sheet of a workbook. By default, the largest.
    header : bool, optional
        Whether the first row names the columns. By default its cells decide.
    object_column : str, optional
        The column that names the objects, or ``"none"`` to number them.
    decimal : {"point", "comma"}, optional
        The decimal sign, where the numbers do not show it.
    dates : {"dmy", "mdy"}, optional
        The order of day and month, where the dates do not show it.
    keep_missing : bool
        Whether a column's missing values get an attribute, such as ``age=?``.

    Returns
    -------
    Table

    Raises
    ------
    InputError
        If the file cannot be read, or has no single reading. The message names the line.
    LimitError
        If the file holds more than 1 GiB, or scaling would make more than 50 million crosses.

    References
    ----------
    Ganter, B. and Wille, R. (1999). *Formal Concept Analysis*. Springer.

    Examples
    --------
    >>> read_table("fixtures/messy/many-valued.csv", scale="auto").attributes[:3]
    ('flies', 'habitat=cave', 'habitat=coast')
    """
    options = SheetOptions(
        sheet=sheet, header=header, object_column=object_column, decimal=decimal, dates=dates
    )
    settings = {"format": format, **vars(options)}
    with errors_in(path), inputs_protected():
        extension = format_of(path, format)
        if extension not in SHEET_SUFFIXES:
            given = _flags(
                vars(options) | {"scale": scale or None, "keep_missing": keep_missing or None}
            )
            if given:
                flag = given[0].partition("=")[0]
                raise InputError("this format has no cells of values.", f"Leave out {flag}.")
            return _with_numbers_recognised(_READERS[extension](path))
        grid = read_grid(path, sheet)
        is_plain = not scale and object_column is None
        if extension == ".pairs" and not is_plain:
            raise InputError("pairs have no values.", "Leave out --scale and --object-column.")
        if extension == ".pairs" or (is_plain and looks_like_pairs(grid.rows)):
            table = table_of_pairs(grid.rows, header)
            if extension != ".pairs":
                note("Read as pairs of an object and an attribute. For values, add --scale.")
        else:
            command = ["lattice", "table", os.fspath(path), *_flags(settings)]
            table = scaled_table(*many_valued(grid, options, scale), keep_missing, command)
        return _with_numbers_recognised(table)


def read_scale(path: FilePath) -> Table:
    """A table whose objects are values. A sheet has them in its first column."""
    with errors_in(path), inputs_protected():
        if format_of(path, None) not in SHEET_SUFFIXES:
            return read_table(path)
        grid = read_grid(path, None)
        grid.rows[0].cells[0] = ""
        return scaled_table(*many_valued(grid, SheetOptions(), None))


def read_grid(path: FilePath, sheet: str | None) -> Grid:
    """The grid in a workbook or in delimited text. Exports often bear the other's extension."""
    content = read_bytes(path)
    if WORKBOOK.match(content):
        return workbook_grid(content, sheet)
    if sheet is not None:
        raise InputError("this is no workbook, so it has no sheets.", "Leave out --sheet.")
    return text_grid(decode(content, path))


def format_of(path: FilePath, format: str | None) -> str:
    """The extension of a table's format: as given, as its name has it, or as its content shows."""
    if format is not None:
        by_suffix(path, dict.fromkeys(READABLE_SUFFIXES), format)
    if (extension := suffix(path, format)) in READABLE_SUFFIXES:
        return extension
    found = sniff(peek(path))
    if found is None or found.suffix not in READABLE_SUFFIXES:
        way_out = "Name it with --format: csv, cxt, dat or pairs, for example."
        raise InputError(
            "neither its extension nor its first lines show a table's format.", way_out
        )
    return found.suffix


def _flags(settings: dict[str, object]) -> list[str]:
    """The settings that were given, as options of the command line."""
    flags = {name.replace("_", "-"): value for name, value in settings.items() if value is not None}
    return [
        f"--{name}" if value is True else f"--no-{name}" if value is False else f"--{name}={value}"
        for name, value in flags.items()
    ]


def _with_numbers_recognised(table: Table) -> Table:
    """Objects that are only counted off stay so, although most formats store them as names."""
    if (
        isinstance(table.objects, Numbered)
        or not table.objects
        or table.objects[0] not in ("0", "1")
    ):
        return table
    start = int(table.objects[0])
    numbered = Numbered(range(start, start + len(table.objects)))
    if numbered != table.objects:
        return table
    return Table(table.indptr, table.indices, numbered, table.attributes)


def write_table(table: Table, path: FilePath) -> None:
    """Write a table, whole or not at all, in the format that the extension names.

    Parameters
    ----------
    table : Table
        The table to write.
    path : str or path-like
        A .cxt, .ctx, .csv, .tsv, .cex or .slf file, which `read_table` reads back as the same
        table; a .dat file, which drops the names; or a .tex file. Add .gz to compress it.

    Raises
    ------
    InputError
        If the file cannot be written, or its format cannot hold one of the names.
    LimitError
        If the format spells out every cell, and there are more than 250 million.

    Examples
    --------
    >>> import tempfile
    >>> table = Table.from_rows([[0], []], ["bat", "eel"], ["flies"])
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     write_table(table, f"{folder}/animals.csv")
    ...     read_table(f"{folder}/animals.csv") == table
    True
    """
    with errors_in(path):
        by_suffix(path, _WRITERS)(table, path)
