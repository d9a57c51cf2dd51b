"""Options that have one meaning in every command that takes them."""

from collections.abc import Sequence
from typing import Annotated, Any

from typer import Option

from lattice.fca.names import split_names
from lattice.fca.support import least_support

AsJson = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
Seed = Annotated[
    int, Option("--seed", min=0, metavar="N", help="The same input and seed give the same bytes.")
]
Jobs = Annotated[
    int | None,
    Option("--jobs", min=1, metavar="N", help="Work on N things at once. Default: all cores."),
]
TimeLimit = Annotated[
    float | None,
    Option("--time-limit", min=0, metavar="SECONDS", help="Stop then, with the best so far."),
]
Scheduler = Annotated[
    str | None,
    Option("--scheduler", metavar="ADDRESS", help="Spread the work over this Dask cluster."),
]


def support_option(text: str) -> Any:
    """--min-support, whose value is a number or a percentage such as "5%"."""
    return Option("--min-support", metavar="N|P%", parser=_support, help=text, show_default=False)


def _support(given: int | str) -> int | str:
    if str(given).strip().isdecimal():
        return int(given)
    return given if least_support(given, 1) else 0


MinSupport = Annotated[Any, support_option("Only concepts of at least N objects, or P% of them.")]


def panel_option(panel: str, metavar: str, text: str, least: float | None = None) -> Any:
    """An option that takes a value, and stands in a panel of the help."""
    return Option(metavar=metavar, help=text, min=least, rich_help_panel=panel)


def panel_flag(panel: str, name: str, text: str) -> Any:
    """An option that takes no value, and stands in a panel of the help."""
    return Option(name, help=text, show_default=False, rich_help_panel=panel)


def output_option(text: str) -> Any:
    """-o FILE."""
    return Option("-o", "--output", metavar="FILE", help=text)


def chosen_names(text: str | None, names: Sequence[str]) -> list[str] | None:
    """The names that an option lists, if it was given."""
    return None if text is None else split_names(text, set(names).__contains__)
