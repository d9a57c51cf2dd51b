"""One grammar's parser: from tokens to the kernel's numbers, and back."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, repeat

import numpy as np

from lattice.cfg.grammar import Grammar
from lattice.cfg.parsing import earley
from lattice.cfg.parsing.chart import Chart
from lattice.cfg.parsing.trie import NO_TOKEN, Rows, Trie
from lattice.tokens import Sentence


class Parser:
    """Use it through `Grammar`. Threads may share one."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.trie = Trie(grammar)

    def accepts(self, sentence: Sentence) -> bool:
        """Whether the grammar derives the sentence."""
        return self.accepts_all([sentence])[0]

    def accepts_all(self, sentences: Sequence[Sequence[str]]) -> list[bool]:
        """Whether it derives each, in one run of the kernel."""
        offsets = np.fromiter(accumulate(map(len, sentences), initial=0), np.int32)
        chart = Chart.borrow()
        failures = chart.fill(self.trie, self._numbers(chain.from_iterable(sentences)), offsets)
        chart.give_back()
        return [failure == earley.ACCEPTED for failure in failures.tolist()]

    def _numbers(self, tokens: Iterable[str]) -> Rows:
        return np.fromiter(map(self.trie.token_numbers.get, tokens, repeat(NO_TOKEN)), np.int32)
