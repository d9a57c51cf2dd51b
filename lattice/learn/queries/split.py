"""Dividing a category by a context that accepts only some of its forms: a meet of two concepts."""

from collections.abc import Collection

from lattice.learn.queries.draft import Draft, Production


def split(draft: Draft, category: int, forms: Collection[Production]) -> Draft:
    """The same language, with a category for just these forms beneath the one that has them all."""
    wanted = set(forms)
    if any(set(found) == wanted for found in draft.forms.values()):
        return draft
    return _split(draft, category, wanted, set())[0]


def _split(
    draft: Draft, category: int, wanted: set[Production], above: set[int]
) -> tuple[Draft, int]:
    part, rules = draft.fresh, draft.rules_of[category]
    draft = draft.adding(Production(part, (part,)), Production(category, (part,)))
    for rule in rules:
        child = rule.body[0] if rule.is_unit else None
        forms = draft.forms[child] if isinstance(child, int) else [rule]
        if wanted.issuperset(forms):
            draft = draft.replacing(rule, Production(part, rule.body))
        elif isinstance(child, int) and child not in above and not wanted.isdisjoint(forms):
            draft, below = _split(draft, child, wanted, above | {category})
            draft = draft.adding(Production(part, (below,)))
    return draft.replacing(Production(part, (part,))), part
