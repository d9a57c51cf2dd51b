"""A Python function as an oracle."""

from collections.abc import Callable, Iterator, Sequence

from lattice.syntax.oracles.oracle import Oracle, Verdicts
from lattice.tokens import Sentence, Tokens, join


def function_oracle(function: Callable[[str], bool], tokens: Tokens = "words") -> Oracle:
    """Says yes when the function returns True for the text."""

    def judge(sentences: Sequence[Sentence]) -> Iterator[Verdicts]:
        yield [(sentence, function(join(sentence, tokens))) for sentence in sentences]

    return Oracle(judge, tokens)
