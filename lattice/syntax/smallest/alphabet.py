"""Tokens that a grammar treats alike, such as the letters of a name, need only one row."""

from collections import defaultdict
from dataclasses import replace

from lattice.cfg.grammar import Grammar, Nonterminal, Rule, Symbol, Terminal
from lattice.cfg.transform import fresh_name
from lattice.tokens import Sentence

# A small alphabet is searched as it is, since a class may cost more than listing its tokens.
SMALL_ALPHABET = 24
SMALL_CLASS = 3


class Alphabet:
    """The classes of tokens that stand in exactly the same places of a grammar's rules."""

    def __init__(self, grammar: Grammar) -> None:
        places: dict[str, set[object]] = defaultdict(set)
        for rule in grammar.rules if len(grammar.terminals) > SMALL_ALPHABET else ():
            for place, symbol in enumerate(rule.rhs):
                if isinstance(symbol, Terminal):
                    places[symbol.text].add((rule.lhs, rule.rhs[:place], rule.rhs[place + 1 :]))
        alike = defaultdict(list)
        for token, own in sorted(places.items()):
            alike[frozenset(own)].append(token)
        self.classes = {tokens[0]: tokens for tokens in alike.values() if len(tokens) > SMALL_CLASS}
        self._first = {token: first for first, tokens in self.classes.items() for token in tokens}

    def respell(self, sentence: Sentence) -> Sentence:
        """A sentence with the first token of each class in the place of the others."""
        return tuple(self._first.get(token, token) for token in sentence)

    def reduce(self, grammar: Grammar) -> Grammar:
        """The grammar of the respelled sentences."""
        first = {Terminal(token): Terminal(first) for token, first in self._first.items()}
        return _substituted(grammar, dict(first.items()), [])

    def expand(self, grammar: Grammar, binary: bool) -> Grammar:
        """The grammar with every token of a class wherever it has the first."""
        if binary:
            rules = [
                Rule(rule.lhs, (Terminal(token),))
                for rule in grammar.rules
                if len(rule.rhs) == 1 and isinstance(symbol := rule.rhs[0], Terminal)
                for token in self.classes.get(symbol.text, ())
            ]
            return _substituted(grammar, {}, rules)
        names = {
            first: fresh_name(f"C{n}_", grammar.rules_of) for n, first in enumerate(self.classes)
        }
        rules = [Rule(names[first], (Terminal(token),)) for token, first in self._first.items()]
        return _substituted(
            grammar, {Terminal(a): Nonterminal(name) for a, name in names.items()}, rules
        )


def _substituted(grammar: Grammar, symbols: dict[Symbol, Symbol], added: list[Rule]) -> Grammar:
    rules = [Rule(rule.lhs, tuple(symbols.get(s, s) for s in rule.rhs)) for rule in grammar.rules]
    return replace(grammar, rules=rules + added)
