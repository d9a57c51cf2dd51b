"""Rewrites that keep the language and make a draft easier to read.

The smallest grammar by size cuts across brackets and keywords to save a symbol. These do not.
"""

from collections import Counter, defaultdict
from itertools import combinations

from lattice.learn.queries.draft import ROOT, Body, Draft, Production
from lattice.learn.queries.lexis import Lexis
from lattice.learn.queries.simplify import join_classes, tidy

_SHORTEST_PHRASE = 3


def polished(draft: Draft, lexis: Lexis) -> Draft:
    """The same language, with plain lists and a category for each repeated phrase."""
    draft = _with_shared_tails(tidy(join_classes(draft)))
    while phrase := _commonest_phrase(draft, lexis):
        draft = _with_category_for(draft, phrase)
    for category in list(draft.rules_of):
        draft = _with_plain_list(draft, category)
    match draft.rules_of[ROOT][0].body:
        case (int(start),):
            return draft.merging(start, ROOT)
    return draft


def _with_plain_list(draft: Draft, category: int) -> Draft:
    """X → X , X | item becomes X → X , item | item, which has one tree for each list."""
    rules = draft.rules_of[category]
    joins = [r for r in rules if len(r.body) > 1 and r.body[0] == r.body[-1] == category]
    items = [rule for rule in rules if rule not in joins]
    if not joins:
        return draft
    item: Body = items[0].body
    if len(items) > 1 or len(item) > 1:
        item = (draft.fresh,)
        moved = [Production(draft.fresh, rule.body) for rule in items]
        kept = [rule for rule in draft.rules if rule not in items]
        draft = Draft([*kept, Production(category, item), *moved])
    for join in joins:
        draft = draft.replacing(join, join.with_(len(join.body) - 1, len(join.body), *item))
    return draft


def _with_shared_tails(draft: Draft) -> Draft:
    """X → x | X t and Y → y | Y t become x T and y T, with T → λ | T t."""
    sharing: dict[Body, list[list[Production]]] = defaultdict(list)
    for category, rules in draft.rules_of.items():
        if len(rules) == 2 and category not in rules[0].body and rules[1].body[:1] == (category,):
            sharing[rules[1].body[1:]].append(rules)
    for tail, lists in sharing.items():
        if len(lists) > 1:
            tails = draft.fresh
            draft = draft.adding(Production(tails, ()), Production(tails, (tails, *tail)))
            for first, longer in lists:
                with_tails = Production(first.head, (*first.body, tails))
                draft = draft.replacing(longer).replacing(first, with_tails)
    return tidy(draft)


def _commonest_phrase(draft: Draft, lexis: Lexis) -> Body:
    """The sequence between a pair of brackets or quotes whose naming saves most, if any does."""
    counts = Counter(
        body[first:last]
        for _, body in draft.rules
        for first, last in combinations(range(len(body) + 1), 2)
        if last - first >= _SHORTEST_PHRASE
        and lexis.closers.get(str(body[first])) == body[last - 1]
        and body[last - 1] not in body[first + 1 : last - 1]
    )
    saving = {phrase: (count - 1) * (len(phrase) - 1) for phrase, count in counts.items()}
    return max((phrase for phrase in saving if saving[phrase]), key=saving.__getitem__, default=())


def _with_category_for(draft: Draft, phrase: Body) -> Draft:
    def shortened(rule: Production) -> Production:
        for first in range(len(rule.body)):
            if rule.body[first : first + len(phrase)] == phrase:
                return shortened(rule.with_(first, first + len(phrase), draft.fresh))
        return rule

    return Draft([*map(shortened, draft.rules), Production(draft.fresh, phrase)])
