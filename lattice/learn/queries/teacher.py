"""The oracle as the learner sees it: asked about strings, with a memory of what tends to fail."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from random import Random

from lattice.learn.queries.allowance import Allowance
from lattice.learn.queries.chart import parses
from lattice.learn.queries.draft import Draft, Production
from lattice.learn.queries.lexis import Lexis
from lattice.learn.queries.script import Script
from lattice.learn.queries.trials import Sampler
from lattice.syntax.oracles.oracle import Oracle

# A flat list of this many words, if rejected, has probably met a limit on its length.
_LONG_LIST = 7


class Teacher:
    """Everything that the learner knows besides its draft.

    `accepted` lists the oracle's sentences in the order found. `counterexamples` are strings that
    an adopted draft once derived wrongly. `spaced` is true if the language has optional spaces.
    """

    def __init__(self, oracle: Oracle, script: Script, allowance: Allowance, seed: int) -> None:
        self.oracle = oracle
        self.script = script
        self.allowance = allowance
        self.random = Random(seed)
        self.lexis = Lexis(has_words=False)
        self.spaced = False
        self.accepted: list[str] = []
        self.counterexamples: list[str] = []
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
        if new:
            verdicts = self.oracle.ask(map(self.script.read, new))
            for text, verdict in zip(new, verdicts, strict=True):
                self._remember(text, verdict)
        return [self.answers[text] for text in texts]

    def is_missing(self, draft: Draft, text: str) -> bool:
        """Whether the draft fails to derive a string, and for more than optional white space."""
        self.spend(len(text))
        if parses(draft, text):
            return False
        return (
            not self.spaced
            or (bare := self.lexis.canonical(text)) == text
            or not parses(draft, bare)
        )

    def novel_trials(
        self, old: Draft, new: Draft, rule: Production, effort: int = 2
    ) -> Iterator[str]:
        """Trials of a rule in the new draft, less those that say nothing about the change."""
        sampler = Sampler(new, self.random, rule)
        edges = sampler.edge_trials(rule) if effort > 2 else ()
        for text in chain(sampler.trials(rule, effort * self.care), edges):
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
        return next(
            (text for text in trials if not self.accepts(text) and not self.is_excused(text)), None
        )

    def is_excused(self, text: str) -> bool:
        """Whether a rejected string fails only by a condition that is not worth a grammar's while.

        That is a limit on the length of a long list, or a name that is used twice.
        """
        if not self.lexis.has_words:
            return False
        pieces = self.lexis.pieces(text)
        marks = [piece for piece in pieces if not piece.isalnum()]
        if len(pieces) - len(marks) >= _LONG_LIST and len(set(marks)) == 1 and marks[0] != " ":
            return True
        clashes = [name for name, count in Counter(pieces).items() if count > 1 and name.isalnum()]
        for name in clashes[:2]:
            pieces[pieces.index(name)] = name + name[-1]
            return self.accepts("".join(pieces))
        return False

    def allows(self, old: Draft, new: Draft, rule: Production, effort: int = 2) -> bool:
        """Whether no refutation is found."""
        return self.refutation(old, new, rule, effort) is None

    def spend(self, steps: int) -> None:
        """Count work, roughly in characters parsed."""
        self.allowance.spend(steps)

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
