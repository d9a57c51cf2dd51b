"""Implications as the commands print them."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import lattice
from lattice.cli.concept_text import braces
from lattice.fca.names import name_list

# Contexts are long and come in hundreds, so a side shows only this many.
CONTEXTS_SHOWN = 4


def implication_lines(
    implications: Sequence["lattice.Implication"], lift: bool = False
) -> Iterator[str]:
    """A heading, then each with its support. Rules with exceptions add confidence and lift."""
    if not implications or not implications[0].table.objects:
        yield from map(str, implications)
        return
    are_exact = implications[0].holds
    lift = lift or not are_exact
    heading = ["support", *["confidence"] * (not are_exact), *["   lift"] * lift]
    yield "  ".join([*heading, "implication" if are_exact else "rule"])
    for implication in implications:
        cells = [f"{implication.support:>7,}"]
        if not are_exact:
            # Rounding down keeps a rule with exceptions from reading 100%.
            cells.append(f"{int(implication.confidence * 1000 + 1e-9) / 10:>9}%")
        if lift:
            cells.append(f"{value:>7.2f}" if (value := implication.lift) else f"{'–':>7}")
        yield "  ".join([*cells, _shown(implication)])


def _shown(implication: "lattice.Implication") -> str:
    """The implication; on text, with some of the strings that support it."""
    table, premise = implication.table, implication.premise_columns
    rest = len(table.attributes) - len(premise)
    if implication.support == 0 and len(implication.conclusion_columns) == rest > 5:
        return f"{name_list(table.attributes, premise)} → (all the rest)".strip()
    if table.nouns[0] != "string":
        return implication.show()
    strings = table.extent_of(premise + implication.conclusion_columns)
    return f"{implication.show(CONTEXTS_SHOWN)}    {braces(table.objects, strings)}"


def implications_as_json(implications: Sequence["lattice.Implication"]) -> list[dict[str, Any]]:
    """Each with its two sides in full, and its support, confidence and lift in its table."""
    if not implications:
        return []
    name = cache(implications[0].table.attributes.__getitem__)
    measures = ("support", "confidence", "lift") if implications[0].table.objects else ()
    return [
        {
            "premise": list(map(name, implication.premise_columns)),
            "conclusion": list(map(name, implication.conclusion_columns)),
            **{measure: getattr(implication, measure) for measure in measures},
        }
        for implication in implications
    ]
