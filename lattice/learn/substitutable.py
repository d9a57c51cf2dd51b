"""Clark and Eyraud (2007), "Polynomial identification in the limit of substitutable context-free
languages": strings that share one context are taken to share all.

With a window it is Yoshinaka's (2008) k,l-substitutable learner, with k = l: they must also begin
with the same k tokens and end with the same k, the sentence's edges counting as tokens.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from lattice.budget import Budget
from lattice.cfg.grammar import Grammar, Origin
from lattice.cfg.rewrite.compress import tidy
from lattice.cfg.rewrite.redundant import simplify
from lattice.cfg.rewrite.rules import START, RuleSet
from lattice.corpus.corpus import Corpus
from lattice.errors import LimitError
from lattice.graphs import Partition, reachable
from lattice.learn.papers import CUT_SHORT, assumed, within_time
from lattice.learn.task import Task
from lattice.progress import report
from lattice.syntax.substrings import sample_table
from lattice.tokens import Sentence
from lattice.wording import counted

# A sentence of n tokens has about n³/6 ways to cut one of its substrings in two.
MAX_SPLITS = 8_000_000
# A larger grammar, such as real text gives, would take minutes to fold and still be unreadable.
MAX_FOLDED = 200_000


@dataclass(frozen=True)
class SubstitutionGraph:
    """The sample's non-empty substrings, shortest first, joined where they share a context.

    `cliques` holds the strings of each context that has several. Under a window, the strings
    show the edges of the sentence as the token `edge`.
    """

    strings: list[Sentence]
    cliques: list[list[int]]
    edge: str

    @cached_property
    def components(self) -> list[list[int]]:
        """The connected components, which are the learner's guess at the congruence classes."""
        return self.partition().classes()

    def partition(self) -> Partition:
        """The components, in a form that can be merged further."""
        partition = Partition(len(self.strings))
        for first, *others in self.cliques:
            for other in others:
                partition.merge(first, other)
        return partition

    @cached_property
    def numbers(self) -> dict[Sentence, int]:
        """Each string's place in `strings`."""
        return {string: number for number, string in enumerate(self.strings)}

    def splits(self, whole: int) -> list[tuple[int, int]]:
        """Each u and v such that u v is this string, the shortest u first."""
        without_last, without_first = self._shortened
        lefts, rights = [whole], [whole]
        for _ in range(len(self.strings[whole]) - 1):
            lefts.append(without_last[lefts[-1]])
            rights.append(without_first[rights[-1]])
        return list(zip(lefts[:0:-1], rights[1:], strict=True))

    @cached_property
    def _shortened(self) -> tuple[list[int], list[int]]:
        number = self.numbers.get
        return [number(s[:-1], -1) for s in self.strings], [number(s[1:], -1) for s in self.strings]


def substitution_graph(corpus: Corpus, window: int | None = None) -> SubstitutionGraph:
    """The substitution graph of a sample.

    >>> graph = substitution_graph(Corpus.of(["c", "a c b"]))
    >>> [[graph.strings[u] for u in clique] for clique in graph.cliques]
    [[('c',), ('a', 'c', 'b')]]
    """
    k, edge = window or 0, "#"
    while edge in corpus.vocabulary:
        edge += "#"
    sentences = [(edge,) * k + sentence + (edge,) * k for sentence in corpus.counts()]
    if sum(len(sentence) ** 3 // 6 for sentence in sentences) > MAX_SPLITS:
        raise LimitError(
            f"the sample's substrings can be cut in two in more than {MAX_SPLITS:,} ways.",
            "Give fewer or shorter sentences, or use --learner mdl.",
        )
    table = sample_table(Corpus.of(sentences))
    strings = list(table.strings)[1:]
    bounds, rows = table.transposed.indptr.tolist(), (table.transposed.indices - 1).tolist()
    cliques: dict[tuple[int, Sentence], list[int]] = defaultdict(list)
    for column in range(len(bounds) - 1):
        if bounds[column + 1] - bounds[column] > 1:
            for row in rows[bounds[column] : bounds[column + 1]]:
                if row >= 0 and len(string := strings[row]) > 2 * k:
                    cliques[column, string[:k] + string[len(string) - k :]].append(row)
    return SubstitutionGraph(strings, [c for c in cliques.values() if len(c) > 1], edge)


def learn(task: Task) -> Grammar:
    """A nonterminal [u] for each component, and the rules [uv] → [u] [v] and [a] → a."""
    return within_time(task, _learn)


def _learn(task: Task) -> Grammar:
    clock = Budget(time_limit=task.time_limit)
    graph = substitution_graph(task.corpus, task.window)
    labels = graph.partition().labels()
    components = {component[0]: component for component in graph.components}
    is_shared = [len(components[label]) > 1 for label in labels]
    padding, sentences = (graph.edge,) * (task.window or 0), task.corpus.counts()
    # The nonterminal of a component is 1 + its label, since 0 is the start.
    rules = RuleSet[str]()
    for s in sorted(sentences):
        rules.add(START, (1 + labels[graph.numbers[padding + s + padding]],) if s else ())

    def expand(head: int) -> Iterator[int]:
        report("nonterminals", len(rules.bodies))
        for whole in components.get(head - 1, ()):
            if len(string := graph.strings[whole]) == 1:
                rules.add(head, () if string[0] == graph.edge else string)
            for first, second in _needed_splits(graph, whole, is_shared):
                rules.add(head, (1 + labels[first], 1 + labels[second]))
        return (s for body in rules.bodies[head] for s in body if isinstance(s, int))

    list(reachable(START, expand))
    tidy(rules)
    grammar = rules.grammar(task.corpus.tokens)
    if grammar.size <= MAX_FOLDED:
        grammar = simplify(grammar, clock.seconds_left)
    tokens = counted(task.window or 0, "token")
    ends = f", and their first and last {tokens}," if task.window else ""
    basis = assumed(len(sentences), f"strings which share one context{ends} share all")
    basis = f"Learned {basis}{CUT_SHORT * clock.exhausted}"
    return replace(grammar, origin=Origin("substitutable", basis))


def _needed_splits(
    graph: SubstitutionGraph, whole: int, is_shared: list[bool]
) -> list[tuple[int, int]]:
    """Those whose first part is one token or has a substitute. The others only regroup these."""
    return [(u, v) for cut, (u, v) in enumerate(graph.splits(whole)) if not cut or is_shared[u]]
