"""One pass along a curriculum: take in the sentences that fail, descend, and again."""

import math
from collections.abc import Callable
from functools import partial

from lattice.learn.mdl import settings
from lattice.learn.mdl.cover import covering
from lattice.learn.mdl.curriculum import Curriculum, within_cuts
from lattice.learn.mdl.descent import Change, descend
from lattice.learn.mdl.description import NO_FIT, Objective
from lattice.learn.mdl.rules import Rules, size
from lattice.learn.mdl.settings import Style
from lattice.progress import report


class Run:
    """One grammar's pass through a curriculum. `missing` has the sentences still to be taken in.

    A run whose grammar outgrows `largest` has failed to generalise, and gives up. It moves only to
    grammars for which `allows` is true.
    """

    def __init__(
        self,
        name: str,
        curriculum: Curriculum,
        largest: float = math.inf,
        allows: Callable[[Rules], bool] = bool,
    ) -> None:
        self.missing: list[str] = []
        self._name, self._curriculum = name, curriculum
        self._largest, self._allows = largest, allows
        self._shown: list[str] = []
        self._failed: set[Change] = set()

    def improved(self, rules: Rules, style: Style) -> Rules:
        """Descend at least once, and until the whole sample is derived or the budget is spent.

        In a sample with noise, a batch must be derived only during its own descent. After that its
        rules have to pay, and the run ends when batches no longer bring any that do.
        """
        curriculum, sample = self._curriculum, self._curriculum.sample
        objective = Objective(style.grammar_weight, style.urn, self._allows)
        total = fewest = len(sample.counts) + len(sample.others)
        underived, fruitless = self._find_missing(rules), 0
        while not curriculum.budget.exhausted:
            report(f"{self._name}: sentences derived", total - underived, total)
            wanted = style.batch + len(rules) // settings.RULES_PER_SENTENCE
            taken = within_cuts(self.missing[:wanted], settings.BATCH_CUTS)
            batch, later = self.missing[:taken], self.missing[taken:]
            self._shown += batch
            until = later[0] if later and later[0] not in sample.suspects else ""
            shown = partial(
                curriculum.evidence, most_cuts=settings.MOVE_CUTS, until=until, extra=self._shown
            )
            evidence = shown(objective, required=batch)
            if (fit := covering(rules, evidence)) is NO_FIT:
                break
            rules = descend(fit, evidence, style.patience, self._largest, self._failed).rules
            if sample.noise:
                rules = shown(Objective(urn=False)).without_noise(rules)
            underived = self._find_missing(rules)
            fruitless = 0 if underived < fewest - settings.LASTING_SHARE * taken else fruitless + 1
            fewest = min(fewest, underived)
            is_late = fewest < settings.MOST_OUTLIERS * total
            most = settings.FRUITLESS_LATE if is_late else settings.FRUITLESS_EARLY
            if sample.noise and fruitless >= most:
                self.missing = []
            if not self.missing or size(rules) > self._largest:
                break
        return rules

    def descended(self, rules: Rules, style: Style) -> Rules:
        """Descend once more, without taking in any sentence."""
        objective = Objective(style.grammar_weight, style.urn, self._allows)
        evidence = self._curriculum.evidence(objective, settings.MOVE_CUTS, extra=self._shown)
        if (fit := evidence.fit(rules)) is NO_FIT:
            return rules
        return descend(fit, evidence, style.patience, self._largest, self._failed).rules

    def _find_missing(self, rules: Rules) -> int:
        """Renew `missing`, and count it together with the sentences taken for mistakes."""
        sample, underived = self._curriculum.sample, self._curriculum.underived(rules)
        mistakes = set(self._shown) if sample.noise else set()
        self.missing = [sentence for sentence in underived if sentence not in mistakes]
        self.missing.sort(key=sample.suspects.__contains__)
        return len(underived)
