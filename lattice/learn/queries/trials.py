"""Sentences that put a rule, or a whole draft, to the test."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from random import Random
from string import digits
from typing import TypeVar

from lattice.learn.queries.draft import ROOT, Body, Class, Draft, Frame, Production, Use

T = TypeVar("T")

_WIDEST = 10
_PUMPS = 7
_MOST_PAIRS = 24
# These letters and digits are the least likely to have a meaning of their own.
_PLAIN = ("ghjkmpqw", "GHJKMPQW", "1")


@lru_cache(maxsize=1024)
def _members(members: frozenset[str]) -> str:
    return "".join(sorted(members))


@lru_cache(maxsize=1024)
def _plainest(members: frozenset[str]) -> str:
    """The members that best stand for their class."""
    for plain in _PLAIN:
        if found := "".join(c for c in plain if c in members):
            return found
    return min(members, key=lambda c: (c != " ", not c.isalnum(), c == "0", c))


def spell(leaves: Body, turn: int = 0) -> str:
    """One fixed string for literals and classes. Its names differ, as some languages demand."""
    parts = []
    for leaf in leaves:
        if isinstance(leaf, Class):
            plain = _plainest(leaf.first)
            parts.append(plain[turn % len(plain)])
            turn += 1
        else:
            parts.append(str(leaf) or " ")
    return "".join(parts)


def turn_avoiding(context: str) -> int:
    """The `turn` at which `spell` begins with a name that a context does not have."""
    return next((turn for turn, letter in enumerate(_PLAIN[0]) if letter not in context), 0)


def spell_frame(frame: Frame) -> tuple[str, str]:
    """One fixed context, whose names differ from those that `spell` gives a short filling."""
    left = spell(frame[0], 3)
    return left, spell(frame[0] + frame[1], 3)[len(left) :]


class Sampler:
    """Random strings of a draft, which use the `favourite` rule wherever they can, or often."""

    def __init__(self, draft: Draft, random: Random, favourite: Production | None = None) -> None:
        self.draft = draft
        self.random = random
        self.favourite = favourite
        self.eagerness = 0.3
        self._packs: dict[frozenset[str], list[str]] = {}

    def expand(self, body: Body, depth: int) -> Body:
        """Leaves for a body, by random rules down to a depth and by the shortest beneath."""
        if depth <= 0:
            return self.draft.leaves(body)
        leaves: Body = ()
        for symbol in body:
            if isinstance(symbol, int):
                leaves += self.expand(self._choose(self.draft.forms[symbol]).body, depth - 1)
            else:
                leaves += (symbol,)
        return leaves

    def _choose(self, forms: Sequence[Production]) -> Production:
        if self.favourite and self.favourite in forms and self.random.random() < self.eagerness:
            return self.favourite
        return self.random.choice(forms)

    def surround(self, leaves: Body, use: Use, height: int) -> Body:
        """A sentence's leaves, with these at a use, under `height` more random uses."""
        rule, place = use
        before, after = (
            self.expand(side, min(height + 1, 2))
            for side in (rule.body[:place], rule.body[place + 1 :])
        )
        leaves = before + leaves + after
        if height > 0 and rule.head != ROOT:
            above = self.random.choice(self.draft.places[rule.head])
            return self.surround(leaves, above, height - 1)
        left, right = self.draft.frames[rule.head]
        return left + leaves + right

    def write(self, leaves: Body) -> str:
        """A string with random members of its classes, and few letters twice."""
        parts: list[str] = []
        for leaf in leaves:
            if isinstance(leaf, Class):
                draws = (self._word(leaf) for _ in range(4))
                unused = (
                    word for word in draws if word not in parts or len(leaf.first) <= len(digits)
                )
                parts.append(next(unused, None) or self._word(leaf))
            else:
                parts.append(str(leaf) or " ")
        return "".join(parts)

    def _word(self, word: Class) -> str:
        # A random word of two letters is too often a keyword.
        lengths = (0, 0, 0, 2, 3, 5) if "i" in word.first else (0, 0, 1, 1, 2, 5)
        more = self.random.choice(lengths) if word.rest else 0
        # Zero is the member that most often has rules of its own.
        is_zero = "0" in word.first and self.random.random() < 0.3
        return ("0" if is_zero else self._deal(word.first)) + "".join(
            self._deal(word.rest) for _ in range(more)
        )

    def _deal(self, members: frozenset[str]) -> str:
        """Members come as from a shuffled pack, so a small class is soon tried in full."""
        if not self._packs.get(members):
            self._packs[members] = self._shuffled(_members(members))
        return self._packs[members].pop()

    def sentence_through(self, rule: Production, depth: int) -> str:
        """A random sentence that uses a rule."""
        leaves = self.expand(rule.body, depth)
        if places := self.draft.places[rule.head]:
            leaves = self.surround(leaves, self.random.choice(places), depth)
        return self.write(leaves)

    def trials(self, rule: Production, effort: int = 2) -> Iterator[str]:
        """Sentences that try a rule in each place of its head, over each form of its children."""
        draft = self.draft
        places = self._shuffled(draft.places[rule.head])
        forms = {
            place: self._shuffled(draft.forms[symbol])
            for place, symbol in enumerate(rule.body)
            if isinstance(symbol, int)
        }
        choices = [min(len(s.first), 4) for s in rule.body if isinstance(s, Class)]
        widest = min(_WIDEST, max([len(places), sum(choices), *map(len, forms.values())]))
        for turn in range(effort * (widest + 1)):
            # Short sentences come first, then the rule next to itself, where it most often fails.
            depth = 0 if turn == 0 else 1 if turn <= widest else 2 + turn % 2
            self.eagerness = 1 if turn == 1 else 0.3
            leaves: Body = ()
            for place, symbol in enumerate(rule.body):
                if place in forms and turn != 1 and turn <= widest + 1:
                    leaves += self.expand(forms[place][turn % len(forms[place])].body, depth)
                else:
                    leaves += self.expand((symbol,), depth)
            if places:
                leaves = self.surround(leaves, places[turn % len(places)], depth)
            yield self.write(leaves)

    def edge_trials(self, rule: Production) -> Iterator[str]:
        """Each open-ended form at an edge of a rule, in each place: where precedence shows."""
        draft = self.draft
        nested = [
            rule.with_(place, place + 1, *form.body).body
            for place in sorted({0, len(rule.body) - 1})
            if rule.body and isinstance(child := rule.body[place], int)
            for form in draft.forms[child]
            if len(form.body) > 1 and int in (type(form.body[0]), type(form.body[-1]))
        ]
        if rule.head in rule.body:
            place, body = rule.body.index(rule.head), rule.body
            left, right = draft.frames[rule.head]
            yield self.write(
                left
                + draft.leaves(_PUMPS * body[:place] + (rule.head,) + _PUMPS * body[place + 1 :])
                + right
            )
        pairs = list(product(nested, draft.places[rule.head]))
        for body, (parent, place) in self._shuffled(pairs)[:_MOST_PAIRS]:
            left, right = draft.frame(parent, place, place + 1)
            yield self.write(left + draft.leaves(body) + right)

    def _shuffled(self, items: Sequence[T]) -> list[T]:
        return self.random.sample(items, len(items))
