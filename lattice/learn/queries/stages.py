"""The order of work: words, then structure, then white space, each within a share of the whole."""

from collections.abc import Sequence

from lattice.learn.queries.chart import generates
from lattice.learn.queries.classes import try_other_operators
from lattice.learn.queries.draft import ROOT, Draft
from lattice.learn.queries.growth import Growth
from lattice.learn.queries.layout import Layout
from lattice.learn.queries.lexis import find_lexis
from lattice.learn.queries.polish import polished
from lattice.learn.queries.simplify import drop_unneeded, drop_unneeded_tails, join_classes, tidy
from lattice.learn.queries.spacing import Spacing, tightened
from lattice.learn.queries.teacher import Teacher

# What is left after this share is for white space, and then for measuring the result.
_STRUCTURE, _WHOLE = 0.85, 0.98
_LAYOUTS = 3


def grow(teacher: Teacher, seeds: Sequence[str]) -> Draft:
    """The best draft that the allowance gives for seeds, which come shortest first."""
    by_words = teacher.script.words
    growth = Growth(teacher, seeds, Draft())
    with teacher.allowance.up_to(_WHOLE if by_words else _STRUCTURE):
        if by_words:
            teacher.observe(seeds)
        else:
            growth = _without_white_space(teacher, seeds)
        growth.learn()
        growth.explore()
        growth.check()
    if by_words or ROOT not in growth.draft.rules_of:
        return growth.draft
    draft, is_sound = _laid_out(teacher, growth, seeds)
    teacher.spaced = False
    growth = Growth(teacher, seeds, draft)
    with teacher.allowance.up_to(_WHOLE):
        growth.learn()
        if growth.draft is not draft or not is_sound:
            growth.check()
    draft = growth.draft
    with teacher.allowance.up_to(_WHOLE):
        draft = drop_unneeded(teacher, drop_unneeded_tails(teacher, draft, seeds), seeds)
    return polished(draft, teacher.lexis) if draft.rules else draft


def _without_white_space(teacher: Teacher, seeds: Sequence[str]) -> Growth:
    teacher.lexis = find_lexis(seeds, teacher.accepts)
    tight = tightened(teacher, seeds)
    teacher.spaced = tight != list(seeds)
    teacher.observe(tight)
    return Growth(teacher, tight, Draft(), Spacing(teacher, tight).loosened)


def _laid_out(teacher: Teacher, growth: Growth, seeds: Sequence[str]) -> tuple[Draft, bool]:
    """The draft with its white space, and whether it passed a check."""
    layout, is_sound = Layout(teacher, growth.draft), False
    with teacher.allowance.up_to(_WHOLE):
        for attempt in range(1, _LAYOUTS + 1):
            draft = join_classes(growth.draft)
            if teacher.allowance.used < _STRUCTURE:
                draft = join_classes(try_other_operators(teacher, draft))
            layout = Layout(teacher, draft)
            layout.complete(seeds)
            wrong = Growth(teacher, (), layout.draft).counterexample(layout.draft.rules, 3)
            is_sound = wrong is None
            if wrong is None or attempt == _LAYOUTS or teacher.allowance.used > _STRUCTURE:
                break
            if generates(growth.draft, wrong):
                growth.retract(wrong)
                growth.learn()
            else:
                teacher.counterexamples.append(wrong)
    return tidy(layout.draft), is_sound
