"""A few sentences that between them use every rule.

Purdom (1972), "A sentence generator for testing parsers".
"""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle

from lattice.cfg.analysis import (
    children,
    shortest_derivations,
    shortest_length,
    shortest_surroundings,
)
from lattice.cfg.grammar import Grammar, Nonterminal, Rule, Symbol, Terminal
from lattice.cfg.shortest import check_length
from lattice.cfg.ties import with_copies
from lattice.cfg.transform import trim
from lattice.progress import note, report
from lattice.tokens import Sentence
from lattice.wording import counted

# Without a bound, a sentence may grow by so many tokens to take in further unused rules.
DEFAULT_SLACK = 100
# The ways to unused rules are found afresh for each sentence, or in a large grammar less often.
RULES_PER_SENTENCE = 500


def covering_sentences(grammar: Grammar, max_length: int | None = None) -> list[Sentence]:
    """Different sentences that use each rule that any sentence of up to `max_length` tokens can."""
    usable = trim(grammar)
    if useless := len(grammar.rules) - len(usable.rules):
        note(f"No sentence can use {counted(useless, 'rule')}.")
    if not usable.rules:
        return []
    marked = trim(usable.tied_rules.marked()) if grammar.ties else usable
    return [*dict.fromkeys(map(with_copies, _Cover(marked, max_length)))]


class _Cover:
    """Each sentence goes the shortest way to an unused rule, and takes others where they fit."""

    def __init__(self, grammar: Grammar, max_length: int | None) -> None:
        self._grammar, self._max_length = grammar, max_length
        self._shortest = shortest_derivations(grammar)
        self._around = shortest_surroundings(grammar)
        lengths = {rule: shortest_length(rule, self._shortest) for rule in grammar.rules}
        self._extra = {rule: own - self._shortest[rule.lhs].length for rule, own in lengths.items()}
        self._needs = {rule: own + self._around[rule.lhs].length for rule, own in lengths.items()}
        # Rules with more nonterminals come first, since they make room for more others.
        self._unused = {
            name: dict.fromkeys(sorted(own, key=lambda rule: -len(children(rule))))
            for name, own in grammar.rules_of.items()
        }
        self._users: dict[str, list[Rule]] = {name: [] for name in grammar.nonterminals}
        for rule in sorted(grammar.rules, key=lambda rule: -len(children(rule))):
            for name in children(rule):
                self._users[name].append(rule)
        self._towards: dict[str, tuple[Rule, str]] = {}

    def _find_ways(self) -> None:
        """For a nonterminal with no unused rule: its first step to the nearest that has one."""
        reached = [(name, name) for name, own in self._unused.items() if own]
        self._towards = {}
        for name, goal in reached:
            for rule in self._users[name]:
                if rule.lhs not in self._towards and not self._unused[rule.lhs]:
                    self._towards[rule.lhs] = rule, goal
                    reached.append((rule.lhs, goal))

    def __iter__(self) -> Iterator[Sentence]:
        rules, too_long = sorted(self._needs, key=lambda rule: -self._needs[rule]), 0
        turns = cycle(range(1 + len(rules) // RULES_PER_SENTENCE))
        for done, rule in enumerate(rules):
            report("rules used", done, len(rules))
            if self._max_length is not None and self._needs[rule] > self._max_length:
                too_long += 1
            elif rule in self._unused[rule.lhs]:
                check_length(self._needs[rule])
                if next(turns) == 0:
                    self._find_ways()
                yield self._sentence(rule)
        if too_long:
            note(f"No sentence that short can use {counted(too_long, 'rule')}. Raise --max-length.")

    def _sentence(self, target: Rule) -> Sentence:
        slack = (
            DEFAULT_SLACK if self._max_length is None else self._max_length - self._needs[target]
        )
        # The way down to the target: each rule, and the place in it where the way goes on.
        way = [(target, -1)]
        while (step := self._around[way[-1][0].lhs]).rule:
            way.append((step.rule, step.position))
        tokens, detours = [], Counter[str]()
        pending: list[Symbol | None] = [None]
        while pending:
            symbol = pending.pop()
            if isinstance(symbol, Terminal):
                tokens.append(symbol.text)
                continue
            if isinstance(symbol, Nonterminal):
                fitting = (rule for rule in self._unused[symbol.name] if self._extra[rule] <= slack)
                chosen = next(fitting, None)
                if not chosen and symbol.name in self._towards:
                    onward, goal = self._towards[symbol.name]
                    detours[symbol.name] += 1
                    is_needed = detours[symbol.name] <= len(self._unused[goal])
                    chosen = onward if is_needed and self._extra[onward] <= slack else None
                if chosen is None and not self._shortest[symbol.name].length:
                    continue
                rule, place = chosen or self._shortest[symbol.name].rule, -1
                slack -= self._extra[rule]
            else:
                rule, place = way.pop()
            self._unused[rule.lhs].pop(rule, None)
            pending += [None if n == place else own for n, own in enumerate(rule.rhs)][::-1]
        return tuple(tokens)
