"""The options that choose among the concepts."""

from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Annotated, Literal

from typer import Option

import lattice
from lattice.cli.options import panel_flag
from lattice.cli.source import Source
from lattice.errors import InputError
from lattice.fca.support import least_support

PANEL = "Choosing concepts"
_option = partial(Option, rich_help_panel=PANEL)
_flag = partial(panel_flag, PANEL)


@dataclass(frozen=True, kw_only=True)
class Selection:
    """Irreducibles, the AOC-poset, Boolean factors, or the best few."""

    irreducibles: Annotated[
        bool, _flag("--irreducibles", "Only concepts with one lower or one upper neighbour.")
    ] = False
    aoc: Annotated[
        bool,
        _flag("--aoc", "Only concepts that introduce an object or an attribute: the AOC-poset."),
    ] = False
    factors: Annotated[
        bool,
        _flag(
            "--factors",
            "Only a few concepts that cover the table: its Boolean factors, by GreConD.",
        ),
    ] = False
    coverage: Annotated[
        float | None,
        _option(
            min=0,
            max=1,
            metavar="SHARE",
            help="Stop --factors at this share of the crosses, as in 0.9.",
        ),
    ] = None
    top: Annotated[int | None, _option(min=1, metavar="K", help="Only the K best.")] = None
    by: Annotated[
        Literal["support", "richness", "stability"] | None,
        _option(help="What --top ranks by. Default: support."),
    ] = None

    def __post_init__(self) -> None:
        if self.irreducibles + self.aoc + (self.top is not None or self.factors) > 1:
            cause = "--irreducibles and --aoc exclude each other, --factors and --top."
            raise InputError(cause, "Give one.")
        if self.by and self.factors:
            raise InputError("--factors come in their own order.", "Leave --by out.")
        if self.by and self.top is None:
            raise InputError("--by ranks the concepts for --top.", "Add --top K.")
        if self.coverage is not None and not self.factors:
            raise InputError("--coverage says where the factors stop.", "Add --factors.")

    def __bool__(self) -> bool:
        return self.irreducibles or self.aoc or self.factors or self.top is not None

    @property
    def title(self) -> str:
        """What was chosen, to follow a count of concepts."""
        if self.factors:
            return "the Boolean factors"
        if self.top is not None:
            return f"the best by {self.by or 'support'}"
        return "the AOC-poset" if self.aoc else "the irreducible ones"

    def concepts(
        self, source: Source, min_support: int | str = 0, part: "lattice.Table | None" = None
    ) -> "list[lattice.Concept]":
        """The chosen concepts of the input, or of a part of it. Only --top needs the lattice."""
        table = part or source.table
        least = least_support(min_support, len(table.objects))
        if self.factors:
            return [factor.concept for factor in self._factors(table, least)]
        if self.top is not None:
            every = lattice.concept_lattice(part, least) if part else source.built(least)
            return lattice.top_concepts(every, self.top, self.by or "support")
        chosen = (lattice.aoc_poset if self.aoc else lattice.irreducibles)(table)
        return [concept for concept in chosen if concept.support >= least]

    def measured(
        self, source: Source, min_support: int | str
    ) -> "tuple[list[lattice.Concept], dict[str, list[float]]]":
        """The chosen concepts, and the values that they were chosen by."""
        if self.factors:
            factors = self._factors(source.table, min_support)
            values = {key: [getattr(f, key) for f in factors] for key in ("gain", "coverage")}
            return [factor.concept for factor in factors], values
        chosen, by = self.concepts(source, min_support), self.by or "support"
        measure = lattice.stability if by == "stability" else attrgetter(by)
        return chosen, {} if self.top is None else {by: list(map(measure, chosen))}

    def _factors(self, table: "lattice.Table", min_support: int | str) -> "list[lattice.Factor]":
        if min_support:
            raise InputError("--min-support does not apply to --factors.", "Give --coverage.")
        return lattice.boolean_factors(
            table, self.top, 1 if self.coverage is None else self.coverage
        )
