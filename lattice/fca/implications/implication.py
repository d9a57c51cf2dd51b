"""An implication between attributes, and a list of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, overload

import numpy as np
from numpy.typing import NDArray

from lattice.errors import LimitError, check_choice
from lattice.fca.export import MAX_NAMES
from lattice.fca.implications.inference import Inference
from lattice.fca.names import name_list, positions
from lattice.fca.sets import Numbers
from lattice.fca.table import Table
from lattice.files import FilePath
from lattice.progress import report
from lattice.wording import counted

Ranking = Literal["support", "confidence", "lift"]
# Reducing takes time in the square of their number.
MAX_REDUCED = 100_000


@dataclass(frozen=True, repr=False)
class Implication:
    """Objects with all of the `premise` have the `conclusion` too: always, or with a confidence.

    Attributes
    ----------
    table : Table
        For an implication from a file, it has only attributes.
    premise_columns, conclusion_columns : tuple of int
    support : int
        The number of objects that have both sides.
    exceptions : int
        The number of objects that have the premise, but not the conclusion.

    Examples
    --------
    >>> from lattice import check_implication
    >>> table = Table.from_rows([[0, 1], [0], [], []], attributes=["flies", "eggs"])
    >>> rule = check_implication(table, "flies -> eggs")
    >>> rule.premise, rule.support, rule.confidence, rule.lift
    (('flies',), 1, 0.5, 2.0)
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
        """Make one from column numbers, in any order.

        Parameters
        ----------
        table : Table
        premise, closure : iterable of int
            The conclusion is what the second has beyond the first.
        support, exceptions : int

        Returns
        -------
        Implication
        """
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
    def lift(self) -> float | None:
        """The confidence, divided by the share of all objects that have the conclusion.

        Above 1, the premise makes the conclusion likelier. It is None if no object has a side.
        """
        premises = self.support + self.exceptions
        conclusions = premises and len(self.table.extent_of(self.conclusion_columns))
        if not conclusions:
            return None
        return self.support * len(self.table.objects) / (premises * conclusions)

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
        """Write it as ``a, b → c``.

        Parameters
        ----------
        most : int, optional
            Cut each side short after so many names.

        Returns
        -------
        str
        """
        sides = (self.premise_columns, self.conclusion_columns)
        return " → ".join(name_list(self.table.attributes, side, most) for side in sides).strip()

    def __str__(self) -> str:
        return self.show()

    def __repr__(self) -> str:
        return f"<Implication {self.show(8)}>"


class Implications(Sequence[Implication]):
    """A sequence of implications, and what follows from them.

    Get one from `canonical_basis`, `proper_premises`, `luxenburger_basis`, `read_implications` or
    `Implications.parse`. Rules that have exceptions take no part in inference.

    Attributes
    ----------
    table : Table
    supports, sizes : ndarray
        The support of each, and the number of attributes that it names.
    min_support : int
        Premises that fewer objects have were left out.

    Examples
    --------
    >>> rules = Implications.parse(["a -> b", "b -> c", "a -> c"])
    >>> rules.closure("b"), rules.entails("a -> b, c"), list(rules.reduced())
    (('b', 'c'), True, [<Implication a → b, c>, <Implication b → c>])
    """

    def __init__(
        self,
        table: Table,
        make: Callable[[int], Implication],
        supports: Numbers,
        sizes: Numbers,
        min_support: int,
    ) -> None:
        self.table, self.min_support = table, min_support
        self._make = make
        self._order = (-supports).argsort(kind="stable")
        self.supports: Numbers = supports[self._order]
        self.sizes: Numbers = sizes[self._order]

    @staticmethod
    def of(table: Table, implications: Sequence[Implication]) -> Implications:
        """Collect implications, by falling support.

        Parameters
        ----------
        table : Table
            The one that they all belong to.
        implications : sequence of Implication

        Returns
        -------
        Implications
        """
        supports = np.array([each.support for each in implications], np.int64)
        sizes = [len(each.premise_columns) + len(each.conclusion_columns) for each in implications]
        return Implications(table, implications.__getitem__, supports, np.array(sizes, np.int64), 0)

    @staticmethod
    def parse(lines: str | Iterable[str], attributes: Sequence[str] | None = None) -> Implications:
        """Read implications from text, as `read_implications` does from a file.

        Parameters
        ----------
        lines : str or iterable of str
            Each as in ``"a, b -> c"``.
        attributes : sequence of str, optional
            All attributes. Default: those that the lines name.

        Returns
        -------
        Implications

        Raises
        ------
        InputError
            If a line is no implication, can be read in two ways, or has an unknown attribute.
        """
        from lattice.fca.implications.files import parse_implications

        return parse_implications(
            lines.split("\n") if isinstance(lines, str) else lines, attributes
        )

    def closure(self, *attributes: str) -> tuple[str, ...]:
        """Find all that follows from some attributes.

        Parameters
        ----------
        *attributes : str

        Returns
        -------
        tuple of str
            They and what they imply.

        Raises
        ------
        InputError
            If a name is unknown.
        """
        names = self.table.attributes
        closed = self._inference.closure(positions(names, attributes, "attribute"))
        return tuple(names[column] for column in closed)

    def entails(self, other: str | Implication | Iterable[Implication]) -> bool:
        """Test whether other implications follow from these.

        Parameters
        ----------
        other : str, Implication or iterable of Implication
            Text is read as in ``"a, b -> c"``.

        Returns
        -------
        bool

        Raises
        ------
        InputError
            If the text is no implication, or has an unknown attribute.
        """
        if isinstance(other, str):
            from lattice.fca.implications.check import check_implication

            other = check_implication(self.table, other)
        return self.first_not_entailed([other] if isinstance(other, Implication) else other) is None

    def first_not_entailed(self, others: Iterable[Implication]) -> Implication | None:
        """Find an implication that does not follow from these.

        Parameters
        ----------
        others : iterable of Implication
            Their attributes are matched by name.

        Returns
        -------
        Implication or None
        """
        column_of = {name: column for column, name in enumerate(self.table.attributes)}
        for done, other in enumerate(others):
            report("implications derived", done)
            given = [column_of[name] for name in other.premise if name in column_of]
            if not set(self._inference.closure(given)).issuperset(
                map(column_of.get, other.conclusion)
            ):
                return other
        return None

    def equivalent(self, other: Implications) -> bool:
        """Test whether each of two lists follows from the other.

        Parameters
        ----------
        other : Implications

        Returns
        -------
        bool
        """
        return self.entails(other) and other.entails(self)

    def reduced(self) -> Implications:
        """Find their canonical basis: the fewest implications that are equivalent to these.

        Returns
        -------
        Implications
            Without supports: its table has only the attributes.

        Raises
        ------
        LimitError
            Past 100,000 implications.

        References
        ----------
        Day, A. (1992). The lattice theory of functional dependencies and normal decompositions.
        *International Journal of Algebra and Computation* 2(4).
        """
        if len(self) > MAX_REDUCED:
            raise LimitError(
                f"these are {len(self):,} implications, and at most {MAX_REDUCED:,} are reduced.",
                "If they come from a table, ask for that table's basis.",
            )
        table = Table.from_rows([], (), self.table.attributes)
        found = sorted(self._inference.pseudo_closed(), key=lambda pair: (len(pair[0]), pair[0]))

        def make(number: int) -> Implication:
            premise, closure = found[number]
            return Implication.between(
                table, premise, np.unpackbits(closure).nonzero()[0].tolist(), 0
            )

        sizes = np.array([np.bitwise_count(closure).sum() for _, closure in found], np.int64)
        return Implications(table, make, np.zeros_like(sizes), sizes, 0)

    def where(
        self,
        premise: Sequence[str] = (),
        conclusion: Sequence[str] = (),
        min_lift: float | None = None,
    ) -> Implications:
        """Keep some of them.

        Parameters
        ----------
        premise, conclusion : sequence of str
            That side must have all of these attributes.
        min_lift : float, optional
            The least `Implication.lift`.

        Returns
        -------
        Implications

        Raises
        ------
        InputError
            If a name is unknown.
        """
        names = self.table.attributes
        left, right = (set(positions(names, side, "attribute")) for side in (premise, conclusion))

        def is_kept(each: Implication) -> bool:
            return (
                all(column in each.premise_columns for column in left)
                and all(column in each.conclusion_columns for column in right)
                and (min_lift is None or (each.lift or 0) >= min_lift)
            )

        return self._at(np.flatnonzero(self._values(is_kept)))

    def ranked(self, by: Ranking = "support", top: int | None = None) -> Implications:
        """Sort them, with the best first.

        Parameters
        ----------
        by : {"support", "confidence", "lift"}
        top : int, optional
            Keep only so many.

        Returns
        -------
        Implications

        Raises
        ------
        InputError
            If `by` names no measure.
        """
        check_choice("measure", by, Ranking)
        values = self.supports if by == "support" else self._values(lambda i: getattr(i, by) or 0)
        return self._at(np.argsort(-values, kind="stable")[:top])

    def save(self, path: FilePath) -> None:
        """Write them, whole or not at all.

        Parameters
        ----------
        path : str or path
            ``.imp`` and ``.txt`` get a line for each. ``.csv``, ``.tsv`` and ``.tex`` get a row,
            with the support, the confidence and the lift.

        Raises
        ------
        InputError
            If the file cannot be written, or rules that have exceptions are to go into text.
        LimitError
            If they hold more than 30 million names.
        """
        from lattice.fca.implications.files import write_implications

        write_implications(self, path)

    @cached_property
    def _inference(self) -> Inference:
        if (names := int(self.sizes.sum())) > MAX_NAMES:
            cause = f"the implications hold {names:,} names; inference allows {MAX_NAMES:,}."
            raise LimitError(cause, "Take a part of the table.")
        sides = [(each.premise_columns, each.conclusion_columns) for each in self if each.holds]
        return Inference(sides, len(self.table.attributes))

    def _values(self, measure: Callable[[Implication], float]) -> NDArray[np.float64]:
        values = np.empty(len(self))
        for place, implication in enumerate(self):
            report("implications read", place, len(self))
            values[place] = measure(implication)
        return values

    def _at(self, places: Numbers) -> Implications:
        chosen = copy(self)
        chosen.__dict__.pop("_inference", None)
        chosen._order = self._order[places]
        chosen.supports, chosen.sizes = self.supports[places], self.sizes[places]
        return chosen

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
