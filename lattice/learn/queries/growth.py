"""The loop that grows a grammar: a missing sentence adds a rule, a wrong one takes steps back."""

import heapq
from collections.abc import Callable, Iterable
from contextlib import contextmanager
from typing import NamedTuple

from lattice.learn.queries.chart import parses
from lattice.learn.queries.classes import generalise_characters
from lattice.learn.queries.draft import ROOT, Draft, Production
from lattice.learn.queries.explain import explain
from lattice.learn.queries.explore import guesses
from lattice.learn.queries.shrink import shrink_counterexample, shrink_sentence
from lattice.learn.queries.simplify import drop_unneeded, fold
from lattice.learn.queries.teacher import Teacher
from lattice.learn.queries.trials import Sampler

GUESSING_QUERIES = 7_000
_MOST_REPAIRS = 20


class Step(NamedTuple):
    """A sentence that was taught, and the draft that came of it."""

    lesson: str
    draft: Draft


class Growth:
    """A draft, and the steps by which it grew from a first one."""

    def __init__(
        self, teacher: Teacher, draft: Draft, loosened: Callable[[str], str] = str
    ) -> None:
        self.teacher = teacher
        self.steps = [Step("", draft)]
        self.loosened = loosened
        self.required: dict[str, None] = {}
        self.lessons: dict[str, None] = {}
        self.guessing = True
        self._agenda: list[tuple[int, str]] = []
        self._folds: set[Production] = set()
        self._guessed: set[str] = set()
        self._misleading: set[str] = set()

    @property
    def draft(self) -> Draft:
        return self.steps[-1].draft

    def learn(self, sentences: Iterable[str]) -> None:
        """Take in sentences, and those found near them, always working on the shortest."""
        self._plan(sentences)
        teacher = self.teacher
        while self._agenda:
            _, text = heapq.heappop(self._agenda)
            if text not in self.required and teacher.oracle.queries >= GUESSING_QUERIES:
                continue
            if teacher.is_missing(self.draft, text) and teacher.accepts(text):
                *longer, least = shrink_sentence(teacher, self.draft, text)
                if text in self.required:
                    self.required |= dict.fromkeys([*longer, least])
                self._plan([*longer, least])
                loose = self.loosened(least)
                self._teach(loose if teacher.is_missing(self.draft, loose) else least)

    def _plan(self, sentences: Iterable[str]) -> None:
        for text in sentences:
            heapq.heappush(self._agenda, (len(self.teacher.lexis.literals(text)), text))

    def _teach(self, text: str) -> None:
        teacher, old = self.teacher, self.draft
        self.lessons[text] = None
        trusted = teacher.trusted
        if text in self._misleading:
            teacher.trusted, teacher.care = None, 3
        known = len(teacher.accepted)
        draft, rule = explain(teacher, old, text)
        draft = generalise_characters(teacher, draft, rule)
        draft = drop_unneeded(teacher, fold(teacher, draft, self._folds), list(self.lessons))
        teacher.trusted, teacher.care = trusted, 1
        self.steps.append(Step(text, draft))
        new = [rule for rule in draft.rules if rule not in old.rules]
        if wrong := self._counterexample(new, 2):
            self.retract(wrong)
        elif self.guessing:
            self._plan(found for found in teacher.accepted[known:] if len(found) < 2 * len(text))
            self._guess(new, 0)

    def explore(self, most_doubt: int) -> None:
        """Ask about all guesses up to some doubt, until a whole round teaches nothing."""
        before = None
        while before is not self.draft:
            before = self.draft
            self._guess(self.draft.rules, most_doubt)
            self.learn(self.teacher.accepted)

    def _guess(self, new: Iterable[Production], most_doubt: int) -> None:
        teacher = self.teacher
        if teacher.oracle.queries < GUESSING_QUERIES:
            for text in dict.fromkeys(guesses(self.draft, teacher.lexis, set(new))):
                if text not in self._guessed and teacher.doubt(text) <= most_doubt:
                    self._guessed.add(text)
                    if not most_doubt:
                        self._plan([text])
                    elif teacher.is_missing(self.draft, text) and teacher.accepts(text):
                        self._plan([text])

    def check(self, rounds: int) -> None:
        """Ask about random sentences of the draft, and repair it until all pass."""
        self.teacher.trusted = None
        while wrong := self._counterexample(self.draft.rules, rounds):
            self.retract(wrong)
            self.learn(())
            self.teacher.trusted = None

    def _counterexample(self, rules: Iterable[Production], rounds: int) -> str | None:
        teacher = self.teacher
        if len(teacher.counterexamples) >= _MOST_REPAIRS:
            return None
        sampler = Sampler(self.draft, teacher.random)
        for turn in range(rounds):
            texts = [sampler.sentence_through(rule, 2 + turn % 3) for rule in rules]
            verdicts = teacher.accepts_all(texts)
            wrong = [text for text, ok in zip(texts, verdicts, strict=True) if not ok]
            wrong = [text for text in wrong if not parses(self.steps[0].draft, text)]
            if wrong:
                return min(wrong, key=len)
        return None

    def retract(self, wrong: str) -> None:
        """Go back to the last draft that does not derive a wrong string, and plan the rest anew."""
        teacher = self.teacher
        teacher.trusted = None
        wrong = shrink_counterexample(teacher, self.draft, wrong)
        teacher.counterexamples.append(wrong)
        teacher.trusted = self.draft
        first = next(n for n, step in enumerate(self.steps) if parses(step.draft, wrong))
        self._misleading.add(self.steps[first].lesson)
        del self.steps[max(first, 1) :]
        self._folds.clear()
        self._guessed.clear()
        self._plan([*self.lessons, *self.required])
