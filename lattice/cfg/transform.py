"""Other grammars of the same language.

`trim` and `rename` keep probabilities. The others change the trees, and so drop them.
"""

from collections.abc import Container, Iterable
from dataclasses import replace
from itertools import chain, count, product

from lattice.cfg.analysis import children, nullable, outlines
from lattice.cfg.grammar import Grammar, Nonterminal, Rule, Symbol, Terminal
from lattice.cfg.rewrite.derivations import useful_rules
from lattice.graphs import reachable
from lattice.tokens import Sentence

# Each part that may be empty doubles a rule, so a rule with more of them is cut up first.
MOST_OPTIONAL = 6


def trim(grammar: Grammar) -> Grammar:
    """Keep the rules that some sentence uses. None is left if the language is empty."""
    rules = [grammar.rules[number] for number in useful_rules(outlines(grammar), grammar.start)]
    if len(rules) == len(grammar.rules):
        return grammar
    used = {grammar.start, *(rule.lhs for rule in rules)}
    examples = {name: strings for name, strings in grammar.examples.items() if name in used}
    return replace(grammar, rules=rules, examples=examples)


def listing(sentences: Iterable[Sentence], grammar: Grammar) -> Grammar:
    """The grammar with a rule of its start symbol for each of these sentences too."""
    added = [Rule(grammar.start, tuple(map(Terminal, sentence))) for sentence in sentences]
    return replace(grammar, rules=[*grammar.rules, *added])


def without_empty_rules(grammar: Grammar) -> Grammar:
    """No rule is empty, except S → λ for a start symbol that no rule uses."""
    empty = nullable(grammar)
    if any(sum(name in empty for name in children(r)) > MOST_OPTIONAL for r in grammar.rules):
        return without_empty_rules(_in_pairs(grammar))
    optional = set(map(Nonterminal, empty))
    rules = [
        Rule(rule.lhs, rhs)
        for rule in grammar.rules
        for parts in product(*([(s,), ()] if s in optional else [(s,)] for s in rule.rhs))
        if (rhs := tuple(chain.from_iterable(parts)))
    ]
    start = grammar.start
    if start in empty:
        if any(start in children(rule) for rule in rules):
            start = fresh_name(start, grammar.rules_of)
            rules.insert(0, Rule(start, (Nonterminal(grammar.start),)))
        rules.append(Rule(start, ()))
    return trim(replace(grammar, start=start, rules=rules))


def without_unit_rules(grammar: Grammar) -> Grammar:
    """No rule is X → Y."""
    units: dict[str, list[str]] = {name: [] for name in grammar.nonterminals}
    bodies: dict[str, list[tuple[Symbol, ...]]] = {name: [] for name in grammar.nonterminals}
    for rule in grammar.rules:
        if len(rule.rhs) == 1 and isinstance(rule.rhs[0], Nonterminal):
            units[rule.lhs].append(rule.rhs[0].name)
        else:
            bodies[rule.lhs].append(rule.rhs)
    # Skipping those that only unit rules use keeps a long chain of them from costing its square.
    needed = {name for rule in grammar.rules if len(rule.rhs) > 1 for name in children(rule)}
    rules = [
        Rule(name, body)
        for name in grammar.nonterminals
        if name in needed or name == grammar.start
        for other in reachable(name, units.__getitem__)
        for body in bodies[other]
    ]
    return trim(replace(grammar, rules=rules))


def binarise(grammar: Grammar) -> Grammar:
    """Chomsky normal form: X → Y Z and X → a only, and S → λ if the language has it.

    Long rules are cut before empty ones go, which keeps the result polynomial in size
    (Lange and Leiß 2009, "To CNF or not to CNF?").
    """
    return without_unit_rules(without_empty_rules(_in_pairs(trim(grammar))))


def fresh_name(stem: str, taken: Container[str]) -> str:
    """The stem, or the first of stem2, stem3, … that is free."""
    candidates = (f"{stem}{number}" if number > 1 else stem for number in count(1))
    return next(name for name in candidates if name not in taken)


def _in_pairs(grammar: Grammar) -> Grammar:
    """Cut each rule of two or more symbols into rules of exactly two nonterminals."""
    made = {
        rules[0].rhs: Nonterminal(name)
        for name, rules in grammar.rules_of.items()
        if len(rules) == 1
    }
    names = (f"X{number}" for number in count(1) if f"X{number}" not in grammar.rules_of)
    added: list[Rule] = []

    def standing_for(*body: Symbol) -> Symbol:
        if body not in made:
            made[body] = Nonterminal(next(names))
            added.append(Rule(made[body].name, body))
        return made[body]

    def cut(rule: Rule) -> Rule:
        if len(rule.rhs) < 2:
            return Rule(rule.lhs, rule.rhs)
        parts = [standing_for(s) if isinstance(s, Terminal) else s for s in rule.rhs]
        # Halving keeps every new nonterminal's string short, where a comb would not.
        while len(parts) > 2:
            pairs = [parts[index : index + 2] for index in range(0, len(parts), 2)]
            parts = [standing_for(*pair) if len(pair) == 2 else pair[0] for pair in pairs]
        return Rule(rule.lhs, tuple(parts))

    rules = [cut(rule) for rule in grammar.rules]
    return replace(grammar, rules=rules + added)
