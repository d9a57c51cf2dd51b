"""`lattice concept`"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Option

import lattice
from lattice.cli.concept_text import arrow, concept_as_json, rectangle, size_of
from lattice.cli.options import AsJson
from lattice.cli.output import emit_json, say
from lattice.cli.source import Source
from lattice.errors import InputError
from lattice.fca.names import printable
from lattice.wording import counted

if TYPE_CHECKING:
    from lattice.fca.sets import Numbers
    from lattice.syntax.rules import BinaryRule

MOST_LISTED = 20


def concept(
    source: Source,
    given_strings: Annotated[
        list[str] | None,
        Option("--string", "--object", metavar="S", help="It must hold this. May be repeated."),
    ] = None,
    given_contexts: Annotated[
        list[str] | None,
        Option("--context", "--attribute", metavar="C", help="Such as 'the _ died'. Likewise."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show one concept, its neighbours and its rules, without listing the lattice.

    Example: lattice concept sentences.txt --string "the man"
    """
    if not (given_strings or given_contexts):
        raise InputError("say which concept.", "Give --string or --context.")
    found = source.table.concept_of(*given_strings or (), attributes=given_contexts or ())
    rules = lattice.rules_of(found) if isinstance(found, lattice.SyntacticConcept) else []
    fewest = [found.table.attributes[column] for column in found.fewest_columns().tolist()]
    if not as_json:
        say(*_lines(found, fewest, rules))
        return
    emit_json(
        {
            "strings": found.objects,
            "contexts": found.attributes,
            **concept_as_json(found),
            **_fill_as_json(found),
            "picked_out_by": fewest,
            "above": list(map(concept_as_json, found.upper_neighbours())),
            "below": list(map(concept_as_json, found.lower_neighbours())),
            "rules": [[concept_as_json(r.left), concept_as_json(r.right)] for r in rules],
        }
    )


def _seen_crosses(found: "lattice.Concept") -> "tuple[Numbers, Numbers]":
    """The crosses of a concept that the sample has, as places in its rows and its columns."""
    from lattice.fca.shaping import crosses_within

    return crosses_within(found.table.seen, found.rows, found.columns)


def _fill_as_json(found: "lattice.Concept") -> dict[str, object]:
    if not isinstance(found, lattice.SyntacticConcept):
        return {}
    facts: dict[str, object] = {"name": found.name, "fill": found.table.fill}
    if found.table.seen is not found.table:
        facts["seen"] = list(zip(*(side.tolist() for side in _seen_crosses(found)), strict=True))
    return facts


def _lines(found: "lattice.Concept", fewest: list[str], rules: "list[BinaryRule]") -> Iterator[str]:
    import numpy as np

    from lattice.fca.scaling.bounds import tightest

    table = found.table
    row, column = table.nouns
    objects: Sequence[str] = found.objects
    attributes = [table.attributes[c] for c in tightest(table, found.columns).tolist()]
    if isinstance(found, lattice.SyntacticConcept) and found.table.fill != "sample":
        yield f"{found.name}: {size_of(found)}"
    else:
        yield size_of(found)
    if table.seen is not table:
        rows, columns = _seen_crosses(found)
        cells = len(objects) * len(attributes)
        yield f"Of its crosses, {len(rows):,} were seen and {cells - len(rows):,} are inferred."
        objects = _with_counts(objects, np.bincount(rows, minlength=len(objects)), "in", column)
        counts = np.bincount(columns, minlength=len(attributes))
        attributes = _with_counts(attributes, counts, "with", row)
    yield from _section(f"{row.title()}s", objects)
    yield from _section(f"{column.title()}s", attributes)
    yield from _section("Picked out by", fewest)
    for title, neighbours in (
        ("Above", found.upper_neighbours()),
        ("Below", found.lower_neighbours()),
    ):
        neighbours.sort(key=lambda neighbour: -neighbour.richness)
        yield from _section(title, [rectangle(neighbour) for neighbour in neighbours])
    yield from _section("Rules", [arrow(rule) for rule in rules])


def _with_counts(names: Sequence[str], counts: "Numbers", how: str, noun: str) -> list[str]:
    """Each string or context, with how many of its crosses in the concept were seen."""
    margin = min(max(map(len, names[:MOST_LISTED]), default=0), 40)
    return [
        f"{name:{margin}}  " + (f"seen {how} {counted(count, noun)}" if count else "inferred")
        for name, count in zip(names, counts.tolist(), strict=True)
    ]


def _section(title: str, lines: Sequence[str]) -> Iterator[str]:
    if lines:
        yield f"\n{title}"
        yield from (f"  {printable(line)}" for line in lines[:MOST_LISTED])
    if len(lines) > MOST_LISTED:
        yield f"  … and {len(lines) - MOST_LISTED:,} more; --json lists them all"
