"""Plain rules for a space that is needed only between two words, as in `do x` and `do{`."""

from collections.abc import Iterator
from typing import NamedTuple

from lattice.learn.queries.draft import SOFT, Body, Class, Draft, Production, Symbol, as_class
from lattice.learn.queries.refute import allows
from lattice.learn.queries.teacher import Teacher

_FIRST, _LAST = 0, -1


class _Restriction(NamedTuple):
    """The strings of a category that are not empty and have no letter or digit at these edges."""

    category: int
    edges: frozenset[int]


def separate_words(teacher: Teacher, draft: Draft, separator: Symbol) -> Draft:
    """The draft in which each soft space is `separator`, or nothing if a mark stands next to it."""
    separation = _Separation(draft, separator)
    plain = separation.build().trimmed()
    for rule in separation.glued:
        if rule in plain.rules and not allows(teacher, plain.replacing(rule), plain, rule):
            plain = plain.replacing(rule).trimmed()
    return plain


class _Separation:
    """`glued` lists the new rules in which a space is left out."""

    def __init__(self, draft: Draft, separator: Symbol) -> None:
        self.draft = draft
        self.separator = separator
        self.glued: list[Production] = []
        self._fresh = draft.fresh
        self._bodies: dict[int, list[Body]] = {head: [] for head in draft.rules_of}
        self._restrictions: dict[int, _Restriction] = {}
        self._spaced: dict[tuple[int, int], int] = {}
        self._wordy = {edge: _wordy_categories(draft, edge) for edge in (_FIRST, _LAST)}

    def build(self) -> Draft:
        for head, body in self.draft.rules:
            self._bodies[head] += self._hardened(body)
        while pending := [name for name in self._restrictions if name not in self._bodies]:
            for name in pending:
                category, edges = self._restrictions[name]
                bodies = self._bodies[category]
                for edge in sorted(edges):
                    bodies = [cut for body in bodies for cut in self._restricted_body(body, edge)]
                self._bodies[name] = bodies
        return Draft(Production(h, body) for h, bodies in self._bodies.items() for body in bodies)

    def _hardened(self, body: Body) -> list[Body]:
        """The space joins the category on either side of it."""
        if SOFT not in body:
            return [body]
        place = body.index(SOFT)
        before, after = body[:place], body[place + 1 :]
        bodies = []
        if after and isinstance(after[0], int) and after[0] not in self.draft.nullable:
            bodies.append((*before, self._with_space(after[0], _FIRST), *after[1:]))
        if before and isinstance(before[-1], int) and before[-1] not in self.draft.nullable:
            bodies.append((*before[:-1], self._with_space(before[-1], _LAST), *after))
        bodies = bodies or [(*before, self.separator, *after)]
        return [plain for body in bodies for plain in self._hardened(body)]

    def _with_space(self, category: int, edge: int) -> int:
        if (category, edge) not in self._spaced:
            name = self._spaced[category, edge] = self._new_category()
            spaced = (self.separator, category) if edge == _FIRST else (category, self.separator)
            glued = tuple(self._restricted(category, edge))
            self._bodies[name] = [spaced, glued]
            self.glued.append(Production(name, glued))
        return self._spaced[category, edge]

    def _restricted_body(self, body: Body, edge: int) -> Iterator[Body]:
        if body:
            rest = body[1:] if edge == _FIRST else body[:-1]
            for symbol in self._restricted(body[edge], edge):
                yield (symbol, *rest) if edge == _FIRST else (*rest, symbol)
            if body[edge] in self.draft.nullable:
                yield from self._restricted_body(rest, edge)

    def _restricted(self, symbol: Symbol, edge: int) -> Iterator[Symbol]:
        """What is left of a symbol, if anything."""
        if isinstance(symbol, Class):
            first, rest = (frozenset(c for c in part if not c.isalnum()) for part in symbol)
            if first:
                yield Class(first, symbol.rest if edge == _FIRST else rest).symbol
        elif isinstance(symbol, str):
            if not symbol[edge].isalnum():
                yield symbol
        elif symbol < self.draft.fresh and symbol not in self._wordy[edge] | self.draft.nullable:
            yield symbol
        else:
            category, edges = self._restrictions.get(symbol, _Restriction(symbol, frozenset()))
            wanted = _Restriction(category, edges | {edge})
            if wanted not in self._restrictions.values():
                self._restrictions[self._new_category()] = wanted
            yield next(name for name, found in self._restrictions.items() if found == wanted)

    def _new_category(self) -> int:
        self._fresh += 1
        return self._fresh - 1


def _wordy_categories(draft: Draft, edge: int) -> set[int]:
    """The categories that may have a letter or digit at an edge."""

    def is_wordy(body: Body) -> bool:
        for symbol in body if edge == _FIRST else reversed(body):
            if isinstance(symbol, int):
                if symbol in found:
                    return True
            elif any(map(str.isalnum, as_class(symbol).first or str(symbol))):
                return True
            if symbol != SOFT and symbol not in draft.nullable:
                break
        return False

    found: set[int] = set()
    while more := {head for head, body in draft.rules if head not in found and is_wordy(body)}:
        found |= more
    return found
