"""Concepts and rules as the commands print them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from lattice.wording import counted

if TYPE_CHECKING:
    from lattice.fca.concept import Concept
    from lattice.fca.sets import Numbers
    from lattice.syntax.rules import BinaryRule


def braces(names: Sequence[str], numbers: "Numbers", most: int = 3) -> str:
    """A set by its first few members: {it, he, the dog, +4}."""
    from lattice.fca.names import printable

    first = [printable(names[number]) for number in numbers[:most].tolist()]
    shown = [f'"{name}"' if "," in name or name != name.strip() else name for name in first]
    more = [f"+{len(numbers) - most:,}"] if len(numbers) > most else []
    return "{" + ", ".join(shown + more) + "}"


def label(concept: "Concept", most: int = 3) -> str:
    """A concept by its first objects."""
    return braces(concept.table.objects, concept.rows, most)


def rectangle(concept: "Concept") -> str:
    """A concept by its first objects and attributes."""
    return f"{label(concept, 4)} × {braces(concept.table.attributes, concept.columns, 2)}"


def size_of(concept: "Concept") -> str:
    """How many strings and contexts, or objects and attributes."""

    return " × ".join(map(counted, (len(concept.rows), len(concept.columns)), concept.table.nouns))


def arrow(rule: "BinaryRule") -> str:
    """X → Y Z."""
    return f"{label(rule.head)} → {label(rule.left)} {label(rule.right)}"


def concept_as_json(concept: "Concept") -> dict[str, Any]:
    """Its extent and intent, under the names that this table has for them."""

    row, column = concept.table.nouns
    return {f"{row}s": concept.objects, f"{column}s": concept.attributes}
