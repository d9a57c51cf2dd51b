"""A much smaller grammar of the same language, if there is one nearby.

When a sample's lengths or frequencies are unlike those of any small probabilistic grammar, the
shortest description spends rules on imitating them. Those rules say nothing about the language.
"""

from functools import partial

from lattice.budget import Budget
from lattice.learn.mdl import settings
from lattice.learn.mdl.curriculum import Curriculum
from lattice.learn.mdl.description import steps_to_check
from lattice.learn.mdl.rules import START, Rules, alternatives, size, summed, tidy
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
    """Take out of a list what it always begins or ends with: L → ( x | L , x gives up its "("."""
    for symbol, sides in alternatives(rules).items():
        for at in (0, -1) if symbol != START and min(map(len, sides)) > 1 else ():
            if len(ends := {side[at] for side in sides}) == 2 and symbol in ends:
                (end,) = ends - {symbol}
                whole, inner = (symbol + end, slice(-1)) if at else (end + symbol, slice(1, None))
                spelt = [(lhs, rhs.replace(symbol, whole), n) for (lhs, rhs), n in rules.items()]
                tighter = tidy(summed((h, s[inner] if h == symbol else s, n) for h, s, n in spelt))
                if size(tighter) <= size(rules):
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
