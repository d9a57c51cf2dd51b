"""One pass along a curriculum: take in the sentences that fail, descend, and again."""

import math
from dataclasses import dataclass

from lattice.learn.mdl.cover import covering
from lattice.learn.mdl.curriculum import Curriculum, within_cuts
from lattice.learn.mdl.descent import Descent
from lattice.learn.mdl.description import NO_FIT, Terms
from lattice.learn.mdl.moves import Move
from lattice.learn.mdl.rules import Rules, size
from lattice.progress import report

# Moves are judged on so much of the sample that each takes under a millisecond.
WORKING_CUTS = 25_000


@dataclass(frozen=True)
class Style:
    """How to run.

    `steepness` is the curriculum's, `batch` how many failing sentences to take in at once,
    `patience` how many moves may fail in a row, and `cuts` how much of the sample judges them.
    """

    steepness: float
    batch: int
    terms: Terms
    patience: int = 50
    cuts: int = WORKING_CUTS


class Run:
    """A grammar's way through a curriculum. `missing` holds sentences that it does not derive yet.

    A run whose grammar outgrows `largest` has failed to generalise, and gives up.
    """

    def __init__(self, name: str, curriculum: Curriculum, largest: float = math.inf) -> None:
        self.missing: list[str] = []
        self._name, self._curriculum, self._largest = name, curriculum, largest
        self._shown: list[str] = []
        self._failed: set[Move] = set()

    def improved(self, rules: Rules, style: Style) -> Rules:
        """Descend at least once, and until the whole sample is derived or the budget is spent."""
        curriculum = self._curriculum
        total = len(curriculum.sample.counts) + len(curriculum.sample.others)
        self.missing = curriculum.underived(rules)
        while not curriculum.budget.exhausted:
            report(f"{self._name}: sentences derived", total - len(self.missing), total)
            batch = within_cuts(self.missing[: style.batch + len(rules) // 4], 2 * WORKING_CUTS)
            self._shown += self.missing[:batch]
            until = self.missing[batch] if len(self.missing) > batch else ""
            evidence = curriculum.evidence(style.terms, style.cuts, until, self._shown)
            fit = covering(rules, evidence)
            if fit is NO_FIT:
                break
            rules = Descent(evidence, self._failed).run(fit, style.patience, self._largest).rules
            self.missing = curriculum.underived(rules)
            if not self.missing or size(rules) > self._largest:
                break
        return rules
