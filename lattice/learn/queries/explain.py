"""The smallest sound change to a draft that makes it derive one more sentence.

The draft derives the sentence but for one span. That span becomes a new rule, either of a category
that may stand there, or of a new category: the concept picked out by the context of one part of an
old rule. The new rule's body uses each category whose strings the oracle lets stand in for its own.
"""

import heapq
import math
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from lattice.learn.queries.chart import Chart, atoms, bits, generates, parses
from lattice.learn.queries.cover import Coverer, Item
from lattice.learn.queries.draft import ROOT, SOFT, Body, Draft, Production
from lattice.learn.queries.split import split
from lattice.learn.queries.refute import THOROUGH, refutation
from lattice.learn.queries.teacher import Teacher
from lattice.learn.queries.trials import spell

_BATCH = 16
_BATCHES = 3
_MOST_SPLITS = 2
# Changes that cost this much more than the cheapest wait for the next batch.
_SLACK = 5
_MOST_SITES = 20_000


class Site(NamedTuple):
    """The sentence would parse if rule.body[first:last] derived text[start:end]."""

    rule: Production
    first: int
    last: int
    start: int
    end: int

    @property
    def part(self) -> Body:
        """The symbols that fail to derive the span."""
        return self.rule.body[self.first : self.last]


class Plan(NamedTuple):
    """A new rule for `head` over a site's span. It may use its head at the `anchored` spans."""

    site: Site
    head: int
    anchored: tuple[Item, ...] = ()


class Change(NamedTuple):
    """A draft with its one new rule, and roughly how much the draft has grown."""

    cost: float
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
        for batch in islice(_batches(_cheapest_first(teacher, coverer)), _BATCHES):
            for change in _best_first(teacher, draft, batch, coverer):
                if not any(generates(change.draft, wrong) for wrong in refutations):
                    wrong = refutation(teacher, draft, change.draft, change.rule, THOROUGH)
                    if wrong is None:
                        return change.draft, change.rule
                    refutations.append(wrong)
    root = draft.rules_of[ROOT][0]
    return _apply(draft, Plan(Site(root, 0, len(root.body), 0, 0), draft.fresh), literal)


def _refined(teacher: Teacher, draft: Draft, text: str, literal: Body) -> Draft:
    """The draft with the categories that the sentence's contexts pick out of larger ones."""
    for _ in range(_MOST_SPLITS):
        coverer = Coverer(teacher, Chart(draft, text), literal, general=True)
        next(_batches(_cheapest_first(teacher, coverer)))
        drafts = (split(draft, *found) for found in coverer.partly)
        finer = next((other for other in drafts if other is not draft), None)
        if finer is None:
            break
        draft = finer
    return draft


def _apply(draft: Draft, plan: Plan, body: Body) -> tuple[Draft, Production]:
    site, rule = plan.site, Production(plan.head, body)
    if plan.head == draft.fresh:
        shorter = site.rule.with_(site.first, site.last, plan.head)
        draft = draft.replacing(site.rule, shorter, Production(plan.head, site.part))
    return draft.adding(rule), rule


def _sites(teacher: Teacher, chart: Chart) -> Iterator[Site]:
    """Work inwards from the root, matching each rule from both ends."""
    pending = [(ROOT, 0, len(chart.text))]
    seen = set(pending)
    for category, left, right in pending:
        for rule in chart.draft.rules_of[category]:
            teacher.spend(len(rule.body))
            starts = accumulate(rule.body, lambda at, s: chart.advance(at, (s,)), initial=1 << left)
            ends = _numbered(accumulate(rule.body[::-1], chart.retreat, initial=1 << right))
            for first, start in _numbered(starts):
                for taken, end in ends:
                    site = Site(rule, first, len(rule.body) - taken, start, end)
                    if site.first <= site.last and site.start <= site.end:
                        yield site
                        if len(site.part) == 1 and isinstance(child := site.part[0], int):
                            if (child, site.start, site.end) not in seen:
                                seen.add((child, site.start, site.end))
                                pending.append((child, site.start, site.end))


def _numbered(masks: Iterable[int]) -> list[tuple[int, int]]:
    return [(number, position) for number, mask in enumerate(masks) for position in bits(mask)]


def _plans(teacher: Teacher, chart: Chart, cuts: list[int]) -> Iterator[Plan]:
    draft, allowed = chart.draft, set(cuts)
    extended = set()
    for site in dict.fromkeys(islice(_sites(teacher, chart), _MOST_SITES)):
        if site.start not in allowed or site.end not in allowed:
            continue
        part, start, end = site.part, site.start, site.end
        if len(part) == 1 and isinstance(part[0], int) and (part, start, end) not in extended:
            extended.add((part, start, end))
            yield Plan(site, part[0])
        if part != site.rule.body or site.rule.head == ROOT:
            yield Plan(site, draft.fresh)
        if start == end or (not part and teacher.lexis.is_word(str(chart.text[start:end]))):
            continue
        inner = [
            Item(draft.fresh, left, right)
            for left in (cuts if part else [start])
            if start <= left < end
            for right in bits(chart.advance(1 << left, part) & (2 << end) - 1)
            if right in allowed and right - left < end - start
        ]
        leading = [item for item in inner if item.start == start]
        trailing = [item for item in inner if item.end == end]
        for anchored in dict.fromkeys(map(tuple, (inner, leading, trailing))):
            if anchored:
                yield Plan(site, draft.fresh, anchored)


def _overhead(teacher: Teacher, draft: Draft, plan: Plan, text: str) -> float:
    """The symbols that a plan adds besides its body, and a charge for each unnatural cut."""
    site = plan.site
    span = text[site.start : site.end]
    cost = 1 + len(span) / 100 + 3 * (not teacher.lexis.is_balanced(span))
    cost += 0.2 * (span[:1] == " ") + 0.3 * (span[-1:] == " ")
    for cut in (site.start, site.end):
        cost += 0.5 * (0 < cut < len(text) and text[cut - 1 : cut + 1].isalnum())
    # The more places a category has, the more sentences a change to it explains.
    cost += 0.25 / (1 + len(draft.places.get(plan.head, draft.places[site.rule.head])) / 4)
    if plan.head == draft.fresh:
        part = spell(draft.leaves(site.part))
        is_phrase = any(isinstance(s, int) for s in site.part) or any(map(str.isalnum, part))
        cost += (
            (1.7 if site.part else 2.3)
            + len(site.part) / 50
            + 3 * (not teacher.lexis.is_balanced(part))
        )
        if plan.anchored and not is_phrase and not (teacher.script.words and site.part):
            cost += 1
    return cost


def _cost(draft: Draft, plan: Plan, items: list[Item]) -> float:
    body = [item.symbol for item in items]
    cost = sum(item.weight for item in items)
    if plan.head == draft.fresh:
        if (
            len(body) == 1
            and isinstance(body[0], int)
            and _includes(draft, body[0], plan.site.part)
        ):
            return cost - 2.3
    return cost


def _includes(draft: Draft, category: int, part: Body) -> bool:
    return Chart(draft, atoms(part)).derives(category)


def _cheapest_first(teacher: Teacher, coverer: Coverer) -> Iterator[Change]:
    """The changes by cost. Categories are tested only when a change that uses them is next."""
    draft, text = coverer.chart.draft, coverer.text
    plans = list(_plans(teacher, coverer.chart, coverer.cuts))

    def priced(number: int) -> tuple[float, int, list[Item]]:
        plan = plans[number]
        items = coverer.cover(plan.site.start, plan.site.end, plan.anchored)
        return _overhead(teacher, draft, plan, text) + _cost(draft, plan, items), number, items

    heap = sorted(map(priced, range(len(plans))))
    offered = set()
    while heap:
        cost, number, items = heapq.heappop(heap)
        plan = plans[number]
        if not all(coverer.holds(item) for item in items if item.symbol != draft.fresh):
            heapq.heappush(heap, priced(number))
            continue
        changed, rule = _apply(draft, plan, tuple(item.symbol for item in items))
        if changed.rules not in offered:
            offered.add(changed.rules)
            nested = [item for item in items if item.symbol == plan.head]
            optional = plan.head == draft.fresh and not draft.nullable.isdisjoint(plan.site.part)
            if optional and not all(coverer.admits(item, plan.site.part) for item in nested):
                continue
            if all(coverer.nests(item, plan.site.start, plan.site.end) for item in nested):
                yield Change(cost, changed, rule)


def _batches(changes: Iterator[Change]) -> Iterator[list[Change]]:
    batch: list[Change] = []
    for change in changes:
        if batch and (len(batch) == _BATCH or change.cost > batch[0].cost + _SLACK):
            yield batch
            batch = []
        batch.append(change)
    yield batch


def _best_first(
    teacher: Teacher, draft: Draft, batch: list[Change], coverer: Coverer
) -> list[Change]:
    """Cheap changes first, unless they leave out sentences that the oracle has just accepted."""
    variants, nestings = (
        [text for text in dict.fromkeys(texts) if not parses(draft, text)]
        for texts in (coverer.variants, coverer.nestings)
    )
    variants = variants[:: 1 + len(variants) // 16]
    teacher.spend(len(batch) * sum(map(len, variants)))

    def score(change: Change) -> float:
        missed = sum(not parses(change.draft, text) for text in variants)
        is_flat = bool(nestings) and not any(parses(change.draft, text) for text in nestings[:4])
        return change.cost + 2 * math.sqrt(missed) + 2.5 * is_flat

    return sorted(batch, key=score)
