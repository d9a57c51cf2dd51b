"""Which row of a sheet is its header, and which column names its objects."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from lattice.errors import InputError, check_choice
from lattice.fca.formats.sheet import Grid, Row
from lattice.fca.formats.spreadsheet_text import unguarded
from lattice.fca.names import distinct_names, quoted
from lattice.fca.scaling.column import Column, mark, settle_conventions
from lattice.fca.scaling.quantities import Conventions, number
from lattice.fca.scaling.requests import FEW_WORDS, IDENTIFIER, ScaleRequests, column_named
from lattice.fca.table import Numbered
from lattice.progress import note

Decimal = Literal["point", "comma"]
DateOrder = Literal["dmy", "mdy"]

# Whether a first row is a header is judged by this many of the rows below it.
ROWS_COMPARED = 2000
# So many rows of values show that a first row made of the same values is no header.
MANY_ROWS = 20
_TOTALS = re.compile(r"(grand )?(totals?|sum|summe|gesamt):?", re.IGNORECASE)
_NAME_HEADING = re.compile(r"(.*[\W_])?(name|nom|nombre|object|objekt|title|label)s?", re.I)


@dataclass(frozen=True, kw_only=True)
class SheetOptions:
    """What the user has said of a sheet. None leaves the matter to its cells."""

    sheet: str | None = None
    header: bool | None = None
    object_column: str | None = None
    decimal: Decimal | None = None
    dates: DateOrder | None = None

    def __post_init__(self) -> None:
        check_choice("--decimal", self.decimal or "point", Decimal)
        check_choice("--dates", self.dates or "dmy", DateOrder)


class ManyValued(NamedTuple):
    """A many-valued table: the objects' names, the other columns, and the scales asked for."""

    objects: Sequence[str]
    columns: list[Column]
    requests: ScaleRequests


def many_valued(grid: Grid, options: SheetOptions, scale: str | Sequence[str] | None) -> ManyValued:
    """The objects and the columns of a grid."""
    header, *rows = _with_header(_names_first(grid.rows), options.header)
    _refuse_totals(rows)
    _refuse_captions(rows)
    corner, *others = (unguarded(cell.strip()) for cell in header.cells)
    names = [corner, *distinct_names(others, "attribute", [header.line] * len(others))]
    lines = [row.line for row in rows]
    cells = zip(*(row.cells for row in rows), strict=True) if rows else [()] * len(names)
    columns = [Column(name, column, lines) for name, column in zip(names, cells, strict=True)]
    requests = ScaleRequests(scale, names)
    if scale:
        settle_conventions(columns, Conventions(options.decimal, options.dates), grid.decimal)
    if options.object_column is None:
        naming = _naming_column(columns, requests)
    elif options.object_column.lower() == "none" and options.object_column not in names:
        naming = None
    else:
        naming = columns[names.index(column_named(options.object_column, names))]
    if naming is None:
        return ManyValued(Numbered(range(1, len(rows) + 1)), columns, requests)
    columns.remove(naming)
    found = [unguarded(naming.values[code]) for code in naming.codes.tolist()]
    if len(found) > 1 and not found[0] and all(found[1:]):
        cause = "this row has no name, so it may be a second header or a row of units."
        raise InputError(cause, "Keep one header row, and name every object.", line=lines[0])
    hint = "If the column holds values, add --object-column none." if naming.name else ""
    return ManyValued(distinct_names(found, "object", lines, hint), columns, requests)


def _names_first(rows: list[Row]) -> list[Row]:
    """The empty corner may be on the right, above a column of words."""
    corner, *names = (row.cells[-1].strip() for row in rows)
    if corner or not rows[0].cells[0].strip() or not all(mark(name) is None for name in names):
        return rows
    if any(number(name) is not None for name in names) or len(set(names)) < len(names):
        return rows
    return [Row(row.line, [row.cells[-1], *row.cells[:-1]]) for row in rows]


def _with_header(rows: list[Row], has_header: bool | None) -> list[Row]:
    """The rows, under numbers for names if they have no header."""
    if _has_header(rows) if has_header is None else has_header:
        return rows
    if has_header is None:
        note("No row names the columns, so they are numbered from 1.")
    return [Row(rows[0].line, [str(place + 1) for place in range(len(rows[0].cells))]), *rows]


def _has_header(rows: list[Row]) -> bool:
    """A header's cells are unlike those below them. Where many are alike, the user must say."""
    first = [cell.strip() for cell in rows[0].cells]
    if not first[0] or len(first) == 1 or len(rows) == 1:
        return True
    sample = zip(*(row.cells for row in rows[1:ROWS_COMPARED]), strict=True)
    below = [set(map(str.strip, column)) for column in sample]
    everywhere = set().union(*below[1:])
    are_marks = all(mark(cell) is not None and cell in everywhere for cell in first[1:])
    recur = [cell in column for cell, column in zip(first, below, strict=True)]
    if (are_marks and mark(first[0]) is not None) or (all(recur) and len(rows) > MANY_ROWS):
        return False
    fractions = [bool((number(cell) or 0) % 1) for cell in first]
    alike = sum(map(max, recur[1:], fractions[1:]))
    if are_marks or 2 * alike > len(first) - 1:
        raise InputError(
            f"the first row, {quoted(first[0])}, is like those below, so it may be no header.",
            "If it is an object, add --no-header. If it names the columns, add --header.",
            line=rows[0].line,
        )
    return True


def _refuse_totals(rows: list[Row]) -> None:
    if rows and _TOTALS.fullmatch(rows[-1].cells[0].strip()):
        sums = (number(cell.strip().replace(",", "")) for cell in rows[-1].cells[1:])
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


def _naming_column(columns: list[Column], requests: ScaleRequests) -> Column | None:
    """The first column, unless it holds values; or else another in which every word is new."""
    first, *others = columns
    if first.name not in requests.by_column and not (others and _holds_values(first, requests)):
        return first
    height = len(first.codes)
    for column in others:
        is_new = len(column.values) == height and not (column.is_binary or column.readings)
        is_last = column is others[-1] and (requests.default is None or height > FEW_WORDS)
        is_free = column.name not in requests.by_column and "" not in column.values
        if is_new and is_free and (is_last or _NAME_HEADING.fullmatch(column.name)):
            note(f"The objects are named by the column {quoted(column.name)}.")
            return column
    note("The objects are numbered from 1. To name them by a column, add --object-column NAME.")
    return None


def _holds_values(first: Column, requests: ScaleRequests) -> bool:
    height = len(first.codes)
    repeats = len(first.values) < height
    if not first.name or height == 0:
        return False
    if 2 * len(first.values) < height or (repeats and (first.is_binary or requests.default)):
        return True
    if _NAME_HEADING.fullmatch(first.name) or IDENTIFIER.fullmatch(first.name):
        return False
    if first.is_binary or not first.is_quantitative:
        return first.is_binary
    points = first.readings[0].points
    counts_rows = height > 2 and (np.diff(points) == 1).all()
    return bool((points % 1 > 0).any() or (requests.default and not counts_rows))
