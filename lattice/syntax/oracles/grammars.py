"""A grammar as an oracle."""

from collections.abc import Iterator, Sequence

from lattice.cfg.grammar import Grammar
from lattice.syntax.oracles.oracle import Oracle, Verdicts
from lattice.tokens import Sentence, Tokens, join


def grammar_oracle(grammar: Grammar, tokens: Tokens | None = None) -> Oracle:
    """Says yes when the grammar derives the sentence. `tokens` is how the questions are cut."""
    mode = tokens or grammar.tokens

    def judge(sentences: Sequence[Sentence]) -> Iterator[Verdicts]:
        asked = sentences if mode == grammar.tokens else [join(s, mode) for s in sentences]
        yield zip(sentences, grammar.accepts_all(asked), strict=True)

    return Oracle(judge, mode)
