"""From sentences or a table to the lattice in one call, and from a saved lattice back."""

from collections.abc import Iterable
from concurrent.futures import Executor
from typing import Any

from lattice.corpus.corpus import Corpus
from lattice.errors import InputError
from lattice.fca.lattice import Lattice, concept_lattice
from lattice.fca.table import Table
from lattice.files import FilePath
from lattice.syntax.substrings import substring_table


def build(
    source: Corpus | Iterable[str] | Table,
    *,
    min_support: int = 0,
    jobs: int | None = None,
    executor: Executor | None = None,
    **table_options: Any,
) -> Lattice:
    """Every concept of a table, with their order. Sentences go through `substring_table` first.

    >>> concepts = build(["the man died", "the dog died"])
    >>> concepts.concept_of("man").contexts
    ('the □ died',)
    """
    if not isinstance(source, Table):
        source = substring_table(source, **table_options)
    elif table_options:
        raise InputError(f"{min(table_options)} applies to sentences, and this is a table.")
    return concept_lattice(source, min_support, jobs, executor)


def load(path: FilePath) -> Lattice:
    """The lattice that `Lattice.save` or `lattice build -o` wrote."""
    from lattice.fca.saved import load_lattice
    from lattice.syntax.saved import table_from_json

    return load_lattice(path, table_from_json)
