"""Writing a span of a sentence with the fewest symbols that the oracle bears out."""

from collections.abc import Iterator
from typing import NamedTuple

from lattice.learn.queries.chart import Chart, bits, parses
from lattice.learn.queries.draft import SOFT, Body, Class, Draft, Production, Symbol
from lattice.learn.queries.teacher import Teacher
from lattice.learn.queries.trials import spell, turn_avoiding

_MOST_PROBES = 24
_HOPELESS = 3


class Item(NamedTuple):
    """A symbol that derives text[start:end]. Of two equal covers, the lighter is more general."""

    symbol: Symbol
    start: int
    end: int
    weight: float = 0.85


class Coverer:
    """Covers for the spans of one sentence: by categories and classes if `general`, or literally.

    Along the way, `variants` collects accepted sentences in which an item was exchanged, and
    `nestings` those in which a span stood inside or beside its like. `partly` lists each category
    of which a context accepted only some forms, with those forms.
    """

    def __init__(self, teacher: Teacher, chart: Chart, literal: Body, general: bool) -> None:
        self.teacher = teacher
        self.chart = chart
        self.text = str(chart.text)
        self.variants: list[str] = []
        self._from: dict[int, list[Item]] = {}
        position = 0
        for symbol in literal:
            end = position + len(spell((symbol,)))
            self._from[position] = [
                Item(symbol, position, end, 0.3 if symbol in (SOFT, " ") else 1)
            ]
            position = end
        boundaries = set(teacher.lexis.boundaries(self.text))
        self.cuts = [*self._from, position]
        for item in self._general_items() if general else ():
            if item.start in self._from and (item.end in self._from or item.end == position):
                is_cut = item.end not in boundaries
                self._from[item.start].append(item._replace(weight=item.weight + 0.05 * is_cut))
        self.nestings: list[str] = []
        self.partly: list[tuple[int, list[Production]]] = []
        self._verdicts: dict[Item, bool] = {}
        self._covers: dict[tuple[int, tuple[Item, ...]], dict[int, tuple[float, list[Item]]]] = {}

    def _general_items(self) -> Iterator[Item]:
        """A category weighs less than a class and that less than a literal; a broad one least."""
        draft = self.chart.draft
        for word in draft.classes:
            weight = 0.985 + 0.01 / (len(word.first) + len(word.rest))
            for start in bits(self.chart.starts[word]):
                for end in bits(self.chart.advance(1 << start, (word,))):
                    yield Item(word, start, end, weight)
        for category, start, end in self.chart.spans():
            yield Item(
                category,
                start,
                end,
                0.9 + 0.06 / draft.breadth[category] ** 0.5 + 0.03 * (category in draft.nullable),
            )

    def cover(self, start: int, end: int, anchored: tuple[Item, ...] = ()) -> list[Item]:
        """The lightest items for a span, leaving out those known to fail."""
        if (start, anchored) not in self._covers:
            self.teacher.spend(len(self.text) - start)
            best: dict[int, tuple[float, list[Item]]] = {start: (0, [])}
            for position, items in self._from.items():
                if position in best:
                    weight, before = best[position]
                    for item in [*items, *(a for a in anchored if a.start == position < a.end)]:
                        if item.end not in best or weight + item.weight < best[item.end][0]:
                            best[item.end] = weight + item.weight, [*before, item]
            self._covers[start, anchored] = best
        empty = [item for item in anchored if item.start == item.end]
        return empty + self._covers[start, anchored][end][1]

    def holds(self, item: Item) -> bool:
        """Whether the item's context accepts the other strings of its symbol."""
        if item not in self._verdicts:
            self._verdicts[item] = self._test(item)
            if not self._verdicts[item]:
                self._from[item.start].remove(item)
                self._covers.clear()
        return self._verdicts[item]

    def _test(self, item: Item) -> bool:
        left, right = self.text[: item.start], self.text[item.end :]
        if isinstance(item.symbol, str):
            return True
        if isinstance(item.symbol, int):
            return not self._is_another_word(item) and self._test_category(item, item.symbol)
        others = [left + word + right for word in _examples(item.symbol)]
        holds = all(map(self.teacher.accepts, others))
        self.variants += others[:2] if holds else []
        return holds

    def _test_category(self, item: Item, category: int) -> bool:
        draft = self.chart.draft
        passing, failing = self._sorted_forms(item, category)
        variants = [self._variant(item, draft.leaves(form.body)) for form in passing]
        # A variant that parses already may be a sentence for quite another reason.
        telling = [text for text in variants if not parses(draft, text)]
        if len(telling) < 2 and (failing or any(self._glues(item, form) for form in passing)):
            return False
        self.variants += telling
        if failing:
            self.partly.append((category, passing))
        return not failing

    def _sorted_forms(self, item: Item, category: int) -> tuple[list[Production], list[Production]]:
        """The forms of a category that the item's context accepts, and those that it rejects."""
        draft, teacher = self.chart.draft, self.teacher
        forms = draft.forms[category]
        passing: list[Production] = []
        failing: list[Production] = []
        for form in forms[:: -1 - len(forms) // _MOST_PROBES]:
            text = self._variant(item, draft.leaves(form.body))
            is_hopeless = bool(failing) and teacher.doubt(text) > _HOPELESS
            (passing if not is_hopeless and teacher.accepts(text) else failing).append(form)

        def is_safe(form: Production) -> bool:
            nested = map(draft.leaves, _with_edges(draft, form, failing))
            return all(teacher.accepts(self._variant(item, leaves)) for leaves in nested)

        if failing:
            passing = [form for form in passing if draft.leaves(form.body) and is_safe(form)]
        return passing, failing

    def _variant(self, item: Item, leaves: Body) -> str:
        left, right = self.text[: item.start], self.text[item.end :]
        return left + spell(leaves, turn_avoiding(left + right)) + right

    def admits(self, item: Item, part: Body) -> bool:
        """Whether a part of a rule, with all that is optional in it, may stand for an item."""
        fuller = self._variant(item, self.chart.draft.present(part))
        if is_sentence := self.teacher.accepts(fuller):
            self.variants.append(fuller)
        return is_sentence

    def try_beside(self, optional: int, start: int, end: int) -> None:
        """Ask whether a span may occur together with what is optional in its place."""
        draft = self.chart.draft
        other = draft.present((optional,))
        for position in (start, end):
            if self.teacher.accepts(
                both := self._variant(Item(optional, position, position), other)
            ):
                self.variants.append(both)
                self.nestings.append(both)

    def _glues(self, item: Item, form: Production) -> bool:
        """Whether a form in the item's place would run together with a neighbouring word."""
        filling, text = spell(self.chart.draft.leaves(form.body)), self.text
        junctions = text[: item.start][-1:] + filling[:1], filling[-1:] + text[item.end :][:1]
        return self.teacher.lexis.has_words and any(len(j) == 2 and j.isalnum() for j in junctions)

    def _is_another_word(self, item: Item) -> bool:
        """Whether a word only looks like one of a category, as the 3 of 1.3 is no integer."""
        left, word, right = (
            self.text[: item.start],
            self.text[item.start : item.end],
            self.text[item.end :],
        )
        if not self.teacher.lexis.is_word(word):
            return False
        draft = self.chart.draft
        odd = ("0" + word, word + "g") if word.isdigit() else (word + "1", word + word.swapcase())
        return any(
            not Chart(draft, other).derives(item.symbol)
            and not parses(draft, left + other + right)
            and self.teacher.accepts(left + other + right)
            for other in odd
        )

    def nests(self, item: Item, start: int, end: int) -> bool:
        """Whether the span may stand in the place of one of its own items."""
        text = self.text
        nested = text[: item.start] + text[start:end] + text[item.end :]
        if self.teacher.accepts(nested):
            self.nestings.append(nested)
            return True
        # The copy may only have repeated a name.
        return any(map(str.isalpha, text[start:end])) and self.teacher.doubt(nested) == 0


def _examples(word: Class) -> list[str]:
    first, rest = sorted(word.first), sorted(word.rest)
    tail = "".join(rest[:: 1 + len(rest) // 4] + rest[-1:])
    return [first[0] + tail, first[-1], *first[:: 1 + len(first) // (3 if rest else 6)]]


def _with_edges(draft: Draft, form: Production, failing: list[Production]) -> Iterator[Body]:
    """A form with a failing one at its edge, where the context may still object to it."""
    for place in {0, len(form.body) - 1} if form.body else ():
        if isinstance(child := form.body[place], int):
            for inner in [other for other in failing if other in draft.forms[child]][:2]:
                yield form.with_(place, place + 1, *inner.body).body
