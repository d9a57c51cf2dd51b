"""What a grammar makes of one sentence."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from lattice.cfg.tree import Tree
from lattice.tokens import Sentence

if TYPE_CHECKING:
    from lattice.cfg.parsing.forest import Forest
    from lattice.cfg.parsing.parser import Parser


class Parse:
    """True if the sentence is accepted. All the rest is worked out when first asked for.

    >>> from lattice import Grammar
    >>> grammar = Grammar.from_text("S -> S S | 'a' | '(' S ')'")
    >>> grammar.parse("a a a a").count
    5
    >>> failure = grammar.parse("( a ) )")
    >>> bool(failure), failure.failed_at, failure.expected
    (False, 3, ('(', 'a'))
    """

    def __init__(self, parser: Parser, sentence: Sentence, accepted: bool) -> None:
        self._parser = parser
        self.sentence = sentence
        self.accepted = accepted

    def __bool__(self) -> bool:
        return self.accepted

    @cached_property
    def _forest(self) -> Forest:
        return self._parser.forest(self.sentence)

    @cached_property
    def count(self) -> int | None:
        """The exact number of trees, or None if they are endless."""
        return self._forest.count() if self else 0

    @cached_property
    def best(self) -> Tree | None:
        """The likeliest tree. Without stated probabilities, a nonterminal's rules share equally."""
        return self._forest.best() if self else None

    def trees(self) -> Iterator[Tree]:
        """Every tree, the likeliest first. There may be no end to them."""
        return self._forest.trees() if self else iter(())

    @cached_property
    def log_probability(self) -> float:
        """The natural logarithm of the sentence's probability, summed over its trees."""
        return self._forest.log_probability() if self else -math.inf

    @property
    def failed_at(self) -> int | None:
        """How many tokens are the beginning of some sentence, or None if it is accepted."""
        return None if self else self._failure[0]

    @property
    def expected(self) -> tuple[str, ...]:
        """The tokens that could have stood at `failed_at`."""
        return () if self else self._failure[1]

    @cached_property
    def _failure(self) -> tuple[int, tuple[str, ...]]:
        return self._parser.failure(self.sentence)

    def __repr__(self) -> str:
        return "<Parse: accepted>" if self else f"<Parse: fails after {self.failed_at} tokens>"

    def _repr_html_(self) -> str:
        from lattice.view.notebook import html

        return html(self)
