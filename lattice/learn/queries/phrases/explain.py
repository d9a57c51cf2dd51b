"""The smallest addition to the table that makes one more sentence parse.

The sentence parses but for one span. That span becomes a form, with a slot wherever a known form
stands in it. It goes into the slot that is there already, or into a new one that is cut out of an
old form.
"""

import heapq
from collections.abc import Iterator
from functools import cache
from itertools import islice, pairwise

from lattice.learn.queries import settings
from lattice.learn.queries.phrases.fill import fill
from lattice.learn.queries.phrases.forms import Cell, Form, Slot, example_of
from lattice.learn.queries.phrases.hypothesis import EMPTY_CONTEXT, Hypothesis
from lattice.learn.queries.phrases.operands import Operands
from lattice.learn.queries.phrases.sites import Part, Site, occurrences, sites
from lattice.learn.queries.tokens.lexicon import NEWLINE
from lattice.syntax.spans import Context
from lattice.tokens import Sentence

Span = tuple[int, int]


def explain(hypothesis: Hypothesis, operands: Operands, sentence: Sentence) -> list[Cell]:
    """Add a form, a slot or both, and return the crosses that they bring to the table."""
    return _Explanation(hypothesis, operands, sentence).add()


def add_literally(hypothesis: Hypothesis, sentence: Sentence) -> list[Cell]:
    """Add the sentence as a form without slots, which no counterexample can take away."""
    form = hypothesis.form(sentence, EMPTY_CONTEXT)
    hypothesis.root.refused.discard(form)
    return hypothesis.cross([(hypothesis.root, form)], surely=True)


def _may_replace(hypothesis: Hypothesis, part: Part, string: Sentence) -> bool:
    """Whether a form stays the same kind of phrase with a string in the place of a part.

    It must still stand where it did, keep what its slots hold, and nest no more than it did.
    """
    teacher, (form, first, last) = hypothesis.teacher, part
    variant = form.around(first, last, EMPTY_CONTEXT).wrap(string)
    holders = hypothesis.some(hypothesis.slots_of[form], settings.TRIALS)
    if not all(teacher(c.wrap(variant)) for c in (form.home, *(s.contexts[-1] for s in holders))):
        return False
    for place, slot in enumerate(form.body):
        if isinstance(slot, Slot) and not first <= place < last:
            parts = [example_of([symbol]) for symbol in form.body]
            for other in hypothesis.some(list(slot.forms), settings.VARIANTS):
                changed = [*parts[:place], other.example, *parts[place + 1 :]]
                changed[first:last] = [string]
                if not teacher(form.home.wrap(sum(changed, ()))):
                    return False
            is_edge = place in (0, len(form.body) - 1)
            if is_edge and form not in slot.forms and teacher(slot.contexts[0].wrap(variant)):
                return False
    return True


class _Explanation:
    """`phrases` holds the spans that known forms derive, until the oracle rules one out."""

    def __init__(self, hypothesis: Hypothesis, operands: Operands, sentence: Sentence) -> None:
        self.hypothesis, self.operands, self.sentence = hypothesis, operands, sentence
        self.teacher = hypothesis.teacher
        self.chart = hypothesis.parser.chart(sentence)
        # An operator or keyword stays in its rule, until another is found that may replace it.
        self.phrases = {
            (start, end): forms
            for (start, end), forms in self.chart.forms.items()
            if end > start + 1 or self._is_operand(sentence[start])
        }
        self._confirmed: dict[Span, Form] = {}
        self._covers: dict[tuple[object, ...], list[Span]] = {}
        self._recursions = cache(lambda site: occurrences(hypothesis, site, self.chart))

    def add(self) -> list[Cell]:
        hypothesis, rivals = self.hypothesis, list(islice(self._cheapest(), settings.RIVALS))
        if not rivals:
            return add_literally(hypothesis, self.sentence)
        site = self._best(rivals)
        cover, recursions = self._cover(site), self._recursions(site)
        old_forms, old_slots = set(hypothesis.forms), set(hypothesis.slots)
        forms, needed = dict(self._confirmed), list[Cell]()
        if isinstance(slot := site.place, Part):
            slot, part = self._cut_out(slot)
            forms |= dict.fromkeys(recursions, part)
        body: list[str | Slot] = []
        for span in cover:
            if span in forms and cover[1:]:
                body.append(inner := Slot([self._context(span)], self.sentence[slice(*span)]))
                needed.append((inner, forms[span]))
            else:
                body.append(self.sentence[span[0]])
        if len(cover) == 1 and cover[0] in forms and isinstance(site.place, Part):
            needed.append((slot, forms[cover[0]]))
        else:
            needed.append((slot, hypothesis.form(body, self._context((site.start, site.end)))))
        crosses = hypothesis.cross(dict.fromkeys(needed), surely=True)
        for slot, form in crosses if hypothesis.parser.accepts(self.sentence) else ():
            slot.forms[form] = self.sentence
        new_slots = [slot for slot in hypothesis.slots if slot not in old_slots]
        return crosses + fill(
            hypothesis, new_slots, [f for f in hypothesis.forms if f not in old_forms]
        )

    def _is_operand(self, token: str) -> bool:
        teacher = self.teacher
        is_whole = token != NEWLINE and teacher.answers.get((token,), False)
        return token in self.operands.tokens or is_whole or teacher.lexicon.is_verbatim

    def _best(self, rivals: list[Site]) -> Site:
        """Of the cheapest sites, the narrowest that is a constituent, or else the first to end.

        So `a + b` is a phrase of its own, and `WHERE b` goes with the whole statement before it.
        """
        tied = [s for s in rivals if self._cost(s) <= self._cost(rivals[0]) + settings.TIED]
        rivals.sort(key=lambda site: (not self._joins_likes(site), site.end - site.start))
        for site in rivals if rivals[1:] else ():
            verdict = self._may_be_bracketed(site)
            if verdict or (verdict is None and site in tied and self._nests(site)):
                return site
        return min(tied, key=lambda site: (site.end, site.start))

    def _joins_likes(self, site: Site) -> bool:
        """Whether the span begins and ends with phrases that could stand for all of it."""
        cover, place = self._cover(site), site.place
        own = place.forms if isinstance(place, Slot) else ()
        edges = cover[:1] + cover[-1:]
        return all(s in self._recursions(site) or self._confirmed.get(s) in own for s in edges)

    def _may_be_bracketed(self, site: Site) -> bool | None:
        """Whether the span may stand in parentheses. None if what it replaces may not."""
        context, place = self._context((site.start, site.end)), site.place
        old = place.example if isinstance(place, Slot) else example_of(place.symbols)
        if "(" not in self.teacher.closers or not self.teacher(context.wrap(("(", *old, ")"))):
            return None
        return self.teacher(context.wrap(("(", *self.sentence[site.start : site.end], ")")))

    def _nests(self, site: Site) -> bool:
        """Whether the span may stand in the place of its own first or last phrase."""
        cover, string = self._cover(site), self.sentence[site.start : site.end]
        edges = [span for span in cover[:1] + cover[-1:] if span in self._confirmed and cover[1:]]
        return any(self.teacher(self._context(span).wrap(string)) for span in edges)

    def _cut_out(self, part: Part) -> Cell:
        """Put a slot in the place of a part, which becomes a form of its own."""
        form, first, last = part
        symbols = part.symbols
        slot = Slot([form.around(first, last)], example_of(symbols))
        form.body = (*form.body[:first], slot, *form.body[last:])
        cell = slot, self.hypothesis.form(symbols, slot.contexts[0])
        slot.forms[cell[1]] = None
        if any(form is other for _, other in self.hypothesis.inherited):
            self.hypothesis.inherited.add(cell)
        self.hypothesis.changed()
        return cell

    def _context(self, span: Span) -> Context:
        return Context(self.sentence[: span[0]], self.sentence[span[1] :])

    def _cheapest(self) -> Iterator[Site]:
        """The sites of least cost. The oracle is asked about one only when it is next in line."""
        found = islice(sites(self.hypothesis, self.sentence, self.chart), settings.MOST_SITES)
        heap = [(self._cost(site), n, site) for n, site in enumerate(dict.fromkeys(found))]
        heapq.heapify(heap)
        least, spans = None, set()
        while heap and (least is None or heap[0][0] <= least + settings.NEARLY_AS_CHEAP):
            cost, number, site = heapq.heappop(heap)
            if site[1:] in spans or not self._is_sound(site):
                continue
            recursions = self._recursions(site)
            while not all(s in recursions or self._is_phrase(s) for s in self._cover(site)):
                self._covers.clear()
            if self._cost(site) > cost:
                heapq.heappush(heap, (self._cost(site), number, site))
            else:
                least = cost if least is None else least
                spans.add(site[1:])
                yield site

    def _cost(self, site: Site) -> float:
        """Roughly how much the grammar grows."""
        place, cover = site.place, self._cover(site)
        cost = sum(self._size(self.sentence[slice(*span)]) for span in cover) or 1
        cost += self.operands.oddness(self.sentence[site.start : site.end])
        if isinstance(place, Slot) and (site.start, site.end) in self.chart.forms:
            # A form that the slot has refused derives the span. This is a narrower copy of it.
            return min(cost, settings.COPY)
        if isinstance(place, Part):
            cost += settings.NEW_CHOICE if place.symbols else settings.NEW_OPTION
            cost += settings.PART_SYMBOL * len(place.symbols) + self.operands.oddness(
                example_of(place.symbols)
            )
        return cost

    def _size(self, string: Sentence) -> float:
        return settings.BLANK if self.teacher.lexicon.is_blank(string[0]) and not string[1:] else 1

    def _cover(self, site: Site) -> list[Span]:
        """The fewest phrases and tokens that make up the span.

        One phrase will not do for an old slot: the slot has refused that form already.
        """
        is_old, recursions = isinstance(site.place, Slot), self._recursions(site)
        key = site.start, site.end, is_old, *recursions
        if key not in self._covers:
            cuts = {site.start: [site.start]}
            for end in range(site.start + 1, site.end + 1):
                starts = [
                    start
                    for start in range(site.start, end - 1)
                    if (start, end) in recursions
                    or ((start, end) in self.phrases and not (is_old and (start, end) == site[1:]))
                ]
                start = min([*starts, end - 1], key=lambda start: len(cuts[start]))
                cuts[end] = [*cuts[start], end]
            self._covers[key] = list(pairwise(cuts[site.end]))
        return self._covers[key]

    def _is_sound(self, site: Site) -> bool:
        """Whether the span may stand in the site's other contexts."""
        hypothesis, string = self.hypothesis, self.sentence[site.start : site.end]
        if isinstance(site.place, Slot):
            refused = (form.body for form in site.place.refused)
            return string not in refused and hypothesis.accepts(site.place, string)
        example = example_of(site.place.symbols)
        nested = (self._context(span).wrap(example) for span in self._recursions(site))
        return _may_replace(hypothesis, site.place, string) and all(map(self.teacher, nested))

    def _is_phrase(self, span: Span) -> bool:
        """Whether a form that derives the span may stand there in full. If not, drop the span."""
        if span in self._confirmed or span not in self.phrases:
            return True
        context = self._context(span)
        for form in self.phrases[span]:
            if all(self.teacher(context.wrap(string)) for string in self._variants(form)):
                self._confirmed[span] = form
                return True
        del self.phrases[span]
        return False

    def _variants(self, form: Form) -> Iterator[Sentence]:
        yield from form.strings
        for place, slot in enumerate(form.body):
            if isinstance(slot, Slot):
                around = form.around(place, place + 1, EMPTY_CONTEXT)
                others = self.hypothesis.some(list(slot.forms), settings.VARIANTS)
                yield from (around.wrap(other.example) for other in others)
