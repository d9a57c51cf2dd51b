"""The search for the shortest description: many runs, fresh or from the best so far.

A run ends in a local optimum. Three kinds of run lead out of one. One starts afresh in another
style. One splits many nonterminals at once, for a distinction such as agreement that pays only
when it is drawn everywhere. One deletes a part of the grammar and learns it again.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from random import Random

from lattice.budget import Budget
from lattice.learn.mdl import settings
from lattice.learn.mdl.compact import compacted, tightened
from lattice.learn.mdl.curriculum import Curriculum
from lattice.learn.mdl.description import Fit, Objective
from lattice.learn.mdl.noise import are_mistakes
from lattice.learn.mdl.rewrites import rules_after_split, split
from lattice.learn.mdl.rules import Rules, alternatives, size
from lattice.learn.mdl.run import Run
from lattice.learn.mdl.sample import Sample
from lattice.learn.mdl.settings import FINAL, NOTABLE_BITS, STYLES, Style
from lattice.learn.mdl.spelling import underived


def shortest_description(sample: Sample, seed: int, budget: Budget) -> Rules:
    """The best grammar found, with the counts of its rules in the sample as it stands.

    It leaves outliers underived, and other sentences if the budget ran out during the first run.
    """
    rules: Rules = {}
    if sum(sample.counts.values()) >= settings.FEWEST_FOR_NOISE:
        rules = Search(sample.with_noise(), seed, budget).best({}).rules
        outliers = {s: sample.counts[s] for s in underived(rules, list(sample.counts))}
        if are_mistakes(outliers, sample.counts):
            counts = {s: n for s, n in sample.counts.items() if s not in outliers}
            return _finished(rules, replace(sample, counts=counts, others=()), seed, budget)
    best = Search(sample, seed, budget).best(rules)
    return best.rules if best.bits == math.inf else _finished(best.rules, sample, seed, budget)


def _finished(rules: Rules, sample: Sample, seed: int, budget: Budget) -> Rules:
    """The grammar compacted, and its rules counted on the sample as plain independent draws."""
    if not sample.is_tiny:
        rules = compacted(rules, sample, seed, SubBudget(settings.COMPACTING_STEPS, budget))
    plain = Curriculum(replace(sample, distinct=False), settings.COUNTING_STEEPNESS, seed, budget)
    counting = plain.evidence(Objective(urn=False), settings.COUNTING_CUTS)
    return counting.measure(tightened(rules)).rules


class SubBudget(Budget):
    """So many steps of a larger budget."""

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
    """Runs on one sample. They end in the style `final`, and are all compared on `evidence`."""

    def __init__(self, sample: Sample, seed: int, budget: Budget, final: Style = FINAL) -> None:
        self._sample, self._budget, self._random = sample, budget, Random(seed)
        cuts = settings.COUNTING_CUTS if sample.noise else settings.COMPARING_CUTS
        curriculum = self._curriculum(settings.COMPARING_STEEPNESS, budget)
        self.evidence = curriculum.evidence(Objective(final.grammar_weight), cuts)
        self._final = final
        self._optima: list[Fit] = []

    def first(self, rules: Rules) -> Fit:
        """One run, from these rules or from none."""
        return self._run(rules, settings.RESUMING if rules else STYLES[0], self._budget, math.inf)

    def best(self, start: Rules) -> Fit:
        """Run until the best grammar has not improved for long enough, or the budget is spent."""
        budget = self._budget
        best = self.first(start)
        if best.bits == math.inf or budget.exhausted:
            return best
        first_cost = found_at = budget.spent
        if self._sample.is_tiny:
            budget = SubBudget(settings.HANDFUL_STEPS - first_cost, budget)
        fruitless, fresh = 0, [] if start else [best.bits]
        for rules, style in self._starts(has_run_afresh=not start):
            part = SubBudget(2 * first_cost + settings.RUN_STEPS, budget)
            fit = self._run(rules, style, part, size(best.rules) + settings.MOST_GROWTH)
            fruitless += 1
            if fit.bits < best.bits - NOTABLE_BITS:
                fruitless, found_at = 0, self._budget.spent
            best = self._leader
            fresh += [] if rules else [fit.bits]
            is_confirmed = sum(bits < best.bits + settings.NEAR_BITS for bits in fresh) > 1
            effort = 1 if is_confirmed else settings.UNCONFIRMED_EFFORT
            most_runs = settings.FRUITLESS_RUNS + size(best.rules) // settings.SIZE_PER_RUN
            many_runs = fruitless >= effort * most_runs
            many_steps = budget.spent >= 2 * found_at + effort * settings.FRUITLESS_STEPS
            if many_runs or (many_steps and fruitless >= settings.FEWEST_RUNS) or budget.exhausted:
                break
        return best

    @property
    def _leader(self) -> Fit:
        return min(self._optima, key=lambda fit: fit.bits)

    def _starts(self, has_run_afresh: bool) -> Iterator[tuple[Rules, Style]]:
        """The rules from which each further run starts, and its style."""
        if not has_run_afresh:
            yield {}, STYLES[0]
        for style in cycle(STYLES[1:] + STYLES[:1]):
            if self._leader.rules:
                yield self._refined(self._leader.rules), settings.AFTER_SPLITTING
                yield self._ruined(self._leader.rules), self._random.choice(settings.RELEARNING)
            yield {}, style

    def _run(self, rules: Rules, style: Style, budget: Budget, largest: float) -> Fit:
        """Follow a curriculum, then descend in the final style unless the grammar is known."""
        curriculum = self._curriculum(style.steepness, budget)
        run = Run(f"run {len(self._optima) + 1}", curriculum, largest)
        fit = self._measured(run.improved(rules, style), run)
        is_new = all(abs(fit.bits - known.bits) > settings.SAME_BITS for known in self._optima)
        if not run.missing and is_new:
            finish = run.descended if self._sample.noise else run.improved
            finished = self._measured(finish(fit.rules, self._final), run)
            fit = min(fit, finished, key=lambda fit: fit.bits)
        self._optima.append(fit)
        return fit

    def _measured(self, rules: Rules, run: Run) -> Fit:
        if self._sample.noise and rules:
            return self.evidence.measure(self.evidence.without_noise(rules))
        return self.evidence.measure(rules) if rules and not run.missing else Fit(rules, math.inf)

    def _curriculum(self, steepness: float, budget: Budget) -> Curriculum:
        return Curriculum(self._sample, steepness, self._random.getrandbits(32), budget)

    def _refined(self, rules: Rules) -> Rules:
        """Split as many nonterminals as there is room for. Re-estimation tells the halves apart."""
        symbols, most = list(alternatives(rules)), len(rules) + settings.MOST_SPLIT_RULES
        self._random.shuffle(symbols)
        while symbols and rules_after_split(rules, symbols) > most:
            symbols.pop()
        return split(rules, "".join(symbols), self._random.getrandbits(32))

    def _ruined(self, rules: Rules) -> Rules:
        """Delete the rules that use one nonterminal, and a few others ("ruin and recreate")."""
        symbol = self._random.choice(list(alternatives(rules)))
        return {
            (lhs, rhs): uses
            for (lhs, rhs), uses in rules.items()
            if symbol not in rhs and self._random.random() < settings.SURVIVING_SHARE
        }
