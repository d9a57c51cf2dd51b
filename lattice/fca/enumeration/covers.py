"""The cover pairs among concepts already found.

Each column outside a concept's intent cuts its extent down to a lower concept's. That concept is a
neighbour exactly when every column that its intent gains leads to it (Lindig 2000): when as many
columns lead there as its intent is longer.

The lower concept is recognised by a 64-bit fingerprint of its extent. This is exact, not merely
likely. Only extents of listed concepts are ever looked up, and their fingerprints are first checked
to differ from each other; should two agree, all are taken again with other salts.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from random import Random
from typing import Any, NamedTuple

import numpy as np

from lattice.compiled import hot_step, kernel, popcount
from lattice.fca import sets
from lattice.fca.enumeration.extents import Blocks, Trail, follow
from lattice.fca.enumeration.listing import Batch, Plan
from lattice.fca.enumeration.schedule import Workers, spread
from lattice.fca.enumeration.stack import Records
from lattice.fca.sets import Numbers
from lattice.progress import report

# A slot of a hash table, free while its print is 0. It holds a concept and the length of its
# intent; or, in the small table of one concept's cuts, the number of columns that lead there.
SLOT = np.dtype([("print", np.uint64), ("concept", np.int32), ("columns", np.int32)])
CUT = np.dtype([("print", np.uint64), ("rows", np.int64)])
BATCH_EDGES = 1 << 20
STEPS_PER_LOOKUP = 20


class Known(NamedTuple):
    """The table and its concepts."""

    blocks: Blocks
    salts: Any
    indptr: Numbers
    indices: Numbers
    least: int
    bottom: int
    """The concept with no rows, or -1."""


class Span(NamedTuple):
    """The concepts still to go through."""

    start: int
    stop: int

    def split(self) -> list[Span]:
        """Two halves, or itself."""
        middle = (self.start + self.stop) // 2
        return (
            [Span(self.start, middle), Span(middle, self.stop)] if middle > self.start else [self]
        )

    def after(self, end: int) -> Span | None:
        """What is left from ``end`` on."""
        return Span(end, self.stop) if end < self.stop else None


class Done(NamedTuple):
    """What one slice did."""

    steps: int
    concepts: int
    edges: Numbers


def cover_pairs(plan: Plan, concepts: Batch, numbers: Numbers, workers: Workers) -> Numbers:
    """The original table's (lower, upper) pairs, where concept ``i`` is called ``numbers[i]``."""
    if not len(numbers):
        return np.empty((0, 2), np.int32)
    blocks, everything = _blocks(plan, concepts), Span(0, len(numbers))
    bottom = numbers[concepts.weights == 0].max(initial=-1)
    prints = np.empty(len(numbers), np.uint64)
    for seed in count():
        salts = _salts(seed, len(blocks.everyone))
        known = Known(blocks, salts, *sets.unsigned(concepts.intents), plan.least, int(bottom))
        list(_run("extents", partial(_fingerprints, known, prints), everything, workers))
        slots = np.zeros(1 << (3 * len(numbers) // 2).bit_length(), SLOT)
        if _index.for_work(10 * len(numbers))(known, prints, numbers, slots):
            break
    edges = _run("edges", partial(_edges, known, slots, numbers), everything, workers)
    keys = np.concatenate([_turned(k) if plan.table.flipped else k for k in edges])
    keys.sort()
    return keys.astype("<i8", copy=False).view("<i4").reshape(-1, 2)


def _turned(edges: Numbers) -> Numbers:
    return edges << 32 | edges >> 32


def _salts(seed: int, count: int) -> Any:
    """An odd random word for each block."""
    return np.frombuffer(Random(seed).randbytes(8 * count), np.uint64) | np.uint64(1)


def _blocks(plan: Plan, concepts: Batch) -> Blocks:
    """The table in blocks of whichever height means less to read.

    A row is repeated as often as it weighs, up to the least weight, so that bits can be counted.
    """
    table = plan.table
    repeats = np.minimum(table.row_classes.sizes, max(plan.least, 1))
    rows = sets.take(*table.rows, np.arange(table.rows.height).repeat(repeats))
    tall = Blocks.of(rows, table.width, 64)
    tall_words = np.minimum(concepts.weights, len(tall.everyone)).sum() * len(tall.by_block)
    flat_words = np.minimum(concepts.weights, rows.height).sum() * len(rows.indices)
    if tall_words * float(rows.height) < flat_words * float(len(tall.everyone)):
        return tall
    return Blocks.of(rows, table.width, 1)


def _run(
    stage: str,
    advance: Callable[[Span, int], tuple[Done, Span | None]],
    span: Span,
    workers: Workers,
) -> Iterator[Numbers]:
    finished = 0
    for done in spread(advance, span, Workers(workers.jobs)):
        finished += done.concepts
        report(stage, finished, span.stop)
        yield done.edges


def _fingerprints(known: Known, prints: Any, span: Span, steps: int) -> tuple[Done, Span | None]:
    take = _take_fingerprints.for_work(len(prints))
    end, spent = take(known, Trail.through(known.blocks), *span, steps, prints)
    _take_fingerprints.for_work(spent)
    return Done(spent, end - span.start, np.empty(0, np.int64)), span.after(end)


def _edges(
    known: Known, slots: Records, numbers: Numbers, span: Span, steps: int
) -> tuple[Done, Span | None]:
    width = len(known.blocks.column_starts) - 1
    cuts, met = np.zeros(width, CUT), np.empty(width + 1, np.uint64)
    targets = np.zeros(2 << width.bit_length(), SLOT)
    edges = np.empty(BATCH_EDGES + width + 1, np.int64)
    trail = Trail.through(known.blocks)
    find = _find_edges.for_work(len(numbers))
    end, spent, found = find(known, slots, numbers, trail, cuts, met, targets, *span, steps, edges)
    _find_edges.for_work(spent)
    return Done(spent, end - span.start, edges[:found].copy()), span.after(end)


@hot_step
def _mix(word: Any, salt: Any) -> Any:
    """One block's share of a fingerprint. It is 0 for the empty word and no other."""
    mixed = word * salt
    return (mixed ^ mixed >> np.uint64(32)) * salt


@hot_step
def _probe(slots: Records, size: int, fingerprint: Any) -> int:
    """The slot that has this fingerprint, or else the free one where it belongs."""
    last = np.uint64(size - 1)
    slot = fingerprint >> np.uint64(32) & last
    while slots[slot]["print"] != fingerprint and slots[slot]["print"] != 0:
        slot = (slot + np.uint64(1)) & last
    return slot


@kernel
def _take_fingerprints(
    known: Known, trail: Trail, concept: int, stop: int, steps: int, prints: Any
) -> tuple[int, int]:
    spent = 0
    while concept < stop and spent < steps:
        intent = known.indices[known.indptr[concept] : known.indptr[concept + 1]]
        start, end, effort = follow(known.blocks, trail, intent)
        fingerprint = np.uint64(0)
        for pair in trail.pairs[start:end]:
            fingerprint += _mix(pair["word"], known.salts[pair["number"]])
        prints[concept] = fingerprint
        spent += effort + end - start + STEPS_PER_LOOKUP
        concept += 1
    return concept, spent


@kernel
def _index(known: Known, prints: Any, numbers: Numbers, slots: Records) -> bool:
    """Enter every concept that has rows. False if two have the same fingerprint, or one has 0."""
    for concept in range(len(prints)):
        if numbers[concept] != known.bottom:
            slot = slots[_probe(slots, len(slots), prints[concept])]
            if slot["print"] == prints[concept]:
                return False
            slot["print"], slot["concept"] = prints[concept], numbers[concept]
            slot["columns"] = known.indptr[concept + 1] - known.indptr[concept]
    return True


@kernel
def _find_edges(
    known: Known,
    slots: Records,
    numbers: Numbers,
    trail: Trail,
    cuts: Records,
    met: Any,
    targets: Records,
    concept: int,
    stop: int,
    steps: int,
    edges: Numbers,
) -> tuple[int, int, int]:
    spent = found = 0
    while concept < stop and spent < steps and found < BATCH_EDGES:
        intent = known.indices[known.indptr[concept] : known.indptr[concept + 1]]
        start, end, effort = follow(known.blocks, trail, intent)
        columns, words = _cut_by_every_column(known, trail.pairs[start:end], cuts, met)
        for column in intent:
            cuts[column]["rows"] = 0
        distinct = _count_leads(known.least, cuts, met[:columns], targets)
        upper = np.int64(numbers[concept]) << 32
        for place in met[:distinct]:
            target = targets[place]
            lower = slots[_probe(slots, len(slots), target["print"])]
            edges[found] = upper | lower["concept"]
            found += lower["columns"] - len(intent) == target["columns"]
            target["print"], target["columns"] = 0, 0
        if distinct == 0 and known.bottom >= 0 and known.bottom != numbers[concept]:
            edges[found] = upper | known.bottom
            found += 1
        spent += effort + 2 * words + STEPS_PER_LOOKUP * (distinct + 1)
        concept += 1
    return concept, spent, found


@hot_step
def _cut_by_every_column(known: Known, extent: Records, cuts: Records, met: Any) -> tuple[int, int]:
    """Fingerprint and count each column's part of the extent. Returns the columns met and the work."""
    blocks, columns, words = known.blocks, 0, 0
    for pair in extent:
        block, rows = pair["number"], pair["word"]
        salt = known.salts[block]
        start, end = blocks.block_starts[block], blocks.block_starts[block + np.uint64(1)]
        words += np.int64(end - start)
        for place in range(start, end):
            column, word = blocks.by_block[place]["number"], blocks.by_block[place]["word"] & rows
            cut = cuts[column]
            met[np.uint64(columns)] = column
            columns += (cut["rows"] == 0) & (word != 0)
            cut["rows"] += popcount(word)
            cut["print"] += _mix(word, salt)
    return columns, words


@hot_step
def _count_leads(least: int, cuts: Records, met: Any, targets: Records) -> int:
    """Count the columns that lead to each part large enough, and clear the cuts.

    The parts' slots in ``targets`` take the place of the columns in ``met``. Returns how many.
    """
    size, distinct = 2, 0
    while size < 2 * len(met):
        size *= 2
    for column in met:
        cut = cuts[column]
        if cut["rows"] >= max(least, 1):
            slot = _probe(targets, size, cut["print"])
            met[distinct] = slot
            distinct += targets[slot]["columns"] == 0
            targets[slot]["print"] = cut["print"]
            targets[slot]["columns"] += 1
        cut["rows"], cut["print"] = 0, 0
    return distinct
