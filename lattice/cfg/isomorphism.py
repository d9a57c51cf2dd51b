"""Whether two grammars differ only in the names of their nonterminals.

This is as hard as graph isomorphism, and is solved the same way: colour the nonterminals by the
rules they stand in until the colours settle, and where some still look alike, try each pairing
(McKay and Piperno 2014, "Practical graph isomorphism, II").
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import islice

from lattice.budget import Budget
from lattice.cfg.grammar import Grammar, Nonterminal
from lattice.errors import LimitError
from lattice.progress import report

MAX_STEPS = 30_000_000

# A rule is its head and then its body: a number for a nonterminal, and text for a terminal.
Coded = tuple[int | str, ...]


def renaming(first: Grammar, second: Grammar) -> dict[str, str] | None:
    """The names that turn the first grammar into the second, or None if there are none."""
    size = len(first.nonterminals)
    if len({(len(g.nonterminals), len(g.rules), g.size) for g in (first, second)}) > 1:
        return None
    own, other = _coded(first, 0), _coded(second, size)
    budget = Budget(MAX_STEPS)
    # Each level of the search holds the colourings that it has yet to try. Starts go together.
    search = [iter([[int(number % size == 0) for number in range(2 * size)]])]
    while search:
        colours = next(search[-1], None)
        if colours is None:
            search.pop()
            continue
        # A copy that keeps its order is matched at once, without the refinement.
        image = _in_order(colours, own, other)
        if image is None:
            colours = _refined(colours, own + other, budget)
            if sorted(colours[:size]) != sorted(colours[size:]):
                continue
            image = _in_order(colours, own, other)
        if image is not None:
            names = first.nonterminals + second.nonterminals
            return {names[number]: names[image[number]] for number in range(size)}
        search.append(_pairings(colours, size))
    return None


def _in_order(colours: list[int], own: list[Coded], other: list[Coded]) -> dict[int, int] | None:
    """Pair the nonterminals of each colour in their order, if that makes the rules the same."""
    size = len(colours) // 2
    left, right = (sorted(range(n, n + size), key=colours.__getitem__) for n in (0, size))
    image = dict(zip(left, right, strict=True))
    renamed = {tuple(image[s] if isinstance(s, int) else s for s in rule) for rule in own}
    return image if renamed == set(other) else None


def _coded(grammar: Grammar, first_number: int) -> list[Coded]:
    number = {name: n for n, name in enumerate(grammar.nonterminals, first_number)}
    return [
        (number[r.lhs], *(number[s.name] if isinstance(s, Nonterminal) else s.text for s in r.rhs))
        for r in grammar.rules
    ]


def _numbered(keys: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]


def _refined(colours: list[int], rules: list[Coded], budget: Budget) -> list[int]:
    while True:
        budget.spend(sum(map(len, rules)))
        report("matching nonterminals", budget.spent)
        if budget.exhausted:
            raise LimitError("the nonterminals are too much alike to be matched.")
        shapes = _numbered(tuple(colours[s] if isinstance(s, int) else s for s in r) for r in rules)
        places = defaultdict(list)
        for rule, shape in zip(rules, shapes, strict=True):
            for place, symbol in enumerate(rule):
                places[symbol].append((shape, place))
        finer = _numbered((colour, *sorted(places[n])) for n, colour in enumerate(colours))
        if len(set(finer)) == len(set(colours)):
            return finer
        colours = finer


def _pairings(colours: list[int], size: int) -> Iterator[list[int]]:
    """Give a colour of their own to one nonterminal and to each of its possible images in turn."""
    counts = Counter(colours[:size])
    for chosen in islice((n for n in range(size) if counts[colours[n]] > 1), 1):
        for image in range(size, 2 * size):
            if colours[image] == colours[chosen]:
                yield [-1 if n in (chosen, image) else colour for n, colour in enumerate(colours)]
