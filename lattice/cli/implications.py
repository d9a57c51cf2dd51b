"""`lattice implications`"""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from lattice.cli.implication_text import implication_lines, implications_as_json
from lattice.cli.options import AsJson
from lattice.cli.output import emit_json, say
from lattice.cli.source import Source
from lattice.errors import InputError, LimitError
from lattice.progress import note, report
from lattice.wording import counted

if TYPE_CHECKING:
    from lattice.fca.implications.implication import Implication, Implications
    from lattice.fca.table import Table

MAX_NAMES = 30_000_000
# What is printed for text, unless --top or --json asks for more.
TOP_ON_TEXT = 100
COUNTEREXAMPLES_SHOWN = 5


def implications(
    source: Source,
    min_support: Annotated[
        int | None,
        Option(min=0, metavar="N", help="Only those that N objects support. On text, at least 1."),
    ] = None,
    min_confidence: Annotated[
        float | None,
        Option(min=0, max=1, metavar="C", help="Add association rules this confident, as in 0.8."),
    ] = None,
    top: Annotated[
        int | None, Option(min=0, metavar="K", help="List only the K best supported.")
    ] = None,
    check: Annotated[
        str | None, Option(metavar="'A, B -> C'", help="Does it hold? Status 1 if not.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the canonical basis of implications and the association rules, or check one.

    Example: lattice implications animals.cxt --check 'flies, swims -> lays eggs'
    """
    from lattice.fca.implications.association import luxenburger_basis

    table = source.table()
    if check is not None:
        if (min_support, min_confidence, top) != (None, None, None):
            raise InputError("--check tests one implication and lists none.", "Give it alone.")
        _check(table, check, as_json)
        return
    is_text = table.nouns[0] == "string"
    basis = _basis(table, min_support, is_text, min_confidence is not None)
    lists = {"implications": basis}
    if min_confidence is not None:
        rules = luxenburger_basis(source.lattice(basis.min_support), min_confidence)
        lists["association_rules"] = rules
    if top is None and is_text and not as_json:
        top = TOP_ON_TEXT
    if as_json:
        listed = {key: implications_as_json(_first(found, top)) for key, found in lists.items()}
        emit_json({**listed, "count": len(basis), "min_support": basis.min_support})
        return
    for first in filter(None, [_first(found, top) for found in lists.values()]):
        say(*implication_lines(first), "")
    say(*_verdict(table, lists, top))


def _basis(
    table: "Table", min_support: int | None, is_text: bool, with_rules: bool
) -> "Implications":
    from lattice.fca.implications.basis import canonical_basis, supported_basis

    if min_support is not None or not is_text:
        return canonical_basis(table, max(min_support or 0, is_text, with_rules))
    basis = supported_basis(table)
    if basis.min_support > 1:
        note(
            f"Those that fewer than {basis.min_support} strings support are too many, "
            "and are left out. --min-support N sets the bar yourself."
        )
    return basis


def _first(found: "Implications", top: int | None) -> "list[Implication]":
    sizes = found.sizes[:top]
    if sizes.sum() > MAX_NAMES:
        raise LimitError(
            f"the {len(sizes):,} implications name {sizes.sum():,} attributes in all; "
            f"a listing holds at most {MAX_NAMES:,}.",
            "Raise --min-support, or give --top K. With --top 0 they are only counted.",
        )
    listed = []
    for place in range(len(sizes)):
        report("listed", place, len(sizes))
        listed.append(found[place])
    return listed


def _verdict(table: "Table", lists: "dict[str, Implications]", top: int | None) -> Iterator[str]:
    row, _ = table.nouns
    basis = lists["implications"]
    count = counted(len(basis), "implication")
    if basis.min_support == 0:
        yield f"{count}: the canonical basis. All that hold in the table follow from it."
    else:
        yield f"{count}: the canonical basis, from a support of {basis.min_support:,} up."
    if row == "string":
        yield "Whatever fits the contexts on the left fits those on the right, in this table."
    if (rules := lists.get("association_rules")) is not None:
        yield f"{counted(len(rules), 'association rule')}: the Luxenburger basis."
    if top is not None and any(len(found) > top > 0 for found in lists.values()):
        yield f"The {top:,} best supported are listed; --top K lists more."


def _check(table: "Table", text: str, as_json: bool) -> None:
    from lattice.fca.implications.check import check_implication
    from lattice.syntax.table import SubstringTable

    def column_of(context: str) -> int | None:
        with suppress(InputError):
            return table.column_of(context)  # type: ignore[attr-defined, no-any-return]
        return None

    found = check_implication(table, text, column_of if isinstance(table, SubstringTable) else None)
    if as_json:
        emit_json(
            {
                "holds": found.holds,
                "counterexamples": found.counterexamples,
                "implications": implications_as_json([found]),
            }
        )
    else:
        say(*_answer(found))
    if not found.holds:
        raise typer.Exit(1)


def _answer(found: "Implication") -> Iterator[str]:
    from lattice.fca.names import name_list, quoted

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
