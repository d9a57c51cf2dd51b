"""Words of limited length or value, such as a month, a byte or four hexadecimal digits.

Their automaton is found as in Angluin's L* (1987), with a fixed set of suffixes to tell states
apart: runs of the lowest character and runs of the highest.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby, islice

from lattice.learn.queries.draft import Body, Class

LONGEST = 6
_MOST_FORMS = 12

Signature = tuple[bool, ...]


def bounded_words(alphabet: str, longest: int, accepts: Callable[[str], bool]) -> list[Body]:
    """Sequences of classes for the words that are accepted, or none if that takes too many."""
    suffixes = ["", *(c * size for size in range(1, longest) for c in (alphabet[0], alphabet[-1]))]
    runs = ["".join(run) for _, run in groupby(alphabet, lambda c: (c > "0", c > "9", c > "Z"))]

    @cache
    def signature(prefix: str) -> Signature:
        return tuple(len(prefix + end) <= longest and accepts(prefix + end) for end in suffixes)

    def signatures(prefix: str, characters: str) -> list[Signature]:
        """Between two characters that behave alike, the others are taken to do so too."""
        ends = signature(prefix + characters[0]), signature(prefix + characters[-1])
        if ends[0] == ends[1]:
            return [ends[0]] * len(characters)
        half = len(characters) // 2
        return signatures(prefix, characters[:half]) + signatures(prefix, characters[half:])

    def forms(prefix: str) -> Iterator[Body]:
        found = [pair for run in runs for pair in zip(run, signatures(prefix, run), strict=True)]
        for state in dict.fromkeys(state for _, state in found if any(state)):
            members = [c for c, other in found if other == state]
            symbol = Class(frozenset(members)).symbol
            if state[0]:
                yield (symbol,)
            if any(state[1:]):
                yield from ((symbol, *rest) for rest in forms(prefix + members[-1]))

    bodies = list(islice(forms(""), _MOST_FORMS + 1))
    return bodies if len(bodies) <= _MOST_FORMS else []
