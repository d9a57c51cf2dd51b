"""The stages of learning."""

from collections.abc import Sequence

from lattice.learn.queries.classes import try_other_marks
from lattice.learn.queries.draft import Draft
from lattice.learn.queries.growth import Growth
from lattice.learn.queries.layout import lay_out
from lattice.learn.queries.lexis import find_lexis
from lattice.learn.queries.simplify import join_classes, tidy
from lattice.learn.queries.spacing import Spacing, tightened
from lattice.learn.queries.teacher import Teacher


class Stages:
    def __init__(self, teacher: Teacher, seeds: Sequence[str]) -> None:
        self.teacher = teacher
        self.seeds = seeds
        self.growth = Growth(teacher, Draft())

    def run(self) -> None:
        teacher, seeds, growth = self.teacher, self.seeds, self.growth
        if not teacher.script.words:
            teacher.lexis = find_lexis(seeds, teacher.accepts)
            seeds = tightened(teacher, seeds)
            teacher.spaced = seeds != list(self.seeds)
            growth.loosened = Spacing(teacher, seeds).loosened
        teacher.observe(seeds)
        growth.required = dict.fromkeys(seeds)
        growth.learn(seeds)
        for doubt in range(3):
            growth.explore(doubt)
        growth.check(6)
        if not teacher.script.words:
            draft = join_classes(try_other_marks(teacher, join_classes(growth.draft)))
            draft = tidy(lay_out(teacher, draft, self.seeds))
            teacher.spaced = False
            growth = self.growth = Growth(teacher, draft)
            growth.guessing = False
            growth.required = dict.fromkeys(self.seeds)
            growth.learn(self.seeds)
            growth.check(2)
