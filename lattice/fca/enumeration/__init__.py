"""Counting and listing the concepts of a table."""

from collections.abc import Iterator
from concurrent.futures import Executor

from lattice.fca.concept import Concept
from lattice.fca.lattice import concept_lattice
from lattice.fca.table import Table


def count_concepts(
    table: Table, min_support: int = 0, jobs: int | None = None, executor: Executor | None = None
) -> int:
    """The number of concepts of at least ``min_support`` objects."""
    return len(concept_lattice(table, min_support, jobs, executor))


def iter_concepts(table: Table, min_support: int = 0) -> Iterator[Concept]:
    """The concepts of at least ``min_support`` objects."""
    return iter(concept_lattice(table, min_support))
