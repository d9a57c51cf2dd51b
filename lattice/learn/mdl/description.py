"""The description length of a grammar and a sample: the bits of the one, then of the other."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from lattice.budget import Budget
from lattice.learn.mdl import settings
from lattice.learn.mdl.circuit import ANY_TOKEN, Circuit, Parser
from lattice.learn.mdl.likelihood import Circuits, estimate, observed
from lattice.learn.mdl.rules import UNUSED, Rules, size, tidy
from lattice.learn.mdl.sample import Sample
from lattice.learn.mdl.spans import Floats, Spans, spans_of
from lattice.learn.mdl.spelling import underived


@dataclass(frozen=True)
class Fit:
    """A grammar, its counts re-estimated on a sample, and the bits that the two take together."""

    rules: Rules
    bits: float
    sample_bits: float = math.inf
    log_scale: float | None = None


NO_FIT = Fit({}, math.inf)


def symbol_bits(rules: Rules) -> float:
    """The bits of one symbol, among all those in use and the mark that ends a rule."""
    return math.log2(len(set("".join([rhs for _, rhs in rules]))) + 2)


def grammar_bits(rules: Rules) -> float:
    """The bits of the symbols, and ½ log n for a probability estimated from n uses (Rissanen)."""
    uses: dict[str, float] = {}
    for (lhs, _), count in rules.items():
        uses[lhs] = uses.get(lhs, 1.0) + count
    precision = {lhs: math.log2(total) / 2 for lhs, total in uses.items()}
    free = sum([precision[lhs] for lhs, _ in rules]) - sum(precision.values())
    return size(rules) * symbol_bits(rules) + free


def steps_to_check(rules: Rules, sentences: Sequence[str]) -> int:
    """The steps that the general parser takes to say which of these sentences the rules derive."""
    parsing = settings.STEPS_PER_TOKEN * sum(map(len, sentences))
    return bool(sentences) * (10 * settings.STEPS_PER_SYMBOL * size(rules) + parsing)


@dataclass(frozen=True)
class Objective:
    """How many times a grammar's bits count, whether frequencies may stray, and what is allowed."""

    grammar_weight: float = 1.0
    urn: bool = True
    allows: Callable[[Rules], bool] = bool


class Evidence:
    """A sample's counted sentences and counterexamples, against which grammars are measured.

    `log_exposure[n - 1]` is the log of the share of the sentences of length n that had a chance to
    be in the sample. By default all had.
    """

    def __init__(
        self,
        sample: Sample,
        budget: Budget,
        objective: Objective = Objective(),
        log_exposure: Floats | None = None,
    ) -> None:
        self.sentences = list(sample.counts)
        self.budget, self.is_tiny = budget, sample.is_tiny
        self.grammar_weight = objective.grammar_weight
        self._objective = objective
        self._negative = sample.negative
        self._spans = spans_of(self.sentences)
        self._observed = observed(sample, objective.urn, log_exposure)
        self._required = self._observed.noise == 0
        self._any = _any_sentences(len(self._observed.log_exposure))
        budget.spend(self._spans.work)

    def underived(self, rules: Rules) -> list[str]:
        """The sentences that the rules must derive, and do not."""
        lacking = self._required
        if rules:
            lacking = lacking & (self._parse(Parser(rules, self.is_tiny)).roots == 0)
        return [self.sentences[k] for k in np.flatnonzero(lacking).tolist()]

    def measure(self, rules: Rules) -> Fit:
        """Reparse and re-estimate, keeping every rule."""
        parser = Parser(rules, self.is_tiny)
        circuits = self._parse(parser), self._language(parser)
        fit, _ = self._estimate(parser, circuits, np.array(list(rules.values())), NO_FIT, math.inf)
        counted = rules if fit is NO_FIT else dict.fromkeys(rules, UNUSED) | fit.rules
        return self._priced(counted, fit)

    def fit(self, rules: Rules, incumbent: Fit = NO_FIT) -> Fit:
        """Reparse, re-estimate, and drop the rules that do not pay for themselves.

        The result is `NO_FIT` if a required sentence is lost or a counterexample derived, or if it
        takes no fewer bits than the `incumbent`.
        """
        if not rules:
            return NO_FIT
        parser = Parser(rules, self.is_tiny)
        circuit = self._parse(parser)
        lost = circuit.roots == 0
        if lost.all() or (lost & self._required).any():
            return NO_FIT
        fit = self._pruned(parser, (circuit, self._language(parser)), rules, incumbent)
        if fit is NO_FIT:
            return NO_FIT
        fit = self._priced(tidy(fit.rules), fit)
        return fit if fit.bits < incumbent.bits and self._allows(fit.rules) else NO_FIT

    def without_noise(self, rules: Rules) -> Rules:
        """Drop the rules whose sentences are cheaper as mistakes, the least used first.

        The same mistake recurs in a large sample, so a rule's price rises with the mistakes in it.
        """
        if not rules:
            return rules
        parser = Parser(rules, self.is_tiny)
        circuits = self._parse(parser), self._language(parser)
        weights = np.array(list(rules.values()))
        best, uses = self._estimate(parser, circuits, weights, NO_FIT, math.inf)
        if best is NO_FIT:
            return rules
        tokens = len(self._spans.leaves)
        weight, unrepeated = 1.0, settings.MISTAKES_PER_TOKEN * tokens
        bits_per_use = min(settings.BITS_PER_TOKEN * tokens, settings.BITS_PER_USE)
        while True:
            for rule in np.argsort(uses, kind="stable").tolist():
                price = weight * (len(parser.rules[rule][1]) + 2) * symbol_bits(rules)
                if 0 < uses[rule] < price / bits_per_use:
                    without = uses * (np.arange(len(uses)) != rule)
                    bound = best.sample_bits + 3 * price
                    trial = self._estimate(parser, circuits, without, best, bound)
                    saved = weight * (grammar_bits(best.rules) - grammar_bits(trial[0].rules))
                    if trial[0].sample_bits - best.sample_bits < saved:
                        best, uses = trial
            mistakes = float(self._observed.counts @ (self._parse(Parser(best.rules)).roots == 0))
            if mistakes < settings.LEAST_RISE * weight * unrepeated:
                return tidy(best.rules)
            weight = mistakes / unrepeated

    def _pruned(self, parser: Parser, circuits: Circuits, rules: Rules, incumbent: Fit) -> Fit:
        """Try doing without each rule that no sentence needs, the least used first.

        Estimation stops early once dropping all those rules could not beat the incumbent.
        """
        per_symbol = self.grammar_weight * symbol_bits(rules)
        price = {k: (len(parser.rules[k][1]) + 2) * per_symbol for k in parser.spare(circuits[0])}
        savable = sum(price.values()) + 4 * per_symbol * bool(price)
        bound = incumbent.bits - self.grammar_weight * grammar_bits(rules) + savable
        best, uses = self._estimate(
            parser, circuits, np.array(list(rules.values())), incumbent, bound
        )
        for rule in sorted(price, key=lambda rule: uses[rule] / price[rule]):
            if best is NO_FIT or best.bits - savable > incumbent.bits or self.budget.exhausted:
                break
            savable -= price[rule]
            if uses[rule]:
                without = uses.copy()
                without[rule] = 0
                bound = best.sample_bits + 2 * price[rule]
                trial = self._estimate(parser, circuits, without, best, bound)
                if trial[0].bits < best.bits:
                    best, uses = trial
        return best

    def _estimate(
        self, parser: Parser, circuits: Circuits, weights: Floats, near: Fit, bound: float
    ) -> tuple[Fit, Floats]:
        found = estimate(circuits, self._observed, parser.lhs, weights, near.log_scale, bound)
        self.budget.spend(settings.STEPS_PER_CALL + found.work)
        if not found.bits < bound:
            return NO_FIT, found.uses
        used = {rule: n for rule, n in zip(parser.rules, found.uses.tolist(), strict=True) if n > 0}
        return self._priced(used, Fit({}, 0, found.bits, found.log_scale)), found.uses

    def _priced(self, rules: Rules, fit: Fit) -> Fit:
        bits = self.grammar_weight * grammar_bits(rules) + fit.sample_bits
        return Fit(rules, bits, fit.sample_bits, fit.log_scale)

    def _allows(self, rules: Rules) -> bool:
        self.budget.spend(steps_to_check(rules, self._negative))
        rejected = underived(rules, self._negative, self.is_tiny)
        return len(rejected) == len(self._negative) and self._objective.allows(rules)

    def _parse(self, parser: Parser) -> Circuit:
        circuit = parser.parse(self._spans)
        symbols = sum([len(rhs) + 1 for _, rhs in parser.rules])
        self.budget.spend(
            circuit.work + 3 * settings.STEPS_PER_CALL + settings.STEPS_PER_SYMBOL * symbols
        )
        return circuit

    def _language(self, parser: Parser) -> Circuit:
        circuit = parser.parse(self._any)
        self.budget.spend(circuit.work)
        return circuit


@cache
def _any_sentences(longest: int) -> Spans:
    """The sentences "any n tokens"."""
    return spans_of([chr(ANY_TOKEN) * n for n in range(1, longest + 1)])
