"""Testing a grammar both ways, and tracing a wrong sentence to the rule that is at fault."""

from collections.abc import Iterator
from itertools import accumulate, chain, compress, pairwise

from lattice.budget import Budget
from lattice.cfg.grammar import Grammar
from lattice.cfg.tree import Tree
from lattice.syntax.oracles.oracle import Oracle
from lattice.syntax.smallest.choice import Witness
from lattice.syntax.smallest.forest import Forest
from lattice.syntax.smallest.observations import Observations, possible_pairs
from lattice.syntax.smallest.probes import Prober
from lattice.tokens import Sentence

QUICK_WIDTH = 6
THOROUGH_WIDTH = 48
SHORTEST_TESTED = 300
SHORTEST_REQUIRED = 1_000
# Tests reach sentences of at least this many tokens.
LEAST_HORIZON = 24
# Questions go out this many at a time, so that few are wasted on a grammar that fails.
FIRST_BATCH = 8
LESSONS = 4


class Judge:
    """Knows sentences that a grammar must derive, and asks the oracle about those that it does."""

    def __init__(
        self,
        oracle: Oracle,
        examples: list[Sentence],
        right: Grammar | None,
        seed: int,
        budget: Budget,
    ) -> None:
        """`right` is a grammar of the language, whose rules then show what to test."""
        self._horizon = LEAST_HORIZON
        if right:
            prober = Prober(right)
            self._horizon = max(LEAST_HORIZON, 2 * max(map(len, prober.characteristic())) + 8)
            probes = chain.from_iterable(prober.rounds(THOROUGH_WIDTH, self._horizon, seed))
            examples = [*examples, *right.shortest(SHORTEST_REQUIRED, self._horizon), *probes]
        self._sentences = dict.fromkeys(examples)
        self._tokens = set(chain.from_iterable(self._sentences))
        self.table = Observations(oracle, possible_pairs(self._sentences), budget)
        self.witnesses: list[Witness] = []
        # Wrong sentences that the table has not seen, with the spans of their witnesses' strings.
        self._counterexamples: list[tuple[Sentence, list[tuple[int, int]]]] = []
        self._seed = seed

    def missing(self, grammar: Grammar) -> list[Sentence]:
        """The known sentences that a grammar does not derive, shortest first."""
        answers = self.table.oracle.answers
        accepted = filter(self._tokens.issuperset, compress(answers, answers.values()))
        known = list(self._sentences | dict.fromkeys(accepted))
        derived = grammar.accepts_all(known)
        return sorted((s for s, yes in zip(known, derived, strict=True) if not yes), key=_by_length)

    def refute(self, forest: Forest, grammar: Grammar, thorough: bool = False) -> Witness | None:
        """A witness against one of the rules, if the grammar derives something that it must not."""
        for batch in self._tests(grammar, thorough):
            batch.sort(key=_by_length)
            start = 0
            while questions := batch[start : 2 * start + FIRST_BATCH]:
                answers = self.table.ask(questions)
                if not all(answers):
                    return self._blame(forest, grammar, questions[answers.index(False)])
                start += len(questions)
        return None

    def teach_table(self) -> None:
        """Add the contexts of the shortest wrong derivations, so that concepts can narrow."""
        self._counterexamples.sort(key=lambda wrong: _by_length(wrong[0]))
        for sentence, spans in self._counterexamples[:LESSONS]:
            self.table.add_counterexample(sentence, spans)
        self._counterexamples.clear()

    def _tests(self, grammar: Grammar, thorough: bool) -> Iterator[list[Sentence]]:
        prober = Prober(grammar)
        short = max(map(len, prober.shortest.values())) + max(map(len, self.table.examples))
        yield from prober.rounds(QUICK_WIDTH, short, self._seed)
        if thorough:
            refused = [
                sentence for sentence, answer in self.table.oracle.answers.items() if not answer
            ]
            yield list(compress(refused, grammar.accepts_all(refused)))
            yield grammar.shortest(SHORTEST_TESTED, self._horizon)
            yield from prober.rounds(THOROUGH_WIDTH, self._horizon, self._seed)

    def _blame(self, forest: Forest, grammar: Grammar, sentence: Sentence) -> Witness:
        """Go down the tree while some part is not in its concept, to a rule that is invalid."""
        tree, start = grammar.parse(sentence).best, 0
        while True:
            assert tree is not None
            parts = tuple(map(_string, tree.children))
            spans = list(pairwise(accumulate(map(len, parts), initial=start)))
            for child, part, (begin, _) in zip(tree.children, parts, spans, strict=True):
                if isinstance(child, Tree) and not forest.holds(child.label, part):
                    tree, start = child, begin
                    break
            else:
                self.witnesses.append(parts)
                self._counterexamples.append((sentence, spans))
                return parts


def _by_length(sentence: Sentence) -> tuple[int, Sentence]:
    return len(sentence), sentence


def _string(node: Tree | str) -> Sentence:
    return (node,) if isinstance(node, str) else tuple(node.leaves)
