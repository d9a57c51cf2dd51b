"""Count concepts, or go through them, without keeping them."""

from __future__ import annotations

import json
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from typing import NamedTuple

import numpy as np

from lattice.fca import sets
from lattice.fca.concept import Concept
from lattice.fca.enumeration.extents import Layout, Trail, extents_of
from lattice.fca.enumeration.listing import Limit, Plan
from lattice.fca.enumeration.schedule import FIXED_PACE, Workers
from lattice.fca.number_text import Field, Words, spell_lines
from lattice.fca.sets import Numbers, Sets
from lattice.fca.table import Table
from lattice.files import FilePath, writing

MAX_COUNTED = 100_000_000_000
MAX_STREAMED = 1_000_000_000
# A streamed line spells out its longer side only up to this many names.
MAX_NAMES = 100
# A stream must choose its layout before it has seen a concept.
TYPICAL_SUPPORTS = np.array([1000])


class Side(NamedTuple):
    """The extents, or the intents, of some concepts. One that was too large is left empty."""

    members: Sets
    sizes: Numbers


def count_concepts(
    table: Table,
    min_support: int = 0,
    jobs: int | None = None,
    executor: Executor | None = None,
    max_concepts: int = MAX_COUNTED,
) -> int:
    """The number of concepts of at least ``min_support`` objects, top and bottom included.

    >>> count_concepts(Table.from_rows([[0, 1], [0, 2], [1, 2]]))
    8
    """
    limit = Limit(max_concepts, "Count only the large ones with --min-support N.")
    return Plan.of(table, min_support).count(Workers(jobs, executor), limit)


def iter_concepts(
    table: Table, min_support: int = 0, jobs: int | None = None, executor: Executor | None = None
) -> Iterator[Concept]:
    """The concepts of at least ``min_support`` objects, as they are found.

    The order is the same whatever the jobs or the executor.
    """
    plan, workers = Plan.of(table, min_support), Workers(jobs, executor)
    for extents, intents in _sides(plan, workers, max(table.shape)):
        for number in range(len(extents.sizes)):
            yield table.concept(extents.members.row(number), intents.members.row(number))


def stream_concepts(
    table: Table,
    path: FilePath,
    min_support: int = 0,
    jobs: int | None = None,
    executor: Executor | None = None,
    max_concepts: int = MAX_STREAMED,
) -> int:
    """Write one JSON object for each concept, a line each, in flat memory. Returns how many."""
    plan, workers = Plan.of(table, min_support), Workers(jobs, executor)
    # Counting is far quicker than writing, so a refusal comes before the disk is touched.
    total = plan.count(workers, Limit(max_concepts, "Keep the large ones with --min-support N."))
    objects, attributes = _quoted(table.objects), _quoted(table.attributes)
    numbers = Words.numbers(max(table.shape) + 1)
    with writing(path) as file, closing(_sides(plan, workers, MAX_NAMES)) as sides:
        for extents, intents in sides:
            parts: list[Field | str] = [
                *('{"extent_size":', Field.one_of(extents.sizes, numbers)),
                *(',"intent_size":', Field.one_of(intents.sizes, numbers)),
                *_list_or_null(',"objects":', extents, objects, ""),
                *_list_or_null(',"attributes":', intents, attributes, "}\n"),
            ]
            file.write(spell_lines(parts, ","))
    return total


def _sides(
    plan: Plan, workers: Workers, most_rows: int
) -> Generator[tuple[Side, Side], None, None]:
    """Extents and intents in the original table, in batches of a bounded size."""
    table = plan.table
    layout = Layout.of(table.rows, table.width, TYPICAL_SUPPORTS)
    trail = Trail.through(layout)
    for intents, weights in plan.batches(workers, Limit(), FIXED_PACE):
        lengths = table.column_classes.count(intents)
        wanted = weights * (weights <= most_rows)
        for start, stop in sets.stretches(sets.offsets(lengths + wanted)):
            part = intents.part(start, stop)
            rows = table.row_classes.originals(extents_of(layout, trail, part, wanted[start:stop]))
            by_rows = Side(rows, weights[start:stop])
            by_columns = Side(table.column_classes.originals(part), lengths[start:stop])
            yield (by_columns, by_rows) if table.flipped else (by_rows, by_columns)


def _quoted(names: Sequence[str]) -> Words:
    return Words.of(map(json.JSONEncoder(ensure_ascii=False).encode, names))


def _list_or_null(key: str, side: Side, names: Words, end: str) -> list[Field]:
    left_out = (side.members.sizes < side.sizes).astype(np.int32)
    return [
        Field.one_of(left_out, Words.of([key + "[", key + "null"])),
        Field(side.members, names),
        Field.one_of(left_out, Words.of(["]" + end, end])),
    ]
