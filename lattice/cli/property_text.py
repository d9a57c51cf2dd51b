"""The properties of a lattice, as `build --properties` prints them."""

from collections.abc import Iterator
from typing import Any

import lattice
from lattice.cli.concept_text import concept_as_json, rectangle
from lattice.wording import counted

FAILURES = {
    "distributive": "no: x ∧ (y ∨ z) is not (x ∧ y) ∨ (x ∧ z), for",
    "modular": "no: z < x, yet x ∧ (y ∨ z) is not (x ∧ y) ∨ z, for",
    "graded": "no: this chain skips no concept, yet has only {edges}",
    "complemented": "no: this concept has no complement",
}


def property_lines(found: "lattice.Properties") -> Iterator[str]:
    """A line for each property, and the witness beneath each law that fails."""
    yield ""
    yield f"height        {counted(found.height, 'edge')} in a longest chain"
    yield f"width         {counted(found.width, 'concept')} in a largest antichain"
    for law, failure in FAILURES.items():
        witness = found.witnesses.get(law, ())
        answer = failure.format(edges=counted(len(witness) - 1, "edge")) if witness else "yes"
        yield f"{law:<14}{answer}"
        for place, concept in enumerate(witness):
            name = f"{'xyz'[place]} = " if law in ("distributive", "modular") else ""
            yield f"    {name}{rectangle(concept)}"


def properties_as_json(found: "lattice.Properties") -> dict[str, Any]:
    """Each property under its name, and the witnesses of the laws that fail."""
    failed = (law for law in FAILURES if law in found.witnesses)
    witnesses = {law: list(map(concept_as_json, found.witnesses[law])) for law in failed}
    return vars(found) | {"witnesses": witnesses}
