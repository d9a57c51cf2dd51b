"""`lattice rules`"""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from lattice.cli.concept_text import arrow, concept_as_json, label
from lattice.cli.options import AsJson
from lattice.cli.output import emit_json, say
from lattice.cli.source import Source
from lattice.wording import counted

if TYPE_CHECKING:
    from lattice.syntax.rules import BinaryRule, LexicalRule
    from lattice.syntax.table import SubstringTable, SyntacticConcept

MOST_PRINTED = 250


def rules(
    source: Source,
    every: Annotated[
        bool, Option("--all", help="Every valid rule, not only those with X = Y∘Z.")
    ] = False,
    top: Annotated[
        int | None,
        Option(metavar="N", min=1, help="Only the first N. Plain output stops at 250 of a kind."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the rules X → Y Z that the lattice licenses, richest first.

    Example: lattice rules sentences.txt --top 20
    """
    from lattice.fca.names import printable
    from lattice.syntax.rules import binary_rules, lexical_rules
    from lattice.syntax.table import needs_strings

    table = needs_strings(source.table(), "rules")
    lattice = source.lattice()
    binary, lexical = binary_rules(lattice, every), lexical_rules(lattice, every)
    if as_json:
        emit_json(_as_json(table, binary[:top], lexical))
        return
    most = top or (None if every else MOST_PRINTED)
    show = table.notation.show_string
    say(
        *map(arrow, binary[:most]),
        "",
        *(f"{label(rule.head)} → {printable(show(rule.string))}" for rule in lexical[:most]),
        "",
        f"{counted(len(binary), 'binary rule')} and {len(lexical):,} lexical.",
    )
    if most is not None and max(len(binary), len(lexical)) > most:
        say(f"The first {most:,} of each kind are shown; --top N shows more.")
    if table.products.approximate:
        say("They are approximate: each product is taken over those strings yz that are rows.")
    elif table.products.closed_world:
        say("They hold of the sample, read as the whole language.")


def _as_json(
    table: "SubstringTable", binary: "list[BinaryRule]", lexical: "list[LexicalRule]"
) -> dict[str, Any]:
    """Rules name concepts by their positions in the list `concepts`."""
    from lattice.tokens import join

    numbers: dict[SyntacticConcept, int] = {}

    def number(concept: "SyntacticConcept") -> int:
        return numbers.setdefault(concept, len(numbers))

    return {
        "rules": [{"lhs": number(x), "rhs": [number(y), number(z)]} for x, y, z in binary],
        "lexical": [{"lhs": number(x), "token": join(string)} for x, string in lexical],
        "concepts": list(map(concept_as_json, numbers)),
        "approximate": table.products.approximate,
    }
