"""The scales. Each turns a column into attributes, and says which rows have each of them."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lattice.errors import InputError
from lattice.fca.names import composed, quoted
from lattice.fca.scaling.column import Column
from lattice.fca.scaling.quantities import DAY, Axis, moment, number
from lattice.fca.sets import Numbers
from lattice.progress import note
from lattice.wording import counted

MAX_BINS = 10_000
DEFAULT_BINS = 4
WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
# As numbers, postcodes and long identifiers would lose digits.
_CODE = re.compile(r"0\d+|\d{16,}")

Points = NDArray[np.float64]
Level = tuple[str, float]


class Attribute(NamedTuple):
    """A name, and the rows that have it, in any order."""

    name: str
    rows: Numbers


class Interval(NamedTuple):
    """An attribute of the values that are at least `low` and below `high`."""

    name: str
    low: float
    high: float


def nominal(column: Column, _: str = "") -> list[Attribute]:
    """One attribute for each value."""
    is_coded = column.is_ambiguous or any(map(_CODE.fullmatch, column.values))
    if column.is_quantitative and not is_coded:
        return _each(column, *_levels(column, ""))
    return _each(column, *_word_levels(column))


def ordinal(sides: str, column: Column, listed: str) -> list[Attribute]:
    """For each value or threshold, the attribute of being at most that (≤), at least (≥), or both.

    With both, every interval between two levels is an extent.
    """
    points, levels = _levels(column, listed)
    bounds = {"≤": _at_most, "≥": _at_least}
    return _within(column, points, [own for side in sides for own in bounds[side](column, levels)])


def biordinal(column: Column, listed: str) -> list[Attribute]:
    """Two poles: "at most" for the low levels, and "at least" for the high ones.

    Slashes part the list into low and high, or low, neutral and high. Without a slash, the
    lower half of the levels is low, the upper half is high, and a middle one is neutral.
    """
    points, levels = _levels(column, listed.replace("/", ","))
    parts = [len(_items(part)) for part in listed.split("/")]
    if len(parts) > 3:
        cause = "biordinal takes low/high or low/neutral/high, as in biordinal:1,2/4,5."
        raise InputError(cause, column=column.name)
    low, high = (parts[0], parts[-1]) if len(parts) > 1 else (len(levels) // 2,) * 2
    poles = [*_at_most(column, levels[:low]), *_at_least(column, levels[len(levels) - high :])]
    return _within(column, points, poles)


def bins(column: Column, count: str) -> list[Attribute]:
    """Intervals of equal width between the least and the greatest value."""
    axis, parts = _axis(column), _count(column, count)
    low, high = float(np.nanmin(axis.points)), float(np.nanmax(axis.points))
    if low == high:
        return nominal(column)
    width = high / parts - low / parts
    digits = 0 if axis.is_temporal else 3 - math.floor(math.log10(width))
    points = [round(low + width * part, digits) for part in range(1, parts)]
    return _cut(column, axis, _at_midnight(axis, points))


def quantiles(column: Column, count: str) -> list[Attribute]:
    """Intervals that hold about as many objects each."""
    axis, parts = _axis(column), _count(column, count)
    values = axis.points[column.codes]
    known = np.sort(values[~np.isnan(values)])
    points = known[np.arange(1, parts) * len(known) // parts]
    above_least = known[known > known[0]]
    if len(above_least) == 0:
        return nominal(column)
    return _cut(column, axis, _at_midnight(axis, np.maximum(points, above_least[0]).tolist()))


def cuts(column: Column, listed: str) -> list[Attribute]:
    """Intervals between the given points."""
    axis = _axis(column)
    points = [axis.parse(item) for item in listed.split(",")]
    if None in points:
        cause = "cuts takes numbers, dates or times, as in cuts:18,65 or cuts:2024-01-31."
        raise InputError(cause, column=column.name)
    return _cut(column, axis, [point for point in points if point is not None])


def calendar(part: Callable[[datetime], int], name: str, column: Column, _: str) -> list[Attribute]:
    """One attribute for each year, month, day of the week or hour."""
    axis = _axis(column)
    if axis.words or axis.kind not in ("date", "time" if name == "hour" else "date"):
        code = axis.words[0] if axis.words else int(np.argmin(np.isnan(axis.points)))
        cause = f"found {quoted(column.values[code])}, but this scale needs dates."
        raise column.error(code, cause, "Write them as 2024-01-31 or 2024-01-31 08:30.")
    points = np.array([p if math.isnan(p) else part(moment(p)) for p in axis.points.tolist()])
    levels = np.unique(points[~np.isnan(points)]).astype(int).tolist()
    named = [(WEEKDAYS[level] if name == "weekday" else str(level), level) for level in levels]
    return _each(column, points, named, f".{name}")


def from_table(column: Column, path: str) -> list[Attribute]:
    """The attributes of a table whose objects are the column's values."""
    from lattice.fca.formats.files import read_scale

    if not path:
        raise InputError("table takes a file, as in table:colours.cxt.", column=column.name)
    scale = read_scale(path)
    rows = {_key(name): row for row, name in enumerate(scale.objects)}
    for code, value in enumerate(column.values):
        if _key(value) not in rows and not column.missing[code]:
            cause = f"found {quoted(value)}, which is no object of the scale {path}."
            raise column.error(code, cause, "Add a row for it there.")
    row_of = np.array([rows.get(_key(value), -1) for value in column.values], np.int64)
    return [
        Attribute(f"{column.name}:{name}", rows_with(column, np.isin(row_of, scale.column(place))))
        for place, name in enumerate(scale.attributes)
    ]


def skip(column: Column, _: str) -> list[Attribute]:
    """No attribute at all."""
    return []


SCALES: dict[str, Callable[[Column, str], list[Attribute]]] = {
    "nominal": nominal,
    "ordinal": partial(ordinal, "≤"),
    "at-least": partial(ordinal, "≥"),
    "interordinal": partial(ordinal, "≤≥"),
    "biordinal": biordinal,
    "bins": bins,
    "quantiles": quantiles,
    "cuts": cuts,
    "year": partial(calendar, lambda date: date.year, "year"),
    "month": partial(calendar, lambda date: date.month, "month"),
    "weekday": partial(calendar, datetime.weekday, "weekday"),
    "hour": partial(calendar, lambda date: date.hour, "hour"),
    "table": from_table,
    "skip": skip,
}
WITHOUT_ARGUMENT = ("auto", "nominal", "year", "month", "weekday", "hour", "skip")


def rows_with(column: Column, chosen: Sequence[bool] | NDArray[np.bool_]) -> Numbers:
    """The rows whose value is among those chosen."""
    return np.flatnonzero(np.asarray(chosen, np.bool_)[column.codes]).astype(np.int32)


def _within(column: Column, points: Points, intervals: Sequence[Interval]) -> list[Attribute]:
    """With the rows sorted by their points, each interval holds a run of them, and is no copy."""
    order = np.argsort(points[column.codes], kind="stable").astype(np.int32)
    bounds = points[column.codes[order]].searchsorted([each[1:] for each in intervals])
    return [
        Attribute(interval.name, order[start:end])
        for interval, (start, end) in zip(intervals, bounds.tolist(), strict=True)
    ]


def _each(column: Column, points: Points, levels: list[Level], part: str = "") -> list[Attribute]:
    named = [Interval(f"{column.name}{part}={name}", at, _above(at)) for name, at in levels]
    return _within(column, points, named)


def _at_most(column: Column, levels: Iterable[Level]) -> list[Interval]:
    return [Interval(f"{column.name}<={name}", -math.inf, _above(at)) for name, at in levels]


def _at_least(column: Column, levels: Iterable[Level]) -> list[Interval]:
    return [Interval(f"{column.name}>={name}", at, math.inf) for name, at in levels]


def _above(point: float) -> float:
    return math.nextafter(point, math.inf)


def _cut(column: Column, axis: Axis, points: list[float]) -> list[Attribute]:
    """The intervals between some points, and an attribute for each word among the quantities."""
    intervals = []
    for low, high in pairwise([-math.inf, *sorted(set(points)), math.inf]):
        if high == math.inf:
            name = f"{column.name}>={axis.spell(low)}"
        elif low == -math.inf:
            name = f"{column.name}<{axis.spell(high)}"
        else:
            name = f"{axis.spell(low)}<={column.name}<{axis.spell(high)}"
        intervals.append(Interval(name, low, high))
    if axis.words:
        note(
            f"{quoted(column.name)} has {counted(len(axis.words), 'value')} that no interval can "
            f"hold, such as {quoted(column.values[axis.words[0]])}. Each is an attribute."
        )
    words = [(column.values[code], float(code)) for code in axis.words]
    codes = np.arange(len(column.values), dtype=np.float64)
    return _within(column, axis.points, intervals) + _each(column, codes, words)


def _at_midnight(axis: Axis, points: list[float]) -> list[float]:
    """Dates to cut at lose their time of day, unless that would empty an interval."""
    if axis.kind != "date":
        return points
    ends = [float(np.nanmin(axis.points)), *sorted(set(points))]
    is_coarse = all(later - earlier >= 2 * DAY for earlier, later in pairwise(ends))
    return [point // DAY * DAY for point in points] if is_coarse else points


def _count(column: Column, count: str) -> int:
    parts = number(count) if count else DEFAULT_BINS
    if parts is None or parts != int(parts) or not 2 <= parts <= MAX_BINS:
        cause = f"found {quoted(count)}, but there can be from 2 to {MAX_BINS:,} intervals."
        raise InputError(cause, "To cut at points of your own, use cuts:18,65.", column=column.name)
    return int(parts)


def _axis(column: Column, allow_words: bool = True) -> Axis:
    axis = column.axis
    if axis is None or (axis.words and not allow_words):
        code = axis.words[0] if axis else int(np.argmin([*column.missing, True]))
        found = quoted(column.values[code]) if column.values else "no cell"
        way_out = "Write numbers as 1234.5, and dates as 2024-01-31."
        if not allow_words:
            way_out += " For words, give their order, as in ordinal:low,medium,high."
        raise column.error(code, f"found {found}, but this scale needs numbers or dates.", way_out)
    return axis


def _items(listed: str) -> list[str]:
    items = (composed(item.strip()) for item in re.split("[<,]", listed))
    return list(dict.fromkeys(filter(None, items)))


def _levels(column: Column, listed: str) -> tuple[Points, list[Level]]:
    """Each value's point, and the levels: all values, rising thresholds, or words in order."""
    if not (items := _items(listed)):
        axis = _axis(column, allow_words=False)
        levels = np.unique(axis.points[~np.isnan(axis.points)]).tolist()
        return axis.points, [(axis.spell(level), level) for level in levels]
    if column.readings:
        thresholds = [column.readings[0].parse(item) for item in items]
        rising = sorted({threshold for threshold in thresholds if threshold is not None})
        if thresholds == rising:
            axis = _axis(column, allow_words=False)
            return axis.points, [(axis.spell(level), level) for level in rising]
    ranks = {item.lower(): rank for rank, item in enumerate(items)}
    ranks |= {item: rank for rank, item in enumerate(items)}
    points = [ranks.get(value, ranks.get(value.lower(), math.nan)) for value in column.values]
    for code, value in enumerate(column.values):
        if math.isnan(points[code]) and not column.missing[code]:
            cause = f"found {quoted(value)}, which has no place in the order given."
            raise column.error(code, cause, "Add it to the list, or give thresholds that rise.")
    return np.array(points, np.float64), [(item, rank) for rank, item in enumerate(items)]


def _word_levels(column: Column) -> tuple[Points, list[Level]]:
    """Pond, pond and POND are one word. Codes such as Aa and aa, or AaBb, keep their case."""
    first_spelling: dict[str, str] = {}
    words = []
    values = [" ".join(value.split()) for value in column.values]
    for value in values:
        is_word = len(value) > 2 and value in (value.upper(), value.capitalize(), value.title())
        words.append(first_spelling.setdefault(value.lower() if is_word else value, value))
    if respelled := [pair for pair in zip(values, words, strict=True) if pair[0] != pair[1]]:
        spelling, word = map(quoted, respelled[0])
        note(f"Case is ignored in {quoted(column.name)}: {spelling} is {word}.")
    known = {word for word, missing in zip(words, column.missing, strict=True) if not missing}
    ranks = {word: float(rank) for rank, word in enumerate(sorted(known))}
    return np.array([ranks.get(word, np.nan) for word in words], np.float64), list(ranks.items())


def _key(value: str) -> str | float:
    """2 and 2.0 name the same object of a scale."""
    found = number(value)
    return value if found is None else found
