"""One pass along a curriculum: take in the sentences that fail, descend, and again."""

from dataclasses import dataclass

from lattice.learn.mdl.cover import listed, listed_apart, patched
from lattice.learn.mdl.curriculum import Curriculum
from lattice.learn.mdl.descent import Descent
from lattice.learn.mdl.description import NO_FIT, Evidence, Fit, Terms
from lattice.learn.mdl.moves import Move
from lattice.learn.mdl.rules import START, Rules, alternatives, tidy

# Moves are judged on so much of the sample that each takes about a millisecond.
WORKING_CUTS = 25_000
LOG = lambda *a: None


@dataclass(frozen=True)
class Style:
    """How many failing sentences to take at once, the terms, and how many moves may fail in a row."""

    batch: int
    terms: Terms
    patience: int = 50


class Run:
    """A grammar's way through a curriculum, with the sentences it had to be shown."""

    def __init__(self, curriculum: Curriculum) -> None:
        self.curriculum = curriculum
        self._shown: list[str] = []
        self._failed: set[Move] = set()

    def improved(self, rules: Rules, style: Style) -> Rules:
        """Descend at least once, and until the whole sample is derived or the budget is spent."""
        missing = self.curriculum.underived(rules)
        while not self.curriculum.budget.exhausted:
            batch = style.batch + len(rules) // 4
            self._shown += missing[:batch]
            until = missing[batch] if len(missing) > batch else ""
            evidence = self.curriculum.evidence(style.terms, WORKING_CUTS, until, self._shown)
            fit = covering(rules, evidence)
            if fit is NO_FIT:
                break
            LOG("stage", len(evidence.sentences), len(missing), fit, self.curriculum.budget.spent)
            rules = Descent(evidence, self._failed).run(fit, style.patience).rules
            if not (missing := self.curriculum.underived(rules)):
                break
        return rules


def covering(rules: Rules, evidence: Evidence) -> Fit:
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
