"""CSV and TSV: attribute names across the top, object names down the side, marks or values."""

import os
import re
from collections.abc import Sequence

from lattice.errors import InputError
from lattice.fca.formats import marks
from lattice.fca.formats.sheet import SAMPLE_ROWS, SEPARATORS, Row, read_grid
from lattice.fca.names import distinct_names, quoted
from lattice.fca.scaling.column import Column, mark, number
from lattice.fca.scaling.plan import Plan, scaled_table
from lattice.fca.table import Numbered, Table
from lattice.files import FilePath, read_text, write_text
from lattice.progress import note

_FORMULA = re.compile(r"'*[-=+@]")
_TOTALS = re.compile(r"(grand )?(totals?|sum|summe|gesamt):?", re.IGNORECASE)


def read_delimited(path: FilePath, scale: str | Sequence[str] | None = None) -> Table:
    """The table in a ``.csv`` or ``.tsv`` file, whatever its separator."""
    header, *rows = _with_header(_names_first(read_grid(read_text(path))))
    _refuse_totals(rows)
    _refuse_captions(rows)
    names = _column_names(header)
    lines = [row.line for row in rows]
    cells = zip(*(row.cells for row in rows), strict=True) if rows else [()] * len(names)
    columns = [Column(name, column, lines) for name, column in zip(names, cells, strict=True)]
    plan = Plan(scale, names)
    objects: Sequence[str] = Numbered(range(1, len(rows) + 1))
    if naming := _naming_column(columns, plan):
        columns.remove(naming)
        found = [_unguarded(naming.values[code]) for code in naming.codes.tolist()]
        hint = f"If the column holds values, add --scale {quoted(naming.name + '=nominal')}."
        objects = distinct_names(found, "object", lines, hint if naming.name else "")
    else:
        note("No column names the objects, so they are numbered from 1.")
    return scaled_table(objects, columns, plan, ["lattice", "table", os.fspath(path)])


def _names_first(rows: list[Row]) -> list[Row]:
    """The empty corner may be on the right, above a column of words."""
    corner, *names = (row.cells[-1].strip() for row in rows)
    if corner or not rows[0].cells[0].strip() or not all(mark(name) is None for name in names):
        return rows
    if any(number(name) is not None for name in names):
        return rows
    return [Row(row.line, [row.cells[-1], *row.cells[:-1]]) for row in rows]


def _with_header(rows: list[Row]) -> list[Row]:
    """A bare matrix of marks gets numbers for names; any other first row must hold names."""
    corner, *first = (cell.strip() for cell in rows[0].cells)
    if not corner or not first:
        return rows
    sample = [[cell.strip() for cell in row.cells[1:]] for row in rows[1:SAMPLE_ROWS]]
    below = {cell for cells in sample for cell in cells}
    are_marks = all(mark(cell) is not None and cell in below for cell in first)
    recur = all(any(cells[place] == cell for cells in sample) for place, cell in enumerate(first))
    if not are_marks and not recur:
        return rows
    if not are_marks or mark(corner) is None:
        raise InputError(
            f"the first row, {quoted(corner)}, has cells that recur below, so it is no header.",
            "Add a row of names above it. If it is that row, empty its first cell.",
            line=rows[0].line,
        )
    note("No row names the attributes, so they are numbered from 1.")
    return [Row(rows[0].line, [str(place + 1) for place in range(len(first) + 1)]), *rows]


def _refuse_totals(rows: list[Row]) -> None:
    if rows and _TOTALS.fullmatch(rows[-1].cells[0].strip()):
        sums = (number(cell.strip()) for cell in rows[-1].cells[1:])
        if any(value not in (None, 0, 1) for value in sums):
            cause = "this is a row of totals, not an object."
            raise InputError(cause, "Remove it, or rename the object.", line=rows[-1].line)


def _refuse_captions(rows: list[Row]) -> None:
    """Where every other row spells out its noes, a name alone is a heading or a footnote."""
    bare = [row for row in rows if not any(map(str.strip, row.cells[1:]))]
    if bare and len(bare[0].cells) > 2:
        lines = {row.line for row in bare}
        others = {cell.strip() for row in rows if row.line not in lines for cell in row.cells[1:]}
        if "" not in others and False in map(mark, others):
            raise InputError(
                f"{quoted(bare[0].cells[0].strip())} has no cell filled, unlike every object.",
                "Fill the row if it is an object, or else remove it.",
                line=bare[0].line,
            )


def _column_names(header: Row) -> list[str]:
    corner, *names = (_unguarded(cell.strip()) for cell in header.cells)
    return [corner, *distinct_names(names, "attribute", [header.line] * len(names))]


def _naming_column(columns: list[Column], plan: Plan) -> Column | None:
    """The first column, unless it plainly holds values; then the last, if it holds new words."""
    first, last = columns[0], columns[-1]
    if first is last and first.name not in plan.by_column:
        return first
    height = len(first.codes)
    repeats = len(first.values) < height
    holds_values = (
        first.name in plan.by_column
        or (repeats and first.is_binary)
        or 2 * len(first.values) < height
        or (first.is_numeric and any(n % 1 > 0 for n in first.numbers if n is not None))
    )
    if not first.name or not holds_values:
        return first
    all_new_words = len(last.values) == height == last.numbers.count(None) and not last.is_binary
    if all_new_words and last.name not in plan.by_column:
        note(f"The objects are named by the last column, {quoted(last.name)}.")
        return last
    return None


def write_delimited(table: Table, path: FilePath, separator: str) -> None:
    """Write a table of 1 and 0, with an empty corner."""
    marks.check_cells(table)
    objects = map(_cell, distinct_names(table.objects, "object"))
    attributes = map(_cell, distinct_names(table.attributes, "attribute"))
    if table.attributes:
        rows = zip(objects, marks.mark_rows(table, "01", separator), strict=True)
        lines = [separator.join(["", *attributes]), *map(separator.join, rows)]
    else:
        lines = ["object", *objects]
    write_text(path, "\n".join(lines) + "\n")


def _cell(name: str) -> str:
    """Apostrophes keep a name from being run as a formula, or trimmed when it is read."""
    if _is_padded(name):
        name = f"'{name}'"
    elif _FORMULA.match(name):
        name = f"'{name}"
    if any(special in name for special in f'{SEPARATORS}"\r\n'):
        return '"' + name.replace('"', '""') + '"'
    return name


def _unguarded(cell: str) -> str:
    if cell.startswith("'") and cell.endswith("'") and _is_padded(cell):
        return cell[1:-1]
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _is_padded(name: str) -> bool:
    return name.strip("'") != name.strip("'").strip()
