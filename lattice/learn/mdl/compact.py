"""A much smaller grammar of the same language, if there is one nearby.

When a sample's lengths or frequencies are unlike those of any small probabilistic grammar, the
shortest description spends rules on imitating them. Those rules say nothing about the language.
"""

from functools import partial

from lattice.budget import Budget
from lattice.learn.mdl import settings
from lattice.learn.mdl.curriculum import Curriculum
from lattice.learn.mdl.description import steps_to_check
from lattice.learn.mdl.rewrites import shrink, shrinkable
from lattice.learn.mdl.rules import Rules, size, tidy
from lattice.learn.mdl.run import Run
from lattice.learn.mdl.sample import Sample
from lattice.learn.mdl.spelling import bare_grammar, underived


def compacted(rules: Rules, sample: Sample, seed: int, budget: Budget) -> Rules:
    """Descend by size, among grammars that agree with this one on random sentences of both."""
    longest = max(map(len, sample.counts)) + settings.PROBE_MARGIN
    agrees = partial(_agrees, rules, _probes(rules, longest, budget), longest, budget)
    style = settings.COMPACTING
    run = Run("compacting", Curriculum(sample, style.steepness, seed, budget), allows=agrees)
    smaller = run.improved(rules, style)
    worthwhile = size(smaller) <= settings.WORTHWHILE_SHARE * size(rules)
    return smaller if worthwhile and not run.missing else rules


def tightened(rules: Rules) -> Rules:
    """Shrink phrases where that costs nothing: the list in [ X ] should not own a bracket."""
    for boundary in shrinkable(rules):
        if size(tighter := tidy(shrink(rules, *boundary))) <= size(rules):
            return tightened(tighter)
    return rules


def _agrees(rules: Rules, probes: list[str], longest: int, budget: Budget, other: Rules) -> bool:
    budget.spend(steps_to_check(other, probes))
    if underived(other, probes):
        return False
    # Most grammars that derive too much show it within a few sentences.
    return not any(
        underived(rules, _probes(other, longest, budget, n))
        for n in (settings.FIRST_PROBES, settings.PROBES)
    )


def _probes(rules: Rules, longest: int, budget: Budget, n: int = settings.PROBES) -> list[str]:
    """Random sentences, taking all rules equally often so that rare ones are tested too."""
    budget.spend(settings.STEPS_PER_PROBE * n + settings.STEPS_PER_CALL * size(rules))
    return ["".join(s) for s in dict.fromkeys(bare_grammar(rules).generate(n, 0, longest))]
