"""The smallest sound change to a draft that makes it derive one more sentence.

The draft derives the sentence but for one span. That span becomes a new rule, either of a category
that may stand there, or of a new one: the concept picked out by the context of a part of an old
rule. The new rule's body uses each category whose strings the oracle lets stand in for its own.
"""

import heapq
import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from lattice.learn.queries.chart import Chart, generates, parses
from lattice.learn.queries.cover import Coverer, Item
from lattice.learn.queries.draft import ROOT, SOFT, Body, Draft, Production
from lattice.learn.queries.plans import Plan, Site, plans
from lattice.learn.queries.refute import THOROUGH, refutation
from lattice.learn.queries.split import split
from lattice.learn.queries.teacher import Teacher

_BATCH, _BATCHES = 16, 3
# Changes that cost this much more than the cheapest wait for the next batch.
_SLACK = 5
_MOST_SPLITS = 2
# In symbols of grammar size: for leaving out one variant (more count by their square root),
# and for not being recursive where the oracle has shown recursion.
_NARROW, _FLAT = 2, 2.5


class Change(NamedTuple):
    """A draft with its one new rule, and roughly how much the draft has grown."""

    price: float
    draft: Draft
    rule: Production


def explain(teacher: Teacher, draft: Draft, text: str) -> tuple[Draft, Production]:
    """A draft that derives the sentence too, and the rule that it has gained."""
    literal = tuple(teacher.lexis.literals(text))
    if teacher.spaced:
        literal = tuple(SOFT if part == " " else part for part in literal)
    if ROOT not in draft.rules_of:
        rule = Production(ROOT, literal)
        return draft.adding(rule), rule
    draft = _refined(teacher, draft, text, literal)
    refutations: list[str] = []
    for general in (True, False):
        coverer = Coverer(teacher, Chart(draft, text), literal, general)
        for batch in islice(_batches(coverer), _BATCHES):
            for _, changed, rule in _best_first(batch, coverer):
                if parses(changed, text) and not any(generates(changed, s) for s in refutations):
                    wrong = refutation(teacher, draft, changed, rule, THOROUGH)
                    if wrong is None:
                        return changed, rule
                    refutations.append(wrong)
    # The sentence can always be listed beside all the rest.
    root = draft.rules_of[ROOT][0]
    return Plan(Site(root, 0, len(root.body), 0, len(text)), draft.fresh).applied(draft, literal)


def _refined(teacher: Teacher, draft: Draft, text: str, literal: Body) -> Draft:
    """The draft with the categories that the sentence's contexts pick out of larger ones."""
    for _ in range(_MOST_SPLITS):
        coverer = Coverer(teacher, Chart(draft, text), literal, general=True)
        next(_batches(coverer))
        drafts = (split(draft, *found) for found in coverer.partly)
        finer = next((other for other in drafts if other is not draft), None)
        if finer is None:
            break
        draft = finer
    return draft


def _batches(coverer: Coverer) -> Iterator[list[Change]]:
    batch: list[Change] = []
    for change in _cheapest_first(coverer):
        if batch and (len(batch) == _BATCH or change.price > batch[0].price + _SLACK):
            yield batch
            batch = []
        batch.append(change)
    yield batch


def _cheapest_first(coverer: Coverer) -> Iterator[Change]:
    """The changes by price. A category is tested only when a change that uses it is next."""
    draft, lexis = coverer.chart.draft, coverer.teacher.lexis
    candidates = list(plans(coverer.chart, lexis, coverer.cuts))

    def priced(number: int) -> tuple[float, int, list[Item]]:
        coverer.teacher.spend(5)
        plan = candidates[number]
        items = coverer.cover(plan.site.start, plan.site.end, plan.anchored)
        return plan.price(draft, lexis, coverer.text, items), number, items

    heap = sorted(map(priced, range(len(candidates))))
    offered = set()
    while heap:
        price, number, items = heapq.heappop(heap)
        if not all(coverer.holds(item) for item in items if item.symbol != draft.fresh):
            heapq.heappush(heap, priced(number))
        elif (change := _change(coverer, candidates[number], items, price)) is None:
            continue
        elif change.draft.rules not in offered:
            offered.add(change.draft.rules)
            yield change


def _change(coverer: Coverer, plan: Plan, items: list[Item], price: float) -> Change | None:
    """What a plan comes to, unless a first question about its recursion rules it out."""
    draft, site = coverer.chart.draft, plan.site
    body = tuple(item.symbol for item in items)
    nested = [item for item in items if item.symbol == plan.head]
    is_new = plan.head == draft.fresh
    if plan.head in draft.nullable:
        coverer.try_beside(plan.head, site.start, site.end)
    has_options = is_new and not draft.nullable.isdisjoint(site.part)
    if has_options and not all(coverer.admits(item, site.part) for item in nested):
        return None
    if all(coverer.nests(item, site.start, site.end) for item in nested):
        return Change(price, *plan.applied(draft, body))
    if is_new and len(site.part) > 1:
        # The part may occur in the new rule without any recursion, under a name of its own.
        name = plan.head + 1
        changed, rule = plan.applied(draft, tuple(name if s == plan.head else s for s in body))
        named = Production(plan.head, (name,)), Production(name, site.part)
        return Change(price + 1, changed.replacing(Production(plan.head, site.part), *named), rule)
    return None


def _best_first(batch: list[Change], coverer: Coverer) -> list[Change]:
    """Cheap changes first, unless they leave out sentences that the oracle has just accepted."""
    variants, nestings = (
        [text for text in dict.fromkeys(texts) if not parses(coverer.chart.draft, text)]
        for texts in (coverer.variants, coverer.nestings)
    )
    variants = variants[:: 1 + len(variants) // _BATCH]
    coverer.teacher.spend(len(batch) * sum(map(len, variants)))

    def score(change: Change) -> float:
        missed = sum(not parses(change.draft, text) for text in variants)
        is_flat = bool(nestings) and not any(parses(change.draft, text) for text in nestings[:4])
        return change.price + _NARROW * math.sqrt(missed) + _FLAT * is_flat

    return sorted(batch, key=score)
