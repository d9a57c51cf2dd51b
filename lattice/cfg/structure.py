"""Whether two grammars give the same trees once the labels are rubbed out.

That is decidable (McNaughton 1967, "Parenthesis grammars"). Call the set of nonterminals, from
either grammar, that can label an unlabelled tree its kind. The kinds are found from the leaves up,
as in the subset construction, and the grammars agree if none holds just one of the start symbols.
"""

from collections import defaultdict
from collections.abc import Iterator

from lattice.budget import Budget
from lattice.cfg.grammar import Grammar, Nonterminal, Terminal
from lattice.progress import report

MAX_STEPS = 3_000_000

# A nonterminal with the number of its grammar, or a terminal.
Label = tuple[int, str] | Terminal
# The rules that some children could be the beginning of, and how many children those are.
Prefix = tuple[frozenset[int], int]


def same_structures(first: Grammar, second: Grammar) -> bool | None:
    """Whether the unlabelled trees are the same, or None if that takes too long to find out."""
    heads: list[Label] = []
    bodies: list[list[Label]] = []
    for side, grammar in enumerate((first, second)):
        for rule in grammar.rules:
            heads.append((side, rule.lhs))
            bodies.append([(side, s.name) if isinstance(s, Nonterminal) else s for s in rule.rhs])
    search = _Kinds(heads, bodies, {Terminal(t) for t in first.terminals + second.terminals})
    for kind in search:
        if ((0, first.start) in kind) != ((1, second.start) in kind):
            return False
    return None if search.budget.exhausted else True


class _Kinds:
    """The kinds of tree. Each prefix meets each kind that could come next, whichever is older."""

    def __init__(
        self, heads: list[Label], bodies: list[list[Label]], leaves: set[Terminal]
    ) -> None:
        self.budget = Budget(MAX_STEPS)
        self._heads, self._bodies = heads, bodies
        self._kinds_with: dict[Label, list[frozenset[Label]]] = defaultdict(list)
        for leaf in leaves:
            self._kinds_with[leaf].append(frozenset([leaf]))
        self._waiting_for: dict[Label, list[int]] = defaultdict(list)
        self._prefixes: list[Prefix] = [(frozenset(range(len(heads))), 0)]
        self._seen: set[Prefix | frozenset[Label]] = set()
        self._next_labels: list[dict[Label, list[int]]] = []

    def __iter__(self) -> Iterator[frozenset[Label]]:
        for number, (rules, length) in enumerate(self._prefixes):
            report("comparing structures", self.budget.spent)
            if self.budget.exhausted:
                return
            following = defaultdict(list)
            for rule in sorted(rules):
                if len(self._bodies[rule]) > length:
                    following[self._bodies[rule][length]].append(rule)
            self._next_labels.append(following)
            for label in following:
                self._waiting_for[label].append(number)
            for kind in dict.fromkeys(k for label in following for k in self._kinds_with[label]):
                self._extend(number, kind)
            kind = frozenset(self._heads[r] for r in rules if len(self._bodies[r]) == length)
            if kind and kind not in self._seen:
                self._seen.add(kind)
                yield kind
                for label in kind:
                    self._kinds_with[label].append(kind)
                for older in sorted({n for label in kind for n in self._waiting_for[label]}):
                    self._extend(older, kind)

    def _extend(self, number: int, kind: frozenset[Label]) -> None:
        following = self._next_labels[number]
        rules = frozenset(rule for label in kind for rule in following.get(label, ()))
        self.budget.spend(len(kind) + len(rules))
        prefix = rules, self._prefixes[number][1] + 1
        if prefix not in self._seen:
            self._seen.add(prefix)
            self._prefixes.append(prefix)
