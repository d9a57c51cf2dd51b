"""Strings near the draft's own that may be sentences too, though no seed shows them."""

from collections.abc import Collection, Iterable, Iterator
from itertools import combinations

from lattice.learn.queries.draft import ROOT, Body, Draft, Production, Symbol, as_class
from lattice.learn.queries.lexis import Lexis
from lattice.learn.queries.trials import spell, spell_frame

_LONGEST_PART = 6
_SIGNS = "!#$%&*+,-./:;<=>?@^|~"
_EMPTY_PAIRS = {("(", ")"), ("[", "]"), ("{", "}")}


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
                part = tuple(leaf for s in rule.body[first:last] for leaf in _present(draft, s))
                fillings = ["", spell(part + part), *fillings]
            yield from (left + filling + right for filling in fillings)


def novelties(draft: Draft) -> Iterator[str]:
    """Signs, operators and contents that no seed need have shown."""
    for rule in draft.rules:
        if len(rule.body) == 1 and as_class(rule.body[0]).rest:
            left, right = spell_frame(draft.frames[rule.head])
            word = spell(rule.body)
            for mark in _SIGNS:
                yield from (left + mark + word + right, left + word + mark + word + right)
        for place in range(1, len(rule.body)):
            before, after = rule.body[place - 1 : place + 1]
            if before == after or (before, after) in _EMPTY_PAIRS:
                left, right = spell_frame(draft.frame(rule, place, place))
                yield from (left + word + right for word in "g1")


def _parts(rule: Production, lexis: Lexis) -> Iterator[tuple[int, int]]:
    yield from ((place, place) for place in range(len(rule.body) + 1))
    for first, last in combinations(range(len(rule.body) + 1), 2):
        is_whole = last - first == len(rule.body)
        if (is_whole or last - first <= _LONGEST_PART) and lexis.is_balanced(rule.body[first:last]):
            yield first, last


def _present(draft: Draft, symbol: Symbol) -> Body:
    """The shortest leaves of a symbol, but not none if it is optional."""
    return (
        draft.leaves(_typical(draft, draft.forms[symbol]).body)
        if isinstance(symbol, int)
        else (symbol,)
    )


def _typical(draft: Draft, forms: list[Production]) -> Production:
    """The shortest form that is not empty."""
    return min(forms, key=lambda form: len(draft.leaves(form.body)) or 1000)


def _strings(draft: Draft, forms: Iterable[Production]) -> list[str]:
    return list(dict.fromkeys(spell(draft.leaves(form.body)) for form in forms))
