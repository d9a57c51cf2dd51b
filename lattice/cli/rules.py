"""`lattice rules`"""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from typer import Option

import lattice
from lattice.cli.concept_text import concept_as_json, label
from lattice.cli.options import AsJson
from lattice.cli.output import emit_json, say
from lattice.cli.source import Source
from lattice.fca.names import printable
from lattice.tokens import join
from lattice.wording import counted

if TYPE_CHECKING:
    from lattice.syntax.rules import BinaryRule, LexicalRule

MOST_PRINTED = 250
# Rules are lined up with their examples as far as this column.
MARGIN = 72


class _Found(NamedTuple):
    binary: "list[BinaryRule]"
    lexical: "list[LexicalRule]"
    complete: bool


def rules(
    source: Source,
    every: Annotated[
        bool, Option("--all", help="Every valid rule, not only those with X = Y∘Z.")
    ] = False,
    complete: Annotated[
        bool, Option("--complete", help="Every rule with X = Y∘Z, however large the lattice.")
    ] = False,
    top: Annotated[
        int | None,
        Option(metavar="N", min=1, help="The first N. Default: 30, or all of a small lattice."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the rules X → Y Z that the lattice allows, those with the most evidence first.

    Example: lattice rules sentences.txt --top 20
    """
    from lattice.syntax.table import needs_strings

    source = source if every else source.suited()
    table = needs_strings(source.table, "rules")
    found = _find(source, table, every, complete, top)
    if as_json:
        emit_json(_as_json(table, found._replace(binary=found.binary[:top])))
        return
    most = top or (None if every or complete else MOST_PRINTED)
    say(*_lines(table, found.binary[:most], found.lexical[:most] if found.complete else []))
    say(*_summary(table, found, most))


def _find(
    source: Source, table: "lattice.SubstringTable", every: bool, complete: bool, top: int | None
) -> _Found:
    from lattice.syntax.rules import lexical_rules_of
    from lattice.syntax.top_rules import TOP, listable_lattice, varied_first

    if every:
        whole = source.built()
        return _Found(lattice.binary_rules(whole, True), lattice.lexical_rules(whole, True), True)
    if complete or listable_lattice(table):
        whole = source.built()
        return _Found(varied_first(lattice.binary_rules(whole)), lattice.lexical_rules(whole), True)
    binary = lattice.top_rules(table, top or (MOST_PRINTED if table.fill == "grammar" else TOP))
    return _Found(binary, lexical_rules_of(_concepts(binary)), False)


def _concepts(binary: "list[BinaryRule]") -> "list[lattice.SyntacticConcept]":
    return list(dict.fromkeys(concept for rule in binary for concept in rule))


def _lines(
    table: "lattice.SubstringTable", binary: "list[BinaryRule]", lexical: "list[LexicalRule]"
) -> Iterator[str]:
    """Each rule with an example, the lexical rules by head, and what each name stands for."""
    from rich.cells import cell_len

    def lined_up(pairs: list[tuple[str, str]]) -> Iterator[str]:
        margin = max((cell_len(a) for a, _ in pairs if cell_len(a) <= MARGIN), default=0)
        yield from ((a + " " * (margin - cell_len(a)) + "   " + b).rstrip() for a, b in pairs)
        yield from [""] * bool(pairs)

    examples = (label(table, rows, 2) if (rows := rule.examples()) else "" for rule in binary)
    yield from lined_up(list(zip(map(str, binary), examples, strict=True)))
    tokens = defaultdict(list)
    for head, string in lexical:
        tokens[head].append(printable(table.notation.show_string(string)))
    yield from lined_up([(f"{x.name} → {' | '.join(own)}", "") for x, own in tokens.items()])
    concepts = dict.fromkeys([*_concepts(binary), *tokens])
    yield from lined_up([(c.name, label(table, c.rows, 6)) for c in concepts if c.support > 1])


def _summary(table: "lattice.SubstringTable", found: _Found, most: int | None) -> Iterator[str]:
    binary, lexical, complete = found
    if complete:
        yield f"{counted(len(binary), 'binary rule')} and {len(lexical):,} lexical."
        if most is not None and max(len(binary), len(lexical)) > most:
            yield f"The first {most:,} of each kind are shown; --top N shows more."
    elif table.fill == "grammar":
        yield f"{counted(len(binary), 'rule')} among the concepts of the grammar's symbols."
        yield "Each was tried on the table's strings and contexts, and is not proved."
    else:
        yield f"{counted(len(binary), 'rule')}, by their evidence; --top N seeks more."
    if table.basis:
        yield table.basis
    if table.products.approximate:
        yield "They are approximate: each product is taken over those strings yz that are rows."
    elif table.products.closed_world:
        yield "They hold of the sample, read as the whole language."


def _as_json(table: "lattice.SubstringTable", found: _Found) -> dict[str, Any]:
    """Rules name concepts by their positions in the list `concepts`."""
    numbers: dict[lattice.SyntacticConcept, int] = {}

    def number(concept: "lattice.SyntacticConcept") -> int:
        return numbers.setdefault(concept, len(numbers))

    return {
        "rules": [{"lhs": number(x), "rhs": [number(y), number(z)]} for x, y, z in found.binary],
        "lexical": [{"lhs": number(x), "token": join(string)} for x, string in found.lexical],
        "concepts": [{"name": concept.name, **concept_as_json(concept)} for concept in numbers],
        "approximate": table.products.approximate,
        "complete": found.complete,
        "fill": table.fill,
    }
