"""Taking single sentences out of a grammar's language, when a learner could not avoid them.

X less a set of strings is a new nonterminal. Its rule for X → Y β has one alternative for each
way that Y can begin one of the strings, followed by β less the ways to finish it, and one for Y
less all those beginnings, followed by the whole of β.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from lattice.cfg.grammar import Grammar, Nonterminal, Rule, Symbol, Terminal
from lattice.cfg.transform import fresh_name, trim
from lattice.progress import report
from lattice.tokens import Sentence

Strings = frozenset[Sentence]
Symbols = tuple[Symbol, ...]


def without(grammar: Grammar, sentences: Iterable[Sentence]) -> Grammar:
    """A grammar of the same language, less these sentences.

    >>> without(Grammar.from_text("S -> 'a' S | 'a'"), [("a", "a")]).shortest(2)
    [('a',), ('a', 'a', 'a')]
    """
    return _Difference(grammar).grammar(frozenset(sentences))


class _Difference:
    def __init__(self, whole: Grammar) -> None:
        self._whole = whole
        self._from = cache(lambda name: replace(whole, start=name))
        self._chance = cache(self._find_chance)
        self._taken = set(whole.nonterminals)
        self._names: dict[tuple[str, Strings], str] = {}
        self._waiting: list[tuple[str, Strings]] = []

    def grammar(self, excluded: Strings) -> Grammar:
        whole = self._whole
        start, rules = self._less(whole.start, excluded), list(whole.rules)
        for name, strings in self._waiting:
            report("Excluding negative examples", len(rules))
            for rule in whole.rules_of[name]:
                for rhs, share in self._alternatives(rule.rhs, strings):
                    chance = None if rule.probability is None else rule.probability * share
                    rules.append(Rule(self._names[name, strings], rhs, chance))
        smaller = trim(replace(whole, start=start, rules=rules, examples={}))
        if not whole.is_probabilistic:
            return smaller
        scaled = [replace(rule, probability=p) for rule, p in smaller.probabilities.items()]
        return replace(smaller, rules=scaled)

    def _less(self, name: str, strings: Strings) -> str:
        if not strings:
            return name
        if (name, strings) not in self._names:
            self._names[name, strings] = fresh_name(name, self._taken)
            self._taken.add(self._names[name, strings])
            self._waiting.append((name, strings))
        return self._names[name, strings]

    def _alternatives(self, rhs: Symbols, strings: Strings) -> Iterator[tuple[Symbols, float]]:
        """Right-hand sides for all that `rhs` derives but the strings, and how likely each is."""
        if not rhs:
            yield from [((), 1.0)] if () not in strings else []
            return
        first, rest = rhs[0], rhs[1:]
        endings: dict[Sentence, set[Sentence]] = {}
        for string in sorted(strings):
            for cut in self._cuts(rhs, string):
                endings.setdefault(string[:cut], set()).add(string[cut:])
        if not endings:
            yield rhs, 1.0
        elif isinstance(first, Nonterminal):
            others = max(1 - sum(self._chance(first, start) or 0 for start in endings), 1e-9)
            yield (Nonterminal(self._less(first.name, frozenset(endings))), *rest), others
        for start, ends in endings.items():
            for tail, share in self._alternatives(rest, frozenset(ends)):
                yield (*map(Terminal, start), *tail), share * (self._chance(first, start) or 1e-9)

    def _cuts(self, rhs: Symbols, string: Sentence) -> Iterator[int]:
        """Each place where the first symbol can end, if the symbols derive the string."""
        first, rest = rhs[0], rhs[1:]
        for cut in range(len(string) + 1) if rest else [len(string)]:
            if self._chance(first, string[:cut]) is not None and (
                not rest or next(self._cuts(rest, string[cut:]), None) is not None
            ):
                yield cut

    def _find_chance(self, symbol: Symbol, string: Sentence) -> float | None:
        """The probability that a symbol derives a string, or None if it cannot."""
        if isinstance(symbol, Terminal):
            return 1.0 if string == (symbol.text,) else None
        parse = self._from(symbol.name).parse(string)
        return math.exp(parse.log_probability) if parse else None
