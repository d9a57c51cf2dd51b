"""The scales. Each ranks a column's values, and gives every attribute an interval of ranks."""

import math
import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lattice.errors import InputError
from lattice.fca.names import composed, quoted
from lattice.fca.scaling.column import Column, number
from lattice.progress import note

MAX_BINS = 10_000
DEFAULT_BINS = 4

_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ][\d:.]+)?|")


class Interval(NamedTuple):
    """An attribute, held by the objects whose rank is at least `low` and below `high`."""

    name: str
    low: float
    high: float


class Scaled(NamedTuple):
    """The rank of each of a column's values, NaN if it is unknown; and the attributes."""

    ranks: NDArray[np.float64]
    attributes: list[Interval]


def nominal(column: Column, _: str) -> Scaled:
    """One attribute for each value."""
    if column.is_numeric:
        ranks, levels = _numeric_levels(column)
    else:
        ranks, levels = _word_levels(column)
    return Scaled(ranks, [Interval(f"{column.name}={v}", r, r + 1) for r, v in enumerate(levels)])


def ordinal(column: Column, order: str) -> Scaled:
    """For each value, the attribute of being at most that."""
    ranks, levels = _ordered_levels(column, order)
    return Scaled(ranks, [Interval(f"{column.name}<={v}", 0, r + 1) for r, v in enumerate(levels)])


def at_least(column: Column, order: str) -> Scaled:
    """For each value, the attribute of being at least that."""
    ranks, levels = _ordered_levels(column, order)
    return Scaled(
        ranks, [Interval(f"{column.name}>={v}", r, math.inf) for r, v in enumerate(levels)]
    )


def interordinal(column: Column, order: str) -> Scaled:
    """Both ordinal scales, so that every interval of values is an extent."""
    ranks, at_most = ordinal(column, order)
    return Scaled(ranks, at_most + at_least(column, order).attributes)


def bins(column: Column, count: str) -> Scaled:
    """Intervals of equal width between the least and the greatest value."""
    values, parts = _numbers(column), _count(column, count)
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    if low == high:
        return nominal(column, "")
    width = high / parts - low / parts
    digits = 3 - math.floor(math.log10(width))
    return _cut(column, [round(low + width * part, digits) for part in range(1, parts)])


def quantiles(column: Column, count: str) -> Scaled:
    """Intervals that hold about as many objects each."""
    values, parts = _numbers(column)[column.codes], _count(column, count)
    known = np.sort(values[~np.isnan(values)])
    points = known[np.arange(1, parts) * len(known) // parts]
    above_least = known[known > known[0]]
    if len(above_least) == 0:
        return nominal(column, "")
    return _cut(column, np.maximum(points, above_least[0]).tolist())


def cuts(column: Column, points: str) -> Scaled:
    """Intervals between the given points."""
    parsed = [number(point.strip()) for point in points.split(",")]
    if None in parsed:
        raise InputError("cuts takes numbers, as in cuts:18,65.", column=column.name)
    return _cut(column, [point for point in parsed if point is not None])


def skip(column: Column, _: str) -> Scaled:
    """No attribute at all."""
    return Scaled(np.zeros(len(column.values)), [])


SCALES: dict[str, Callable[[Column, str], Scaled]] = {
    "nominal": nominal,
    "ordinal": ordinal,
    "at-least": at_least,
    "interordinal": interordinal,
    "bins": bins,
    "quantiles": quantiles,
    "cuts": cuts,
    "skip": skip,
}


def _cut(column: Column, points: list[float]) -> Scaled:
    attributes = []
    for low, high in pairwise([-math.inf, *sorted(set(points)), math.inf]):
        if high == math.inf:
            name = f"{column.name}>={_spelled(low)}"
        elif low == -math.inf:
            name = f"{column.name}<{_spelled(high)}"
        else:
            name = f"{_spelled(low)}<={column.name}<{_spelled(high)}"
        attributes.append(Interval(name, low, high))
    return Scaled(_numbers(column), attributes)


def _count(column: Column, count: str) -> int:
    parts = number(count) if count else DEFAULT_BINS
    if parts is None or parts != int(parts) or not 2 <= parts <= MAX_BINS:
        cause = f"found {quoted(count)}, but there can be from 2 to {MAX_BINS:,} intervals."
        raise InputError(cause, "To cut at points of your own, use cuts:18,65.", column=column.name)
    return int(parts)


def _numbers(column: Column, hint: str = "") -> NDArray[np.float64]:
    if not column.is_numeric:
        code = column.numbers.index(None) if None in column.numbers else 0
        found = quoted(column.values[code]) if column.values else "no cell"
        way_out = f"Write numbers as 1234.5, and dates as 2024-01-31. {hint}"
        raise column.error(code, f"found {found}, but this scale needs numbers.", way_out.strip())
    return np.array(column.numbers, np.float64)


def _ordered_levels(column: Column, order: str) -> tuple[NDArray[np.float64], list[str]]:
    if order:
        listed = (composed(value.strip()) for value in re.split("[<,]", order))
        return _listed_levels(column, list(dict.fromkeys(listed)))
    if all(map(_ISO_DATE.fullmatch, column.values)):
        return _listed_levels(column, sorted(filter(None, column.values)))
    return _numeric_levels(column)


def _numeric_levels(column: Column) -> tuple[NDArray[np.float64], list[str]]:
    values = _numbers(column, "For words, give their order, as in ordinal:low,medium,high.")
    levels = np.unique(values[~np.isnan(values)])
    ranks = np.where(np.isnan(values), np.nan, levels.searchsorted(values))
    return ranks, [_spelled(level) for level in levels.tolist()]


def _word_levels(column: Column) -> tuple[NDArray[np.float64], list[str]]:
    """Pond, pond and POND are one word. Codes such as Aa and aa, or AaBb, keep their case."""
    first_spelling: dict[str, str] = {}
    words = []
    for value in column.values:
        is_word = len(value) > 2 and value in (value.upper(), value.capitalize(), value.title())
        words.append(first_spelling.setdefault(value.lower() if is_word else value, value))
    if respelled := [pair for pair in zip(column.values, words, strict=True) if pair[0] != pair[1]]:
        spelling, word = map(quoted, respelled[0])
        note(f"Case is ignored in {quoted(column.name)}: {spelling} is {word}.")
    ranks = {word: rank for rank, word in enumerate(sorted(set(words) - {"", "?"}))}
    return np.array([ranks.get(word, np.nan) for word in words], np.float64), list(ranks)


def _listed_levels(column: Column, levels: Sequence[str]) -> tuple[NDArray[np.float64], list[str]]:
    ranks = {"": math.nan, "?": math.nan} | {level: rank for rank, level in enumerate(levels)}
    for code, value in enumerate(column.values):
        if value not in ranks:
            cause = f"found {quoted(value)}, which has no place in the order given."
            raise column.error(code, cause, "Add it to the list after --scale.")
    return np.array([ranks[value] for value in column.values], np.float64), list(levels)


def _spelled(value: float) -> str:
    return repr(value + 0.0).removesuffix(".0")
