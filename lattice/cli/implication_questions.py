"""`lattice implications` with --check, --closure or --equivalent: one answer, and no list."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import lattice
from lattice.cli.implication_text import implications_as_json
from lattice.errors import InputError
from lattice.fca.names import name_list, quoted, split_names
from lattice.wording import counted

COUNTEREXAMPLES_SHOWN = 5


class Answer(NamedTuple):
    """What to print, with and without --json."""

    lines: list[str]
    as_json: dict[str, Any]
    is_no: bool = False


def attribute_names(table: "lattice.Table", text: str | None) -> list[str]:
    """The attributes in a list that a user typed, as the table spells them."""
    from lattice.fca.implications.check import column_named

    find = _finder(table)
    names = split_names(text or "", lambda name: find(name) is not None)
    return [table.attributes[column_named(table, name, find)] for name in names]


def _finder(table: "lattice.Table") -> Callable[[str], int | None]:
    """Finds the column that a name means. In a context, _ may stand for the hole."""
    if not isinstance(table, lattice.SubstringTable):
        return {name: column for column, name in enumerate(table.attributes)}.get

    def column_of(context: str) -> int | None:
        with suppress(InputError):
            return table.column_of(context)
        return None

    return column_of


def closure_of(table: "lattice.Table", given: "lattice.Implications | None", text: str) -> Answer:
    """What some attributes imply: by the given implications, or else in the table."""
    names = attribute_names(table, text)
    if given is not None:
        closed = given.closure(*names)
    else:
        closed = table.closure(table.extent_of(list(map(table.attributes.index, names)))).attributes
    return Answer([_braced(closed)], {"closure": closed})


def check_in_table(table: "lattice.Table", text: str) -> Answer:
    """Whether an implication holds."""
    found = lattice.check_implication(table, text, _finder(table))
    as_json = {
        "holds": found.holds,
        "counterexamples": found.counterexamples,
        "implications": implications_as_json([found]),
    }
    return Answer(list(_whether_it_holds(found)), as_json, not found.holds)


def _whether_it_holds(found: "lattice.Implication") -> Iterator[str]:
    table, (row, _) = found.table, found.table.nouns
    if found.holds:
        yield f"Yes: {found}"
        if found.support:
            yield f"It is supported by {counted(found.support, row)}, and none breaks it."
        else:
            yield f"But only because no {row} has all of the premise."
        return
    names = found.counterexamples
    held = table.row(table.objects.index(names[0])).tolist()
    lacked = name_list(table.attributes, sorted(set(found.conclusion_columns).difference(held)))
    yield f"No: {quoted(names[0])} has the premise, but lacks {lacked}."
    yield (
        f"It holds for {found.support:,} of {counted(found.support + found.exceptions, row)}, "
        f"and fails for {name_list(names, range(len(names)), COUNTEREXAMPLES_SHOWN)}."
    )


def check_entailed(given: "lattice.Implications", text: str) -> Answer:
    """Whether an implication follows from others. If not, its premise's closure shows why."""
    asked = lattice.check_implication(given.table, text)
    closed = given.closure(*asked.premise)
    lacked = [name for name in asked.conclusion if name not in closed]
    line = f"Yes: {asked} follows."
    if lacked:
        line = f"No: the closure of the premise is {_braced(closed)}, without {_braced(lacked)}."
    as_json = {
        "holds": not lacked,
        "closure": closed,
        "implications": implications_as_json([asked]),
    }
    return Answer([line], as_json, bool(lacked))


def compare(*named: "tuple[str, lattice.Implications]") -> Answer:
    """Whether two lists follow from each other, or else one implication that tells them apart."""
    for (source, claimed), (other, known) in (named, named[::-1]):
        if witness := known.first_not_entailed(claimed):
            line = f"No: {witness.show(8)} follows from {source}, but not from {other}."
            shown = implications_as_json([witness])[0] | {"follows_from": source}
            return Answer([line], {"equivalent": False, "witness": shown}, True)
    return Answer(
        ["Yes: the same implications follow from both."], {"equivalent": True, "witness": None}
    )


def _braced(names: "tuple[str, ...] | list[str]") -> str:
    return "{" + name_list(names, range(len(names))) + "}"
