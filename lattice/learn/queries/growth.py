"""The loop that grows a grammar: a missing sentence adds a rule, and a wrong one takes one back."""

import heapq
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import partial
from itertools import filterfalse, islice
from typing import NamedTuple

from lattice.learn.queries.chart import generates
from lattice.learn.queries.classes import generalise_characters
from lattice.learn.queries.draft import Draft, Production
from lattice.learn.queries.explain import explain
from lattice.learn.queries.explore import guesses, novelties, splices
from lattice.learn.queries.export import as_grammar
from lattice.learn.queries.refute import is_excused
from lattice.learn.queries.shrink import shrink_counterexample, shrink_sentence
from lattice.learn.queries.simplify import drop_unneeded, fold, tidy
from lattice.learn.queries.teacher import Teacher
from lattice.learn.queries.trials import Sampler
from lattice.progress import report

# The shares of the allowance after which guesses must wait for the seeds, and then stop for good.
_EAGER, _CURIOUS = 0.35, 0.75
_MOST_DOUBT = 2
# A draft of this many rules is not helped by more guesses.
_MOST_RULES = 70
_LONGEST_SPLICED = 60
_MOST_ROUNDS = 16
_MOST_SHORT = 80


class Step(NamedTuple):
    """A sentence that was taught, and the draft that came of it."""

    lesson: str | None
    draft: Draft


class Growth:
    """A draft that is usable at any moment, and the steps by which it grew.

    It must come to derive the seeds. Other sentences, which are found by guessing, are taught as
    well while the allowance lasts: the shorter the lessons, the better the categories.
    """

    def __init__(
        self,
        teacher: Teacher,
        seeds: Iterable[str],
        draft: Draft,
        loosened: Callable[[str], str] = str,
    ) -> None:
        self.teacher = teacher
        self.steps = [Step(None, draft)]
        self._loosened = loosened
        self._required = dict.fromkeys(seeds)
        self._lessons: dict[str, None] = {}
        self._agenda: list[tuple[int, str]] = []
        self._folds: set[Production] = set()
        self._guessed: set[str] = set()
        self._blame: Counter[str | None] = Counter()
        self._guess_until = _EAGER
        self._plan(self._required)

    @property
    def draft(self) -> Draft:
        """The latest hypothesis."""
        return self.steps[-1].draft

    def learn(self) -> None:
        """Take in the sentences on the agenda, always working on the shortest."""
        teacher = self.teacher
        while self._agenda:
            _, text = heapq.heappop(self._agenda)
            if (
                self._is_wanted(text)
                and teacher.is_missing(self.draft, text)
                and teacher.accepts(text)
            ):
                trail = shrink_sentence(teacher, self.draft, text)
                if text in self._required:
                    self._required |= dict.fromkeys(trail)
                if self._is_wanted(trail[-1]):
                    self._plan(trail)
                    self._teach(trail[-1])

    def explore(self) -> None:
        """Ask about guesses, the least doubtful first, until a whole round teaches nothing."""
        self._guess_until = _CURIOUS
        for most_doubt in range(_MOST_DOUBT + 1):
            self._learn_while_changing(partial(self._accepted_guesses, most_doubt))
        if self.teacher.allowance.used < _EAGER:
            # With questions to spare, even those that have seemed hopeless get another chance.
            self._learn_while_changing(partial(self._accepted_guesses, 3 * _MOST_DOUBT))
        if not self.teacher.script.words:
            self._plan(novelties(self.draft, self.teacher.lexis))
            self.learn()
        self._learn_while_changing(self._unparsed_splices)

    def _learn_while_changing(self, candidates: Callable[[], Iterable[str]]) -> None:
        before = None
        while before is not self.draft and self._may_guess():
            before = self.draft
            self._plan(candidates())
            self.learn()

    def _accepted_guesses(self, most_doubt: int) -> list[str]:
        """Each is asked at once, as its failure makes others like it more doubtful."""
        teacher = self.teacher
        for text in self._guesses(self.draft.rules, most_doubt):
            if self._may_guess() and teacher.is_missing(self.draft, text):
                teacher.accepts(text)
        return teacher.accepted

    def _unparsed_splices(self) -> Iterable[str]:
        teacher = self.teacher
        short = [text for text in teacher.accepted if len(text) <= _LONGEST_SPLICED]
        spliced = splices(short, teacher.lexis, teacher.random)
        unparsed = filter(partial(teacher.is_missing, self.draft), spliced)
        return islice(unparsed, len(self.draft.rules) ** 2 // 6)

    def check(self) -> None:
        """Ask about sentences of the draft, and repair it until all pass."""
        while (wrong := self._fault()) is not None:
            self.retract(wrong)
            self.learn()

    def _fault(self) -> str | None:
        teacher, rules = self.teacher, self.draft.rules
        if teacher.may_repair and not teacher.lexis.has_words:
            # A language without names has few short sentences, and most faults show in them.
            short = as_grammar(self.draft, teacher.script).shortest(
                min(_MOST_SHORT, len(rules) ** 2)
            )
            for text in filterfalse(teacher.accepts, map(teacher.script.write, short)):
                return text
        return self.counterexample(rules, min(_MOST_ROUNDS, 2 * len(rules)))

    def counterexample(self, rules: Collection[Production], rounds: int) -> str | None:
        """A short string that these rules help to derive and the oracle rejects, if any."""
        teacher, sampler = self.teacher, Sampler(self.draft, self.teacher.random)
        faults, teacher.faults = teacher.faults, []
        if faults and generates(self.draft, faults[0]) and not is_excused(teacher, faults[0]):
            return faults[0]
        for turn in range(rounds if teacher.may_repair else 0):
            texts = [sampler.sentence_through(rule, 2 + turn % 3) for rule in rules]
            verdicts = teacher.accepts_all(texts)
            rejected = (text for text, ok in zip(texts, verdicts, strict=True) if not ok)
            for text in sorted(rejected, key=len)[:2]:
                if not is_excused(teacher, text):
                    wrong = shrink_counterexample(teacher, self.draft, text)
                    if not is_excused(teacher, wrong):
                        return wrong
        return None

    def retract(self, wrong: str) -> None:
        """Undo what let a wrong string in: one rule if that will do, or else all steps since."""
        teacher = self.teacher
        teacher.counterexamples.append(wrong)
        first = next(n for n, step in enumerate(self.steps) if generates(step.draft, wrong))
        self._blame[self.steps[first].lesson] += 1
        earlier = self.steps[first - 1].draft if first else Draft()
        suspects = [rule for rule in reversed(self.draft.rules) if rule not in earlier.rules]
        pruned = [
            rest for rest in map(self.draft.replacing, suspects) if not generates(rest, wrong)
        ]
        known = [*self._lessons, *self._required]
        best = min(
            [earlier, *(tidy(draft.trimmed()) for draft in pruned)],
            key=lambda draft: sum(teacher.is_missing(draft, text) for text in known),
        )
        self.steps[first:] = [Step(None, Draft(best.rules, self.draft.fresh))]
        self._guessed.clear()
        self._plan(known)

    def _plan(self, sentences: Iterable[str]) -> None:
        for text in sentences:
            heapq.heappush(self._agenda, (len(self.teacher.lexis.literals(text)), text))

    def _may_guess(self) -> bool:
        return (
            self.teacher.allowance.used < self._guess_until and len(self.draft.rules) < _MOST_RULES
        )

    def _is_wanted(self, text: str) -> bool:
        """A guess that has twice misled the learner is given up."""
        return text in self._required or (self._may_guess() and self._blame[text] < 2)

    def _teach(self, text: str) -> None:
        teacher, old, known = self.teacher, self.draft, len(self.teacher.accepted)
        report("rules learnt", len(old.rules))
        self._lessons[text] = None
        teacher.care = 3 if self._blame[text] else 1
        loose = self._loosened(text)
        draft, rule = explain(teacher, old, loose if teacher.is_missing(old, loose) else text)
        draft = fold(teacher, generalise_characters(teacher, draft, rule), self._folds)
        self.steps.append(Step(text, drop_unneeded(teacher, draft, self._lessons)))
        teacher.care = 1
        new = [rule for rule in self.draft.rules if rule not in old.rules]
        if (wrong := self.counterexample(new, 2)) is not None:
            self.retract(wrong)
        elif self._may_guess():
            self._plan(found for found in teacher.accepted[known:] if len(found) < 2 * len(text))
            self._plan(self._guesses(new, 0))

    def _guesses(self, new: Collection[Production], most_doubt: int) -> Iterable[str]:
        for text in dict.fromkeys(guesses(self.draft, self.teacher.lexis, set(new))):
            if text not in self._guessed and self.teacher.doubt(text) <= most_doubt:
                self._guessed.add(text)
                yield text
