"""Growing a table until the smallest grammar in its lattice is right.

Some smallest grammar takes its nonterminals from the lattice (Clark 2013). So: fill a table over a
few short examples, choose the cheapest rules among its concepts that derive them, and test the
result both ways. A sentence that it misses adds its substrings to the table. One that it wrongly
derives strikes out a rule, and adds the contexts of its derivation.
"""

import math
import random
from functools import partial

from lattice.budget import Budget
from lattice.cfg.grammar import Grammar
from lattice.cfg.probes import Prober
from lattice.cfg.rewrite.compress import compress_grammar
from lattice.fca.concept import Concept
from lattice.learn.smallest import settings
from lattice.learn.smallest.candidates import Candidates, cost_of
from lattice.learn.smallest.choice import Choice
from lattice.learn.smallest.concepts import Concepts
from lattice.learn.smallest.tester import Tester
from lattice.tokens import Sentence


class Loop:
    """`best` has passed every test. `latest` is the last grammar that was put to them."""

    def __init__(
        self, tester: Tester, start_from: Grammar | None, binary: bool, seed: int, budget: Budget
    ) -> None:
        self.best = start_from
        self.latest = Grammar("S", [], tester.table.oracle.tokens)
        self.proven = False
        self._tester, self._table, self._binary = tester, tester.table, binary
        self._random, self._budget = random.Random(seed), budget
        self._failures = 0
        self._pool_size = settings.BINARY_POOL if binary else settings.POOL

    def run(self, thoroughly: bool) -> None:
        """Search until there is a proof or nothing more helps; or just until a grammar passes."""
        with self._budget.up_to():
            self._add_examples(self._tester.missing(self.latest))
            while self._failures < settings.PATIENCE and not self._budget.exhausted:
                self._round()
                # Until the table has seen why rules failed, its lattice may be too coarse to trust.
                if self.proven and not self._tester.derivations:
                    return
                if self._failures and self.best and not thoroughly:
                    return

    @property
    def _ceiling(self) -> float:
        return cost_of(self.best, self._binary) if self.best else math.inf

    def _round(self) -> None:
        """Search one pool of the table's concepts, and call the solver if that is all of them."""
        self._tester.add_derivations(settings.DERIVATIONS_ADDED * (1 + 2 * self._failures))
        choice = self._choice(Concepts(self._table, self._binary))
        self._failures += 1
        for _ in range(settings.WALKS):
            choice.explore()
            if not self._settle(choice):
                return
        if not self._shows_best():
            return
        while self.best and choice.candidates.holds_all_under(self._ceiling):
            proven = choice.prove(int(self._ceiling))
            if choice.cost >= self._ceiling:
                self.proven |= proven
                return
            if not self._settle(choice):
                return

    def _settle(self, choice: Choice) -> bool:
        """Keep the chosen grammar if it is the best yet and passes. False if the table grew."""
        while choice.cost < math.inf:
            chosen = choice.candidates.grammar(choice.best)
            grammar = chosen if self._binary else compress_grammar(chosen)
            if cost_of(grammar, self._binary) >= self._ceiling:
                break
            self.latest = grammar
            if missing := self._tester.missing(grammar):
                self._add_examples(missing)
                return False
            witness = self._tester.refute(choice.candidates, chosen, thorough=True)
            if witness is None:
                self.best, self.proven, self._failures = grammar, False, 1
                break
            choice.strike_out(witness)
            choice.explore()
        return True

    def _shows_best(self) -> bool:
        """Whether the examples show every rule of the best grammar. If not, they are made to.

        A poorer table may not tell that grammar's nonterminals apart, nor those of a better one.
        """
        needed = Prober(self.best).characteristic() if self.best else []
        absent = [s for s in dict.fromkeys(needed) if s not in self._table.sentences]
        for sentence in absent:
            if len(sentence) <= settings.MAX_EXAMPLE_LENGTH:
                self._table.add_example(sentence)
                self._failures = 0
        return not absent

    def _add_examples(self, missing: list[Sentence]) -> None:
        """Add the shortest sentence, and the next one or two if they are not much longer."""
        self._failures = 0
        are_few = len(self._table.sentences) < settings.FEW_EXAMPLES
        for sentence in missing[: 3 if are_few else 2]:
            if len(sentence) <= len(missing[0]) + settings.LONGER_EXAMPLE:
                self._table.add_example(sentence)

    def _choice(self, concepts: Concepts) -> Choice:
        """The rules over the next pool, less those that are known to fail."""
        guides = [
            g for g in (self.latest, self.best) if g and 0 < len(g.rules) <= settings.MAX_START
        ]
        mappings = [concepts.of_nonterminals(guide) for guide in guides]
        self._budget.spend(
            len(concepts.simplest) * len(concepts.strings) // settings.RANKED_CELLS_PER_STEP
        )
        candidates = self._candidates(
            concepts, [c for mapping in mappings for c in mapping.values()]
        )
        starts = [candidates.rules_like(*pair) for pair in zip(guides, mappings, strict=True)]
        for example in () if self._binary else self._table.sentences:
            candidates.add(0, example)
        choice = Choice(
            candidates, partial(self._tester.refute, candidates), self._random, self._budget
        )
        for witness in self._tester.witnesses:
            choice.strike_out(witness)
        for rules in starts:
            choice.start_from(rules)
        return choice

    def _candidates(self, concepts: Concepts, in_use: list[Concept]) -> Candidates:
        """The concepts in use and some others: fewer, if the rules would otherwise be too short."""
        useful = self._ceiling - 3
        if not self._failures or useful > settings.LONGEST_PROVED:
            useful = min(useful, settings.LONG_RULE if self._failures else settings.SHORT_RULE)
        longest = 2 if self._binary else int(useful)
        while True:
            batch = self._batch(concepts.ranked)
            pool = list(dict.fromkeys([concepts.start, *in_use, *batch]))
            candidates = Candidates(concepts, pool, longest)
            self._budget.spend(candidates.work // settings.MATCHES_PER_STEP)
            if (
                candidates.longest >= min(longest, settings.SHORT_RULE - 1)
                or self._pool_size <= settings.LEAST_POOL
            ):
                return candidates
            self._pool_size //= 2

    def _batch(self, ranked: list[Concept]) -> list[Concept]:
        """All the concepts if they are few. Otherwise the best, and the others in turn."""
        size, turn = self._pool_size, self._failures
        if len(ranked) <= 2 * size and (self._binary or turn == 1 or self.proven):
            return ranked
        best, others = ranked[: size // 4], ranked[size // 4 :]
        return best + others[(turn - 1) * size :][:size] if turn else ranked[:size]
