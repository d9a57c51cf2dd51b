"""Numbers of limited length or value, such as a month or a byte.

Their automaton is found as in Angluin's L* (1987), with a fixed set of suffixes to tell states
apart: runs of 0 and runs of 9.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from string import digits

from lattice.learn.queries.tokens import settings
from lattice.learn.queries.tokens.patterns import either, one_of

Signature = tuple[bool, ...]


def bounded_number(fits: Callable[[str], bool], longest: int) -> str | None:
    """The pattern of the numbers that fit, or None if it would take too many alternatives."""
    suffixes = ["", *(digit * size for size in range(1, longest) for digit in "09")]

    @cache
    def signature(prefix: str) -> Signature:
        return tuple(len(prefix + end) <= longest and fits(prefix + end) for end in suffixes)

    def signatures(prefix: str, run: str) -> list[Signature]:
        """Between two digits that behave alike, the others are taken to do so too."""
        ends = signature(prefix + run[0]), signature(prefix + run[-1])
        if ends[0] == ends[1]:
            return [ends[0]] * len(run)
        half = len(run) // 2
        return signatures(prefix, run[:half]) + signatures(prefix, run[half:])

    def patterns(prefix: str) -> Iterator[str]:
        found = signatures(prefix, "0") + signatures(prefix, digits[1:])
        for state in dict.fromkeys(filter(any, found)):
            members = [digit for digit, other in zip(digits, found, strict=True) if other == state]
            if state[0]:
                yield one_of(members)
            if any(state[1:]):
                yield from (one_of(members) + rest for rest in patterns(prefix + members[-1]))

    found = list(islice(patterns(""), settings.NUMBER_RANGES + 1))
    return either(found) if 0 < len(found) <= settings.NUMBER_RANGES else None
