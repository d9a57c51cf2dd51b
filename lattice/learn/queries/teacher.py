"""The oracle as the learner sees it: asked about strings, with a memory of what tends to fail."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random

from lattice.budget import Budget
from lattice.learn.queries.chart import parses
from lattice.learn.queries.draft import Draft, Production
from lattice.learn.queries.lexis import Lexis, tight
from lattice.learn.queries.trials import Sampler
from lattice.syntax.oracles.oracle import Oracle
from lattice.tokens import Sentence

_PRIVATE_USE = 0xF0000


class OutOfTime(Exception):  # noqa: N818
    """The budget of steps or seconds is spent."""


class Script:
    """Writes each token as one character, so that any sentence is a string."""

    def __init__(self, vocabulary: Iterable[str], words: bool) -> None:
        self.words = words
        self._character = {
            token: chr(_PRIVATE_USE + number) if words and token not in set("()[]{}") else token
            for number, token in enumerate(sorted(vocabulary))
        }
        self._token = {character: token for token, character in self._character.items()}
        self.alphabet = "".join(self._token)

    def write(self, sentence: Sentence) -> str:
        """The string that stands for a sentence of the vocabulary."""
        return "".join(self._character[token] for token in sentence)

    def read(self, text: str) -> Sentence:
        """The sentence that a string stands for."""
        return tuple(map(self._token.__getitem__, text)) if self.words else tuple(text)


class Teacher:
    """Everything that the learner knows besides its draft.

    `accepted` lists the oracle's sentences in the order found. `counterexamples` are strings that
    an adopted draft once derived wrongly. `spaced` is true if the language has optional spaces.
    """

    def __init__(self, oracle: Oracle, script: Script, budget: Budget, seed: int) -> None:
        self.oracle = oracle
        self.script = script
        self.budget = budget
        self.random = Random(seed)
        self.lexis = Lexis()
        self.spaced = False
        self.accepted: list[str] = []
        self.counterexamples: list[str] = []
        self.trusted: Draft | None = None
        self.care = 1
        self.answers: dict[str, bool] = {}
        self._junctions: set[tuple[str, str]] = set()
        self._failures: Counter[tuple[str, str]] = Counter()

    def accepts(self, text: str) -> bool:
        """Whether this is a sentence."""
        return self.accepts_all([text])[0]

    def accepts_all(self, texts: Sequence[str]) -> list[bool]:
        """Whether each is a sentence. The oracle may answer them in parallel."""
        self.spend(sum(map(len, texts)))
        new = [text for text in dict.fromkeys(texts) if text not in self.answers]
        if self.trusted:
            new = [text for text in new if not parses(self.trusted, text)]
        if new:
            verdicts = self.oracle.ask(map(self.script.read, new))
            for text, verdict in zip(new, verdicts, strict=True):
                self._remember(text, verdict)
        return [self.answers.get(text, True) for text in texts]

    def is_missing(self, draft: Draft, text: str) -> bool:
        """Whether the draft fails to derive a string, and for more than optional white space."""
        self.spend(len(text))
        if parses(draft, text):
            return False
        return not self.spaced or (bare := tight(text)) == text or not parses(draft, bare)

    def novel_trials(
        self, old: Draft, new: Draft, rule: Production, effort: int = 2
    ) -> Iterator[str]:
        """Trials of a rule in the new draft, less those that say nothing about the change."""
        for text in Sampler(new, self.random, rule).trials(rule, effort * self.care):
            self.spend(len(text))
            if not parses(old, text):
                yield text

    def refutation(self, old: Draft, new: Draft, rule: Production, effort: int = 2) -> str | None:
        """A string that a change to one rule lets in, and the oracle rejects."""
        for text in self.counterexamples:
            self.spend(len(text))
            if parses(new, text):
                return text
        trials = self.novel_trials(old, new, rule, effort)
        return next((text for text in trials if not self.accepts(text)), None)

    def allows(self, old: Draft, new: Draft, rule: Production, effort: int = 2) -> bool:
        """Whether no refutation is found."""
        return self.refutation(old, new, rule, effort) is None

    def spend(self, steps: int) -> None:
        """Count work, roughly in characters parsed."""
        self.budget.spend(steps)
        if self.budget.exhausted:
            raise OutOfTime

    def observe(self, sentences: Iterable[str]) -> None:
        """Take these as evidence of which pieces may be neighbours."""
        for text in sentences:
            self._junctions |= self.lexis.junctions(text)

    def doubt(self, text: str) -> int:
        """0 if all its junctions occur in sentences, and more the oftener the others have failed.

        Most strings that are no sentence show it in two neighbouring pieces, so this saves most
        of the questions whose answer would be no.
        """
        unseen = self.lexis.junctions(text) - self._junctions
        return sum(1 + self._failures[junction] for junction in unseen)

    def _remember(self, text: str, verdict: bool) -> None:
        self.answers[text] = verdict
        if verdict:
            self.accepted.append(text)
            self.observe([text])
        else:
            self._failures.update(self.lexis.junctions(text) - self._junctions)
