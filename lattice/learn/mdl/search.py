"""The search for the shortest description: many runs, fresh or from the best so far.

A run ends in a local optimum. Four kinds of run lead out of one: a fresh start in another style; a
spell in which rules are cheap; splitting many nonterminals at once, for a distinction such as
agreement that pays only when it is drawn everywhere; and relearning a part that was struck out.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from random import Random

from lattice.budget import Budget
from lattice.learn.mdl.compact import compacted, tightened
from lattice.learn.mdl.curriculum import Curriculum
from lattice.learn.mdl.description import Fit, Terms
from lattice.learn.mdl.rewrites import rules_after_split, split
from lattice.learn.mdl.rules import Rules, alternatives, size
from lattice.learn.mdl.run import WORKING_CUTS, Run, Style
from lattice.learn.mdl.sample import Sample

STYLES = (
    Style(2.0, 12, Terms(0.6, urn=False)),
    Style(1.0, 30, Terms(0.3, urn=False)),
    Style(3.0, 5, Terms(1.0, urn=False)),
    Style(0.5, 15, Terms(0.6)),
    Style(2.0, 60, Terms(0.2, urn=False)),
)
LOOSE = Style(1.0, 20, Terms(0.2, urn=False))
FINAL = replace(LOOSE, terms=Terms(), patience=300)
# Some mistakes show only in long sentences, which the other styles seldom see.
THOROUGH = Style(0.2, 20, Terms(0.5), patience=150, cuts=300_000)

COUNTING_CUTS = 1_000_000
MOST_SPLIT_RULES = 150
MOST_GROWTH = 250
# A gain of fewer bits is kept, but is no reason to search for longer.
NOTABLE_BITS = 10
FRUITLESS_STEPS = 2_000_000_000
COMPACTING_STEPS = 1_000_000_000


def shortest_description(sample: Sample, seed: int, budget: Budget) -> Rules:
    """The best grammar found, with the counts of its rules in the sample as it stands.

    It leaves sentences underived only if the budget ran out before the first run's end.
    """
    best = Search(sample, seed, budget).best()
    if best.bits == math.inf:
        return best.rules
    rules = tightened(compacted(best.rules, sample, seed, Allowance(COMPACTING_STEPS, budget)))
    plain = Curriculum(replace(sample, distinct=False), 0.05, seed, budget)
    return plain.evidence(Terms(urn=False), COUNTING_CUTS).measure(rules).rules


class Allowance(Budget):
    """A part of a budget."""

    def __init__(self, steps: float, whole: Budget) -> None:
        super().__init__(steps)
        self._whole = whole

    def spend(self, steps: int = 1) -> None:
        """Record work done, in the whole budget too."""
        super().spend(steps)
        self._whole.spend(steps)

    @property
    def exhausted(self) -> bool:
        """Whether this part is spent, or the whole."""
        return super().exhausted or self._whole.exhausted


class Search:
    """Runs on one sample, all judged on the same large part of it."""

    def __init__(self, sample: Sample, seed: int, budget: Budget) -> None:
        self._sample, self._budget, self._random = sample, budget, Random(seed)
        self._judge = self._curriculum(THOROUGH, budget).evidence(Terms(), THOROUGH.cuts)
        self._optima: list[Fit] = []

    def best(self) -> Fit:
        """Run until the best has stood for long enough, or the budget is spent."""
        budget = self._budget
        best = self._run({}, STYLES[0], budget, math.inf)
        if best.bits == math.inf or budget.exhausted:
            return best
        first_cost = found_at = budget.spent
        fruitless, fresh = 0, [best.bits]
        for rules, style in self._starts():
            allowance = Allowance(2 * first_cost + FRUITLESS_STEPS / 6, budget)
            fit = self._run(rules, style, allowance, size(best.rules) + MOST_GROWTH)
            fruitless += 1
            if fit.bits < best.bits - NOTABLE_BITS:
                fruitless, found_at = 0, budget.spent
            best = self._leader
            fresh += [] if rules else [fit.bits]
            # A larger grammar has more ways to be wrong. So has one that fresh runs seldom reach.
            doubt = 1 if sum(bits < best.bits + 3 * NOTABLE_BITS for bits in fresh) > 1 else 3
            many_runs = fruitless >= doubt * (7 + size(best.rules) // 4)
            many_steps = budget.spent >= 2 * found_at + doubt * FRUITLESS_STEPS
            if budget.exhausted or many_runs or (many_steps and fruitless >= 5):
                break
        return best

    @property
    def _leader(self) -> Fit:
        return min(self._optima, key=lambda fit: fit.bits)

    def _starts(self) -> Iterator[tuple[Rules, Style]]:
        loosened, refining = math.inf, LOOSE
        for style in cycle(STYLES[1:] + STYLES[:1]):
            if self._leader.bits < loosened - NOTABLE_BITS:
                loosened = self._leader.bits
                yield self._leader.rules, LOOSE
                yield self._leader.rules, THOROUGH
            yield self._refined(self._leader.rules), refining
            if self._optima[-1].bits == math.inf:
                # Cheap rules have let it learn the sample's noise.
                refining = replace(LOOSE, terms=STYLES[0].terms)
            yield self._ruined(self._leader.rules), self._random.choice(STYLES[:3])
            yield {}, style

    def _run(self, rules: Rules, style: Style, budget: Budget, largest: float) -> Fit:
        """Follow a curriculum, then descend patiently unless the grammar is already known."""
        run = Run(f"run {len(self._optima) + 1}", self._curriculum(style, budget), largest)
        fit = self._judged(run.improved(rules, style), run)
        if not run.missing and all(abs(fit.bits - known.bits) > 0.2 for known in self._optima):
            finished = self._judged(run.improved(fit.rules, FINAL), run)
            fit = min(fit, finished, key=lambda fit: fit.bits)
        self._optima.append(fit)
        return fit

    def _judged(self, rules: Rules, run: Run) -> Fit:
        return Fit(rules, math.inf) if run.missing else self._judge.measure(rules)

    def _curriculum(self, style: Style, budget: Budget) -> Curriculum:
        return Curriculum(self._sample, style.steepness, self._random.getrandbits(32), budget)

    def _refined(self, rules: Rules) -> Rules:
        """Split many nonterminals at once, and let re-estimation tell the halves apart."""
        symbols = list(alternatives(rules))
        self._random.shuffle(symbols)
        while symbols and rules_after_split(rules, symbols) > len(rules) + MOST_SPLIT_RULES:
            symbols.pop()
        rules = split(rules, "".join(symbols), self._random.getrandbits(32))
        curriculum = self._curriculum(replace(LOOSE, steepness=0.5), self._budget)
        evidence = curriculum.evidence(LOOSE.terms, WORKING_CUTS)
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
