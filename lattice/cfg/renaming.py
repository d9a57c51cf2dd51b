"""Giving nonterminals the names that a reader prefers."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches

from lattice.cfg.grammar import Grammar, Tie
from lattice.cfg.labels import label_of
from lattice.errors import InputError
from lattice.wording import listed


def renamed(grammar: Grammar, names: Mapping[str, str]) -> Grammar:
    """The same grammar under new names. Merging two would change the language, and is refused."""
    lexer = grammar.lexer
    labels = {label_of(name, grammar) for name in grammar.nonterminals}
    if lexer:
        labels |= {rule.lhs for rule in (*lexer.phrases, *lexer.lexical)}
    for old, new in names.items():
        if not new.strip():
            raise InputError(f"the new name of {old} is empty.")
        if old not in labels:
            close = get_close_matches(old, sorted(labels))
            way_out = f"Did you mean {listed(close)}?" if close else ""
            raise InputError(f"the grammar has no nonterminal {old}.", way_out)
    ((name, uses),) = Counter(names.get(label, label) for label in sorted(labels)).most_common(1)
    if uses > 1:
        raise InputError(f"two nonterminals would be named {name}.", "Choose another name.")
    ties = tuple(
        Tie(names.get(tie.opening, tie.opening), names.get(tie.closing, tie.closing))
        for tie in grammar.ties
    )
    if lexer is None:
        for name in grammar.nonterminals:
            if (label := label_of(name, grammar)) in names:
                names = {**names, name: names[label] + name.removeprefix(label)}
        return replace(rename(grammar, names), ties=ties)
    made = lexer.renamed(names).grammar(names.get(grammar.start, grammar.start), ties)
    examples = {names.get(name, name): strings for name, strings in grammar.examples.items()}
    return replace(
        grammar, start=made.start, rules=made.rules, lexer=made.lexer, ties=ties, examples=examples
    )


def rename(grammar: Grammar, names: Mapping[str, str]) -> Grammar:
    """Give nonterminals new names, unchecked. Two that get the same name are merged."""
    examples = {names.get(name, name): strings for name, strings in grammar.examples.items()}
    rules = [rule.renamed(names) for rule in grammar.rules]
    return replace(
        grammar, start=names.get(grammar.start, grammar.start), rules=rules, examples=examples
    )
