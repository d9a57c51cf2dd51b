"""Which changes to try on a grammar, in families, the likelier ones of each first."""

from collections.abc import Iterator
from itertools import combinations

from lattice.learn.mdl import settings
from lattice.learn.mdl.pieces import PieceTable
from lattice.learn.mdl.rewrites import absorb, abstract, fold, rules_after_split, split, unfold
from lattice.learn.mdl.rules import Rules, alternatives, merge

# The grammars that the moves of one family lead to.
Moves = Iterator[Rules]


class Neighbourhood:
    """The moves open to one grammar. `places` has the contexts in which each nonterminal stands."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.sides = alternatives(rules)
        self.table = PieceTable(rules)
        self.concepts = self.table.concepts()
        self.places = {
            symbol: [c for c in self.table.contexts_of[symbol] if c != (symbol, "", "")]
            for symbol in self.sides
        }

    def families(self) -> list[Moves]:
        """All the moves. The first four families can add sentences, and none can lose any."""
        generalising = [self.classes(), self.extensions(), self.folds(), self.merges()]
        return [*generalising, self.unfoldings(), self.absorptions(), self.splits()]

    def classes(self) -> Moves:
        """A concept's pieces become a new nonterminal, in the concept's contexts or everywhere."""
        for pieces, contexts in self.concepts:
            if len(contexts) > 1 or contexts[0][1:] != ("", ""):
                yield abstract(self.rules, "", pieces, contexts)
                yield fold(self.rules, "", pieces)

    def extensions(self) -> Moves:
        """A nonterminal in a concept takes on its other pieces. □ with l □ r gives a recursion."""
        for pieces, contexts in self.concepts:
            for head, sides in self.sides.items():
                if 0 < sum([piece == head or piece in sides for piece in pieces]) < len(pieces):
                    yield abstract(self.rules, head, pieces, contexts)
                    yield fold(self.rules, head, pieces)

    def folds(self) -> Moves:
        """A nonterminal replaces one of its right-hand sides, or all of them, in other rules."""
        saving: dict[tuple[str, tuple[str, ...]], float] = {}
        for head, sides in self.sides.items():
            pieces = tuple([side for side in sides if len(self.table.contexts_of[side]) > 1])
            for group in [*zip(pieces), pieces] if pieces else ():
                saving[head, group] = sum(map(self._saved_by_folding, group))
        for head, group in sorted(saving, key=lambda move: -saving[move]):
            yield fold(self.rules, head, group)

    def merges(self) -> Moves:
        """Two nonterminals become one."""
        for one, other in combinations(self.sides, 2):
            yield merge(self.rules, one, other)

    def unfoldings(self) -> Moves:
        """A nonterminal is replaced by its right-hand sides in one place."""
        for symbol, places in self.places.items():
            for place in places:
                yield unfold(self.rules, place, symbol)

    def absorptions(self) -> Moves:
        """A phrase takes in the symbol before it, or the one after it."""
        for symbol, places in self.places.items():
            for left in dict.fromkeys([c[1][-1] for c in places if c[1]]):
                yield absorb(self.rules, symbol, left, "")
            for right in dict.fromkeys([c[2][0] for c in places if c[2]]):
                yield absorb(self.rules, symbol, "", right)

    def splits(self) -> Moves:
        """A nonterminal is split in two together with one beneath it, as agreement requires."""
        pairs = [lhs + s for lhs, rhs in self.rules for s in rhs if s != lhs and s in self.sides]
        sizes = {pair: rules_after_split(self.rules, pair) for pair in pairs}
        for pair in sorted(sizes, key=sizes.__getitem__):
            if sizes[pair] <= len(self.rules) + settings.MOST_SPLIT_RULES:
                yield split(self.rules, pair, len(self.rules))

    def _saved_by_folding(self, piece: str) -> float:
        """The symbols saved, plus a half for each rule that may then coincide with another."""
        return (len(self.table.contexts_of[piece]) - 1) * (len(piece) - 0.5)
