"""Concepts and rules as the commands print them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import lattice
from lattice.fca.names import printable
from lattice.wording import counted

if TYPE_CHECKING:
    from lattice.fca.sets import Numbers, NumbersLike
    from lattice.syntax.rules import BinaryRule

FEW_OBJECTS, FEW_ATTRIBUTES = 12, 60


def braces(names: Sequence[str], numbers: "Numbers", most: int = 3) -> str:
    """A set by its first few members: {it, he, the dog, +4}."""
    first = [printable(names[number]) for number in numbers[:most].tolist()]
    shown = [f'"{name}"' if "," in name or name != name.strip() else name for name in first]
    more = [f"+{len(numbers) - most:,}"] if len(numbers) > most else []
    return "{" + ", ".join(shown + more) + "}"


def label(table: "lattice.Table", rows: "NumbersLike", most: int) -> str:
    """Some rows by the most typical of them."""
    import numpy as np

    numbers = np.asarray(rows, np.int32)
    numbers = table.typical(numbers) if isinstance(table, lattice.SubstringTable) else numbers
    return braces(table.objects, numbers, most)


def rectangle(concept: "lattice.Concept") -> str:
    """A concept by its first objects and attributes. A side of a small plain table is whole."""
    from lattice.fca.scaling.bounds import tightest

    table, is_plain = concept.table, concept.table.nouns[0] == "object"
    height, width = table.shape
    objects = height if is_plain and height <= FEW_OBJECTS else 4
    attributes = width if is_plain and width <= FEW_ATTRIBUTES else 2
    intent = braces(table.attributes, tightest(table, concept.columns), attributes)
    return f"{label(table, concept.rows, objects)} × {intent}"


def size_of(concept: "lattice.Concept") -> str:
    """How many strings and contexts, or objects and attributes."""
    return " × ".join(map(counted, (len(concept.rows), len(concept.columns)), concept.table.nouns))


def arrow(rule: "BinaryRule") -> str:
    """X → Y Z, with a few strings of each."""
    head, left, right = (label(concept.table, concept.rows, 3) for concept in rule)
    return f"{head} → {left} {right}"


def concept_as_json(concept: "lattice.Concept") -> dict[str, Any]:
    """Its extent and intent, under the names that this table has for them."""
    row, column = concept.table.nouns
    return {f"{row}s": concept.objects, f"{column}s": concept.attributes}
