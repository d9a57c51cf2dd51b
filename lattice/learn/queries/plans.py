"""The places at which a draft could be changed so that it derives a sentence, and their prices."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from lattice.learn.queries.chart import Chart, bits
from lattice.learn.queries.cover import Item
from lattice.learn.queries.draft import ROOT, Body, Draft, Production
from lattice.learn.queries.lexis import Lexis
from lattice.learn.queries.simplify import implies
from lattice.learn.queries.trials import spell

_MOST_SITES = 20_000

# Prices are in symbols of grammar size. These three are near what the new rules take.
_RULE, _CHOICE, _OPTION = 1, 1.7, 2.3
# These are for cuts that a reader would not make.
_HALF_A_PAIR, _LOOP_ON_A_MARK, _ODD_EDGE = 3, 1, 0.45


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
    """A new rule for `head` over a site's span. It may use its head at the `anchored` spans.

    A head that the draft does not have yet takes the place of the site's part, and derives it too.
    """

    site: Site
    head: int
    anchored: tuple[Item, ...] = ()

    def applied(self, draft: Draft, body: Body) -> tuple[Draft, Production]:
        """The changed draft, and its new rule."""
        site, rule = self.site, Production(self.head, body)
        if self.head == draft.fresh:
            shorter = site.rule.with_(site.first, site.last, self.head)
            draft = draft.replacing(site.rule, shorter, Production(self.head, site.part))
        return draft.adding(rule), rule

    def price(self, draft: Draft, lexis: Lexis, text: str, items: list[Item]) -> float:
        """Roughly how much the draft grows if these items are the new rule's body."""
        site = self.site
        span = text[site.start : site.end]
        price = _RULE + sum(item.weight for item in items) + len(span) / 100
        price += _HALF_A_PAIR * (not lexis.is_balanced(span))
        # The more places a category has, the more sentences a change to it explains.
        price += 1 / (4 + len(draft.places.get(self.head, draft.places[site.rule.head])))
        if self.head == draft.fresh:
            price += self._price_of_category(draft, lexis, items)
        return price + _ODD_EDGE * self._odd_edges(lexis, text)

    def _odd_edges(self, lexis: Lexis, text: str) -> int:
        start, end = self.site.start, self.site.end
        span = text[start:end]
        odd = (span[:1] == " ") + (span[-1:] == " ") if self.site.part else 0
        odd += sum(cut < len(text) and text[cut - 1 : cut + 1].isalnum() for cut in (start, end))
        odd += bool(self.anchored) and span[-1:].isalnum() and text.startswith("(", end)
        # A clause begins with its keyword: "x ORDER BY y" adds "ORDER BY y", not "x ORDER BY".
        pieces = lexis.pieces(span.strip()) or [""]
        is_rotated = pieces[-1] in lexis.keywords and pieces[0] not in lexis.keywords
        return odd + 2 * (is_rotated and not self.anchored)

    def _price_of_category(self, draft: Draft, lexis: Lexis, items: list[Item]) -> float:
        part = self.site.part
        match items:
            case [Item(int(category))] if implies(draft, Production(category, part)):
                # That category will simply take the place of the part.
                return -0.6
        example = spell(draft.leaves(part))
        is_phrase = any(isinstance(s, int) for s in part) or any(map(str.isalnum, example))
        price = (_CHOICE if part else _OPTION) + len(part) / 50
        price += _HALF_A_PAIR * (not lexis.is_balanced(example))
        body = tuple(item.symbol for item in items)
        if part and part in (body[: len(part)], body[-len(part) :]):
            # The part with something added is better said by making that optional.
            price += _OPTION - _CHOICE
        if self.anchored and not is_phrase and (lexis.has_words or not part):
            price += _LOOP_ON_A_MARK
        return price


def plans(chart: Chart, lexis: Lexis, cuts: list[int]) -> Iterator[Plan]:
    """The plans whose spans begin and end at cuts."""
    draft, allowed = chart.draft, set(cuts)
    extended = set()
    for site in dict.fromkeys(islice(_sites(chart), _MOST_SITES)):
        if site.start in allowed and site.end in allowed:
            match site.part:
                case (int(category),) if (category, site.start, site.end) not in extended:
                    extended.add((category, site.start, site.end))
                    yield Plan(site, category)
            if site.part != site.rule.body or site.rule.head == ROOT:
                yield Plan(site, draft.fresh)
            # A word is not a list of characters: it becomes a class.
            if site.part or not lexis.is_word(str(chart.text[site.start : site.end])):
                yield from (Plan(site, draft.fresh, found) for found in _anchors(chart, site, cuts))


def _anchors(chart: Chart, site: Site, cuts: list[int]) -> list[tuple[Item, ...]]:
    """Where the site's part occurs within its span: everywhere, at its start, or at its end."""
    start, end = site.start, site.end
    inner = tuple(
        Item(chart.draft.fresh, left, right)
        for left in (cuts if site.part else [start])
        if start <= left < end
        for right in bits(chart.advance(1 << left, site.part) & (2 << end) - 1)
        if right in cuts and right - left < end - start
    )
    leading = tuple(item for item in inner if item.start == start)
    trailing = tuple(item for item in inner if item.end == end)
    return [anchored for anchored in dict.fromkeys((inner, leading, trailing)) if anchored]


def _sites(chart: Chart) -> Iterator[Site]:
    """Work inwards from the root, matching each rule from both ends."""
    pending = [(ROOT, 0, len(chart.text))]
    seen = set(pending)
    for category, left, right in pending:
        for rule in chart.draft.rules_of[category]:
            for site in _sites_in(chart, rule, left, right):
                yield site
                match site.part:
                    case (int(child),) if (child, site.start, site.end) not in seen:
                        seen.add((child, site.start, site.end))
                        pending.append((child, site.start, site.end))


def _sites_in(chart: Chart, rule: Production, left: int, right: int) -> Iterator[Site]:
    starts = accumulate(rule.body, lambda at, s: chart.advance(at, (s,)), initial=1 << left)
    ends = _numbered(accumulate(rule.body[::-1], chart.retreat, initial=1 << right))
    for first, start in _numbered(starts):
        for taken, end in ends:
            if first + taken <= len(rule.body) and start <= end:
                yield Site(rule, first, len(rule.body) - taken, start, end)


def _numbered(masks: Iterable[int]) -> list[tuple[int, int]]:
    return [(number, position) for number, mask in enumerate(masks) for position in bits(mask)]
