"""The search for the shortest description: descents along curricula, repeated until they agree."""

from dataclasses import dataclass
from itertools import count
from random import Random

from lattice.budget import Budget
from lattice.learn.mdl.cover import listed, listed_apart, patched
from lattice.learn.mdl.curriculum import Curriculum
from lattice.learn.mdl.descent import Descent
from lattice.learn.mdl.description import NO_FIT, Evidence, Fit, Terms
from lattice.learn.mdl.moves import Move
from lattice.learn.mdl.rules import START, Rules, alternatives, tidy
from lattice.learn.mdl.sample import Sample
from lattice.progress import report

LOG = lambda *a: None
THRIFT = 1.0
WORKING_CUTS = 25_000
JUDGING_CUTS = 400_000
SAME_BITS = 3


@dataclass(frozen=True)
class Style:
    """How one run goes: its curriculum, how many failing sentences it takes at once, its terms."""

    steepness: float
    batch: int
    terms: Terms


STYLES = [
    Style(2.0, 12, Terms(0.6, urn=False)),
    Style(1.0, 30, Terms(0.3, urn=False)),
    Style(3.0, 5, Terms(1.0, urn=False)),
    Style(0.5, 15, Terms(0.6, urn=True)),
    Style(2.0, 60, Terms(0.15, urn=False)),
]


def shortest_description(sample: Sample, seed: int, budget: Budget) -> Fit:
    """The shortest description found."""
    random = Random(seed)
    judge = Curriculum(sample, 0.2, seed, budget).evidence(Terms(THRIFT), JUDGING_CUTS)
    best, agreed, found_at = NO_FIT, 0, 0
    for run in count():
        style = STYLES[run // 2 % len(STYLES)]
        curriculum = Curriculum(sample, style.steepness, random.getrandbits(32), budget)
        fresh = run % 2 == 0
        kind = 0 if fresh else 1 + run // 2 % 3
        if fresh:
            rules = _run({}, curriculum, style)
        elif kind == 1:
            rules = _run(best.rules, curriculum, Style(1, 20, Terms(0.2, urn=False)))
        elif kind == 2:
            rules = _run(_ruined(best.rules, random), curriculum, style)
        else:
            rules = _run(best.rules, curriculum, Style(1, 20, Terms(4, urn=True)))
        fit = judge.measure(listed_apart(rules, curriculum.underived(rules)))
        LOG("run", run, kind, fit, budget.spent)
        if abs(fit.bits - best.bits) < SAME_BITS:
            agreed += fresh
        elif fit.bits < best.bits:
            agreed, found_at = fresh, budget.spent
        if fit.bits < best.bits or best is NO_FIT:
            best = fit
        if budget.exhausted or (run >= 9 and agreed >= 3) or budget.spent > 3 * found_at + 1.5e9:
            return best
    raise AssertionError


def _ruined(rules: Rules, random: Random) -> Rules:
    symbol = random.choice(list(alternatives(rules)))
    return {(lhs, rhs): n for (lhs, rhs), n in rules.items() if symbol not in rhs and random.random() < 0.85}


def _run(rules: Rules, curriculum: Curriculum, style: Style) -> Rules:
    failed: set[Move] = set()
    extra: list[str] = []
    polished = False
    stage = 0
    while not curriculum.budget.exhausted:
        missing = curriculum.underived(rules)
        if not missing and polished:
            break
        polished = not missing and stage > 0
        stage += 1
        batch = style.batch + len(rules) // 4
        extra += missing[:batch]
        until = missing[batch] if len(missing) > batch else ""
        terms = Terms(THRIFT) if polished else style.terms
        evidence = curriculum.evidence(terms, WORKING_CUTS, until, extra)
        fit = _covering(rules, evidence)
        if fit is NO_FIT:
            break
        LOG("stage", len(evidence.sentences), len(missing), fit, curriculum.budget.spent)
        rules = Descent(evidence, failed).run(fit, 300 if polished else 50).rules
    return rules


def _covering(rules: Rules, evidence: Evidence) -> Fit:
    """The best of several ways to extend the rules to all the evidence."""
    missing = evidence.underived(rules)
    best = evidence.fit(listed(rules, missing))
    if best is NO_FIT:
        best = evidence.fit(listed_apart(rules, missing))
    if rules and missing:
        for hosts in (START, "".join(alternatives(rules))):
            fit = evidence.fit(tidy(patched(rules, missing, hosts, evidence.budget)), best)
            best = min(best, fit, key=lambda fit: fit.bits)
    return best
