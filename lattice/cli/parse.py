"""`lattice parse`"""

import json
import math
from collections.abc import Sequence
from decimal import Decimal
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

import lattice
from lattice.cfg.quoting import shown
from lattice.cli.grammar_options import GrammarOrLattice, GrammarReading
from lattice.cli.lattice_parse import lattice_parse_json, lattice_parse_text, read_lattice_grammar
from lattice.cli.options import AsJson, output_option
from lattice.cli.output import remark, say
from lattice.errors import InputError
from lattice.files import check_writable, read_text
from lattice.tokens import Tokens, join
from lattice.wording import counted, listed

if TYPE_CHECKING:
    from lattice.cfg.parsing.parse import Parse

PICTURES = (".svg", ".png", ".pdf", ".dot", ".tex")
TREES_SHOWN = 5
LARGEST_OUTLINE = 400
TOKENS_AROUND_FAILURE = 30
LARGEST_COUNT_IN_FULL = 10**30


def parse(
    path: GrammarOrLattice,
    reading: GrammarReading,
    sentence: Annotated[
        str | None, Argument(metavar="SENTENCE", help="Default: standard input.")
    ] = None,
    most: Annotated[
        int, Option("-n", "--max-trees", metavar="N", min=0, help="Show the N likeliest trees.")
    ] = TREES_SHOWN,
    no_trees: Annotated[
        bool, Option("--no-trees", help="Only say whether the sentence is accepted.")
    ] = False,
    surprisal: Annotated[
        bool, Option("--surprisal", help="Show each word's surprisal in bits, in place of trees.")
    ] = False,
    output: Annotated[str | None, output_option(f"Draw the likeliest: {listed(PICTURES)}.")] = None,
    as_json: AsJson = False,
) -> None:
    """Count and show a sentence's trees, or say where it fails (status 1).

    Example: lattice parse grammar.cfg "the man died" -o tree.svg
    """
    if output is not None and no_trees:
        raise InputError("-o draws a tree, and --no-trees makes none.", "Keep one.")
    check_writable(output, PICTURES)
    result: Parse | lattice.LatticeParse
    if saved := read_lattice_grammar(path, reading.tokens):
        if surprisal:
            raise InputError("a lattice has no probabilities.", "Give --surprisal a grammar.")
        result = saved.parse(_text(sentence, saved.table.corpus.vocabulary))
        shown = partial(lattice_parse_text, result, saved.tokens)
        in_json = partial(lattice_parse_json, result)
    else:
        (grammar,) = reading.read(path)
        result = grammar.parse(_text(sentence, grammar.terminals))
        shown = (
            partial(_trees, result, most, grammar) if result else partial(_failure, result, grammar)
        )
        bits = grammar.surprisals(result.sentence) if surprisal else None
        if bits:
            shown = partial(_surprisals, result, bits, grammar)
        in_json = partial(_as_json, result, bits, has_trees=not no_trees)
    if result and no_trees and not surprisal:
        say('{"accepted": true}' if as_json else "Accepted.")
    else:
        say(in_json() if as_json else shown())
    if not result:
        raise Exit(1)
    if output is not None and result.best is not None:
        lattice.draw_tree(result.best, output)
        remark(f"Wrote {output}.")


def _text(sentence: str | None, terminals: Sequence[str]) -> str:
    if sentence is None or (sentence == "-" and "-" not in terminals):
        text = read_text("-")
        return text.removesuffix("\r\n" if text.endswith("\r\n") else "\n")
    return sentence


def _as_json(result: "Parse", bits: list[float] | None, has_trees: bool) -> str:
    """Put together as text, since the json module refuses a deep tree and a long number."""
    fields = {"accepted": json.dumps(result.accepted)}
    if has_trees or not result:
        fields |= {
            "trees": "null" if result.count is None else str(Decimal(result.count)),
            "best": "null" if result.best is None else result.best.as_json_text(),
            "log_probability": json.dumps(result.log_probability if result else None),
            "failed_at": json.dumps(result.failed_at),
            "expected": json.dumps(result.expected, ensure_ascii=False),
        }
    if bits:
        *words, end = (own if own < math.inf else None for own in bits)
        fields |= {
            "tokens": json.dumps(result.sentence, ensure_ascii=False),
            "surprisal": json.dumps(words),
            "end_surprisal": json.dumps(end),
        }
    return "{" + ", ".join(f'"{key}": {text}' for key, text in fields.items()) + "}"


def _surprisals(result: "Parse", bits: list[float], grammar: "lattice.Grammar") -> str:
    """A line for each token and for the end, as far as the sentence can be read."""
    names = [*map(shown, result.sentence), "(end)"]
    rows = [f"{own:6.2f}  {name}" for own, name in zip(bits, names, strict=True) if own < math.inf]
    lines = [f"{'bits':>6}  {'character' if grammar.tokens == 'chars' else 'word'}", *rows]
    if not result:
        return "\n".join([_failure(result, grammar), "", *lines])
    return "\n".join([*lines, f"{sum(bits):6.2f}  in all"])


def _trees(result: "Parse", most: int, grammar: "lattice.Grammar") -> str:
    # Derivations that differ only in hidden nonterminals look like one tree.
    noun = "derivation" if grammar.has_hidden_nonterminals and result.count != 1 else "tree"
    if result.count is None:
        summary = f"Endless {noun}s: a cycle of rules can be gone round any number of times."
    elif result.count > LARGEST_COUNT_IN_FULL:
        summary = f"About {Decimal(result.count):.3e} {noun}s (--json has every digit)."
    else:
        summary = f"{counted(result.count, noun)}."
    rules = grammar.lexer.phrases if grammar.lexer else grammar.rules
    if any(rule.probability is not None for rule in rules):
        summary += f" The sentence takes {abs(result.log_probability) / math.log(2):,.1f} bits."
    trees = [_shown(tree) for tree in islice(result.trees(), most)]
    if trees and len(trees) != result.count:
        summary += f" The likeliest {len(trees)}:" if len(trees) > 1 else " The likeliest:"
    return "\n\n".join([summary, *trees])


def _shown(tree: "lattice.Tree") -> str:
    """An outline is indented by depth, so that of a large tree could take gigabytes."""
    is_large = any(islice(tree.walk(), LARGEST_OUTLINE, None))
    return str(tree) if is_large else tree.outline()


def _failure(result: "Parse", grammar: "lattice.Grammar") -> str:
    assert result.failed_at is not None
    sentence = result.sentence
    pointer = _pointer(sentence, result.failed_at, grammar.tokens)
    lines = [f"Rejected: {result.reason}", *pointer, result.expectation]
    if grammar.tokens == "words" and sentence and grammar.accepts(tuple("".join(sentence))):
        lines.append("Its characters are accepted: put spaces between them, or add --tokens chars.")
    return "\n".join(lines)


def _pointer(sentence: tuple[str, ...], place: int, tokens: Tokens) -> list[str]:
    from rich.cells import cell_len

    start, end = max(0, place - TOKENS_AROUND_FAILURE), place + TOKENS_AROUND_FAILURE // 3
    shown = [token if token.isprintable() else repr(token)[1:-1] for token in sentence[start:end]]
    before = ("    … " if start else "    ") + join([*shown[: place - start], ""], tokens)
    after = join(shown[place - start :], tokens) + (" …" if end < len(sentence) else "")
    return [(before + after).rstrip(), " " * cell_len(before) + "^"]
