"""The description length of a grammar and a sample: the bits of the one, then of the other."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from lattice.budget import Budget
from lattice.learn.mdl.forest import ANY_TOKEN, Floats, Forest, Parser, spare
from lattice.learn.mdl.likelihood import Forests, estimate, observed
from lattice.learn.mdl.rules import UNUSED, Rules, size, tidy
from lattice.learn.mdl.sample import Sample
from lattice.learn.mdl.spans import Spans, spans_of
from lattice.learn.mdl.spelling import underived

# Steps are weighed to take about the same time each: a few nanoseconds.
STEPS_PER_CALL = 10_000
STEPS_PER_SYMBOL = 400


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


def derivation_bits(rules: Rules) -> float:
    """The bits of derivations that use the rules as counted: the sample's, roughly, unparsed."""
    uses: dict[str, float] = {}
    for (lhs, _), count in rules.items():
        uses[lhs] = uses.get(lhs, 0.0) + count
    return sum([count * math.log2(uses[lhs] / count) for (lhs, _), count in rules.items()])


def steps_to_check(rules: Rules, sentences: Sequence[str]) -> int:
    """What the general parser takes to say which of these sentences the rules derive."""
    return bool(sentences) * (10 * STEPS_PER_SYMBOL * size(rules) + 150 * sum(map(len, sentences)))


@dataclass(frozen=True)
class Terms:
    """How many times a grammar's bits count, whether frequencies may stray, and what is allowed."""

    thrift: float = 1.0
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
        terms: Terms = Terms(),
        log_exposure: Floats | None = None,
    ) -> None:
        self.sentences = list(sample.counts)
        self.budget = budget
        self.thrift = terms.thrift
        self._terms = terms
        self._negative = sample.negative
        self._spans = spans_of(self.sentences)
        self._observed = observed(sample, terms.urn, log_exposure)
        self._any = _any_sentences(len(self._observed.log_exposure))
        budget.spend(self._spans.work)

    def underived(self, rules: Rules) -> list[str]:
        """The sentences that the rules do not derive."""
        if not rules:
            return self.sentences
        roots = self._parse(Parser(rules)).roots.tolist()
        return [sentence for sentence, root in zip(self.sentences, roots, strict=True) if not root]

    def measure(self, rules: Rules) -> Fit:
        """Reparse and re-estimate, keeping every rule."""
        parser = Parser(rules)
        forests = self._parse(parser), self._language(parser)
        fit, _ = self._estimate(parser, forests, np.array(list(rules.values())), NO_FIT, math.inf)
        return self._priced(
            rules if fit is NO_FIT else dict.fromkeys(rules, UNUSED) | fit.rules, fit
        )

    def fit(self, rules: Rules, rival: Fit = NO_FIT) -> Fit:
        """Reparse, re-estimate, and drop the rules that do not pay for themselves.

        Gives `NO_FIT` if a sentence is lost, a counterexample derived, or the `rival` not beaten.
        """
        if not rules:
            return NO_FIT
        parser = Parser(rules)
        forest = self._parse(parser)
        if not forest.roots.all():
            return NO_FIT
        fit = self._pruned(parser, (forest, self._language(parser)), rules, rival)
        if fit is NO_FIT:
            return NO_FIT
        fit = self._priced(tidy(fit.rules), fit)
        return fit if fit.bits < rival.bits and self._allows(fit.rules) else NO_FIT

    def _pruned(self, parser: Parser, forests: Forests, rules: Rules, rival: Fit) -> Fit:
        """Try doing without each rule that no sentence needs, the least used first."""
        per_symbol = self.thrift * symbol_bits(rules)
        price = {
            k: (len(parser.rules[k][1]) + 2) * per_symbol for k in spare(forests[0], len(rules))
        }
        hope = sum(price.values()) + 4 * per_symbol * bool(price)
        bar = rival.bits - self.thrift * grammar_bits(rules) + hope
        best, uses = self._estimate(parser, forests, np.array(list(rules.values())), rival, bar)
        for rule in sorted(price, key=lambda rule: uses[rule] / price[rule]):
            if best is NO_FIT or best.bits - hope > rival.bits or self.budget.exhausted:
                break
            hope -= price[rule]
            if uses[rule]:
                without = uses.copy()
                without[rule] = 0
                bar = best.sample_bits + 2 * price[rule]
                trial = self._estimate(parser, forests, without, best, bar)
                if trial[0].bits < best.bits:
                    best, uses = trial
        return best

    def _estimate(
        self, parser: Parser, forests: Forests, weights: Floats, near: Fit, bar: float
    ) -> tuple[Fit, Floats]:
        found = estimate(forests, self._observed, parser.lhs, weights, near.log_scale, bar)
        self.budget.spend(STEPS_PER_CALL + found.work)
        if not found.bits < bar:
            return NO_FIT, found.uses
        used = {rule: n for rule, n in zip(parser.rules, found.uses.tolist(), strict=True) if n > 0}
        return self._priced(used, Fit({}, 0, found.bits, found.log_scale)), found.uses

    def _priced(self, rules: Rules, fit: Fit) -> Fit:
        bits = self.thrift * grammar_bits(rules) + fit.sample_bits
        return Fit(rules, bits, fit.sample_bits, fit.log_scale)

    def _allows(self, rules: Rules) -> bool:
        self.budget.spend(steps_to_check(rules, self._negative))
        rejected = underived(rules, self._negative)
        return len(rejected) == len(self._negative) and self._terms.allows(rules)

    def _parse(self, parser: Parser) -> Forest:
        forest = parser.parse(self._spans)
        symbols = sum([len(rhs) + 1 for _, rhs in parser.rules])
        self.budget.spend(forest.work + 3 * STEPS_PER_CALL + STEPS_PER_SYMBOL * symbols)
        return forest

    def _language(self, parser: Parser) -> Forest:
        forest = parser.parse(self._any)
        self.budget.spend(forest.work)
        return forest


@cache
def _any_sentences(longest: int) -> Spans:
    """The sentences "any n tokens"."""
    return spans_of([chr(ANY_TOKEN) * n for n in range(1, longest + 1)])
