"""What the grammar pane says: rules, the concepts of nonterminals, and parses."""

import hashlib
from collections.abc import Callable
from itertools import islice

from lattice.cfg.formats.arrows import printed_rules
from lattice.cfg.formats.files import WRITERS
from lattice.cfg.formats.json import as_json
from lattice.cfg.grammar import Grammar
from lattice.errors import LimitError
from lattice.fca.concept import Concept
from lattice.fca.table import Table
from lattice.learn.run import shortfall
from lattice.syntax.table import SubstringTable, needs_strings
from lattice.tokens import join
from lattice.view.diagrams.figure import visible
from lattice.view.diagrams.labels import row_names, typical_rows
from lattice.view.diagrams.trees import tree_figure
from lattice.view.explorer.ids import ID_DIGITS, Json, id_of
from lattice.view.explorer.pictures import tree_as_json
from lattice.view.notebook import verdict

TREES = 4
EXAMPLES = 3
LONGEST_SENTENCE = 300


def grammar_id(grammar: Grammar) -> str:
    """A digest of its saved form."""
    return hashlib.sha256(as_json(grammar).encode()).hexdigest()[:ID_DIGITS]


def describe(grammar: Grammar, table: Table, link: Callable[[Concept], str | None] = id_of) -> Json:
    """Its counts, and each nonterminal's rules as the terminal would show them.

    Its nonterminals have concepts only in its own table. A sample's lacks most of their contexts.
    """
    table = needs_strings(table, "grammars")
    concepts = table.nonterminals if table.grammar == grammar else {}

    def examples(name: str) -> tuple[str, ...]:
        if name in grammar.examples or name not in concepts:
            return tuple(map(visible, grammar.examples.get(name, ())[:EXAMPLES]))
        return row_names(table, typical_rows(table, concepts[name].rows, EXAMPLES))

    return {
        "nonterminals": len(grammar.nonterminals),
        "rules": len(grammar.rules),
        "size": grammar.size,
        "learner": grammar.origin and grammar.origin.learner,
        "shortfall": grammar.origin and shortfall(grammar.origin),
        "basis": grammar.origin and grammar.origin.basis,
        "names": grammar.nonterminals,
        "productions": [
            {"name": name, "sides": " | ".join(sides), "examples": examples(name)}
            for name, sides in printed_rules(grammar).items()
        ],
        "isOwnTable": table.grammar == grammar,
        "ids": [[name, link(concept)] for name, concept in concepts.items()],
        "example": _example(table),
        "formats": list(WRITERS),
        "text": as_json(grammar),
    }


def _example(table: SubstringTable) -> str:
    """A sentence of the corpus whose tree is neither trivial nor large."""
    corpus = table.corpus
    return join(
        min(corpus[:200], key=lambda tokens: abs(len(tokens) - 6), default=()), corpus.tokens
    )


def parse(grammar: Grammar, text: str) -> Json:
    """A sentence's first trees, or the place where it fails and the reason."""
    if len(grammar.read(text)) > LONGEST_SENTENCE:
        cause = f"The explorer parses up to {LONGEST_SENTENCE} tokens."
        raise LimitError(cause, "Download the grammar and use lattice parse.")
    result = grammar.parse(text)
    if (at := result.failed_at) is None:
        trees = [tree_as_json(tree_figure(tree)) for tree in islice(result.trees(), TREES)]
        return {"verdict": verdict(result, TREES), "trees": trees}
    sentence = result.sentence
    parts = (*sentence[:at], ""), sentence[at : at + 1] or "…", ("", *sentence[at + 1 :])
    return {
        "verdict": f"Rejected: {result.reason}",
        "failure": [join(part, grammar.tokens) for part in parts],
        "expected": result.expectation,
    }
