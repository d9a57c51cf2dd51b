"""A regular expression as a nondeterministic automaton (Thompson 1968).

The pattern is read by the parser of `re` itself, and each character class is decided by `re`'s
matcher, so the language is that of `re.fullmatch` by construction.
"""

import re
import string
from collections.abc import Iterable, Iterator
from re import _compiler, _parser  # type: ignore[attr-defined]
from typing import Any

from lattice.errors import InputError, LimitError

MAX_STATES = 100_000

_CLASS_LETTERS = {
    "CATEGORY_DIGIT": string.digits,
    "CATEGORY_SPACE": string.whitespace,
    "CATEGORY_WORD": string.ascii_letters + string.digits + "_",
}
_BEYOND_REGULAR = {
    "GROUPREF": "a back-reference",
    "GROUPREF_EXISTS": "a conditional back-reference",
    "ASSERT": "a look-around",
    "ASSERT_NOT": "a look-around",
    "FAILURE": "a look-around",
    "ATOMIC_GROUP": "an atomic group",
    "POSSESSIVE_REPEAT": "a possessive repeat",
    "AT": "a word boundary, or an anchor that is not at its very start or end",
}


class Pattern:
    """States are numbers from 0, the start. A state reads a letter, or moves on for free."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.letters: set[str] = set()
        self._free_moves: list[list[int]] = [[]]
        self._reads: dict[int, tuple[re.Pattern[str], int]] = {}
        self._matchers: dict[tuple[str, int], re.Pattern[str]] = {}
        try:
            re.compile(text)
            parsed = _parser.parse(text)
            self.final = self._sequence(_without_outer_anchors(parsed), 0, parsed.state.flags)
        except (re.error, OverflowError, RecursionError) as error:
            raise InputError(f"the pattern {text} is not a regular expression: {error}.") from error

    def closure(self, states: Iterable[int]) -> frozenset[int]:
        """These states, and all that free moves reach from them."""
        reached = set(states)
        waiting = list(reached)
        while waiting:
            new = set(self._free_moves[waiting.pop()]) - reached
            reached |= new
            waiting += new
        return frozenset(reached)

    def after(self, states: frozenset[int], letter: str) -> frozenset[int]:
        """The states reached by reading a letter."""
        reads = (self._reads[state] for state in states if state in self._reads)
        return self.closure(target for matcher, target in reads if matcher.match(letter))

    def kind_of(self, letter: str) -> tuple[bool, ...]:
        """The same for letters that the pattern cannot tell apart."""
        return tuple(bool(matcher.match(letter)) for matcher in self._matchers.values())

    def _state(self, *sources: int) -> int:
        if len(self._free_moves) > MAX_STATES:
            cause = f"the pattern {self.text} unrolls to more than {MAX_STATES:,} states."
            raise LimitError(cause, "Lower the counts in its repeats.")
        for source in sources:
            self._free_moves[source].append(len(self._free_moves))
        self._free_moves.append([])
        return len(self._free_moves) - 1

    def _sequence(self, nodes: Iterable[Any], state: int, flags: int) -> int:
        """Add the nodes after a state, and return the state at their end."""
        for node in nodes:
            state = self._node(node, self._state(state), flags)
        return state

    def _node(self, node: Any, state: int, flags: int) -> int:
        kind, value = str(node[0]), node[1]
        if kind in _BEYOND_REGULAR:
            raise InputError(
                f"the pattern {self.text} has {_BEYOND_REGULAR[kind]}.",
                "Write it with letters, classes, groups, | and repeats alone.",
            )
        if kind == "BRANCH":
            return self._state(*[self._sequence(branch, state, flags) for branch in value[1]])
        if kind == "SUBPATTERN":
            _, added, removed, body = value
            return self._sequence(body, state, (flags | added) & ~removed)
        if kind in ("MAX_REPEAT", "MIN_REPEAT"):
            least, most, body = value
            return self._repeat(least, most, body, state, flags)
        self._reads[state] = self._matcher(node, flags), self._state()
        return self._reads[state][1]

    def _repeat(self, least: int, most: int, body: Any, state: int, flags: int) -> int:
        for _ in range(least):
            state = self._state(self._sequence(body, state, flags))
        ends = [state]
        if most == _parser.MAXREPEAT:
            self._free_moves[self._sequence(body, state, flags)].append(state)
        else:
            for _ in range(most - least):
                ends.append(self._state(self._sequence(body, ends[-1], flags)))
        return self._state(*ends)

    def _matcher(self, node: Any, flags: int) -> re.Pattern[str]:
        key = repr(node), flags
        if key not in self._matchers:
            self.letters.update(_letters_named(node))
            self._matchers[key] = _compiler.compile(
                _parser.SubPattern(_parser.State(), [node]), flags
            )
        return self._matchers[key]


def _letters_named(node: Any) -> Iterator[str]:
    kind, value = str(node[0]), node[1]
    if kind in ("LITERAL", "NOT_LITERAL"):
        yield chr(value)
    elif kind == "RANGE":
        yield from map(chr, range(value[0], value[1] + 1))
    elif kind == "CATEGORY":
        yield from _CLASS_LETTERS[str(value).replace("NOT_", "")]
    elif kind == "IN":
        for member in value:
            yield from _letters_named(member)


def _without_outer_anchors(parsed: Any) -> list[Any]:
    """Drop the ^ and $ that a full match implies."""

    def is_anchor(nodes: list[Any], names: str) -> bool:
        return any(str(kind) == "AT" and str(value).startswith(names) for kind, value in nodes)

    nodes = list(parsed)
    nodes = nodes[1:] if is_anchor(nodes[:1], "AT_BEGINNING") else nodes
    nodes = nodes[:-1] if is_anchor(nodes[-1:], "AT_END") else nodes
    if len(nodes) == 1 and str(nodes[0][0]) == "BRANCH":
        kind, (_, branches) = nodes[0]
        return [(kind, (None, [_without_outer_anchors(branch) for branch in branches]))]
    return nodes
