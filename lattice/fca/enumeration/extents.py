"""The extents of concepts that are known by their intents.

Rows are packed in *blocks* of up to 64, and a set of rows is an ascending list of (block, word)
pairs with no empty word. A dense table has tall blocks; a sparse one has a row in each.

An extent is the intersection of its intent's columns. The search lists intents with long common
prefixes, so the `Trail` keeps the extent of every prefix of the last one. Level ``k`` of it lies in
``pairs[bounds[k]:bounds[k + 1]]`` and is no longer than the ``k``-th column, so it cannot overflow.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from lattice.compiled import hot_step, kernel, trailing_zeros
from lattice.fca import sets
from lattice.fca.enumeration.clarify import transpose
from lattice.fca.enumeration.stack import Records
from lattice.fca.sets import Numbers, Sets

# In a list of rows the number is a block, and in a block it is a column.
PAIR = np.dtype([("number", np.uint64), ("word", np.uint64)])


class Blocks(NamedTuple):
    """A table's words, listed by block and again by column."""

    height: int
    block_starts: Any
    by_block: Records
    column_starts: Any
    by_column: Records
    everyone: Records
    """The set of all rows."""

    @staticmethod
    def of(rows: Sets, width: int, height: int) -> Blocks:
        """Pack a table in blocks of this many rows."""
        everyone = np.arange(rows.height)
        columns = transpose(rows, everyone, width)
        column_starts, by_column = _packed(columns, height)
        blocks = by_column["number"].astype(np.int64)
        block_starts, order = sets.from_pairs(
            blocks, np.arange(len(blocks)), -(-rows.height // height)
        )
        by_block = by_column.take(order)
        by_block["number"] = sets.owners(column_starts)[order]
        return Blocks(
            height,
            block_starts.view(np.uint64),
            by_block,
            column_starts.view(np.uint64),
            by_column,
            _packed(Sets(sets.offsets([rows.height]), everyone), height)[1],
        )


def _packed(row_sets: Sets, height: int) -> tuple[Numbers, Records]:
    blocks, bits = np.divmod(row_sets.indices, height)
    keys = sets.owners(row_sets.indptr).astype(np.int64) << 32 | blocks
    firsts = np.flatnonzero(np.diff(keys, prepend=-1))
    pairs = np.empty(len(firsts), PAIR)
    pairs["number"] = blocks[firsts]
    pairs["word"] = np.bitwise_or.reduceat(np.uint64(1) << bits.astype(np.uint64), firsts)
    return firsts.searchsorted(row_sets.indptr), pairs


class Trail(NamedTuple):
    """The extents of the prefixes of the last intent."""

    columns: Numbers
    """The last intent, ended by -1."""
    bounds: Numbers
    pairs: Records

    @staticmethod
    def through(blocks: Blocks) -> Trail:
        """A trail at its start, the empty intent."""
        width, height = len(blocks.column_starts) - 1, len(blocks.everyone)
        trail = Trail(
            np.empty(width + 1, np.int64),
            np.empty(width + 2, np.int64),
            np.empty(height + len(blocks.by_column) + 1, PAIR),
        )
        trail.columns[0], trail.bounds[:2], trail.pairs[:height] = -1, (0, height), blocks.everyone
        return trail


@hot_step
def follow(blocks: Blocks, trail: Trail, intent: Any) -> tuple[int, int, int]:
    """Where this intent's extent starts and ends in ``trail.pairs``, and the steps it took."""
    level = steps = 0
    while level < len(intent) and trail.columns[level] == intent[level]:
        level += 1
    while level < len(intent):
        column, start, end = intent[level], trail.bounds[level], trail.bounds[level + 1]
        if end - start == len(blocks.everyone):
            length = _cut_from_all(blocks, trail.pairs[start:end], column, trail.pairs[end:])
            steps += length
        else:
            length = _cut(blocks, trail.pairs[start:end], column, trail.pairs[end:])
            steps += 4 * (end - start)
        trail.columns[level], trail.columns[level + 1] = column, -1
        trail.bounds[level + 2] = end + length
        level += 1
    return trail.bounds[level], trail.bounds[level + 1], steps + 2 * level


@hot_step
def _cut_from_all(blocks: Blocks, extent: Records, column: int, result: Records) -> int:
    """Intersect a column with an extent that has every block, and so can be indexed by block."""
    length = 0
    for place in range(blocks.column_starts[column], blocks.column_starts[column + 1]):
        block = blocks.by_column[place]["number"]
        word = blocks.by_column[place]["word"] & extent[block]["word"]
        result[length]["number"], result[length]["word"] = block, word
        length += word != 0
    return length


@hot_step
def _cut(blocks: Blocks, extent: Records, column: int, result: Records) -> int:
    """Intersect a column with an extent, by a binary search in each of its blocks."""
    length, one = 0, np.uint64(1)
    for pair in extent:
        place = blocks.block_starts[pair["number"]]
        span = blocks.block_starts[pair["number"] + one] - place
        while span > one:
            half = span >> one
            place += half * np.uint64(blocks.by_block[place + half]["number"] <= column)
            span -= half
        entry = blocks.by_block[place]
        word = pair["word"] & entry["word"] * np.uint64(entry["number"] == column)
        result[length]["number"], result[length]["word"] = pair["number"], word
        length += word != 0
    return length


def extents_of(blocks: Blocks, intents: Sets, most_rows: Numbers) -> Sets:
    """The rows that have each intent, given a bound on their numbers. A bound of 0 skips one."""
    ends, rows = np.zeros(intents.height + 1, np.int64), np.empty(most_rows.sum(), np.int32)
    work = 10 * (len(intents.indices) + len(rows))
    trail, wanted = Trail.through(blocks), most_rows > 0
    _list_extents.for_work(work)(blocks, trail, *sets.unsigned(intents), wanted, ends[1:], rows)
    return Sets(ends, rows[: ends[-1]])


@kernel
def _list_extents(
    blocks: Blocks,
    trail: Trail,
    indptr: Numbers,
    indices: Numbers,
    wanted: Any,
    ends: Numbers,
    rows: Numbers,
) -> None:
    count = 0
    for concept in range(len(ends)):
        if wanted[concept]:
            start, end, _ = follow(blocks, trail, indices[indptr[concept] : indptr[concept + 1]])
            for pair in trail.pairs[start:end]:
                word = pair["word"]
                while word:
                    rows[count] = np.int64(pair["number"]) * blocks.height + trailing_zeros(word)
                    word &= word - np.uint64(1)
                    count += 1
        ends[concept] = count
