"""Which scale each column gets, and the table that comes of it."""

import shlex
from collections.abc import Sequence

import numpy as np

from lattice.errors import InputError, LimitError
from lattice.fca import sets
from lattice.fca.names import composed, distinct_names, printable, quoted
from lattice.fca.scaling.column import BALLOT_CROSSES, EXES, TICKS, Column, symbol
from lattice.fca.scaling.scales import DEFAULT_BINS, SCALES, Interval, Scaled
from lattice.fca.table import Table
from lattice.progress import note
from lattice.wording import listed

MAX_CROSSES = 50_000_000
# `auto` gives each number an attribute of its own up to this many, and cuts intervals beyond.
FEW_NUMBERS = 10


class Plan:
    """What ``--scale`` asked for: SCALE for every many-valued column, or COLUMN=SCALE for one."""

    def __init__(self, requests: str | Sequence[str] | None, names: Sequence[str]) -> None:
        self.default: str | None = None
        self.by_column: dict[str, str] = {}
        self.requests = [requests] if isinstance(requests, str) else list(requests or ())
        for request in map(composed, self.requests):
            if _is_scale(request):
                self.default = request
                continue
            splits = [(request[:at], request[at + 1 :]) for at, c in enumerate(request) if c == "="]
            name, scale = next((split for split in splits if _is_scale(split[1])), (None, ""))
            if name is None:
                raise InputError(
                    f"--scale {quoted(request)} names no scale.",
                    f"Give SCALE or COLUMN=SCALE, with {listed(['auto', *SCALES])}.",
                )
            self.by_column[_column_named(name.strip(), names)] = scale


def _is_scale(text: str) -> bool:
    return _kind(text) in ("auto", *SCALES)


def _kind(scale: str) -> str:
    return scale.partition(":")[0].strip().lower()


def _column_named(name: str, names: Sequence[str]) -> str:
    matches = [other for other in names if other.lower() == name.lower()]
    if name in names or len(matches) == 1:
        return name if name in names else matches[0]
    known = listed([quoted(other) for other in names[:20]] or ["none"], "and")
    raise InputError(f"there is no column {quoted(name)} to scale.", f"The columns are {known}.")


def scaled_table(
    objects: Sequence[str], columns: Sequence[Column], plan: Plan, command: Sequence[str] = ()
) -> Table:
    """The table of these columns. A refusal shows `command` with the options it lacks."""
    scales = {
        column: plan.by_column.get(column.name, None if column.is_binary else plan.default)
        for column in columns
    }
    unscaled = [column for column, scale in scales.items() if not scale and not column.is_binary]
    if unscaled:
        raise _many_valued(unscaled, plan, command)
    chosen = {c: _automatic(c) for c, scale in scales.items() if scale and _kind(scale) == "auto"}
    if chosen:
        note(f"Scaled as by {_options(chosen)}")
    marked = _marked([column for column, scale in scales.items() if not scale])
    scaled = [marked.get(c) or _apply(chosen.get(c) or scales[c] or "", c) for c in columns]
    return _assemble(objects, columns, scaled)


def _apply(scale: str, column: Column) -> Scaled:
    kind, argument = _kind(scale), scale.partition(":")[2].strip()
    if argument and kind in ("nominal", "skip"):
        raise InputError(f"{kind} takes nothing after a colon.", column=column.name)
    return SCALES[kind](column, argument)


def _automatic(column: Column) -> str:
    # A few words among many numbers are slips, which the scale will point at.
    numbers = len(column.values) - column.numbers.count(None)
    many = numbers > max(FEW_NUMBERS, len(column.values) // 2)
    return f"quantiles:{DEFAULT_BINS}" if many else "nominal"


def _options(scales: dict[Column, str], most: int = 8) -> str:
    words = [f"--scale {shlex.quote(f'{c.name}={scale}')}" for c, scale in scales.items()]
    return printable(" ".join(words[:most] + ["…"] * (len(words) > most)))


def _many_valued(columns: list[Column], plan: Plan, command: Sequence[str]) -> InputError:
    first = columns[0]
    code = first.marks.index(None)
    way_out = 'To turn values into attributes, pass scale="auto".'
    if command:
        given = shlex.join([*command, *(f"--scale={request}" for request in plan.requests)])
        lacking = _options({c: _automatic(c) for c in columns}) if len(columns) < 5 else "--scale"
        way_out = f"To turn values into attributes, add --scale:\n  {given} {lacking}"
    cause = f"found {quoted(first.values[code])}, but a cell must be a cross or empty."
    return first.error(code, cause, way_out)


def _marked(columns: list[Column]) -> dict[Column, Scaled]:
    """Each column of marks as one attribute. What a mark means may hang on the other columns."""
    has_ticks = any(symbol(value) in TICKS for column in columns for value in column.values)
    scaled, with_gaps = {}, []
    for column in columns:
        ranks = np.array(column.marks, np.float64)
        for code, value in enumerate(map(symbol, column.values) if has_ticks else ()):
            if value in EXES:
                cause = f"found {quoted(column.values[code])}, which beside ticks may be yes or no."
                raise column.error(code, cause, "Use one mark for yes, and leave the rest empty.")
            if value in BALLOT_CROSSES:
                ranks[code] = 0
        if "" in column.values and (ranks == 0).sum() > 1:
            with_gaps.append(quoted(column.name))
        scaled[column] = Scaled(ranks, [Interval(column.name, 1, 2)])
    if with_gaps:
        note(f"Empty cells were read as no, in {listed(with_gaps[:5], 'and')}.")
    return scaled


def _assemble(objects: Sequence[str], columns: Sequence[Column], scaled: list[Scaled]) -> Table:
    """With a column's objects sorted by rank, each of its attributes holds a run of them."""
    extents, names, crosses = [], [], 0
    for column, (ranks, attributes) in zip(columns, scaled, strict=True):
        order = np.argsort(ranks[column.codes], kind="stable").astype(np.int32)
        bounds = ranks[column.codes[order]].searchsorted([(a.low, a.high) for a in attributes])
        extents += [order[start:end] for start, end in bounds.tolist()]
        names += [attribute.name for attribute in attributes]
        crosses += int(np.diff(bounds).sum())
        if crosses > MAX_CROSSES:
            raise LimitError(
                f"scaling would make more than {MAX_CROSSES:,} crosses.",
                "Use bins or quantiles for columns of many values.",
                column=column.name,
            )
    return Table.from_pairs(
        np.concatenate([np.empty(0, np.int32), *extents]),
        sets.owners(sets.offsets([len(extent) for extent in extents])),
        objects,
        distinct_names(names, "attribute"),
    )
