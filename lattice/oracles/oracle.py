"""An oracle answers "is this a sentence?", and remembers what it has said."""

import threading
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from itertools import chain, filterfalse
from typing import NamedTuple, Self

from lattice.budget import OutOfBudget
from lattice.files import FilePath
from lattice.progress import report
from lattice.tokens import Sentence, Tokens, many
from lattice.wording import counted

# Answers in any order and some at a time, so that a failure loses none of them.
Verdicts = Generator[Sequence[tuple[Sentence, bool]], None, None]


class OutOfQueries(OutOfBudget):
    """No more questions may be asked. A learner catches it, and returns its best grammar."""


class Identity(NamedTuple):
    """What tells one oracle from another: its description, and the content of these files."""

    description: str
    files: tuple[str, ...] = ()


class Judge:
    """The source of an oracle's answers."""

    def verdicts(self, sentences: Sequence[Sentence]) -> Verdicts:
        """The sentences, each with its answer."""
        raise NotImplementedError

    def identity(self) -> Identity | None:
        """What a cache is tied to, or None if nothing identifies this judge."""
        return None

    def program(self) -> "Judge | None":
        """The judge that runs the user's code, past any cache. None for a grammar or a person.

        Only such a judge is tested with questions that it has answered before.
        """
        return None

    def close(self) -> None:
        """End any process and remove any file. A later question starts afresh."""


class Oracle:
    """Answers about sentences, which are tuples of tokens.

    Make one with `function_oracle`, `parser_oracle`, `command_oracle`, `grammar_oracle` or
    `asking_oracle`. Its processes end when it is closed or collected, or when Python ends.

    Attributes
    ----------
    tokens : {"words", "chars"}
        How the tokens of a question are joined into its text.
    max_queries : int or None
        The most questions that may be asked. None, the default, sets no limit.
    answers : dict
        Each sentence that was asked, with its answer.

    Examples
    --------
    >>> from lattice import function_oracle
    >>> oracle = function_oracle(str.isalpha)
    >>> oracle(("a",)), oracle.ask([("a",), ("1",)]), oracle.queries
    (True, [True, False], 2)
    """

    def __init__(self, judge: Judge, tokens: Tokens = "words") -> None:
        self.judge = judge
        self.tokens = tokens
        self.max_queries: int | None = None
        self.answers: dict[Sentence, bool] = {}
        self._repeats = 0
        # An oracle shares its judge with its branches, and they take turns.
        self._turn = threading.RLock()
        self._shared: dict[Sentence, bool] = self.answers
        self._is_branch = False

    @property
    def queries(self) -> int:
        """How many questions have been answered, from a cache or not.

        A question counts again only if it was repeated on purpose, to test the oracle.
        """
        return len(self.answers) + self._repeats

    def room_for(self, wanted: int) -> int:
        """How many of `wanted` further questions `max_queries` allows.

        Parameters
        ----------
        wanted : int

        Returns
        -------
        int
        """
        if self.max_queries is None:
            return wanted
        return max(0, min(wanted, self.max_queries - self.queries))

    def __call__(self, sentence: Sentence) -> bool:
        """Whether this is a sentence."""
        answer = self.answers.get(sentence)
        return self.ask([sentence])[0] if answer is None else answer

    def ask(self, sentences: Iterable[Sentence]) -> list[bool]:
        """Whether each is a sentence. This is much quicker than asking one by one.

        Parameters
        ----------
        sentences : iterable of tuple of str
            The questions. Those that were asked before are answered from memory.

        Returns
        -------
        list of bool

        Raises
        ------
        LimitError
            Past `max_queries`. The questions that still fit are answered and kept in `answers`.
        OracleError
            If the oracle hangs, crashes or cannot start.
        """
        questions = list(many(sentences))
        new = list(filterfalse(self.answers.__contains__, dict.fromkeys(questions)))
        room = self.room_for(len(new))
        if new and room:
            with self._turn:
                self._learn(new[:room])
        if len(new) > room:
            raise OutOfQueries(
                f"the oracle has answered the {counted(self.queries, 'query', 'queries')} allowed.",
                "Raise --max-queries.",
            )
        return list(map(self.answers.__getitem__, questions))

    def _learn(self, questions: list[Sentence]) -> None:
        if self._shared is not self.answers:
            self.answers.update({s: self._shared[s] for s in questions if s in self._shared})
            questions = list(filterfalse(self._shared.__contains__, questions))
        # A batch that is abandoned ends its processes now, before it is another's turn.
        with closing(self.judge.verdicts(questions)) as batches:
            for verdicts in batches:
                self.answers.update(verdicts)
                self._shared.update(verdicts)
                report("oracle queries", self.queries, self.max_queries)

    def contradicted(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Ask some questions again, past any cache. They count as queries.

        Parameters
        ----------
        sentences : sequence of tuple of str
            Sentences that are in `answers`.

        Returns
        -------
        list of tuple of str
            Those that now get the other answer.
        """
        with self._turn:
            verdicts = chain.from_iterable((self.judge.program() or self.judge).verdicts(sentences))
            self._repeats += len(sentences)
            return sorted(s for s, answer in verdicts if answer != self.answers[s])

    def branch(self) -> "Oracle":
        """An oracle with the same answers, but with its own count of queries and its own limit.

        What one of them has asked, no other asks again. They may be used from different threads.
        Closing a branch leaves the processes to this oracle.
        """
        branch = Oracle(self.judge, self.tokens)
        branch.max_queries = self.max_queries
        with self._turn:
            if self._shared is self.answers:
                self._shared = dict(self.answers)
        branch._turn, branch._shared, branch._is_branch = self._turn, self._shared, True
        return branch

    def cached(self, path: FilePath, name: str | None = None) -> Self:
        """Keep the answers in a file from now on, and use those that it already holds.

        Parameters
        ----------
        path : str or path
            The cache. It is made if it does not exist.
        name : str, optional
            What to know the oracle by. A function that was handed over as an object needs one.

        Returns
        -------
        Oracle
            This oracle.

        Raises
        ------
        InputError
            If another oracle wrote the file. The first question raises it too, if the oracle
            no longer agrees with a sample of the stored answers.
        """
        from lattice.oracles.cache import CachedJudge

        identity = Identity(name) if name else self.judge.identity()
        self.judge = CachedJudge(self.judge, identity, path, self.tokens)
        return self

    def close(self) -> None:
        """End the oracle's processes and remove its temporary files."""
        if not self._is_branch:
            self.judge.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
