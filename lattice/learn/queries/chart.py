"""What each category of a draft derives in one string, found with bit-parallel arithmetic.

The learner tries thousands of drafts on a few short strings each, and needs the whole chart of
strings that do not parse, so this parser has next to no set-up and no top-down filter.
A set of positions is an integer's bits. `ends[X][i]` holds each j such that X derives text[i:j].
Positions are filled from right to left, so only a rule's left corner is ever unfinished.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from lattice.learn.queries.draft import ROOT, SOFT, Body, Class, Draft, Symbol

Corner = tuple[int, Body]


def bits(mask: int) -> Iterator[int]:
    """The positions in a set, in rising order."""
    while mask:
        low = mask & -mask
        yield low.bit_length() - 1
        mask ^= low


def _admits(terminal: Symbol, atom: Symbol) -> bool:
    """Whether a terminal may begin with this character, or with every one of this class."""
    if isinstance(terminal, Class):
        return terminal.includes(atom) if isinstance(atom, Class) else atom in terminal.first
    return isinstance(terminal, str) and (terminal[:1] == atom or (terminal, atom) == (SOFT, " "))


class _Corners:
    """The rules by their first symbol that is not empty."""

    def __init__(self, draft: Draft, skip_spaces: bool) -> None:
        self.after: dict[int, list[Corner]] = {head: [] for head in draft.rules_of}
        self._terminal: list[Corner] = []
        self._opening: dict[Symbol, list[Corner]] = {}
        for head, body in draft.rules:
            for place, symbol in enumerate(body):
                if isinstance(symbol, int):
                    self.after.setdefault(symbol, []).append((head, body[place + 1 :]))
                else:
                    self._terminal.append((head, body[place:]))
                if symbol not in draft.nullable and not (skip_spaces and symbol == SOFT):
                    break

    def opening(self, atom: Symbol) -> list[Corner]:
        if atom not in self._opening:
            self._opening[atom] = [c for c in self._terminal if _admits(c[1][0], atom)]
        return self._opening[atom]


_corners = lru_cache(maxsize=8)(_Corners)


class Chart:
    """The chart of a string, or of a sentential form whose literals are single characters."""

    def __init__(self, draft: Draft, text: Sequence[Symbol]) -> None:
        self.draft = draft
        self.text = text
        self._where: dict[Symbol, int] = {}
        for position, atom in enumerate(text):
            self._where[atom] = self._where.get(atom, 0) | 1 << position
        self._starts: dict[Symbol, int] = {}
        self._rows: dict[Symbol, list[int]] = {}
        self._loose = self._not_between_words() if isinstance(text, str) else 0
        self.ends = {head: [0] * (len(text) + 1) for head in draft.uses_of}
        for head in draft.nullable:
            self.ends[head] = [1 << position for position in range(len(text) + 1)]
        strict, loose = _corners(draft, False), _corners(draft, True)
        for position in reversed(range(len(text))):
            self._fill(position, loose if self._loose >> position & 1 else strict)

    def derives(self, category: int) -> bool:
        """Whether a category derives the whole text."""
        return category in self.ends and bool(self.ends[category][0] >> len(self.text))

    def spans(self) -> Iterator[tuple[int, int, int]]:
        """Each category but the root, with the start and end of each string that it derives."""
        for category, row in self.ends.items():
            if category != ROOT:
                for start, ends in enumerate(row):
                    for end in bits(ends & ~(1 << start)):
                        yield category, start, end

    def advance(self, positions: int, body: Body) -> int:
        """Where a body may end if it starts at one of these positions."""
        for symbol in body:
            if isinstance(symbol, int):
                row, rest, positions = self.ends[symbol], positions, 0
                while rest:
                    low = rest & -rest
                    positions |= row[low.bit_length() - 1]
                    rest ^= low
            elif symbol == SOFT:
                positions = (positions & self.starts(SOFT)) << 1 | positions & self._loose
            elif isinstance(symbol, str):
                positions = (positions & self.starts(symbol)) << len(symbol)
            else:
                positions = (positions & self.starts(symbol)) << 1
                if positions and symbol.rest:
                    # A carry runs through a whole stretch of such characters.
                    run = self.starts(Class(symbol.rest, symbol.rest))
                    positions |= ((positions & run) + run) ^ run
            if not positions:
                break
        return positions

    def retreat(self, positions: int, symbol: Symbol) -> int:
        """Where a symbol may start if it ends at one of these positions."""
        if symbol not in self._rows:
            self._rows[symbol] = [
                self.advance(1 << i, (symbol,)) for i in range(len(self.text) + 1)
            ]
        return sum(1 << i for i, ends in enumerate(self._rows[symbol]) if ends & positions)

    def starts(self, terminal: Symbol) -> int:
        """The positions at which a literal or class occurs."""
        found = self._starts.get(terminal)
        if found is None:
            found = sum(mask for atom, mask in self._where.items() if _admits(terminal, atom))
            if isinstance(terminal, str):
                for offset in range(1, len(terminal)):
                    found &= self._where.get(terminal[offset], 0) >> offset
            self._starts[terminal] = found
        return found

    def _not_between_words(self) -> int:
        words = sum(mask for atom, mask in self._where.items() if str(atom).isalnum())
        return (2 << len(self.text)) - 1 & ~(words & words << 1)

    def _fill(self, position: int, corners: _Corners) -> None:
        atom, here = self.text[position], 1 << position
        agenda = [(head, self.advance(here, body)) for head, body in corners.opening(atom)]
        if isinstance(atom, int):
            agenda.append((atom, here << 1))
        for head, ends in agenda:
            row = self.ends[head]
            if new := ends & ~row[position]:
                row[position] |= new
                for parent, rest in corners.after.get(head, ()):
                    if reached := self.advance(new, rest):
                        agenda.append((parent, reached))


def parses(draft: Draft, text: str) -> bool:
    """Whether the draft derives a sentence."""
    return Chart(draft, text).derives(ROOT)


def atoms(body: Body) -> Body:
    """A body as a text for a chart: each literal is cut into characters."""
    return tuple(atom for s in body for atom in (s if isinstance(s, str) and s else (s,)))
