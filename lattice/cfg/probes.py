"""Test sentences chosen by a grammar's own rules, however rare or deep those are."""

import math
import random
from collections.abc import Iterator
from itertools import product

from lattice.cfg.analysis import shortest_derivations, shortest_length, shortest_surroundings
from lattice.cfg.grammar import Grammar, Rule, Symbol, Terminal
from lattice.tokens import Sentence

WIDE_ROUNDS = 3
NARROW_WIDTH = 2


class Prober:
    """Each nonterminal of a trimmed grammar, with its shortest string and its shortest context.

    A few rules can make those astronomical, so rules that need over `longest` tokens are left out.
    """

    def __init__(self, grammar: Grammar, longest: float = math.inf) -> None:
        derivations, around = shortest_derivations(grammar), shortest_surroundings(grammar)
        self.rules = [
            rule
            for rule in grammar.rules
            if around[rule.lhs].length + shortest_length(rule, derivations) <= longest
        ]
        names = {rule.lhs for rule in self.rules}
        self.shortest: dict[str, Sentence] = {}
        for name in filter(names.__contains__, derivations):
            self.shortest[name] = self._spell(derivations[name].rule.rhs)

        self.contexts: dict[str, tuple[Sentence, Sentence]] = {grammar.start: ((), ())}
        for name, (_, parent, place) in around.items():
            if parent and name in names:
                left, right = self.contexts[parent.lhs]
                before, after = parent.rhs[:place], parent.rhs[place + 1 :]
                self.contexts[name] = (left + self._spell(before), self._spell(after) + right)

    def characteristic(self) -> list[Sentence]:
        """For each rule, the shortest sentence that uses it (Clark and Eyraud 2007)."""
        return [self.sentence(rule.lhs, self._spell(rule.rhs)) for rule in self.rules]

    def sentence(self, name: str, string: Sentence) -> Sentence:
        """A string in a nonterminal's shortest context."""
        left, right = self.contexts[name]
        return left + string + right

    def rounds(self, width: int, longest: int, seed: int) -> Iterator[list[Sentence]]:
        """Batches of sentences, built from the bottom up out of the strings of earlier batches.

        The first rounds try `width` combinations in every rule. The later ones try a few that
        hold a longest string so far, until the strings reach `longest` tokens.
        """
        generator = random.Random(seed)
        known = {name: {string: None} for name, string in self.shortest.items()}
        for number in range(WIDE_ROUNDS + 1 + longest):
            strings = {name: sorted(found, key=len) for name, found in known.items()}
            batch = []
            for rule in self.rules:
                choices = _choices(rule, strings)
                wide = number <= WIDE_ROUNDS
                for parts in (
                    _wide(choices, width, generator) if wide else _deep(choices, generator)
                ):
                    string = sum(parts, ())
                    if not number or (string not in known[rule.lhs] and len(string) <= longest):
                        known[rule.lhs][string] = None
                        batch.append(self.sentence(rule.lhs, string))
            yield batch
            if number > WIDE_ROUNDS and all(
                max(map(len, known[name])) == len(old[-1]) for name, old in strings.items()
            ):
                return

    def _spell(self, symbols: tuple[Symbol, ...]) -> Sentence:
        parts = ((s.text,) if isinstance(s, Terminal) else self.shortest[s.name] for s in symbols)
        return tuple(token for part in parts for token in part)


def _choices(rule: Rule, strings: dict[str, list[Sentence]]) -> list[list[Sentence]]:
    return [[(s.text,)] if isinstance(s, Terminal) else strings[s.name] for s in rule.rhs]


def _short(strings: list[Sentence], generator: random.Random) -> Sentence:
    return strings[int(len(strings) * generator.random() ** 3)]


def _wide(
    choices: list[list[Sentence]], width: int, generator: random.Random
) -> Iterator[tuple[Sentence, ...]]:
    if math.prod(map(len, choices)) <= width:
        return product(*choices)
    return (tuple(_short(strings, generator) for strings in choices) for _ in range(width))


def _deep(choices: list[list[Sentence]], generator: random.Random) -> Iterator[list[Sentence]]:
    for place, strings in enumerate(choices):
        for string in strings[-NARROW_WIDTH:] if len(strings) > 1 else ():
            parts = [_short(others, generator) for others in choices]
            parts[place] = string
            yield parts
