"""What each category of a draft derives in one string, found with bit-parallel arithmetic.

The learner tries thousands of drafts on a few short strings each, and needs the whole chart of
strings that do not parse, so this parser has next to no set-up and no top-down filter.
A set of positions is an integer's bits. `ends[X][i]` holds each j such that X derives text[i:j].
Positions are filled from right to left, so only a rule's left corner is ever unfinished.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from lattice.learn.queries.draft import ROOT, SOFT, Body, Class, Draft, Symbol, as_class

Corner = tuple[int, Body]


def bits(mask: int) -> Iterator[int]:
    """The positions in a set, in rising order."""
    while mask:
        low = mask & -mask
        yield low.bit_length() - 1
        mask ^= low


class _Corners:
    """The rules by their first symbol that is not empty."""

    def __init__(self, draft: Draft, skip_spaces: bool) -> None:
        self.after: dict[int, list[Corner]] = {}
        self._literal: dict[Symbol, list[Corner]] = {}
        self._class: list[tuple[Class, Corner]] = []
        self._opening: dict[Symbol, list[Corner]] = {}
        for head, body in draft.rules:
            for place, symbol in enumerate(body):
                if isinstance(symbol, int):
                    self.after.setdefault(symbol, []).append((head, body[place + 1 :]))
                elif isinstance(symbol, str):
                    self._literal.setdefault(symbol[:1] or " ", []).append((head, body[place:]))
                else:
                    self._class.append((symbol, (head, body[place:])))
                if symbol not in draft.nullable and not (skip_spaces and symbol == SOFT):
                    break

    def opening(self, atom: Symbol) -> list[Corner]:
        """The rules that may begin with a character, or with a symbol of a sentential form."""
        if atom not in self._opening:
            found = [corner for word, corner in self._class if word.includes(as_class(atom))]
            self._opening[atom] = found * bool(as_class(atom).first) + self._literal.get(
                atom or " ", []
            )
        return self._opening[atom]


@lru_cache(maxsize=8)
def _corners(draft: Draft) -> tuple[_Corners, _Corners]:
    """For a position between two words, and for one where a soft space may be left out."""
    strict = _Corners(draft, skip_spaces=False)
    is_soft = any(SOFT in rule.body for rule in draft.rules)
    return strict, _Corners(draft, skip_spaces=True) if is_soft else strict


class _Starts(dict[Symbol, int]):
    """The positions at which each literal or class occurs in a text, found when first asked for."""

    def __init__(self, text: Sequence[Symbol]) -> None:
        self.where: dict[Symbol, int] = {}
        for position, atom in enumerate(text):
            self.where[atom] = self.where.get(atom, 0) | 1 << position

    def __missing__(self, terminal: Symbol) -> int:
        where = self.where
        if isinstance(terminal, Class):
            found = 0
            for atom, mask in where.items():
                if atom in terminal.first or (type(atom) is Class and terminal.includes(atom)):
                    found |= mask
        elif terminal == SOFT:
            found = where.get(SOFT, 0) | where.get(" ", 0)
        else:
            found = -1
            for offset, character in enumerate(str(terminal)):
                found &= where.get(character, 0) >> offset
        self[terminal] = found
        return found


class Chart:
    """The chart of a string, or of a sentential form whose literals are single characters."""

    def __init__(self, draft: Draft, text: Sequence[Symbol], lenient: bool = True) -> None:
        self.draft = draft
        self.text = text
        self.starts = _Starts(text)
        self._rows: dict[Symbol, list[int]] = {}
        self.ends = {head: [0] * (len(text) + 1) for head in draft.uses_of}
        for head in draft.nullable:
            self.ends[head] = [1 << position for position in range(len(text) + 1)]
        strict, loose = _corners(draft)
        self._loose = self._not_between_words() if lenient and loose is not strict else 0
        for position in reversed(range(len(text))):
            self._fill(position, loose if self._loose >> position & 1 else strict)

    def derives(self, category: Symbol) -> bool:
        """Whether a category derives the whole text."""
        return (
            isinstance(category, int)
            and category in self.ends
            and bool(self.ends[category][0] >> len(self.text))
        )

    def spans(self) -> Iterator[tuple[int, int, int]]:
        """Each category but the root, with the start and end of each string that it derives."""
        for category, row in self.ends.items():
            if category != ROOT:
                for start, ends in enumerate(row):
                    for end in bits(ends & ~(1 << start)):
                        yield category, start, end

    def advance(self, positions: int, body: Body) -> int:
        """Where a body may end if it starts at one of these positions."""
        starts = self.starts
        for symbol in body:
            if type(symbol) is int:
                row, rest, positions = self.ends[symbol], positions, 0
                while rest:
                    last = rest.bit_length() - 1
                    positions |= row[last]
                    rest ^= 1 << last
            elif type(symbol) is Class:
                positions = (positions & starts[symbol]) << 1
                if positions and symbol.rest:
                    # A carry runs through a whole stretch of such characters.
                    run = starts[Class(symbol.rest, symbol.rest)]
                    positions |= ((positions & run) + run) ^ run
            elif symbol:
                positions = (positions & starts[symbol]) << len(str(symbol))
            else:
                positions = (positions & starts[SOFT]) << 1 | positions & self._loose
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

    def _not_between_words(self) -> int:
        if not isinstance(self.text, str):
            return 0
        words = sum(mask for atom, mask in self.starts.where.items() if str(atom).isalnum())
        return (2 << len(self.text)) - 1 & ~(words & words << 1) & ~self.starts[" "]

    def _fill(self, position: int, corners: _Corners) -> None:
        atom, here = self.text[position], 1 << position
        agenda = [(atom, here << 1)] if type(atom) is int else []
        for head, body in corners.opening(atom):
            if reached := self.advance(here, body):
                agenda.append((head, reached))
        for head, ends in agenda:
            row = self.ends[head]
            if new := ends & ~row[position]:
                row[position] |= new
                for parent, rest in corners.after.get(head, ()):
                    if reached := self.advance(new, rest) if rest else new:
                        agenda.append((parent, reached))


def parses(draft: Draft, text: str) -> bool:
    """Whether the draft derives a sentence, perhaps with some soft spaces left out."""
    return Chart(draft, text).derives(ROOT)


def generates(draft: Draft, text: str) -> bool:
    """Whether the draft derives exactly this string, and so must answer for it."""
    return Chart(draft, text, lenient=False).derives(ROOT)


def atoms(body: Body) -> Body:
    """A body as a text for a chart: each literal is cut into characters."""
    return tuple(atom for s in body for atom in (s if isinstance(s, str) and s else (s,)))
