"""Writing a span of a sentence with the fewest symbols that the oracle bears out."""

from collections.abc import Iterator
from typing import NamedTuple

from lattice.learn.queries.chart import Chart, bits
from lattice.learn.queries.draft import Body, Class, Symbol
from lattice.learn.queries.teacher import Teacher
from lattice.learn.queries.trials import spell

_MOST_PROBES = 6


class Item(NamedTuple):
    """A symbol that derives text[start:end]. Of two equal covers, the lighter is more general."""

    symbol: Symbol
    start: int
    end: int
    weight: float = 0.85


class Coverer:
    """Covers for the spans of one sentence: by categories and classes if `general`, or literally.

    `variants` collects the sentences like this one that the oracle accepts along the way.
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
            self._from[position] = [Item(symbol, position, end, 1)]
            position = end
        for item in self._general_items() if general else ():
            if item.start in self._from and (item.end in self._from or item.end == position):
                self._from[item.start].append(item)
        self._verdicts: dict[Item, bool] = {}
        self._covers: dict[tuple[int, tuple[Item, ...]], dict[int, tuple[float, list[Item]]]] = {}

    def _general_items(self) -> Iterator[Item]:
        draft = self.chart.draft
        for word in draft.classes:
            weight = 0.985 + 0.01 / (len(word.first) + len(word.rest))
            for start in bits(self.chart.starts(word)):
                for end in bits(self.chart.advance(1 << start, (word,))):
                    yield Item(word, start, end, weight)
        for category, start, end in self.chart.spans():
            yield Item(category, start, end, 0.9 + 0.08 / len(draft.forms[category]))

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
            left, right = self.text[: item.start], self.text[item.end :]
            others = [
                left + filling + right for filling in self._fillings(item.symbol, left + right)
            ]
            self._verdicts[item] = all(map(self.teacher.accepts, others))
            if self._verdicts[item]:
                self.variants += others
            else:
                self._from[item.start].remove(item)
                self._covers.clear()
        return self._verdicts[item]

    def nests(self, item: Item, start: int, end: int) -> bool:
        """Whether the span may stand in the place of one of its own items."""
        text = self.text
        nested = text[: item.start] + text[start:end] + text[item.end :]
        if self.teacher.accepts(nested):
            self.variants.append(nested)
            return True
        # The copy may only have repeated a name.
        return any(map(str.isalpha, text[start:end])) and self.teacher.doubt(nested) == 0

    def _fillings(self, symbol: Symbol, around: str) -> list[str]:
        if isinstance(symbol, str):
            return []
        if isinstance(symbol, Class):
            first, rest = sorted(symbol.first), sorted(symbol.rest)
            tail = "".join(rest[:: 1 + len(rest) // 4] + rest[-1:])
            return [first[0] + tail, first[-1], *first[:: 1 + len(first) // (3 if rest else 6)]]
        draft = self.chart.draft
        leaves = [draft.leaves(form.body) for form in reversed(draft.forms[symbol])]
        turn = next((turn for turn, c in enumerate("ghjkmpqw") if c not in around), 0)
        return [spell(body, turn) for body in leaves[:: 1 + len(leaves) // (_MOST_PROBES + 1)]]
