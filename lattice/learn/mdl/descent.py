"""Local search: take the first move that shortens the description, until none does."""

from collections.abc import Iterator
from itertools import islice, takewhile

from lattice.budget import Budget
from lattice.learn.mdl import settings
from lattice.learn.mdl.description import Evidence, Fit
from lattice.learn.mdl.moves import Neighbourhood
from lattice.learn.mdl.rules import Production, Rules, size, tidy
from lattice.ordering import in_turn

# A move, as the rules that it adds and removes. It is recognised again after other moves.
Change = frozenset[Production]


def descend(
    fit: Fit, evidence: Evidence, patience: int, largest: float, failed: set[Change]
) -> Fit:
    """Improve on a fit until `patience` moves in a row fail, or one would grow past `largest`.

    Moves that have `failed` before are tried last, or a large grammar would never reach the others.
    """
    while True:
        for change, rules in islice(_neighbours(fit.rules, failed, evidence.budget), patience):
            if (trial := evidence.fit(rules, fit)).bits < fit.bits - settings.WORTHWHILE_BITS:
                break
            failed.add(change)
        else:
            return fit
        if size(trial.rules) > max(largest, size(fit.rules)):
            return fit
        fit = trial


def _neighbours(
    rules: Rules, failed: set[Change], budget: Budget
) -> Iterator[tuple[Change, Rules]]:
    """The different grammars that are one move away, from each family of moves in turn."""
    near, seen, postponed = Neighbourhood(rules), {Change()}, []
    budget.spend(settings.STEPS_PER_SYMBOL * (10 * size(rules) + 3 * len(near.table.pieces_in)))
    for moved in map(tidy, in_turn(near.families())):
        if budget.exhausted:
            return
        budget.spend(settings.STEPS_PER_SYMBOL * size(rules) // 2)
        if (change := Change(moved.keys() ^ rules.keys())) in seen:
            continue
        seen.add(change)
        if change in failed:
            postponed.append((change, moved))
        else:
            yield change, moved
    yield from takewhile(lambda _: not budget.exhausted, postponed)
