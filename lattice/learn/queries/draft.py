"""The learner's hypothesis: a grammar over characters that is cheap to edit.

A symbol is a category (a number), a literal (a string) or a class of characters or words.
The category ROOT has one rule and is used by none, so a rule can always be added above the rest.
"""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from typing import NamedTuple


class Class(NamedTuple):
    """One character of `first`, then any number of `rest`: a letter, or a name or number."""

    first: frozenset[str]
    rest: frozenset[str] = frozenset()

    def __or__(self, other: "Class") -> "Class":
        return Class(self.first | other.first, self.rest | other.rest)

    def includes(self, other: "Class") -> bool:
        """Whether it has all the strings of another."""
        return other.first <= self.first and other.rest <= self.rest

    @property
    def symbol(self) -> "Symbol":
        """Itself, or the literal if it has only one string."""
        return self if self.rest or len(self.first) > 1 else min(self.first)


Symbol = int | str | Class
Body = tuple[Symbol, ...]
Frame = tuple[Body, Body]

ROOT = 0
# A space that may be left out, except between two words. It is written as one space.
SOFT = ""


class Production(NamedTuple):
    """head → body."""

    head: int
    body: Body

    @property
    def is_unit(self) -> bool:
        """Whether it only says that one category includes another."""
        return len(self.body) == 1 and isinstance(self.body[0], int)

    def with_(self, first: int, last: int, *symbols: Symbol) -> "Production":
        """The rule with `symbols` in the place of body[first:last]."""
        return Production(self.head, self.body[:first] + symbols + self.body[last:])


Use = tuple[Production, int]


def as_class(symbol: Symbol) -> Class:
    """A class or single character as a class. Any other symbol gives the empty one."""
    if isinstance(symbol, Class):
        return symbol
    return Class(frozenset(symbol if isinstance(symbol, str) and len(symbol) == 1 else ""))


class Draft:
    """Rules, oldest first. `fresh` is a category that neither it nor an earlier draft has used."""

    def __init__(self, rules: Iterable[Production] = (), fresh: int = 1) -> None:
        self.rules = tuple(dict.fromkeys(rules))
        self.fresh = max([fresh, *(rule.head + 1 for rule in self.rules)])

    @property
    def size(self) -> int:
        """The sum over the rules of 1 + the length of the body."""
        return sum(1 + len(rule.body) for rule in self.rules)

    def adding(self, *rules: Production) -> "Draft":
        """The draft with more rules."""
        return Draft(self.rules + rules, self.fresh)

    def replacing(self, old: Production, *new: Production) -> "Draft":
        """The draft with any number of rules in the place of one."""
        place = self.rules.index(old)
        return Draft(self.rules[:place] + new + self.rules[place + 1 :], self.fresh)

    def substituting(self, bodies: Mapping[Symbol, Body]) -> "Draft":
        """The draft with each listed symbol spelt out wherever a rule uses it."""
        rules = (
            Production(head, tuple(part for s in body for part in bodies.get(s, (s,))))
            for head, body in self.rules
        )
        return Draft(rules, self.fresh)

    def merging(self, old: int, new: int) -> "Draft":
        """The draft in which one category has taken over the rules and uses of another."""
        rules = self.substituting({old: (new,)}).rules
        renamed = (Production(new if head == old else head, body) for head, body in rules)
        return Draft((rule for rule in renamed if rule.body != (rule.head,)), self.fresh)

    def trimmed(self) -> "Draft":
        """The draft without the rules that no sentence uses."""
        productive = Draft(
            rule
            for rule in self.rules
            if all(s in self.shortest for s in rule.body if isinstance(s, int))
        )
        return Draft((r for r in productive.rules if r.head in productive.frames), self.fresh)

    @cached_property
    def rules_of(self) -> dict[int, list[Production]]:
        """Each category's rules."""
        grouped: dict[int, list[Production]] = {}
        for rule in self.rules:
            grouped.setdefault(rule.head, []).append(rule)
        return grouped

    @cached_property
    def uses_of(self) -> dict[int, list[Use]]:
        """Each category's places in the bodies of rules."""
        uses: dict[int, list[Use]] = {head: [] for head in self.rules_of}
        for rule in self.rules:
            for place, symbol in enumerate(rule.body):
                if isinstance(symbol, int):
                    uses.setdefault(symbol, []).append((rule, place))
        return uses

    @cached_property
    def classes(self) -> list[Class]:
        """The classes in use."""
        found = (s for rule in self.rules for s in rule.body if isinstance(s, Class))
        return list(dict.fromkeys(found))

    @cached_property
    def forms(self) -> dict[int, list[Production]]:
        """Each category's rules and those of the categories it includes, less the unit rules."""
        return {head: list(self._forms(head, {head})) for head in self.rules_of}

    def _forms(self, head: int, seen: set[Symbol]) -> Iterator[Production]:
        for rule in self.rules_of.get(head, ()):
            if not rule.is_unit:
                yield rule
            elif isinstance(child := rule.body[0], int) and child not in seen:
                seen.add(child)
                yield from self._forms(child, seen)

    @cached_property
    def places(self) -> dict[int, list[Use]]:
        """Each category's uses and those of the categories that include it."""
        return {head: list(self._places(head, {head})) for head in self.rules_of}

    def _places(self, head: int, seen: set[int]) -> Iterator[Use]:
        for rule, place in self.uses_of.get(head, ()):
            if not rule.is_unit or rule.head == ROOT:
                yield rule, place
            elif rule.head not in seen:
                seen.add(rule.head)
                yield from self._places(rule.head, seen)

    @cached_property
    def nullable(self) -> set[int]:
        """The categories that derive the empty string."""
        found: set[int] = set()
        while more := {h for h, body in self.rules if h not in found and found.issuperset(body)}:
            found |= more
        return found

    @cached_property
    def shortest(self) -> dict[int, Body]:
        """For each category that derives anything, its fewest literals and classes."""
        best: dict[int, Body] = {}
        changed = True
        while changed:
            changed = False
            for head, body in self.rules:
                if all(s in best for s in body if isinstance(s, int)):
                    leaves = _leaves(body, best)
                    if head not in best or len(leaves) < len(best[head]):
                        best[head], changed = leaves, True
        return best

    @cached_property
    def breadth(self) -> dict[int, int]:
        """How many literals and characters each category may use: a measure of its generality."""
        found: dict[int, set[str]] = {head: set() for head in self.rules_of}
        total = -1
        while total < (total := sum(map(len, found.values()))):
            for head, body in self.rules:
                for s in body:
                    found[head] |= (
                        found[s]
                        if isinstance(s, int)
                        else {s}
                        if isinstance(s, str)
                        else s.first | s.rest
                    )
        return {head: len(used) + len(self.forms[head]) for head, used in found.items()}

    def leaves(self, body: Body) -> Body:
        """The shortest way to spell out the categories in a body."""
        return _leaves(body, self.shortest)

    def typical(self, category: int) -> Production:
        """A category's shortest form that is not empty."""
        return min(self.forms[category], key=lambda form: len(self.leaves(form.body)) or math.inf)

    def present(self, body: Body) -> Body:
        """The shortest leaves of a body in which no optional symbol is left out."""
        bodies = (self.typical(s).body if isinstance(s, int) else (s,) for s in body)
        return self.leaves(tuple(chain.from_iterable(bodies)))

    @cached_property
    def frames(self) -> dict[int, Frame]:
        """For each category that a sentence uses, the shortest context in which one does."""
        best: dict[int, Frame] = {ROOT: ((), ())}
        pending = [ROOT]
        for head in pending:
            for rule in self.rules_of.get(head, ()):
                for place, child in enumerate(rule.body):
                    if isinstance(child, int):
                        left, right = self._within(best[head], rule, place, place + 1)
                        if child not in best or len(left + right) < sum(map(len, best[child])):
                            best[child] = left, right
                            pending.append(child)
        return best

    def frame(self, rule: Production, first: int, last: int) -> Frame:
        """The shortest context of rule.body[first:last]."""
        return self._within(self.frames[rule.head], rule, first, last)

    def _within(self, outer: Frame, rule: Production, first: int, last: int) -> Frame:
        return outer[0] + self.leaves(rule.body[:first]), self.leaves(rule.body[last:]) + outer[1]


def _leaves(body: Body, shortest: Mapping[int, Body]) -> Body:
    return tuple(leaf for s in body for leaf in (shortest[s] if isinstance(s, int) else (s,)))
