"""The table of a grammar's own right-hand sides, and its rich concepts.

Its rows are pieces of right-hand sides, and its columns their contexts: A → l □ r. For a grammar
that only lists its sentences this is the sample's substring table. As the grammar generalises the
table shrinks, and its rows come to hold nonterminals.
"""

from collections import defaultdict
from typing import NamedTuple

from lattice.learn.mdl.rules import Rules

# A context is the left-hand side, then what is left of the piece, and what is right of it.
Context = tuple[str, str, str]


class Concept(NamedTuple):
    """Pieces, and all the contexts in which every one of them stands."""

    pieces: tuple[str, ...]
    contexts: tuple[Context, ...]

    @property
    def saving(self) -> int:
        """The symbols saved by a nonterminal for the pieces, if no two cells are one rule."""
        across = sum([len(piece) for piece in self.pieces])
        down = sum([1 + len(left) + len(right) for _, left, right in self.contexts])
        rows, columns = len(self.pieces), len(self.contexts)
        return across * (columns - 1) + down * (rows - 1) - rows - columns


class PieceTable:
    """Which pieces stand in which contexts. A nonterminal A stands in A → □."""

    def __init__(self, rules: Rules) -> None:
        self.contexts_of: dict[str, list[Context]] = defaultdict(list)
        self.pieces_in: dict[Context, list[str]] = defaultdict(list)
        for lhs, rhs in rules:
            for start in range(len(rhs)):
                left = rhs[:start]
                for end in range(start + 1, len(rhs) + 1):
                    piece, context = rhs[start:end], (lhs, left, rhs[end:])
                    self.contexts_of[piece].append(context)
                    self.pieces_in[context].append(piece)
        for lhs in dict.fromkeys([lhs for lhs, _ in rules]):
            self.contexts_of[lhs].append((lhs, "", ""))
            self.pieces_in[lhs, "", ""].append(lhs)

    def concepts(self) -> list[Concept]:
        """The concept of each context that holds several pieces, by falling `saving`.

        These are the attribute concepts. Their meets made the search no better, so the rest of the
        lattice is not enumerated.
        """
        found = []
        for extent in dict.fromkeys([frozenset(p) for p in self.pieces_in.values() if len(p) > 1]):
            pieces = tuple(sorted(extent))
            rarest = min(map(self.contexts_of.__getitem__, pieces), key=len)
            shared = [context for context in rarest if extent.issubset(self.pieces_in[context])]
            found.append(Concept(pieces, tuple(shared)))
        return sorted(found, key=lambda concept: -concept.saving)
