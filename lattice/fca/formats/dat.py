"""FIMI's transaction files: one object a line, listing the numbers of its attributes."""

import numpy as np

from lattice.fca.table import Numbered, Table
from lattice.files import FilePath, read_text, write_text


def read_dat(path: FilePath) -> Table:
    """The table in a ``.dat`` file."""
    rows = [list(map(int, line.split())) for line in read_text(path).splitlines()]
    items = np.unique([item for row in rows for item in row])
    columns = [items.searchsorted(row) for row in rows]
    return Table.from_rows(columns, Numbered(range(1, len(rows) + 1)), Numbered(items))


def write_dat(table: Table, path: FilePath) -> None:
    """Write a ``.dat`` file."""
    rows = (table.row(row) + 1 for row in range(len(table.objects)))
    write_text(path, "".join(" ".join(map(str, row)) + "\n" for row in rows))
