"""The concepts of a table, with their order."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import and_, or_
from typing import Literal, overload

import numpy as np

from lattice.errors import LimitError
from lattice.fca import sets
from lattice.fca.concept import Concept
from lattice.fca.enumeration.covers import cover_pairs
from lattice.fca.enumeration.direct import chain_lattice, is_chain, lattice_by_intersection
from lattice.fca.enumeration.listing import Batch, Enumeration, Limit
from lattice.fca.enumeration.order import standard_order
from lattice.fca.enumeration.schedule import Workers
from lattice.fca.sets import Numbers, Sets
from lattice.fca.support import least_support
from lattice.fca.table import Table
from lattice.files import FilePath, suffix
from lattice.wording import counted

MAX_CONCEPTS = 5_000_000
# The numbers in the sets that a lattice lists, for each concept that it may have.
MEMBERS_PER_CONCEPT = 25
WAY_OUT = (
    "Keep the large ones with --min-support N, only count them with --count, "
    "or stream them with -o FILE.jsonl."
)


@dataclass(frozen=True, eq=False, repr=False)
class Lattice(Sequence[Concept]):
    """The concepts of at least ``min_support`` objects, from the top down by falling support.

    Only one side of each concept is kept, in ``listed``; a `Concept` is made when asked for.
    Get one from `concept_lattice` or `build`.

    Attributes
    ----------
    table : Table
    min_support : int
        The fewest objects that its concepts have.
    edges : ndarray
        The cover pairs, as rows of (lower, upper) positions.
    extent_sizes, intent_sizes : ndarray
        The numbers of objects and of attributes of each concept.

    Examples
    --------
    >>> concepts = concept_lattice(Table.from_rows([[0, 1], [1]], ["duck", "carp"]))
    >>> [concept.objects for concept in concepts], concepts.edges.tolist()
    ([('duck', 'carp'), ('duck',)], [[1, 0]])
    """

    table: Table
    min_support: int
    side: Literal["intents", "extents"]
    listed: Sets
    extent_sizes: Numbers
    intent_sizes: Numbers
    edges: Numbers
    """The cover pairs, as rows of (lower, upper) positions, sorted by upper and then by lower."""

    def __post_init__(self) -> None:
        for array in (*self.listed, self.extent_sizes, self.intent_sizes, self.edges):
            array.flags.writeable = False

    def __len__(self) -> int:
        return self.listed.height

    @overload
    def __getitem__(self, index: int) -> Concept: ...
    @overload
    def __getitem__(self, index: slice) -> list[Concept]: ...
    def __getitem__(self, index: int | slice) -> Concept | list[Concept]:
        if isinstance(index, slice):
            return [self[position] for position in range(len(self))[index]]
        members = self.listed.row(range(len(self))[index])
        if self.side == "intents":
            return self.table.concept(self.table.extent_of(members), members)
        return self.table.concept(members, self.table.intent_of(members))

    def __contains__(self, value: object) -> bool:
        return (
            isinstance(value, Concept)
            and value.table == self.table
            and value.support >= self.min_support
        )

    def index(self, value: Concept, start: int = 0, stop: int | None = None) -> int:
        """Find the position of a concept, by binary search.

        Parameters
        ----------
        value : Concept
        start, stop : int, optional
            Look only between these positions.

        Returns
        -------
        int

        Raises
        ------
        ValueError
            If it is not there.
        """

        def key(position: int) -> tuple[int, list[int]]:
            return -int(self.extent_sizes[position]), self.listed.row(position).tolist()

        if value in self:
            members = value.columns if self.side == "intents" else value.rows
            sought = (-value.support, members.tolist())
            position = bisect_left(range(len(self)), sought, key=key)
            if position in range(len(self))[start:stop] and key(position) == sought:
                return position
        raise ValueError(f"{value!r} is not in the lattice")

    @cached_property
    def top(self) -> Concept:
        """The concept of all objects."""
        return self.table.top

    @cached_property
    def bottom(self) -> Concept:
        """The concept of all attributes. ``min_support`` may keep it out of the sequence."""
        return self.table.bottom

    @property
    def concept_of(self) -> Callable[..., Concept]:
        """The table's own `concept_of`, which gives the closure of some names."""
        return self.table.concept_of

    def meet(self, *concepts: Concept) -> Concept:
        """Find the greatest concept below all of these.

        Parameters
        ----------
        *concepts : Concept

        Returns
        -------
        Concept
            The top, if none is given.
        """
        return reduce(and_, concepts) if concepts else self.top

    def join(self, *concepts: Concept) -> Concept:
        """Find the least concept above all of these.

        Parameters
        ----------
        *concepts : Concept

        Returns
        -------
        Concept
            The bottom, if none is given.
        """
        return reduce(or_, concepts) if concepts else self.bottom

    def save(self, path: FilePath) -> None:
        """Write the lattice as JSON, with its table, or list its concepts as `write_concepts` does.

        Parameters
        ----------
        path : str or path
            ``.csv``, ``.tsv`` and ``.tex`` get the list. Only JSON can be read again.

        Raises
        ------
        InputError
            If the file cannot be written.
        """
        from lattice.fca.export import SEPARATORS, write_concepts
        from lattice.fca.saved import save_lattice

        (write_concepts if suffix(path) in SEPARATORS else save_lattice)(self, path)

    def __repr__(self) -> str:
        concepts, edges = counted(len(self), "concept"), counted(len(self.edges), "edge")
        return f"<Lattice of {concepts} and {edges}>"

    def _repr_html_(self) -> str:
        from lattice.view.notebook import html

        return html(self)


def concept_lattice(
    table: Table,
    min_support: int | str = 0,
    jobs: int | None = None,
    executor: Executor | None = None,
    max_concepts: int = MAX_CONCEPTS,
) -> Lattice:
    """Find a table's concepts, and the cover pairs among them.

    Parameters
    ----------
    table : Table
    min_support : int or str
        Leave out the concepts with fewer objects: a number, or a percentage such as ``"5%"``.
    jobs : int, optional
        The number of threads. Default: one for each core.
    executor : concurrent.futures.Executor, optional
        Search there, as on a cluster from `cluster_executor`.
    max_concepts : int
        Refuse a table with more. They are counted first, so this comes before they fill memory.

    Returns
    -------
    Lattice

    Raises
    ------
    InputError
        If `min_support` or `jobs` is not a number of the right kind.
    LimitError
        Past `max_concepts`.

    Examples
    --------
    >>> concept_lattice(Table.from_rows([[0, 1], [0, 2], [1, 2]]))
    <Lattice of 8 concepts and 12 edges>
    """
    workers, limit = Workers(jobs, executor), Limit(max_concepts, WAY_OUT)
    least = least_support(min_support, len(table.objects))
    if not (direct := lattice_by_intersection(table, least)):
        enumeration = Enumeration.of(table, least)
        if not is_chain(enumeration.table):
            enumeration.count(workers, limit)
            return _searched(table, least, enumeration, workers, max_concepts)
        direct = chain_lattice(table, least)
    intents, supports, edges = direct
    limit.check(len(supports))
    return Lattice(table, least, "intents", intents, supports, intents.sizes, edges)


def _searched(
    table: Table, min_support: int, enumeration: Enumeration, workers: Workers, max_concepts: int
) -> Lattice:
    found = _gather(enumeration, workers, MEMBERS_PER_CONCEPT * max(max_concepts, MAX_CONCEPTS))
    flipped = enumeration.table.flipped
    listed = enumeration.table.column_classes.originals(found.intents)
    sizes = (listed.sizes, found.weights) if flipped else (found.weights, listed.sizes)
    order = standard_order(sizes[0], listed)
    listed = sets.take(*listed, order)
    positions = np.empty(len(order), np.int32)
    positions[order] = np.arange(len(order))
    return Lattice(
        table,
        min_support,
        "extents" if flipped else "intents",
        listed,
        sizes[0][order],
        sizes[1][order],
        cover_pairs(enumeration, found, positions, workers),
    )


def _gather(enumeration: Enumeration, workers: Workers, most_members: int) -> Batch:
    batches, members = [], 0
    for batch in enumeration.batches(workers, Limit()):
        batches.append(batch)
        members += int(enumeration.table.column_classes.count(batch.intents).sum())
        if members > most_members:
            cause = f"the concepts would list more than {most_members:,} objects or attributes."
            raise LimitError(cause, WAY_OUT)
    weights = np.concatenate([np.empty(0, np.int64), *(batch.weights for batch in batches)])
    return Batch(sets.concatenate(batch.intents for batch in batches), weights)


def small_lattice(table: Table, limit: int) -> Lattice | None:
    """The lattice, if it has at most `limit` concepts."""
    # Each distinct row has a concept of its own, so rows spread over the table give a lower bound.
    sample = range(0, table.shape[0], 1 + table.shape[0] // max(4000, 10 * limit))
    if len({table.row(row).tobytes() for row in sample}) > limit:
        return None
    try:
        return concept_lattice(table, max_concepts=limit)
    except LimitError:
        return None
