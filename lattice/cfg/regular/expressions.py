"""The right-hand sides of EBNF, which are regular expressions over symbols and characters."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Literal

from lattice.cfg.grammar import Nonterminal, Symbol, Terminal
from lattice.errors import LimitError

MAX_COUNT = 100_000
# Up to here, each count of x{m,n} is an alternative of its own, so that it has one tree.
MOST_COUNTS_LISTED = 12

Mark = Literal["", "*", "+", "?"]


class _Members(frozenset[str]):
    """A test that is equal to another with the same members."""

    def __call__(self, character: str) -> bool:
        return character in self


@dataclass(frozen=True)
class Characters:
    """One character that passes a test. `named` are the ranges that its author wrote out.

    In a `Lookaround` the test is also put the empty string, for the edge of the text.
    """

    test: Callable[[str], object]
    named: tuple[tuple[str, str], ...] = ()

    @staticmethod
    def of(members: Iterable[str]) -> Characters:
        """Any one of these. Three or more in a row make a range."""
        own, runs = _Members(members), list[list[str]]()
        for character in sorted(own):
            if runs and ord(character) == ord(runs[-1][-1]) + 1:
                runs[-1].append(character)
            else:
                runs.append([character])
        pairs = (
            [(run[0], run[-1])] if len(run) > 2 else zip(run, run, strict=True) for run in runs
        )
        return Characters(own, tuple(chain.from_iterable(pairs)))

    @staticmethod
    def in_ranges(ranges: Iterable[tuple[str, str]]) -> Characters:
        """Any one from the first to the last of a range."""
        own = tuple(ranges)
        return Characters(lambda c: any(first <= c <= last for first, last in own), own)

    def complement(self) -> Characters:
        """Any other."""
        return Characters(lambda c: not self.test(c), self.named)

    def in_any_case(self) -> Characters:
        """These, in capitals or not."""
        cased = (str.lower, str.upper)
        others = tuple((case(a), case(z)) for a, z in self.named for case in cased)
        return Characters(
            lambda c: any(len(own) == 1 and self.test(own) for own in (c, c.lower(), c.upper())),
            self.named + tuple(pair for pair in others if len("".join(pair)) == 2),
        )

    def members(self) -> frozenset[str]:
        """The characters of the named ranges."""
        return frozenset(chr(n) for a, z in self.named for n in range(ord(a), ord(z) + 1))


@dataclass(frozen=True)
class Group:
    """Any of some alternatives: once, any number of times, at least once, or at most once.

    A lazy repetition stops as early as it can, which matters only within a token.
    """

    alternatives: tuple[Phrase, ...]
    mark: Mark = ""
    is_lazy: bool = False


@dataclass(frozen=True)
class Lookaround:
    """A condition, which reads nothing, on the last character and on the next few."""

    behind: Characters | None = None
    ahead: tuple[Characters, ...] = ()


@dataclass(frozen=True)
class Difference:
    """The strings of one phrase that are not strings of another."""

    base: Phrase
    excluded: Phrase


Part = Symbol | Characters | Group | Lookaround | Difference
Phrase = tuple[Part, ...]

ANY = Characters(bool)
EDGE = ANY.complement()


def counted_repeat(part: Part, least: int, most: int | None, is_lazy: bool = False) -> Group:
    """A part from `least` to `most` times."""
    if max(least, most or 0) > MAX_COUNT:
        cause = f"a repetition unrolls to more than {MAX_COUNT:,} states."
        raise LimitError(cause, "Lower its count.")
    if most is None:
        rest: Phrase = (Group(((part,),), "*", is_lazy),)
    elif most - least > MOST_COUNTS_LISTED or is_lazy:
        rest = (Group(((part,),), "?", is_lazy),) * (most - least)
    else:
        return Group(tuple((part,) * count for count in range(most, least - 1, -1)))
    return Group(((part,) * least + rest,))


def in_any_case(text: str) -> Phrase:
    """Some text, in capitals or not."""
    return tuple(Characters.of(c).in_any_case() for c in text)


def leaves_of(alternatives: Iterable[Phrase]) -> Iterator[Symbol | Characters]:
    """The symbols and classes at any depth, from left to right. A shared part is visited once."""
    pending = [part for phrase in alternatives for part in phrase][::-1]
    seen: set[int] = set()
    while pending:
        match part := pending.pop():
            case Terminal() | Nonterminal() | Characters():
                yield part
            case Group() if id(part) in seen:
                pass
            case Group(inner):
                seen.add(id(part))
                pending += [own for phrase in inner for own in phrase][::-1]
            case Difference(base, excluded):
                pending += (base + excluded)[::-1]
            case Lookaround(behind, ahead):
                pending += [behind, *ahead] if behind else ahead


def substituted(phrase: Phrase, change: Callable[[Part], Phrase | None]) -> Phrase:
    """The phrase with each part, at any depth, replaced by what `change` gives, if anything."""
    parts: list[Part] = []
    for part in phrase:
        if (changed := change(part)) is not None:
            parts += changed
        elif isinstance(part, Group):
            inner = tuple(substituted(own, change) for own in part.alternatives)
            parts.append(Group(inner, part.mark, part.is_lazy))
        elif isinstance(part, Difference):
            sides = (substituted(side, change) for side in (part.base, part.excluded))
            parts.append(Difference(*sides))
        else:
            parts.append(part)
    return tuple(parts)
