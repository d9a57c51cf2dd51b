"""The concepts there are to draw, in the order in which a picture takes them."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from lattice.errors import InputError, LimitError
from lattice.fca.concept import Concept
from lattice.fca.enumeration.stream import count_concepts
from lattice.fca.lattice import Lattice, small_lattice
from lattice.fca.rectangles import ladder
from lattice.fca.table import Table
from lattice.graphs import reachable
from lattice.ordering import distinct, in_turn
from lattice.progress import report
from lattice.syntax.table import SubstringTable
from lattice.syntax.variety import main_concepts, varied_concepts

Drawable = Table | Lattice | Sequence[Concept]

# The concepts of a table are counted up to here; past it a caption says "over".
MAX_COUNTED = 3_000_000
# A walk takes this many neighbours of each concept, the nearest.
BRANCHING = 7
# A grammar's lattice of at most this many concepts is drawn whole, with its meets.
WHOLE_GRAMMAR = 30


class Count(NamedTuple):
    """How many concepts there are, or else a number that they exceed."""

    concepts: int
    exact: bool = True


class Choice:
    """All the concepts of a table, which may be too many to list; or some that are listed."""

    def __init__(self, source: Drawable) -> None:
        if not isinstance(source, Table) and not source:
            raise InputError("there is no concept to draw.", "Lower --min-support.")
        self.table = source if isinstance(source, Table) else _table_of(source)
        self._listed = None if isinstance(source, Table) else source
        # A lattice less its small concepts is still closed under joins, and is walked as a table.
        self._min_support = source.min_support if isinstance(source, Lattice) else 0
        self._among = None if isinstance(source, Table | Lattice) else frozenset(source)
        self._ranked: list[Concept] = []

    @cached_property
    def count(self) -> Count:
        """How many there are. For a table this takes an enumeration."""
        if self._listed is not None:
            return Count(len(self._listed))
        try:
            return Count(count_concepts(self.table, max_concepts=MAX_COUNTED))
        except LimitError:
            return Count(MAX_COUNTED, exact=False)

    def whole(self, limit: int) -> Sequence[Concept] | None:
        """All of them, if they are at most `limit`."""
        if self._listed is None:
            self._listed = small_lattice(self.table, limit)
        return self._listed if self._listed is not None and len(self._listed) <= limit else None

    def main_size(self, limit: int) -> int | None:
        """How many concepts a picture of a pooled table or a grammar's should have, with the top.

        The rest of such a lattice is mostly variants of those. Other tables give `None`.
        """
        table = self.table
        if self._among is not None or not isinstance(table, SubstringTable):
            return None
        if table.fill == "grammar" and self.whole(WHOLE_GRAMMAR):
            return None
        main = main_concepts(table)
        main = islice(main, limit - 1) if table.fill == "pooled" else main
        concepts = set(filter(self.holds, main))
        return len({*concepts, table.top}) if concepts else None

    def best(self, size: int) -> list[Concept]:
        """All of them if `size` allows, and otherwise that many, varied and rich."""
        if (whole := self.whole(size)) is not None:
            return list(whole)
        for concept in islice(self._ranking, max(0, size - len(self._ranked))):
            self._ranked.append(concept)
            report("Concepts chosen", len(self._ranked), size)
        return self._ranked[:size]

    def around(self, concept: Concept, size: int) -> list[Concept]:
        """A concept, and some that are above it and below it."""
        if self._among is not None:
            related = [other for other in self._listed or () if other < concept or other > concept]
            related.sort(key=lambda other: abs(other.support - concept.support))
            return [concept, *related][:size]
        walks = [self._walk(concept, up, BRANCHING) for up in (True, False)]
        if concept.richness:
            # The nearest differ by a row or a column, so some far enough to be classes come too.
            table, rows, columns = self.table, concept.rows, concept.columns
            walks.append(table.closure(columns=c) for c in ladder(table, rows, columns))
            walks.append(table.closure(rows=r) for r in ladder(table.transposed, columns, rows))
        return [concept, *islice(distinct(filter(self.holds, in_turn(walks))), size - 1)]

    def holds(self, concept: Concept) -> bool:
        """Whether a concept of the table is one of them."""
        if self._among is not None:
            return concept in self._among
        return concept.support >= self._min_support

    def _walk(self, start: Concept, upwards: bool, limit: int | None = None) -> Iterator[Concept]:
        """Those strictly above or strictly below a concept, breadth first."""
        neighbours = Concept.upper_neighbours if upwards else Concept.lower_neighbours
        found = reachable(start, lambda concept: filter(self.holds, neighbours(concept, limit)))
        return islice(found, 1, None)

    @cached_property
    def _ranking(self) -> Iterator[Concept]:
        top, listed = self.table.top, self._listed
        is_every_concept = self._among is None and not self._min_support
        varied = varied_concepts(self.table, None if is_every_concept else listed)
        rest = self._walk(top, upwards=False) if listed is None else listed
        # The top joins them all, but alone it would show nothing.
        return distinct(filter(self.holds, chain(islice(varied, 2), [top], varied, rest)))


def _table_of(concepts: Lattice | Sequence[Concept]) -> Table:
    if isinstance(concepts, Lattice):
        return concepts.table
    if not isinstance(concepts[0], Concept):
        raise TypeError("a table, a lattice or concepts are wanted: lattice.build makes a lattice")
    return concepts[0].table
