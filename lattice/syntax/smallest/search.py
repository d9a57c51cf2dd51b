"""The smallest grammar of an oracle's language (Clark 2013, "The syntactic concept lattice").

Some smallest grammar takes its nonterminals from the lattice. So: fill a table over a few short
examples, choose the cheapest rules among its concepts that derive them, and test the result both
ways. A sentence that it misses adds its substrings to the table. One that it wrongly derives
strikes out a rule, and adds the contexts of its derivation.
"""

import math
import random
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from lattice.budget import Budget
from lattice.cfg.analysis import shortest_derivations, shortest_length, shortest_surroundings
from lattice.cfg.grammar import Grammar, Rule, Terminal
from lattice.cfg.transform import binarise, trim
from lattice.syntax.oracles.oracle import Oracle, OutOfQueries
from lattice.syntax.smallest.alphabet import Alphabet
from lattice.syntax.smallest.choice import Choice
from lattice.syntax.smallest.compress import compress_grammar
from lattice.syntax.smallest.forest import NONTERMINAL_COST, Forest
from lattice.syntax.smallest.judge import Judge
from lattice.syntax.smallest.observations import Observations, TableFull, pairs_in, possible_pairs
from lattice.syntax.smallest.pool import Concepts
from lattice.syntax.smallest.probes import Prober
from lattice.syntax.smallest.redundant import simplify
from lattice.tokens import Sentence

STEPS = 600_000
# A grammar past either of these is only rewritten.
MAX_SIZE = 1_000
LONGEST_NEEDED = 150
# The concepts in one pool, and the pools that must fail to help before the search ends.
POOL, BINARY_POOL = 24, 120
PATIENCE = 4


class Smallest(NamedTuple):
    """`proven`: the solver showed that the lattice at hand has no smaller grammar.

    `tested`: the grammar derives every known sentence, and the oracle accepted all that were tried
    of its own. Otherwise it is only what the search had when it had to stop.
    """

    grammar: Grammar
    proven: bool
    tested: bool = True


def smallest_grammar(
    examples: Iterable[Sentence],
    oracle: Oracle,
    *,
    binary: bool = False,
    seed: int = 0,
    budget: Budget | None = None,
    start_from: Grammar | None = None,
) -> Smallest:
    """The smallest grammar found that derives the examples and agrees with the oracle.

    Smallest is by size; with `binary`, by nonterminals and then rules, in Chomsky normal form.
    `start_from` is a grammar of the language: the result is never larger. A step of the budget is
    one conflict of the solver, or other work that takes about as long.
    """
    search = partial(
        _search, oracle=oracle, binary=binary, seed=seed, budget=budget or Budget(STEPS)
    )
    sentences = list(dict.fromkeys(examples))
    if start_from is None:
        return search(sentences, None)
    compact, safe = rewritten(start_from, False), rewritten(start_from, binary)
    if not fits_search(compact):
        return Smallest(safe, False)
    alphabet = Alphabet(compact)
    respelled = list(dict.fromkeys(map(alphabet.respell, sentences)))
    found, proven, _ = search(respelled, alphabet.reduce(start_from))
    if alphabet.classes:
        found, proven = rewritten(alphabet.expand(found, binary), binary), False
    return Smallest(min(safe, found, key=partial(cost_of, binary=binary)), proven)


def _search(
    sentences: list[Sentence],
    start_from: Grammar | None,
    oracle: Oracle,
    binary: bool,
    seed: int,
    budget: Budget,
) -> Smallest:
    """The smallest by size shows which concepts matter, so it is found first in either case."""
    result = _Search(sentences, oracle, False, seed, budget).run(
        start_from and rewritten(start_from, False)
    )
    if not binary:
        return result
    starts = [rewritten(grammar, True) for grammar in (start_from, result.grammar) if grammar]
    start = min(starts, key=partial(cost_of, binary=True))
    if not result.tested:
        return Smallest(start, False, False)
    return _Search(sentences, oracle, True, seed, budget).run(start)


def rewritten(grammar: Grammar, binary: bool) -> Grammar:
    """A small grammar in the form asked for, made by rewrites that cannot change the language."""
    compact = simplify(grammar)
    if not binary:
        return compact
    as_given = trim(grammar) if is_binary(grammar) else binarise(grammar)
    return min(as_given, binarise(compact), key=partial(cost_of, binary=True))


def fits_search(grammar: Grammar) -> bool:
    """Whether a trimmed grammar is small enough, and its rules show in short enough sentences."""
    shortest, around = shortest_derivations(grammar), shortest_surroundings(grammar)
    if any(
        around[r.lhs].length + shortest_length(r, shortest) > LONGEST_NEEDED for r in grammar.rules
    ):
        return False
    return 0 < Alphabet(grammar).reduce(grammar).size <= MAX_SIZE


def cost_of(grammar: Grammar, binary: bool) -> int:
    """What the search makes least."""
    return (
        NONTERMINAL_COST * len(grammar.nonterminals) + len(grammar.rules)
        if binary
        else grammar.size
    )


def is_binary(grammar: Grammar) -> bool:
    """Whether every rule is X → Y Z, X → a or S → λ."""
    shapes = (([isinstance(s, Terminal) for s in rule.rhs], rule.lhs) for rule in grammar.rules)
    return all(
        shape in ([True], [False, False]) or (shape, lhs) == ([], grammar.start)
        for shape, lhs in shapes
    )


def listing(sentences: Iterable[Sentence], grammar: Grammar) -> Grammar:
    """The grammar with a rule for each of these sentences too."""
    added = [Rule(grammar.start, tuple(map(Terminal, sentence))) for sentence in sentences]
    return replace(grammar, rules=[*grammar.rules, *added])


class _Search:
    """One table, and the best grammar that it has given."""

    def __init__(
        self, sentences: list[Sentence], oracle: Oracle, binary: bool, seed: int, budget: Budget
    ) -> None:
        self._sentences, self._oracle, self._binary = sentences, oracle, binary
        self._seed, self._budget = seed, budget
        self._random = random.Random(seed)
        self._best: Grammar | None = None
        self._latest = Grammar("S", [], oracle.tokens)
        self._proven = False
        self._failures = 0

    def run(self, start_from: Grammar | None) -> Smallest:
        self._best = start_from
        sentences, horizon = self._sentences, 24
        if start_from:
            prober = Prober(start_from)
            horizon = max(horizon, 2 * max(map(len, prober.characteristic())) + 8)
            probes = (s for batch in prober.rounds(64, horizon, self._seed) for s in batch)
            sentences = list(
                dict.fromkeys([*sentences, *start_from.shortest(1000, horizon), *probes])
            )
        self._table = Observations(self._oracle, possible_pairs(sentences), self._budget)
        self._judge = Judge(self._table, sentences, horizon, self._seed)
        with suppress(TableFull, OutOfQueries):
            self._add_examples(sorted(sentences, key=len))
            while self._failures < PATIENCE and not self._proven and not self._budget.exhausted:
                self._round()
        if self._best:
            return Smallest(self._best, self._proven)
        return Smallest(
            compress_grammar(listing(self._judge.missing(self._latest), self._latest)), False, False
        )

    @property
    def _ceiling(self) -> float:
        return cost_of(self._best, self._binary) if self._best else math.inf

    def _round(self) -> None:
        """Search one pool of the table's concepts."""
        self._judge.teach_table()
        self._table.fill()
        choice, is_whole = self._choice(Concepts(self._table))
        self._failures += 1
        choice.explore(2 * len(choice.forest.pool))
        if not self._settle(choice):
            return
        choice.explore(6 * len(choice.forest.pool))
        while (
            self._settle(choice)
            and is_whole
            and self._best
            and choice.forest.longest + 3 >= self._ceiling * (not self._binary)
        ):
            proven = choice.prove(int(self._ceiling))
            if choice.cost >= self._ceiling or not proven:
                self._proven = proven
                return

    def _choice(self, concepts: Concepts) -> tuple[Choice, bool]:
        """The rules over the next pool, and whether that holds the whole lattice."""
        size = BINARY_POOL if self._binary else POOL
        guides = [
            g
            for g in (self._latest, self._best)
            if g and g.rules and len(g.nonterminals) <= 2 * size
        ]
        mappings = [concepts.of_nonterminals(guide) for guide in guides]
        ranked = concepts.ranked(self._binary)
        is_small = len(ranked) <= 2 * size
        if is_small and (self._binary or self._failures == 1):
            batch = ranked
        elif self._failures == PATIENCE - 1:
            batch = ranked[: size // 4]
        else:
            batch = ranked[: size // 4] + ranked[size // 4 :][self._failures * size :][:size]
        pool = list(
            dict.fromkeys([concepts.start, *(c for m in mappings for c in m.values()), *batch])
        )
        longest = 2 if self._binary else min(self._ceiling - 3, 4 + 4 * self._failures)
        forest = Forest(concepts, pool, self._binary, int(longest))
        starts = [forest.rules_like(*pair) for pair in zip(guides, mappings, strict=True)]
        if not self._binary:
            for example in self._table.examples:
                forest.add(0, example)
        self._budget.spend(forest.work // 10)
        choice = Choice(forest, partial(self._judge.refute, forest), self._random, self._budget)
        for witness in self._judge.witnesses:
            choice.strike_out(witness)
        for rules in starts:
            choice.start_from(rules)
        return choice, concepts.everything is not None and set(ranked) <= set(pool)

    def _settle(self, choice: Choice) -> bool:
        """Keep the chosen grammar if it is the best yet and passes. False if the table must grow."""
        while choice.cost < math.inf:
            chosen = choice.forest.grammar(choice.best)
            grammar = chosen if self._binary else compress_grammar(chosen)
            if cost_of(grammar, self._binary) >= self._ceiling:
                break
            self._latest = grammar
            if missing := self._judge.missing(grammar):
                self._add_examples(missing)
                return False
            witness = self._judge.refute(choice.forest, chosen, thorough=True)
            if witness is None:
                self._best, self._failures = grammar, 1
                break
            choice.strike_out(witness)
            choice.explore(len(choice.forest.pool))
        return True

    def _add_examples(self, missing: list[Sentence]) -> None:
        """Add the shortest sentence, and a few more that show something new."""
        self._failures = 0
        examples = self._table.examples
        room = len(examples) + max(3, len(examples) // 2)
        seen = {pair for example in examples for pair in pairs_in(example)}
        for place, sentence in enumerate(missing):
            if len(examples) == room or len(sentence) > len(missing[0]) + 3:
                break
            if place < 2 or not seen.issuperset(pairs_in(sentence)):
                self._table.add_example(sentence)
                seen.update(pairs_in(sentence))
