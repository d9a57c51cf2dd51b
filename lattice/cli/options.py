"""Options that have one meaning in every command that takes them."""

from typing import Annotated, Any

from typer import Option

AsJson = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
Seed = Annotated[int, Option("--seed", min=0, help="The same input and seed give the same bytes.")]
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
MinSupport = Annotated[
    int,
    Option("--min-support", min=0, metavar="N", help="Only concepts of at least N objects."),
]


def panel_option(panel: str, metavar: str, text: str, least: float | None = None) -> Any:
    """An option that takes a value, and stands in a panel of the help."""
    return Option(metavar=metavar, help=text, min=least, rich_help_panel=panel)
