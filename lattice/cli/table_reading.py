"""The options that say how a table's file is read."""

from dataclasses import dataclass, fields
from functools import partial
from typing import Annotated, Literal

import lattice
from lattice.cli.options import panel_flag, panel_option

PANEL = "Reading a table"

_option = partial(panel_option, PANEL)


@dataclass(frozen=True, kw_only=True)
class SheetReading:
    """What the cells of a spreadsheet may leave open."""

    sheet: Annotated[str | None, _option("NAME", "The sheet of a workbook.")] = None
    header: Annotated[
        bool | None,
        panel_flag(PANEL, "--header/--no-header", "Whether the first row names the columns."),
    ] = None
    object_column: Annotated[
        str | None, _option("NAME", "The column that names the objects, or 'none'.")
    ] = None
    decimal: Annotated[
        Literal["point", "comma"] | None, _option("point|comma", "The decimal sign.")
    ] = None


@dataclass(frozen=True, kw_only=True)
class TableReading(SheetReading):
    """How a file becomes a table."""

    dates: Annotated[
        Literal["dmy", "mdy"] | None, _option("dmy|mdy", "Whether the day or the month is first.")
    ] = None
    scale: Annotated[
        list[str] | None,
        _option("COLUMN=SCALE", "Turn values into attributes: all columns, or one (legs=ordinal)."),
    ] = None
    keep_missing: Annotated[
        bool, panel_flag(PANEL, "--keep-missing", "Give missing values an attribute.")
    ] = False

    @property
    def by_name(self) -> dict[str, object]:
        """The values, each under its option's name."""
        values = {f"--{f.name.replace('_', '-')}": getattr(self, f.name) for f in fields(self)}
        return values | {"--no-header": self.header is False}

    def read(self, path: str, format: str | None) -> "lattice.Table":
        """The table in a file."""
        return lattice.read_table(path, format=format, **vars(self))
