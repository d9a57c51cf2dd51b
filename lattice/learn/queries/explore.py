"""Strings near the draft's own that may be sentences too, though no seed shows them."""

from collections.abc import Collection, Iterable, Iterator
from itertools import combinations

from lattice.learn.queries.draft import ROOT, Body, Draft, Production
from lattice.learn.queries.lexis import Lexis
from lattice.learn.queries.trials import spell, spell_frame

_LONGEST_PART = 6


def guesses(draft: Draft, lexis: Lexis, new: Collection[Production]) -> Iterator[str]:
    """Rules with a part dropped, doubled or exchanged, in each way that involves a new rule."""
    forms = [rule for rule in draft.rules if not rule.is_unit]
    typical = [_typical(draft, rules) for rules in draft.forms.values()]
    optional = [form for category in sorted(draft.nullable) for form in draft.forms[category]]
    recent = [
        _strings(draft, (form for form in kind if form in new))
        for kind in (forms, typical, optional)
    ]
    every = [_strings(draft, kind) for kind in (forms, typical, optional)]
    for rule in draft.rules:
        if rule.is_unit and rule.head != ROOT:
            continue
        for_symbol, for_part, for_nothing = every if rule in new else recent
        for first, last in _parts(rule, lexis):
            left, right = spell_frame(draft.frame(rule, first, last))
            fillings = (
                for_nothing if first == last else for_symbol if last == first + 1 else for_part
            )
            if rule in new:
                part = draft.leaves(rule.body[first:last])
                fillings = ["", spell(part + part), *fillings]
            yield from (left + filling + right for filling in fillings)


def _parts(rule: Production, lexis: Lexis) -> Iterator[tuple[int, int]]:
    yield from ((place, place) for place in range(len(rule.body) + 1))
    for first, last in combinations(range(len(rule.body) + 1), 2):
        is_whole = last - first == len(rule.body)
        if (is_whole or last - first <= _LONGEST_PART) and lexis.is_balanced(rule.body[first:last]):
            yield first, last


def _typical(draft: Draft, forms: list[Production]) -> Production:
    """The shortest form that is not empty."""
    return min(forms, key=lambda form: len(draft.leaves(form.body)) or 1000)


def _strings(draft: Draft, forms: Iterable[Production]) -> list[str]:
    return list(dict.fromkeys(spell(draft.leaves(form.body)) for form in forms))
