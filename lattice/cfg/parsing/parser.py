"""One grammar's parser: from tokens to the kernel's numbers, and back."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import accumulate, chain, repeat

import numpy as np

from lattice.budget import Budget
from lattice.cfg.grammar import Grammar
from lattice.cfg.parsing import earley, sums
from lattice.cfg.parsing.chart import Chart
from lattice.cfg.parsing.forest import ParseForest
from lattice.cfg.parsing.prefixes import Prefixes, continuation_weights, ending_probabilities
from lattice.cfg.parsing.sums import Values
from lattice.cfg.parsing.trie import ANY_TOKEN, NO_TOKEN, Rows, Trie
from lattice.cfg.transform import trim
from lattice.progress import report
from lattice.tokens import Sentence

# A rule of probability 0 still makes trees, and a likeliest must be found among them.
LEAST_PROBABILITY = 1e-300
STEPS_FOR_AN_EXPECTED_TOKEN = 25


def expect(sentences: Collection[Sentence]) -> None:
    """Announce a job of many parses, so that a large one is compiled from its start."""
    for kernel in earley.recognise, sums.components:
        kernel.for_work(STEPS_FOR_AN_EXPECTED_TOKEN * sum(map(len, sentences)))


class Parser:
    """The plain rules alone: `Grammar` adds ties and preprocessing. Threads may share one."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._trie = Trie(grammar)

    def accepts(self, sentence: Sentence, budget: Budget | None = None) -> bool:
        """Whether the grammar derives the sentence. A budget is charged the steps that took."""
        chart = Chart.borrow()
        failure = chart.fill_one(self._trie, self._numbers(sentence))
        if budget:
            budget.spend(int(chart.counts[earley.STEPS]))
        chart.give_back()
        return failure == earley.ACCEPTED

    def accepts_all(self, sentences: Sequence[Sequence[str]]) -> list[bool]:
        """Whether it derives each, in one run of the kernel."""
        return list((self._failures(sentences) == earley.ACCEPTED).tolist())

    def begins_all(self, strings: Sequence[Sequence[str]]) -> list[bool]:
        """Whether the parser can read each to its end, as the beginning of a sentence."""
        failures = zip(self._failures(strings).tolist(), strings, strict=True)
        return [failure in (earley.ACCEPTED, len(string)) for failure, string in failures]

    def _failures(self, sentences: Sequence[Sequence[str]]) -> Rows:
        offsets = np.fromiter(accumulate(map(len, sentences), initial=0), np.int32)
        chart = Chart.borrow()
        failures = chart.fill(self._trie, self._numbers(chain.from_iterable(sentences)), offsets)
        chart.give_back()
        return failures

    def log_probabilities(self, sentences: Sequence[Sentence]) -> list[float]:
        """The natural logarithm of each sentence's probability, summed over its trees."""
        expect(sentences)
        logarithms: list[float] = []
        for sentence, accepted in zip(sentences, self.accepts_all(sentences), strict=True):
            report("sentences weighed", len(logarithms), len(sentences))
            logarithms.append(self.forest(sentence).log_probability() if accepted else -np.inf)
        return logarithms

    def prefixes(self, sentence: Sentence) -> Prefixes:
        """The probabilities of the sentence's beginnings, as far as it can be read."""
        chart = Chart.borrow()
        tokens = np.append(self._numbers(sentence), np.int32(ANY_TOKEN))
        chart.fill_one(self._trie, tokens, recording=True)
        prefixes = Prefixes(self._trie, chart, self._weights, self._continuations)
        chart.give_back()
        return prefixes

    def forest(self, sentence: Sentence) -> ParseForest:
        """The trees of an accepted sentence."""
        chart = Chart.borrow()
        chart.fill_one(self._trie, self._numbers(sentence), recording=True)
        recorded = chart.recorded()
        chart.give_back()
        return ParseForest(self._trie, self._weights, *recorded)

    def failure(self, sentence: Sentence) -> tuple[int, tuple[str, ...]]:
        """The longest beginning that some sentence shares, and the tokens that may follow it."""
        parser = self._trimmed
        chart = Chart.borrow()
        tokens = parser._numbers(sentence)
        position = chart.fill_one(parser._trie, tokens)
        # Look-ahead has hidden whatever the wrong token could not begin.
        chart.fill_one(parser._trie, np.append(tokens[:position], np.int32(ANY_TOKEN)))
        states = chart.last_states()
        chart.give_back()
        trie = parser._trie
        expected = {trie.token_at[target] for state in states for target in trie.scans_from(state)}
        return position, tuple(sorted(expected))

    @cached_property
    def _trimmed(self) -> "Parser":
        """Without the rules that could lead some way into a sentence but never out."""
        return trim(self._grammar).parser

    @cached_property
    def _weights(self) -> Values:
        probabilities = np.ones(len(self._trie.states))
        for state, rule in self._trie.rule_at.items():
            probabilities[state] = max(self._grammar.probabilities[rule], LEAST_PROBABILITY)
        return np.log(probabilities)

    @cached_property
    def _continuations(self) -> Values:
        ends = ending_probabilities(self._grammar)
        return continuation_weights(self._trie, self._weights, ends)

    def _numbers(self, tokens: Iterable[str]) -> Rows:
        return np.fromiter(map(self._trie.token_numbers.get, tokens, repeat(NO_TOKEN)), np.int32)
