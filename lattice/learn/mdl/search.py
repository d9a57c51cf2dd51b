"""The search for the shortest description: many runs, fresh or from the best so far.

A run ends in a local optimum. Three kinds of run lead out of one: a fresh start in another style; a
spell in which rules are cheap, so that the grammar can draw a distinction that pays only later;
and relearning after a part of the grammar has been struck out.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from random import Random

from lattice.budget import Budget
from lattice.learn.mdl.compact import compacted, tightened
from lattice.learn.mdl.cover import listed_apart
from lattice.learn.mdl.curriculum import Curriculum
from lattice.learn.mdl.description import NO_FIT, Fit, Terms
from lattice.learn.mdl.rewrites import rules_after_split, split
from lattice.learn.mdl.rules import Rules, alternatives, size
from lattice.learn.mdl.run import WORKING_CUTS, Run, Style
from lattice.learn.mdl.sample import Sample
from lattice.progress import report

LOG = lambda *a: None
RUNS = 1000
JUDGING_CUTS = 400_000
SAME_BITS = 10
COMPACTING_STEPS = 1e9
MOST_SPLIT_RULES = 150

# Each with the steepness of its curriculum.
STYLES = [
    (2.0, Style(12, Terms(0.6, urn=False))),
    (1.0, Style(30, Terms(0.3, urn=False))),
    (3.0, Style(5, Terms(1.0, urn=False))),
    (0.5, Style(15, Terms(0.6))),
    (2.0, Style(60, Terms(0.2, urn=False))),
]
LOOSE = 1.0, Style(20, Terms(0.2, urn=False))
FINAL = Style(20, Terms(), patience=300)


def shortest_description(sample: Sample, seed: int, budget: Budget) -> Fit:
    """The best grammar found, with the counts of its rules in the sample as it stands."""
    rules = Search(sample, seed, budget).finish().rules
    rules = tightened(compacted(rules, sample, seed, Allowance(COMPACTING_STEPS, budget)))
    plain = Curriculum(replace(sample, distinct=False), 0.2, seed, budget)
    return plain.evidence(Terms(urn=False), JUDGING_CUTS).measure(rules)


class Allowance(Budget):
    """A part of a budget."""

    def __init__(self, steps: float, whole: Budget) -> None:
        super().__init__(steps)
        self._whole = whole

    def spend(self, steps: int = 1) -> None:
        super().spend(steps)
        self._whole.spend(steps)

    @property
    def exhausted(self) -> bool:
        return super().exhausted or self._whole.exhausted


class Search:
    """Runs on one sample, and the best grammar that they have found."""

    def __init__(self, sample: Sample, seed: int, budget: Budget) -> None:
        self.sample, self.budget = sample, budget
        self.best = NO_FIT
        self._random = Random(seed)
        self._judge = Curriculum(sample, 0.2, seed, budget).evidence(FINAL.terms, JUDGING_CUTS)
        self._optima: list[Fit] = []
        self._found_at_run = self._found_at_step = 0

    def finish(self) -> Fit:
        """Run until more is unlikely to help, or the budget is spent."""
        for rules, steepness, style in self._starts():
            fit = self._run(rules, steepness, style)
            LOG("run", len(self._optima), len(rules), fit, style.terms.thrift, self.budget.spent)
            self._optima.append(fit)
            if fit.bits < self.best.bits - SAME_BITS:
                self._found_at_run, self._found_at_step = len(self._optima), self.budget.spent
            if fit.bits < self.best.bits or self.best is NO_FIT:
                self.best = fit
            if self.budget.exhausted or self._settled() or len(self._optima) >= RUNS:
                break
        return self.best

    def _starts(self) -> Iterator[tuple[Rules, float, Style]]:
        loosened = NO_FIT
        for steepness, style in cycle(STYLES):
            yield {}, steepness, style
            if self.best.bits < loosened.bits - SAME_BITS:
                loosened = self.best
                yield self.best.rules, *LOOSE
            yield self._refined(self.best.rules), *LOOSE
            yield self._ruined(self.best.rules), *self._random.choice(STYLES[:3])

    def _run(self, rules: Rules, steepness: float, style: Style) -> Fit:
        # A run that takes far longer than the first has lost its way.
        steps = 3 * self._first_cost + 3e8 if self._optima else math.inf
        budget = Allowance(steps, self.budget)
        run = Run(Curriculum(self.sample, steepness, self._random.getrandbits(32), budget))
        fit = self._judged(run.improved(rules, style), run)
        if not any(abs(fit.bits - known.bits) < 0.2 for known in self._optima):
            fit = self._judged(run.improved(fit.rules, FINAL), run)
        if not self._optima:
            self._first_cost = budget.spent
        return fit

    def _judged(self, rules: Rules, run: Run) -> Fit:
        return self._judge.measure(listed_apart(rules, run.curriculum.underived(rules)))

    def _refined(self, rules: Rules) -> Rules:
        """Split many nonterminals at once, and let re-estimation tell the halves apart."""
        symbols = list(alternatives(rules))
        self._random.shuffle(symbols)
        while symbols and rules_after_split(rules, symbols) > len(rules) + MOST_SPLIT_RULES:
            symbols.pop()
        rules = split(rules, "".join(symbols), self._random.getrandbits(32))
        curriculum = Curriculum(self.sample, 0.5, self._random.getrandbits(32), self.budget)
        evidence = curriculum.evidence(LOOSE[1].terms, WORKING_CUTS)
        for _ in range(4):
            rules = evidence.measure(rules).rules
        return {rule: uses for rule, uses in rules.items() if uses > 0.05}

    def _ruined(self, rules: Rules) -> Rules:
        """Strike out the uses of one nonterminal, and a few other rules."""
        symbol = self._random.choice(list(alternatives(rules)))
        return {
            (lhs, rhs): uses
            for (lhs, rhs), uses in rules.items()
            if symbol not in rhs and self._random.random() < 0.85
        }

    def _settled(self) -> bool:
        """Whether the best has stood long enough. A larger grammar has more ways to be wrong."""
        runs = len(self._optima) - self._found_at_run
        steps = self.budget.spent - self._found_at_step
        return runs >= 6 + size(self.best.rules) // 4 or steps > self._found_at_step + 2e9
