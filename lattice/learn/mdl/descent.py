"""Local search: take the first move that shortens the description, until none does."""

from collections.abc import Iterator
from itertools import islice

from lattice.budget import Budget
from lattice.learn.mdl import settings
from lattice.learn.mdl.description import Evidence, Fit
from lattice.learn.mdl.moves import Neighbourhood
from lattice.learn.mdl.rules import Production, Rules, size, tidy
from lattice.ordering import in_turn


def descend(fit: Fit, evidence: Evidence, patience: int, largest: float) -> Fit:
    """Improve on a fit until `patience` moves in a row fail, or one would grow past `largest`."""
    seen: set[frozenset[Production]] = set()
    while True:
        candidates = islice(_unseen_neighbours(fit.rules, seen, evidence.budget), patience)
        trials = (evidence.fit(rules, fit) for rules in candidates)
        better = next((t for t in trials if t.bits < fit.bits - settings.WORTHWHILE_BITS), None)
        if better is None or size(better.rules) > max(largest, size(fit.rules)):
            return fit
        fit = better


def _unseen_neighbours(
    rules: Rules, seen: set[frozenset[Production]], budget: Budget
) -> Iterator[Rules]:
    """The grammars one move away that are not yet in `seen`, from each family of moves in turn."""
    seen.add(frozenset(rules))
    near = Neighbourhood(rules)
    budget.spend(settings.STEPS_PER_SYMBOL * (10 * size(rules) + 3 * len(near.table.pieces_in)))
    for moved in in_turn(near.families()):
        if budget.exhausted:
            return
        budget.spend(settings.STEPS_PER_SYMBOL * size(rules) // 2)
        if (key := frozenset(moved := tidy(moved))) not in seen:
            seen.add(key)
            yield moved
