"""Attribute exploration (Ganter 1984): an expert confirms or refutes each implication in turn.

The next question is an implication of the canonical basis with the smallest premise, of those
that do not follow from the accepted ones. It hangs only on the table and the answers, so the
answers are all that is saved.
"""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from lattice.errors import InputError, LatticeError
from lattice.fca.implications.basis import canonical_basis
from lattice.fca.implications.implication import Implication
from lattice.fca.names import composed, distinct_names, name_list, positions, quoted
from lattice.fca.table import Table
from lattice.files import FilePath, read_json, write_text

FORMAT, VERSION = "lattice exploration", 1


class Accepted(NamedTuple):
    """An implication that the expert confirmed."""

    premise: tuple[int, ...]
    conclusion: tuple[int, ...]

    def is_broken_by(self, columns: set[int]) -> bool:
        """Whether an object with these attributes is a counterexample."""
        return columns.issuperset(self.premise) and not columns.issuperset(self.conclusion)


class Counterexample(NamedTuple):
    """An object that the expert added."""

    name: str
    columns: tuple[int, ...]


class Exploration:
    """The answers so far, and the next question.

    >>> exploration = Exploration(Table.from_rows([[0, 1], []], attributes=["flies", "eggs"]))
    >>> print(exploration.question)
    flies → eggs
    >>> exploration.refute("bat", ["flies"])
    >>> print(exploration.question)
    eggs → flies
    """

    def __init__(self, table: Table) -> None:
        self.table = self._given = table
        self.answers: list[Accepted | Counterexample] = []
        self._open: list[Implication] | None = None

    @property
    def question(self) -> Implication | None:
        """What to ask next; None when the exploration is complete."""
        if self._open is None:
            self._open = sorted(
                canonical_basis(self.table),
                key=lambda question: (len(question.premise_columns), question.premise_columns),
                reverse=True,
            )
        while self._open and self._follows(self._open[-1]):
            self._open.pop()
        return self._open[-1] if self._open else None

    @property
    def accepted(self) -> list[Implication]:
        """The confirmed implications. In the end they are the canonical basis of `table`."""
        return [
            Implication(self.table, *answer, len(self.table.extent_of(answer.premise)))
            for answer in self._confirmed
        ]

    @property
    def counterexamples(self) -> list[str]:
        """The names of the objects that were added."""
        return [answer.name for answer in self.answers if isinstance(answer, Counterexample)]

    def accept(self) -> None:
        """Answer yes."""
        self.answers.append(self._claim())

    def refute(self, name: str, attributes: Sequence[str]) -> None:
        """Answer no, with an object that has these attributes and those of the premise."""
        claim = self._claim()
        columns = {*claim.premise, *positions(self.table.attributes, attributes, "attribute")}
        if not claim.is_broken_by(columns):
            raise InputError(
                f"{quoted(name)} is no counterexample: it has all of the conclusion.",
                f"It must lack one of {name_list(self.table.attributes, claim.conclusion, 8)}.",
            )
        answer = Counterexample(composed(name), tuple(sorted(columns)))
        for accepted in self._confirmed:
            if accepted.is_broken_by(columns):
                raise self._contradiction(name, accepted, "Correct it, or undo that answer.")
        self._settle([*self.answers, answer])

    def undo(self) -> None:
        """Take the last answer back."""
        if not self.answers:
            raise InputError("there is no answer to undo.")
        self._settle(self.answers[:-1])

    def save(self, path: FilePath) -> None:
        """Write the answers, whole or not at all."""
        answers = ",\n".join(json.dumps(self._as_json(a), ensure_ascii=False) for a in self.answers)
        write_text(
            path, f'{{"format": "{FORMAT}", "version": {VERSION}, "answers": [\n{answers}\n]}}\n'
        )

    @staticmethod
    def resume(table: Table, path: FilePath) -> "Exploration":
        """Go on from saved answers. The table may have grown, if nothing in it contradicts them."""
        exploration = Exploration(table)
        try:
            exploration._settle([_answer(table, saved) for saved in _saved_answers(path)])
            for accepted, implication in zip(
                exploration._confirmed, exploration.accepted, strict=True
            ):
                if names := implication.counterexamples:
                    raise exploration._contradiction(names[0], accepted, "Correct the table.")
        except LatticeError as error:
            error.path = path
            error.way_out = f"{error.way_out} To start afresh, give --state a new file.".strip()
            raise
        return exploration

    @property
    def _confirmed(self) -> list[Accepted]:
        return [answer for answer in self.answers if isinstance(answer, Accepted)]

    def _claim(self) -> Accepted:
        if (question := self.question) is None:
            raise InputError("the exploration is complete: there is no question to answer.")
        return Accepted(question.premise_columns, question.conclusion_columns)

    def _follows(self, question: Implication) -> bool:
        known, confirmed = set(question.premise_columns), self._confirmed
        while gain := next((a.conclusion for a in confirmed if a.is_broken_by(known)), None):
            known.update(gain)
        return known.issuperset(question.conclusion_columns)

    def _settle(self, answers: list[Accepted | Counterexample]) -> None:
        self.table = _extended(self._given, [a for a in answers if isinstance(a, Counterexample)])
        self.answers, self._open = answers, None

    def _contradiction(self, name: str, accepted: Accepted, way_out: str) -> InputError:
        shown = Implication(self.table, *accepted, 0).show(8)
        return InputError(f"{quoted(name)} contradicts {shown}, which was accepted.", way_out)

    def _as_json(self, answer: Accepted | Counterexample) -> dict[str, Any]:
        def names(columns: Iterable[int]) -> list[str]:
            return [self.table.attributes[column] for column in columns]

        if isinstance(answer, Accepted):
            return {"premise": names(answer.premise), "conclusion": names(answer.conclusion)}
        return {"counterexample": answer.name, "attributes": names(answer.columns)}


def _extended(table: Table, counterexamples: list[Counterexample]) -> Table:
    """The table with these objects, less those that it has already."""
    rows = {name: row for row, name in enumerate(table.objects)}
    new = [
        (name, columns)
        for name, columns in counterexamples
        if name not in rows or tuple(table.row(rows[name]).tolist()) != columns
    ]
    return Table(
        np.append(table.indptr, table.crosses + np.cumsum([len(c) for _, c in new], dtype=int)),
        np.append(table.indices, np.array([c for _, columns in new for c in columns], np.int32)),
        distinct_names([*table.objects, *(name for name, _ in new)], "object"),
        table.attributes,
    )


def _saved_answers(path: FilePath) -> list[Any]:
    match read_json(path):
        case {"format": kind, "version": version} if kind == FORMAT and version != VERSION:
            cause = f"this exploration has format version {version}, and only {VERSION} is known."
            raise InputError(cause, "Upgrade lattice.")
        case {"format": kind, "version": _, "answers": list(answers)} if kind == FORMAT:
            return answers
    raise InputError("this is no saved exploration.")


def _answer(table: Table, saved: Any) -> Accepted | Counterexample:
    def columns(names: list[Any]) -> tuple[int, ...]:
        return tuple(sorted(positions(table.attributes, list(map(str, names)), "attribute")))

    match saved:
        case {"premise": list(premise), "conclusion": list(conclusion)}:
            return Accepted(columns(premise), columns(conclusion))
        case {"counterexample": str(name), "attributes": list(attributes)}:
            return Counterexample(name, columns(attributes))
    raise InputError(f"{quoted(json.dumps(saved))} is no answer.")
