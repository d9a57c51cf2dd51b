"""`lattice table`"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from typer import Option

import lattice
from lattice.cli.options import AsJson, chosen_names, output_option
from lattice.cli.output import emit_json, remark, say
from lattice.cli.source import Source
from lattice.errors import InputError, errors_in
from lattice.fca.names import quoted
from lattice.files import check_writable
from lattice.wording import counted

# A table up to this size is shown as a grid.
GRID_ROWS, GRID_COLUMNS = 100, 60
FULLEST_SHOWN = 5
UNMARKED = (
    "A table file has one kind of cross. Add --seen to write only those that were seen; "
    "`lattice build -o FILE.json` keeps both kinds."
)


def _shaping(name: str, text: str, metavar: str | None = None) -> Any:
    return Option(name, help=text, metavar=metavar, rich_help_panel="Shaping, in this order")


@dataclass(frozen=True, kw_only=True)
class Shaping:
    """What to do to the table before it is shown or written."""

    seen: Annotated[bool, _shaping("--seen", "Drop the crosses that were inferred.")] = False
    appose: Annotated[
        list[str] | None, _shaping("--appose", "Add this table's attributes.", "TABLE")
    ] = None
    subpose: Annotated[
        list[str] | None, _shaping("--subpose", "Add this table's objects.", "TABLE")
    ] = None
    objects: Annotated[str | None, _shaping("--objects", "Keep only these.", "'A, B'")] = None
    attributes: Annotated[str | None, _shaping("--attributes", "Keep only these.", "'A, B'")] = None
    clarify: Annotated[bool, _shaping("--clarify", "Drop repeated rows and columns.")] = False
    reduce: Annotated[bool, _shaping("--reduce", "Drop all the lattice does not need.")] = False
    transpose: Annotated[bool, _shaping("--transpose", "Swap rows and columns.")] = False

    def apply(self, shaped: "lattice.Table") -> "lattice.Table":
        """The table in its new shape."""
        shaped = shaped.seen if self.seen else shaped
        for join, paths in ((lattice.apposition, self.appose), (lattice.subposition, self.subpose)):
            for path in paths or ():
                with errors_in(path):
                    shaped = join(shaped, lattice.read_table(path))
        if self.objects is not None or self.attributes is not None:
            shaped = lattice.subtable(
                shaped,
                chosen_names(self.objects, shaped.objects),
                chosen_names(self.attributes, shaped.attributes),
            )
        if self.clarify or self.reduce:
            shaped = (lattice.reduce if self.reduce else lattice.clarify)(shaped)
        return shaped.transposed if self.transpose else shaped


def table(
    source: Source,
    shaping: Shaping,
    output: Annotated[str | None, output_option("cxt, csv, tsv, cex, slf, dat or tex.")] = None,
    show_arrows: Annotated[bool, Option("--arrows", help="Show the arrow relations.")] = False,
    as_grid: Annotated[bool, Option("--grid", help="Show every cell, however many.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show a table, reshape it, or write it in another format.

    Example: lattice table animals.csv --scale --reduce -o animals.cxt
    """
    from lattice.fca.formats.files import TABLE_SUFFIXES

    if output is not None:
        check_writable(output, TABLE_SUFFIXES)
        if show_arrows:
            raise InputError("no table file can hold arrows.", "Leave out -o, or --arrows.")
    shaped = shaping.apply(source.table)
    row, column = source.table.nouns[:: -1 if shaping.transpose else 1]
    height, width = shaped.shape
    size = f"{counted(height, row)} × {counted(width, column)}, "
    size += counted(shaped.crosses, "cross", "crosses")
    inferred = shaped.crosses - shaped.seen.crosses
    size += f", of which {inferred:,} inferred" if inferred else ""
    if output is not None:
        lattice.write_table(shaped, output)
        if inferred:
            remark(UNMARKED)
    if as_json:
        counts = {"objects": height, "attributes": width, "crosses": shaped.crosses}
        counts |= {} if shaped.seen is shaped else {"inferred": inferred}
        emit_json(counts | (_arrows_as_json(shaped) if show_arrows else {}))
    elif output is not None:
        say(f"Wrote {output}: {size}.")
    elif as_grid or show_arrows or (height <= GRID_ROWS and width <= GRID_COLUMNS):
        from lattice.cli.grid import grid

        say(*grid(shaped, show_arrows), "", f"{size}.")
    else:
        say(f"{size}.", *_summary(shaped, row, column))


def _arrows_as_json(shaped: "lattice.Table") -> dict[str, Any]:
    names = list(shaped.attributes)
    return {
        f"{direction}_arrows": [
            [name, names[column]]
            for row, name in enumerate(shaped.objects)
            for column in relation.row(row).tolist()
        ]
        for direction, relation in lattice.arrows(shaped)._asdict().items()
    }


def _summary(shaped: "lattice.Table", row: str, column: str) -> Iterator[str]:
    import numpy as np

    if shaped.crosses:
        density = np.format_float_positional(
            100 * shaped.crosses / np.prod(shaped.shape), 3, fractional=False, trim="-"
        )
        yield f"{density}% of the cells are crossed."
        for side, noun in ((shaped, row), (shaped.transposed, column)):
            sizes = np.diff(side.indptr)
            if sizes.min() == sizes.max():
                yield f"\nEach {noun} has {counted(int(sizes[0]), 'cross', 'crosses')}."
                continue
            yield (
                f"\nEach {noun} has from {sizes.min():,} to {sizes.max():,} crosses, "
                f"{sizes.mean():,.1f} on average. The fullest:"
            )
            for place in np.argsort(-sizes, kind="stable")[:FULLEST_SHOWN].tolist():
                yield f"{sizes[place]:>9,}  {quoted(side.objects[place])}"
    yield "\nTo see cells, add --grid, take a part with --objects and --attributes, or write -o."
