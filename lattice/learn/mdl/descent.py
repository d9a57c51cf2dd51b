"""Local search: take moves that shorten the description until none does."""

from collections.abc import Iterator
from itertools import chain, islice

from lattice.learn.mdl import settings
from lattice.learn.mdl.description import Evidence, Fit
from lattice.learn.mdl.moves import Move, Moves, Neighbourhood
from lattice.learn.mdl.rules import Production, Rules, size, tidy
from lattice.ordering import in_turn


class Descent:
    """A search on one body of evidence. It remembers what failed, and tries that last."""

    def __init__(self, evidence: Evidence, failed: set[Move]) -> None:
        self.evidence = evidence
        self.failed = failed
        self._seen: set[frozenset[Production]] = set()

    def run(self, fit: Fit, patience: int, largest: float) -> Fit:
        """Improve on a fit until `patience` moves in a row fail, or it grows past `largest`."""
        while not self.evidence.budget.exhausted:
            better = self._step(fit, patience)
            if better is None or size(better.rules) > max(largest, size(fit.rules)):
                break
            fit = better
        return fit

    def _step(self, fit: Fit, patience: int) -> Fit | None:
        """The best of the first batch of moves that holds an improvement."""
        best = fit
        for tried, (move, rules) in enumerate(islice(self._candidates(fit), patience), 1):
            trial = self.evidence.fit(rules, best)
            if trial.bits < best.bits - settings.WORTHWHILE_BITS:
                best = trial
            elif best is fit:
                self.failed.add(move)
            if best is not fit and tried >= settings.FITTED_PER_BATCH:
                break
        return None if best is fit else best

    def _candidates(self, fit: Fit) -> Iterator[tuple[Move, Rules]]:
        """Changed grammars that have not been measured yet, from each family of moves in turn."""
        budget = self.evidence.budget
        self._seen.add(frozenset(fit.rules))
        near = Neighbourhood(fit.rules)
        budget.spend(
            settings.STEPS_PER_SYMBOL * (10 * size(fit.rules) + 3 * len(near.table.pieces_in))
        )
        postponed: list[Move] = []

        def untried(family: Moves) -> Moves:
            for move in family:
                if move in self.failed:
                    postponed.append(move)
                else:
                    yield move

        for move in chain(in_turn(map(untried, near.families())), postponed):
            if budget.exhausted:
                return
            budget.spend(settings.STEPS_PER_SYMBOL * size(fit.rules) // 2)
            rewrite, *arguments = move
            rules = tidy(rewrite(fit.rules, *arguments))
            if (key := frozenset(rules)) not in self._seen:
                self._seen.add(key)
                yield move, rules
