"""The concepts of a table, with their order."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from typing import Any

import numpy as np

from lattice.errors import LimitError
from lattice.fca.concept import Concept
from lattice.fca.table import Table

MAX_CONCEPTS = 5_000_000


class Lattice(Sequence[Concept]):
    """Concepts from the top down, by falling support. ``edges`` are (lower, upper) pairs."""

    def __init__(self, table: Table, concepts: list[Concept], edges: Any, min_support: int) -> None:
        self.table = table
        self._concepts = concepts
        self._numbers = {concept: number for number, concept in enumerate(concepts)}
        self.edges = edges
        self.min_support = min_support
        self.extent_sizes = np.array([len(concept.rows) for concept in concepts])
        self.intent_sizes = np.array([len(concept.columns) for concept in concepts])
        self.top, self.bottom = table.top, table.bottom

    def __len__(self) -> int:
        return len(self._concepts)

    def __getitem__(self, index: Any) -> Any:
        return self._concepts[index]

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        if value not in self._numbers:
            raise ValueError(f"{value!r} is not in the lattice")
        return self._numbers[value]

    def concept_of(self, *names: Any, **others: Iterable[Any]) -> Concept:
        return self.table.concept_of(*names, **others)

    def meet(self, first: Concept, second: Concept) -> Concept:
        return first & second

    def join(self, first: Concept, second: Concept) -> Concept:
        return first | second


def concept_lattice(
    table: Table,
    min_support: int = 0,
    jobs: int | None = None,
    executor: Executor | None = None,
    max_concepts: int = MAX_CONCEPTS,
) -> Lattice:
    """Every concept of at least ``min_support`` objects, and the cover pairs among them."""
    below: dict[Concept, list[Concept]] = {}
    waiting = [table.top] if len(table.objects) >= min_support else []
    while waiting:
        if (concept := waiting.pop()) not in below:
            below[concept] = [c for c in concept.lower_neighbours() if c.support >= min_support]
            waiting += below[concept]
        if len(below) > max_concepts:
            raise LimitError(f"the table has more than {max_concepts:,} concepts.")
    concepts = sorted(below, key=lambda concept: (-concept.support, concept.rows.tolist()))
    number = {concept: place for place, concept in enumerate(concepts)}
    edges = sorted((number[lower], number[upper]) for upper in below for lower in below[upper])
    return Lattice(table, concepts, np.array(edges, np.int32).reshape(-1, 2), min_support)
