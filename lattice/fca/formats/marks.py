"""What the line-based formats share: a name on each line, then a row of marks for each object."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lattice.errors import InputError, LimitError
from lattice.fca.names import distinct_names, quoted
from lattice.fca.table import Table
from lattice.files import FilePath
from lattice.lines import filled_lines
from lattice.wording import counted

# Written out, that many cells fill half of the largest file that can be read back.
MAX_CELLS = 250_000_000

_NOT_A_MARK = re.compile(r"[^Xx1.0\s]")


class Line(NamedTuple):
    """A line that is not blank, less the space around it."""

    number: int
    text: str


def read_lines(path: FilePath) -> list[Line]:
    """The lines of a file that hold anything. There is at least one."""
    if not (lines := filled_lines(path)):
        raise InputError("the file is empty.")
    return [Line(number, text.strip()) for number, text in lines]


def is_count(line: Line) -> bool:
    """Whether the line is a number of objects or attributes."""
    return line.text.isdecimal() and len(line.text) < 19


def is_marks(line: Line) -> bool:
    """Whether the line could be a row."""
    return not _NOT_A_MARK.search(line.text)


def table_of_marks(
    objects: Sequence[Line], attributes: Sequence[Line], rows: Sequence[Line]
) -> Table:
    """The table with these names, whose rows are of X and dot, or of 1 and 0."""
    marks = [
        _marks(row, name.text, len(attributes)) for name, row in zip(objects, rows, strict=False)
    ]
    expected = len(objects) if attributes else 0
    if len(rows) != expected:
        raise InputError(
            f"the header declares {counted(len(objects), 'object')}, "
            f"but the table has {counted(len(rows), 'row')}.",
            f"Add the row of {quoted(objects[len(rows)].text)}, or correct the counts."
            if len(rows) < expected
            else "Remove the surplus, or correct the counts.",
            line=rows[min(expected, len(rows) - 1)].number if rows else attributes[-1].number,
        )
    cells = np.frombuffer("".join(marks).encode(), np.uint8).reshape(len(objects), len(attributes))
    crossed, columns = np.nonzero(cells > ord("0"))
    indptr = crossed.searchsorted(np.arange(len(objects) + 1))
    return Table(indptr, columns, _names(objects, "object"), _names(attributes, "attribute"))


def _marks(row: Line, name: str, width: int) -> str:
    if stray := _NOT_A_MARK.search(row.text):
        raise InputError(
            f"the row of {quoted(name)} reads {quoted(row.text)}, "
            f"but {quoted(stray[0])} is no mark.",
            "Write X or 1 for a cross and . or 0 for none. "
            "If this line is no row, correct the counts in the header.",
            line=row.number,
        )
    marks = "".join(row.text.split())
    if len(marks) != width:
        raise InputError(
            f"the row of {quoted(name)} has {counted(len(marks), 'mark')}, not {width:,}.",
            "Give it one mark for each attribute.",
            line=row.number,
        )
    return marks


def _names(lines: Sequence[Line], kind: str) -> tuple[str, ...]:
    return distinct_names([line.text for line in lines], kind, [line.number for line in lines])


def name_lines(names: Sequence[str], kind: str) -> Iterator[str]:
    """Each name as a line that reads back as that name."""
    for name in distinct_names(names, kind):
        if name != name.strip() or "\n" in name or "\r" in name:
            raise InputError(
                f"the {kind} name {quoted(name)} has a line break or a space at its edge, "
                "which this format would lose.",
                "Write .csv or .cex instead.",
            )
        yield name


def check_cells(table: Table) -> None:
    """Refuse to spell out every cell of a huge table."""
    height, width = table.shape
    if height * width > MAX_CELLS:
        raise LimitError(
            f"this format spells out all {height:,} × {width:,} cells; the limit is {MAX_CELLS:,}.",
            "Write .dat or .cex, which list only the crosses.",
        )


def mark_rows(table: Table, marks: str, separator: str = "") -> Iterator[str]:
    """Each row as text. `marks` holds the character for no cross, then the one for a cross."""
    stride = 1 + len(separator)
    blank = np.frombuffer(separator.join(marks[0] * len(table.attributes)).encode(), np.uint8)
    for row in range(len(table.objects)):
        cells = blank.copy()
        cells[table.row(row) * stride] = ord(marks[1])
        yield cells.tobytes().decode()
