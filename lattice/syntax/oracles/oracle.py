"""An oracle answers "is this a sentence?", and is never asked the same thing twice."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import filterfalse

from lattice.errors import LimitError
from lattice.progress import report
from lattice.tokens import Sentence, Tokens
from lattice.wording import counted

# A judge gives its verdicts in any order, some at a time, so that none is lost if it then fails.
Verdicts = Iterable[tuple[Sentence, bool]]
Judge = Callable[[Sequence[Sentence]], Iterator[Verdicts]]


class OutOfQueries(LimitError):  # noqa: N818
    """One more question would pass `max_queries`."""


class Oracle:
    """Answers about sentences, which are tuples of tokens.

    `identity` tells one oracle from another for the sake of a cache.
    """

    def __init__(
        self,
        judge: Judge,
        tokens: Tokens = "words",
        *,
        identity: str | None = None,
        max_queries: int | None = None,
    ) -> None:
        self.judge = judge
        self.tokens = tokens
        self.identity = identity
        self.max_queries = max_queries
        self.answers: dict[Sentence, bool] = {}

    @property
    def queries(self) -> int:
        """How many distinct questions have been answered."""
        return len(self.answers)

    def __call__(self, sentence: Sentence) -> bool:
        """Whether this is a sentence."""
        answer = self.answers.get(sentence)
        return self.ask([sentence])[0] if answer is None else answer

    def ask(self, sentences: Iterable[Sentence]) -> list[bool]:
        """Whether each is a sentence. This is much quicker than asking one by one.

        Past `max_queries`, the questions that still fit are answered and kept in `answers`,
        and OutOfQueries is raised.
        """
        questions = list(sentences)
        new = list(filterfalse(self.answers.__contains__, dict.fromkeys(questions)))
        allowed = (
            new if self.max_queries is None else new[: max(0, self.max_queries - self.queries)]
        )
        if allowed:
            for verdicts in self.judge(allowed):
                self.answers.update(verdicts)
                report("oracle queries", self.queries, self.max_queries)
        if len(allowed) < len(new):
            raise OutOfQueries(
                f"the oracle has answered the {counted(self.queries, 'query', 'queries')} allowed.",
                "Raise --max-queries.",
            )
        return list(map(self.answers.__getitem__, questions))
