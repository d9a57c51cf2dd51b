"""Testing a change to a draft against the oracle."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from lattice.learn.queries.chart import generates
from lattice.learn.queries.draft import Draft, Production
from lattice.learn.queries.shrink import shrink_counterexample
from lattice.learn.queries.teacher import Teacher
from lattice.learn.queries.trials import Sampler

# How many times a rule is tried in each place and over each form.
LIGHT, FAIR, THOROUGH = 1, 2, 3
# A change that has passed this many trials may fail the next for a fault that was there before.
_PLAUSIBLE = 3
_SCOUTS = 32
# A flat list of this many words, if rejected, has probably met a limit on its length.
_LONG_LIST = 7


def novel_trials(
    teacher: Teacher, old: Draft, new: Draft, rule: Production, effort: int = FAIR
) -> Iterator[str]:
    """Trials of a rule in the new draft, less those that say nothing about the change."""
    sampler = Sampler(new, teacher.random, rule)
    trials = sampler.trials(rule, effort * teacher.care)
    if effort >= THOROUGH:
        # Making sentences is cheap, so many more are made in search of the unusual.
        more = (sampler.sentence_through(rule, 1) for _ in range(_SCOUTS))
        unusual = islice(filter(teacher.is_unusual, more), _SCOUTS // 4)
        trials = chain(trials, sampler.edge_trials(rule), unusual)
    for text in trials:
        teacher.spend(len(text))
        if not generates(old, text):
            yield text


def is_gain(
    teacher: Teacher, old: Draft, new: Draft, rule: Production, effort: int = THOROUGH
) -> bool:
    """Whether a rule of the new draft seems to derive anything that the old draft does not."""
    return next(novel_trials(teacher, old, new, rule, effort), None) is not None


def refutation(
    teacher: Teacher, old: Draft, new: Draft, rule: Production, effort: int = FAIR
) -> str | None:
    """A string that a change to one rule lets in, and the oracle rejects.

    One that the old draft generates too is no fault of the change, and goes to `teacher.faults`.
    """
    for text in teacher.counterexamples:
        teacher.spend(len(text))
        if generates(new, text):
            return text
    for passed, text in enumerate(novel_trials(teacher, old, new, rule, effort)):
        if not teacher.accepts(text) and not is_excused(teacher, text):
            if passed < _PLAUSIBLE or teacher.faults or not teacher.may_repair:
                return text
            wrong = shrink_counterexample(teacher, new, text, effort=_PLAUSIBLE)
            if not generates(old, wrong):
                return wrong
            teacher.faults.append(wrong)
    return None


def allows(teacher: Teacher, old: Draft, new: Draft, rule: Production, effort: int = FAIR) -> bool:
    """Whether no refutation is found."""
    return refutation(teacher, old, new, rule, effort) is None


def is_excused(teacher: Teacher, text: str) -> bool:
    """Whether a rejected string fails only by a condition that a grammar cannot well express.

    That is a limit on the length of a long list, or a name that is used twice.
    """
    if not teacher.lexis.has_words:
        return False
    pieces = teacher.lexis.pieces(text)
    marks = [piece for piece in pieces if not piece.isalnum()]
    if len(pieces) - len(marks) >= _LONG_LIST and len(set(marks)) == 1 and marks[0] != " ":
        return True
    twice = [name for name, count in Counter(pieces).items() if count > 1 and name.isalnum()]
    places = [pieces.index(name) + 1 for name in twice[:2]]
    renamed = ("".join([*pieces[:at], pieces[at - 1][-1], *pieces[at:]]) for at in places)
    return any(map(teacher.accepts, renamed))
