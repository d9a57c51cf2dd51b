"""The concepts of a table, in the order in which they are worth trying as nonterminals."""

from collections.abc import Iterable
from functools import cached_property
from itertools import combinations, islice

from lattice.cfg.grammar import Grammar, Terminal
from lattice.fca.enumeration import iter_concepts
from lattice.fca.table import Table
from lattice.syntax.smallest.observations import Observations, members
from lattice.tokens import Sentence

# A larger lattice is represented by the concepts that one or two contexts pick out.
MAX_WHOLE = 1_000
MAX_RANKED = 3_000


class Concepts:
    """The lattice of a filled table. A concept is known by its extent, a set of rows."""

    def __init__(self, table: Observations) -> None:
        self.table = table
        self.strings = list(table.rows)
        self.start = table.extents[0]
        # For each row u, the rows v and w with u v = w; and for each w, its u and v.
        self.extensions: list[list[tuple[int, int]]] = [[] for _ in self.strings]
        self.splits: list[list[tuple[int, int]]] = [[] for _ in self.strings]
        for string, whole in table.rows.items():
            for cut in range(len(string) + 1):
                left, right = table.rows.get(string[:cut]), table.rows.get(string[cut:])
                if left is not None and right is not None:
                    self.extensions[left].append((right, whole))
                    self.splits[whole].append((left, right))
        self._holes = list(table.contexts)
        self._by_length = sorted(
            range(len(self._holes)), key=lambda c: sum(map(len, self._holes[c]))
        )
        # Of the contexts that have the same strings, the shortest stands for all.
        self._columns: dict[int, int] = {}
        for column in self._by_length:
            self._columns.setdefault(table.extents[column], column)
        self._defining: dict[int, list[int]] = {}

    def closure(self, rows: Iterable[int]) -> int:
        """The least concept that holds these rows."""
        wanted = sum(1 << row for row in set(rows))
        extent = (1 << len(self.strings)) - 1
        for column in self._columns:
            if column & wanted == wanted:
                extent &= column
        return extent

    def constituents(self, concept: int) -> list[int]:
        """The rows that a concept could derive in an example: those that occur in its contexts."""
        rows = list(members(concept))
        intent = self.table.intent_of(rows)
        return [row for row in rows if self.table.occurrences[row] & intent]

    def holds(self, concept: int, string: Sentence) -> bool:
        """Whether a string, be it a row or not, fits the contexts that pick out a concept."""
        if (row := self.table.rows.get(string, len(self.strings))) < len(self.strings):
            return bool(concept >> row & 1)
        holes = (self._holes[column] for column in self.defining(concept))
        return all(self.table.ask([left + string + right])[0] for left, right in holes)

    def defining(self, concept: int) -> list[int]:
        """A few short contexts whose common strings are the concept's."""
        if concept not in self._defining:
            above = [extent for extent in self._columns if extent & concept == concept]
            columns: list[int] = []
            common = -1
            while above and common != concept:
                narrowest = min(above, key=lambda extent: (extent & common).bit_count())
                columns.append(self._columns[narrowest])
                common &= narrowest
            self._defining[concept] = columns
        return self._defining[concept]

    def of_nonterminals(self, grammar: Grammar) -> dict[str, int]:
        """The least concept of the rows that each nonterminal derives (Clark 2013, section 5)."""
        derived: dict[str, set[int]] = {name: set() for name in grammar.nonterminals}
        terminals = {text: {self.table.rows.get((text,), -1)} for text in grammar.terminals}
        growing = True
        while growing:
            growing = False
            for rule in grammar.rules:
                rows = {self.table.rows[()]}
                for s in rule.rhs:
                    pieces = terminals[s.text] if isinstance(s, Terminal) else derived[s.name]
                    rows = {w for u in rows for v, w in self.extensions[u] if v in pieces}
                growing |= not rows <= derived[rule.lhs]
                derived[rule.lhs] |= rows
        found = {name: self.closure(rows) for name, rows in derived.items() if rows}
        return {**found, grammar.start: self.start}

    @cached_property
    def everything(self) -> list[int] | None:
        """Every concept, unless there are too many."""
        if len(self._by_two_contexts) > MAX_WHOLE:
            return None
        transposed = Table.from_rows([list(members(extent)) for extent in self._columns])
        concepts = list(islice(iter_concepts(transposed), MAX_WHOLE + 1))
        if len(concepts) > MAX_WHOLE:
            return None
        extents = {sum(1 << row for row in concept.columns.tolist()) for concept in concepts}
        return sorted(extents)

    def ranked(self, binary: bool) -> list[int]:
        """The concepts that could be nonterminals: the richest first, primes before composites.

        Where rules may be long, a concept with one string only ever abbreviates it.
        """
        extents = self.everything or list(self._by_two_contexts)[:MAX_RANKED]
        keys = {}
        for concept in extents:
            rows = self.constituents(concept)
            if len(rows) >= (1 if binary else 2) or (rows and len(self.strings[rows[0]]) > 1):
                contexts = self.table.intent_of(members(concept))
                uses = sum((self.table.occurrences[row] & contexts).bit_count() for row in rows)
                is_prime = len(rows) > 1 and self._is_prime(concept)
                keys[concept] = (not (binary or is_prime), -uses)
        return sorted(keys, key=keys.__getitem__)

    @cached_property
    def _by_two_contexts(self) -> dict[int, None]:
        """The extents of one context, and then of two, by the length of the longer."""
        columns = list(self._columns)
        pairs = sorted(combinations(range(min(len(columns), 300)), 2), key=max)
        return dict.fromkeys([*columns, *(columns[i] & columns[j] for i, j in pairs)])

    def _is_prime(self, concept: int) -> bool:
        """Whether no split of the shortest string divides the concept in two (Clark 2013)."""
        rows = list(members(concept))
        shortest = min(rows, key=lambda row: len(self.strings[row]))
        for left, right in self.splits[shortest]:
            if shortest not in (left, right):
                splits = [split for row in rows for split in self.splits[row]]
                lefts = self.closure(u for u, v in splits if v == right)
                rights = self.closure(v for u, v in splits if u == left)
                if all(
                    any(lefts >> u & 1 and rights >> v & 1 for u, v in self.splits[row])
                    for row in rows
                ):
                    return False
        return True
