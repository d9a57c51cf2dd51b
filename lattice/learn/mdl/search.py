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
from lattice.learn.mdl import settings
from lattice.learn.mdl.compact import compacted, probes_of, tightened
from lattice.learn.mdl.curriculum import Curriculum
from lattice.learn.mdl.description import Fit, Objective
from lattice.learn.mdl.noise import are_mistakes
from lattice.learn.mdl.rewrites import rules_after_split, split
from lattice.learn.mdl.rules import Rules, alternatives, size
from lattice.learn.mdl.run import Run
from lattice.learn.mdl.sample import Sample
from lattice.learn.mdl.settings import FINAL, LOOSE, NOTABLE_BITS, STYLES, THOROUGH, Style
from lattice.learn.mdl.spelling import underived


def shortest_description(sample: Sample, seed: int, budget: Budget) -> Rules:
    """The best grammar found, with the counts of its rules in the sample as it stands.

    It leaves outliers underived, and other sentences if the budget ran out during the first run.
    """
    rules: Rules = {}
    if sum(sample.counts.values()) >= settings.FEWEST_FOR_NOISE:
        rules = Search(sample.with_noise(), seed, budget).best({}).rules
        outliers = {s: sample.counts[s] for s in underived(rules, list(sample.counts))}
        if outliers and (whole := _without_outliers(rules, sample, seed, budget)):
            return whole
        if are_mistakes(outliers, sample.counts):
            counts = {s: n for s, n in sample.counts.items() if s not in outliers}
            return _finished(rules, replace(sample, counts=counts, others=()), seed, budget)
    best = Search(sample, seed, budget).best(rules)
    return best.rules if best.bits == math.inf else _finished(best.rules, sample, seed, budget)


def _without_outliers(rules: Rules, sample: Sample, seed: int, budget: Budget) -> Rules:
    """A grammar that adds just the outliers and is no larger, if one run finds it, or no rules."""
    style, allowance = STYLES[3], Allowance(settings.COMPACTING_STEPS, budget)
    largest = size(rules) + settings.OUTLIER_GROWTH
    run = Run("outliers", Curriculum(sample, style.steepness, seed, allowance), largest)
    whole = run.improved(rules, style)
    if run.missing or size(whole) > largest:
        return {}
    whole = _finished(whole, sample, seed, budget)
    added = underived(rules, probes_of(whole, max(map(len, sample.counts)), budget))
    return whole if size(whole) <= size(rules) and sample.counts.keys() >= set(added) else {}


def _finished(rules: Rules, sample: Sample, seed: int, budget: Budget) -> Rules:
    if not sample.is_tiny:
        rules = compacted(rules, sample, seed, Allowance(settings.COMPACTING_STEPS, budget))
    plain = Curriculum(replace(sample, distinct=False), 0.05, seed, budget)
    counting = plain.evidence(Objective(urn=False), settings.COUNTING_CUTS)
    return counting.measure(tightened(rules)).rules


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
    """Runs on one sample. They end in the style `final`, and are compared on `judge`."""

    def __init__(self, sample: Sample, seed: int, budget: Budget, final: Style = FINAL) -> None:
        self._sample, self._budget, self._random = sample, budget, Random(seed)
        cuts = settings.COUNTING_CUTS if sample.noise else THOROUGH.cuts
        self.judge = self._curriculum(THOROUGH, budget).evidence(
            Objective(final.grammar_weight), cuts
        )
        self._final = final
        self._optima: list[Fit] = []

    def first(self, rules: Rules) -> Fit:
        """One run, from these rules or from none."""
        return self._run(rules, STYLES[3 if rules else 0], self._budget, math.inf)

    def best(self, start: Rules) -> Fit:
        """Run until the best has stood for long enough, or the budget is spent."""
        budget = self._budget
        best = self.first(start)
        if best.bits == math.inf or budget.exhausted:
            return best
        first_cost = found_at = budget.spent
        if self._sample.is_tiny:
            budget = Allowance(settings.HANDFUL_STEPS - first_cost, budget)
        fruitless, fresh = 0, [] if start else [best.bits]
        for rules, style in self._starts(has_run_afresh=not start):
            allowance = Allowance(2 * first_cost + settings.FRUITLESS_STEPS / 6, budget)
            fit = self._run(rules, style, allowance, size(best.rules) + settings.MOST_GROWTH)
            fruitless += 1
            if fit.bits < best.bits - NOTABLE_BITS:
                fruitless, found_at = 0, self._budget.spent
            best = self._leader
            fresh += [] if rules else [fit.bits]
            # A larger grammar has more ways to be wrong. So has one that fresh runs seldom reach.
            effort = 1 if sum(bits < best.bits + 3 * NOTABLE_BITS for bits in fresh) > 1 else 3
            many_runs = fruitless >= effort * (7 + size(best.rules) // 4)
            many_steps = budget.spent >= 2 * found_at + effort * settings.FRUITLESS_STEPS
            if many_runs or (many_steps and fruitless >= 5) or budget.exhausted:
                break
        return best

    @property
    def _leader(self) -> Fit:
        return min(self._optima, key=lambda fit: fit.bits)

    def _starts(self, has_run_afresh: bool) -> Iterator[tuple[Rules, Style]]:
        if not has_run_afresh:
            yield {}, STYLES[0]
        loosened = math.inf
        for style in cycle(STYLES[1:] + STYLES[:1]):
            if self._leader.bits < loosened - NOTABLE_BITS:
                loosened = self._leader.bits
                yield self._leader.rules, LOOSE
                yield self._leader.rules, THOROUGH
            if self._leader.rules:
                yield self._refined(self._leader.rules), LOOSE
                yield self._ruined(self._leader.rules), self._random.choice(STYLES[:3])
            yield {}, style

    def _run(self, rules: Rules, style: Style, budget: Budget, largest: float) -> Fit:
        """Follow a curriculum, then descend patiently unless the grammar is already known."""
        run = Run(f"run {len(self._optima) + 1}", self._curriculum(style, budget), largest)
        fit = self._judged(run.improved(rules, style), run)
        if not run.missing and all(abs(fit.bits - known.bits) > 0.2 for known in self._optima):
            finish = run.descended if self._sample.noise else run.improved
            fit = min(
                fit, self._judged(finish(fit.rules, self._final), run), key=lambda fit: fit.bits
            )
        self._optima.append(fit)
        return fit

    def _judged(self, rules: Rules, run: Run) -> Fit:
        if self._sample.noise and rules:
            return self.judge.measure(self.judge.without_noise(rules))
        return self.judge.measure(rules) if rules and not run.missing else Fit(rules, math.inf)

    def _curriculum(self, style: Style, budget: Budget) -> Curriculum:
        return Curriculum(self._sample, style.steepness, self._random.getrandbits(32), budget)

    def _refined(self, rules: Rules) -> Rules:
        """Split many nonterminals at once, and let re-estimation tell the halves apart."""
        symbols = list(alternatives(rules))
        self._random.shuffle(symbols)
        while (
            symbols and rules_after_split(rules, symbols) > len(rules) + settings.MOST_SPLIT_RULES
        ):
            symbols.pop()
        return split(rules, "".join(symbols), self._random.getrandbits(32))

    def _ruined(self, rules: Rules) -> Rules:
        """Strike out the uses of one nonterminal, and a few other rules."""
        symbol = self._random.choice(list(alternatives(rules)))
        return {
            (lhs, rhs): uses
            for (lhs, rhs), uses in rules.items()
            if symbol not in rhs and self._random.random() < 0.85
        }
