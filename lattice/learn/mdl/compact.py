"""A much smaller grammar of the same language, if there is one nearby.

When a sample's lengths or frequencies are unlike those of any small probabilistic grammar, the
shortest description spends rules on imitating them. Those rules say nothing about the language.
"""

from functools import partial

from lattice.budget import Budget
from lattice.learn.mdl.curriculum import Curriculum
from lattice.learn.mdl.description import STEPS_PER_CALL, Terms, steps_to_check
from lattice.learn.mdl.rewrites import shed, sheddable
from lattice.learn.mdl.rules import Rules, size, tidy
from lattice.learn.mdl.run import Run, Style
from lattice.learn.mdl.sample import Sample
from lattice.learn.mdl.spelling import bare_grammar, underived

# The likelier grammar is usually also the more telling one, so a small saving does not unseat it.
WORTHWHILE_SHARE = 0.85
# So high that size all but decides.
THRIFT = 30
PROBES = 1000
STEPS_PER_PROBE = 10_000


def compacted(rules: Rules, sample: Sample, seed: int, budget: Budget) -> Rules:
    """Descend by size, among grammars that agree with this one on random sentences of both."""
    longest = max(map(len, sample.counts)) + 10
    agrees = partial(_agrees, rules, _probes(rules, longest, budget), longest, budget)
    style = Style(1.0, 20, Terms(THRIFT, allows=agrees), patience=150)
    run = Run("compacting", Curriculum(sample, style.steepness, seed, budget))
    smaller = run.improved(rules, style)
    worthwhile = size(smaller) <= WORTHWHILE_SHARE * size(rules)
    return smaller if worthwhile and not run.missing else rules


def tightened(rules: Rules) -> Rules:
    """Shrink phrases where that costs nothing: the list in [ X ] should not own a bracket."""
    for boundary in sheddable(rules):
        if size(tighter := tidy(shed(rules, *boundary))) <= size(rules):
            return tightened(tighter)
    return rules


def _agrees(rules: Rules, probes: list[str], longest: int, budget: Budget, other: Rules) -> bool:
    budget.spend(steps_to_check(other, probes))
    if underived(other, probes):
        return False
    # Most grammars that derive too much show it within a few sentences.
    return not any(underived(rules, _probes(other, longest, budget, n)) for n in (20, PROBES))


def _probes(rules: Rules, longest: int, budget: Budget, n: int = PROBES) -> list[str]:
    """Random sentences, taking all rules equally often so that rare ones are tested too."""
    budget.spend(STEPS_PER_PROBE * n + STEPS_PER_CALL * size(rules))
    return ["".join(s) for s in dict.fromkeys(bare_grammar(rules).generate(n, 0, longest))]
