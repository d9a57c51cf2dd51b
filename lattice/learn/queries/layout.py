"""Putting optional white space back into a draft that was learnt without it."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress

from lattice.learn.queries.chart import parses
from lattice.learn.queries.draft import ROOT, SOFT, Class, Draft, Production, Symbol
from lattice.learn.queries.refute import THOROUGH, allows
from lattice.learn.queries.separation import separate_words
from lattice.learn.queries.simplify import implies
from lattice.learn.queries.teacher import Teacher
from lattice.learn.queries.trials import spell_frame

_BLANKS = " \t\n\r"


class Layout:
    """A draft with no soft spaces, to which gaps are being added. It is usable at any moment."""

    def __init__(self, teacher: Teacher, draft: Draft) -> None:
        self.teacher = teacher
        self.draft = draft.substituting({SOFT: (" ",)})
        self._gaps: dict[Symbol, int] = {}
        self._separators: Counter[Symbol] = Counter()

    def complete(self, seeds: Sequence[str]) -> None:
        """Add a gap wherever the oracle allows one: inside rules if possible, else at an edge."""
        rules = [self._with_separators(rule) for rule in self.draft.rules]
        for at_edges in (False, True):
            for number, rule in enumerate(rules):
                for place in _places(rule, at_edges):
                    rules[number] = self._with_gap(rules[number], place)
        for separator, _ in self._separators.most_common(1):
            soft = self._softened(separator)
            if any(parses(soft, seed) and not parses(self.draft, seed) for seed in seeds):
                self.draft = separate_words(self.teacher, soft, separator)

    def _with_separators(self, rule: Production) -> Production:
        """Let each space of a rule be missing, longer or of another kind, as the oracle allows."""
        teacher = self.teacher
        for place, symbol in enumerate(rule.body):
            if symbol == " ":
                glued = rule.with_(place, place + 1)
                tighter = self.draft.adding(glued)
                optional = teacher.spaced and allows(teacher, self.draft, tighter, glued, THOROUGH)
                rule = self._with_blanks(rule, place, place + 1, optional)
                if teacher.spaced and not optional:
                    self._separators[rule.body[place]] += 1
        return rule

    def _with_gap(self, rule: Production, place: int) -> Production:
        left, right = spell_frame(self.draft.frame(rule, place, place))
        untried = [b for b in " \n" if not implies(self.draft, rule.with_(place, place, b))]
        if place in (0, len(rule.body)):
            untried = [b for b in untried if not parses(self.draft, left + b + right)]
        if any(self.teacher.accepts(left + blank + right) for blank in untried):
            return self._with_blanks(rule, place, place, optional=True)
        return rule

    def _with_blanks(self, rule: Production, first: int, last: int, optional: bool) -> Production:
        blanks = self._fitting(rule, first, last)
        gap = self._gaps.get(blanks, self.draft.fresh)
        spaced = rule.with_(first, last, gap if optional else blanks)
        if spaced == rule or rule not in self.draft.rules:
            return rule
        draft = self.draft.replacing(rule, spaced)
        if optional:
            draft = draft.adding(Production(gap, ()), Production(gap, (blanks,)))
        if not allows(self.teacher, self.draft, draft, rule.with_(first, last, blanks)):
            return rule
        self.draft = draft
        if optional:
            self._gaps[blanks] = gap
        return spaced

    def _fitting(self, rule: Production, first: int, last: int) -> Symbol:
        """The white space that may stand for a part of a rule."""
        left, right = spell_frame(self.draft.frame(rule, first, last))
        if self.teacher.accepts(left + _BLANKS + " " + right):
            return Class(frozenset(_BLANKS), frozenset(_BLANKS))
        verdicts = self.teacher.accepts_all([left + blank + right for blank in _BLANKS])
        blanks = frozenset(compress(_BLANKS, verdicts)) or frozenset(" ")
        repeats = self.teacher.accepts(left + 3 * min(blanks) + right)
        return Class(blanks, blanks if repeats else frozenset()).symbol

    def _softened(self, separator: Symbol) -> Draft:
        gaps = [rule for rule in self.draft.rules if rule.head in self._gaps.values()]
        others = Draft((rule for rule in self.draft.rules if rule not in gaps), self.draft.fresh)
        return others.substituting({separator: (SOFT,)}).adding(*gaps)


def _places(rule: Production, at_edges: bool) -> Sequence[int]:
    """From right to left, so that a new gap moves none of the places still to come."""
    size = len(rule.body)
    if at_edges:
        return [size, 0] if size else []
    return range(size, -1, -1) if rule.head == ROOT else range(size - 1, 0, -1)
