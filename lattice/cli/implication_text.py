"""Implications as the commands print them."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from lattice.cli.concept_text import braces

if TYPE_CHECKING:
    from lattice.fca.implications.implication import Implication

# Contexts are long and come in hundreds, so a side shows only this many.
CONTEXTS_SHOWN = 4


def implication_lines(implications: Sequence["Implication"]) -> Iterator[str]:
    """A heading, then each with its support, and its confidence if it has exceptions."""
    if implications:
        yield "support  implication" if implications[0].holds else "support  confidence  rule"
    for implication in implications:
        # Rounding down keeps a rule with exceptions from reading 100%.
        percent = int(implication.confidence * 1000 + 1e-9) / 10
        confidence = "" if implication.holds else f"{percent:>9}%  "
        yield f"{implication.support:>7,}  {confidence}{_shown(implication)}"


def _shown(implication: "Implication") -> str:
    """The implication; on text, with some of the strings that support it."""
    from lattice.fca.names import name_list

    table, premise = implication.table, implication.premise_columns
    if implication.support == 0 and implication.holds and len(implication.conclusion_columns) > 5:
        return f"{name_list(table.attributes, premise)} → (all the rest)".strip()
    if table.nouns[0] != "string":
        return implication.show()
    strings = table.extent_of(premise + implication.conclusion_columns)
    return f"{implication.show(CONTEXTS_SHOWN)}    {braces(table.objects, strings)}"


def implications_as_json(implications: Sequence["Implication"]) -> list[dict[str, Any]]:
    """Each with its two sides in full, its support and its confidence."""
    if not implications:
        return []
    name = cache(implications[0].table.attributes.__getitem__)
    return [
        {
            "premise": list(map(name, implication.premise_columns)),
            "conclusion": list(map(name, implication.conclusion_columns)),
            "support": implication.support,
            "confidence": implication.confidence,
        }
        for implication in implications
    ]
