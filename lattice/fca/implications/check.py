"""Whether an implication that someone wrote down holds in a table."""

import re
from collections.abc import Callable

import numpy as np

from lattice.errors import InputError
from lattice.fca.implications.implication import Implication
from lattice.fca.names import ARROW, positions, quoted, split_names
from lattice.fca.table import Table


def check_implication(
    table: Table, text: str, column_of: Callable[[str], int | None] | None = None
) -> Implication:
    """The implication ``a, b -> c``, with its support and its exceptions in the table.

    `column_of` finds the attribute that a name means, if that takes more than comparing names.

    >>> table = Table.from_rows([[0, 1], [0]], ["duck", "bat"], ["flies", "lays eggs"])
    >>> check_implication(table, "flies -> lays eggs").counterexamples
    ('bat',)
    """
    find = column_of or {name: column for column, name in enumerate(table.attributes)}.get
    premise, conclusion = (
        sorted({_column(table, name, find) for name in side}) for side in _sides(text, find)
    )
    having = table.extent_of(premise)
    support = int(np.isin(having, table.extent_of(conclusion)).sum())
    return Implication(table, tuple(premise), tuple(conclusion), support, len(having) - support)


def _sides(text: str, find: Callable[[str], int | None]) -> tuple[list[str], list[str]]:
    """A name may itself hold an arrow, so take the one that leaves the fewest unknown names."""

    def is_name(name: str) -> bool:
        return find(name) is not None

    readings = [
        (split_names(text[: arrow.start()], is_name), split_names(text[arrow.end() :], is_name))
        for arrow in re.finditer(ARROW, text)
    ]
    readings = [(premise, conclusion) for premise, conclusion in readings if conclusion]
    if not readings:
        raise InputError(
            f"{quoted(text)} is no implication.", "Write it as 'a, b -> c', in quotes."
        )
    return min(readings, key=lambda sides: sum(not is_name(n) for side in sides for n in side))


def _column(table: Table, name: str, find: Callable[[str], int | None]) -> int:
    column = find(name)
    return positions(table.attributes, [name], "attribute")[0] if column is None else column
