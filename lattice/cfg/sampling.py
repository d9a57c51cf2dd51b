"""Random sentences."""

import math
import random
from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from lattice.cfg.analysis import shortest_derivations, shortest_length
from lattice.cfg.grammar import Grammar, Rule, Terminal
from lattice.cfg.transform import trim
from lattice.errors import LimitError
from lattice.tokens import Sentence

MAX_SENTENCE_LENGTH = 1_000_000
DEFAULT_SLACK = 200
ATTEMPTS = 10
# Empty and cyclic rules can be applied for ever without adding a token.
STEPS_PER_TOKEN = 50


class _Expansion(NamedTuple):
    """A right-hand side, last symbol first: text for a terminal, a number for a nonterminal."""

    symbols: list[str | int]
    extra_length: int


def random_sentences(
    grammar: Grammar, seed: int = 0, max_length: int | None = None
) -> Iterator[Sentence]:
    """Sentences without end, drawn by the rules' probabilities. There are none if none fits.

    A derivation that outgrows `max_length` is drawn again, so that the sentences follow the
    grammar's own distribution up to that length. If that keeps happening, one is finished by the
    shortest rules. By default the bound is 200 tokens more than the shortest sentence has.
    """
    grammar = trim(grammar)
    if not grammar.rules:
        return
    sampler = _Sampler(grammar, random.Random(seed))
    check_length(sampler.least_length)
    slack = DEFAULT_SLACK if max_length is None else max_length - sampler.least_length
    while slack >= 0:
        yield sampler.sentence(slack)


def check_length(length: int) -> None:
    """Refuse to spell out a sentence of this length, which a few rules can make astronomical."""
    if length > MAX_SENTENCE_LENGTH:
        raise LimitError(
            f"the next sentence of this grammar has more than {MAX_SENTENCE_LENGTH:,} tokens.",
            "Leave it out with --max-length.",
        )


class _Sampler:
    """Leftmost derivations in a trimmed grammar. The start symbol is number 0."""

    def __init__(self, grammar: Grammar, generator: random.Random) -> None:
        shortest = shortest_derivations(grammar)
        numbers = {name: number for number, name in enumerate(grammar.nonterminals)}

        def expansion(rule: Rule) -> _Expansion:
            return _Expansion(
                [s.text if isinstance(s, Terminal) else numbers[s.name] for s in rule.rhs[::-1]],
                shortest_length(rule, shortest) - shortest[rule.lhs].length,
            )

        groups = grammar.rules_of.values()
        self.least_length = shortest[grammar.start].length
        self._random = generator.random
        self._expansions = [[expansion(rule) for rule in rules] for rules in groups]
        self._thresholds = [
            [*accumulate(grammar.probabilities[rule] for rule in rules[:-1]), math.inf]
            for rules in groups
        ]
        self._quickest = [
            expansion(shortest[name].rule).symbols if shortest[name].length else []
            for name in numbers
        ]

    def sentence(self, slack: int) -> Sentence:
        """A sentence with at most `slack` tokens more than the shortest."""
        for _ in range(ATTEMPTS):
            tokens, pending = self._derive(slack)
            if not pending:
                return tuple(tokens)
        while pending:
            symbol = pending.pop()
            if isinstance(symbol, str):
                tokens.append(symbol)
            else:
                pending += self._quickest[symbol]
        return tuple(tokens)

    def _derive(self, slack: int) -> tuple[list[str], list[str | int]]:
        """The tokens made, and the symbols that were left when the slack or the steps ran out."""
        tokens: list[str] = []
        pending: list[str | int] = [0]
        for _ in range(STEPS_PER_TOKEN * (self.least_length + slack + DEFAULT_SLACK)):
            if not pending:
                break
            symbol = pending.pop()
            if isinstance(symbol, str):
                tokens.append(symbol)
                continue
            choice = bisect(self._thresholds[symbol], self._random())
            symbols, extra_length = self._expansions[symbol][choice]
            slack -= extra_length
            if slack < 0:
                pending.append(symbol)
                break
            pending += symbols
        return tokens, pending
