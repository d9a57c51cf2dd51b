"""An implication between attributes, and a list of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import overload

import numpy as np

from lattice.fca.names import name_list
from lattice.fca.sets import Numbers
from lattice.fca.table import Table
from lattice.wording import counted


@dataclass(frozen=True, repr=False)
class Implication:
    """Objects with all of the `premise` have the `conclusion` too: always, or with a confidence.

    `support` objects have both sides; `exceptions` have the premise alone.
    """

    table: Table
    premise_columns: tuple[int, ...]
    conclusion_columns: tuple[int, ...]
    support: int
    exceptions: int = 0

    @staticmethod
    def between(
        table: Table,
        premise: Iterable[int],
        closure: Iterable[int],
        support: int,
        exceptions: int = 0,
    ) -> Implication:
        """From the columns of the premise, and of the premise and the conclusion together."""
        given = tuple(sorted(premise))
        gained = tuple(sorted(set(closure).difference(given)))
        return Implication(table, given, gained, int(support), int(exceptions))

    @property
    def premise(self) -> tuple[str, ...]:
        """The names on the left."""
        return tuple(self.table.attributes[column] for column in self.premise_columns)

    @property
    def conclusion(self) -> tuple[str, ...]:
        """The names on the right."""
        return tuple(self.table.attributes[column] for column in self.conclusion_columns)

    @property
    def confidence(self) -> float:
        """Of the objects that have the premise, the share that have the conclusion."""
        return self.support / (self.support + self.exceptions) if self.exceptions else 1.0

    @property
    def holds(self) -> bool:
        """Whether it has no exception."""
        return self.exceptions == 0

    @property
    def counterexamples(self) -> tuple[str, ...]:
        """The objects that have the premise but not the conclusion."""
        having = self.table.extent_of(self.premise_columns)
        failing = np.setdiff1d(having, self.table.extent_of(self.conclusion_columns))
        return tuple(self.table.objects[row] for row in failing.tolist())

    def show(self, most: int | None = None) -> str:
        """``a, b → c``, with at most so many names on a side."""
        sides = (self.premise_columns, self.conclusion_columns)
        return " → ".join(name_list(self.table.attributes, side, most) for side in sides).strip()

    def __str__(self) -> str:
        return self.show()

    def __repr__(self) -> str:
        return f"<Implication {self.show(8)}>"


class Implications(Sequence[Implication]):
    """Implications by falling support, each made when it is asked for.

    `supports` and `sizes` give the support of each, and the number of attributes it names.
    The list is complete for the premises that at least `min_support` objects have.
    """

    def __init__(
        self,
        make: Callable[[int], Implication],
        supports: Numbers,
        sizes: Numbers,
        min_support: int,
    ) -> None:
        self._make = make
        self._order = np.argsort(-supports, kind="stable")
        self.supports: Numbers = supports[self._order]
        self.sizes: Numbers = sizes[self._order]
        self.min_support = min_support

    def __len__(self) -> int:
        return len(self._order)

    @overload
    def __getitem__(self, index: int) -> Implication: ...
    @overload
    def __getitem__(self, index: slice) -> list[Implication]: ...
    def __getitem__(self, index: int | slice) -> Implication | list[Implication]:
        if isinstance(index, slice):
            return list(map(self._make, self._order[index].tolist()))
        return self._make(int(self._order[index]))

    def __iter__(self) -> Iterator[Implication]:
        return map(self._make, self._order.tolist())

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'implication')}>"
