"""A grammar as an oracle."""

import hashlib
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor

from lattice.cfg.formats.settings import settings_of
from lattice.cfg.grammar import Grammar
from lattice.oracles.batches import BatchJudge, Checker
from lattice.oracles.oracle import Identity, Judge, Oracle, Verdicts
from lattice.tokens import Sentence, Tokens


def grammar_oracle(
    grammar: Grammar, tokens: Tokens | None = None, *, executor: Executor | None = None
) -> Oracle:
    """Says yes when the grammar derives the sentence.

    Parameters
    ----------
    grammar : Grammar
    tokens : {"words", "chars"}, optional
        How the questions are cut into tokens. Default: as the grammar's sentences are.
    executor : concurrent.futures.Executor, optional
        Parse there, as on a cluster from `cluster_executor`.

    Returns
    -------
    Oracle

    Examples
    --------
    >>> grammar_oracle(Grammar.from_text("S -> 'a' S | 'b'")).ask([("a", "b"), ("b", "a")])
    [True, False]
    """
    tokens = tokens or grammar.tokens
    if executor or tokens != grammar.tokens:
        return Oracle(
            BatchJudge(_Derives(grammar), tokens, None if executor else 1, executor), tokens
        )
    return Oracle(_Derives(grammar), tokens)


class _Derives(Checker, Judge):
    """As a judge it takes the tokens as they come, which saves joining and splitting them."""

    is_program = False

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar

    def verdicts(self, sentences: Sequence[Sentence]) -> Verdicts:
        yield list(zip(sentences, self._grammar.accepts_all(sentences), strict=True))

    def check(self, texts: Sequence[str]) -> Iterator[bool]:
        return iter(self._grammar.accepts_all(texts))

    def identity(self) -> Identity:
        grammar = self._grammar
        content = repr(
            (grammar.start, grammar.rules, grammar.tokens, *settings_of(grammar).items())
        )
        return Identity(f"grammar {hashlib.sha256(content.encode()).hexdigest()[:16]}")
