"""`lattice patterns`"""

from dataclasses import asdict
from typing import Annotated, Any

from typer import Argument, Option

import lattice
from lattice.cli.category_text import aligned
from lattice.cli.concept_text import braces
from lattice.cli.options import AsJson, support_option
from lattice.cli.output import emit_json, say
from lattice.cli.reading import Format
from lattice.cli.table_reading import SheetReading
from lattice.fca.names import printable
from lattice.fca.support import least_support
from lattice.wording import counted

OBJECTS_SHOWN = 3


def patterns(
    path: Annotated[str, Argument(metavar="TABLE", help="A CSV file or a workbook of numbers.")],
    reading: SheetReading,
    top: Annotated[int, Option(min=1, metavar="K", help="How many patterns.")] = 10,
    min_support: Annotated[Any, support_option("Only patterns of at least N objects, or P%.")] = 1,
    columns: Annotated[
        str | None, Option(metavar="'A, B'", help="Default: all that hold numbers.")
    ] = None,
    format: Format = None,
    as_json: AsJson = False,
) -> None:
    """Find the most stable interval patterns in columns of numbers, without scaling them.

    Example: lattice patterns iris.csv --top 5 --min-support 20
    """
    structure = lattice.read_patterns(path, columns, format=format, **vars(reading))
    found = structure.most_stable(top, min_support)
    height, width = structure.values.shape
    if as_json:
        listed = [asdict(pattern) | {"support": pattern.support} for pattern in found]
        emit_json({"objects": height, "columns": list(structure.columns), "patterns": listed})
        return
    source = f"{counted(height, 'object')} × {counted(width, 'column')}"
    if not found:
        say(f"No pattern of {source} has {counted(least_support(min_support, height), 'object')}.")
        return
    say(f"The most stable of the interval patterns of {source}:", "", *_lines(found))


def _lines(found: "list[lattice.IntervalPattern]") -> list[str]:
    import numpy as np

    rows = [["stability", "support", *map(printable, found[0].intervals)]]
    for pattern in found:
        spans = (f"[{low:.15g}, {high:.15g}]" for low, high in pattern.intervals.values())
        # Rounded down, so that no pattern seems certain.
        stability = min(int(pattern.stability * 10_000), 9999) / 10_000
        rows.append([f"{stability:.4f}", f"{pattern.support:,}", *spans])
    objects = [braces(each.objects, np.arange(each.support), OBJECTS_SHOWN) for each in found]
    return list(map("  ".join, zip(aligned(rows), ["objects", *objects], strict=True)))
