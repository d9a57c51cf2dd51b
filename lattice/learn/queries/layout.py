"""Putting optional white space back into a draft that was learnt without it."""

from collections.abc import Sequence
from itertools import compress

from lattice.learn.queries.chart import parses
from lattice.learn.queries.draft import ROOT, SOFT, Class, Draft, Production, Symbol
from lattice.learn.queries.separation import separate_words
from lattice.learn.queries.teacher import Teacher
from lattice.learn.queries.trials import spell_frame

_BLANKS = " \t\n\r"


def lay_out(teacher: Teacher, draft: Draft, seeds: Sequence[str]) -> Draft:
    """The draft with a gap wherever the oracle allows one, and with no soft spaces."""
    layout = _Layout(teacher, draft)
    rules = [layout.with_separators(rule) for rule in draft.rules]
    for at_edges in (False, True):
        for number, rule in enumerate(rules):
            for place in _places(rule, at_edges):
                rules[number] = layout.with_gap(rules[number], place)
    separator = layout.separator
    hard = layout.draft.substituting({SOFT: (separator,)})
    if all(parses(hard, seed) or not parses(layout.draft, seed) for seed in seeds):
        return hard
    return separate_words(teacher, layout.draft, separator)


def _places(rule: Production, at_edges: bool) -> list[int]:
    """From right to left, so that a new gap moves none of the places still to come."""
    size = len(rule.body)
    if not size:
        return []
    if at_edges:
        return [size, 0]
    return list(range(size, -1, -1) if rule.head == ROOT else range(size - 1, 0, -1))


class _Layout:
    """A draft to which gaps are being added. `separator` is what a soft space stands for."""

    def __init__(self, teacher: Teacher, draft: Draft) -> None:
        self.teacher = teacher
        self.draft = draft
        self.separator: Symbol = " "
        self._gaps: dict[Symbol, int] = {}

    def with_separators(self, rule: Production) -> Production:
        """Let each space of a rule be missing, longer or of another kind, as the oracle allows."""
        for place, symbol in enumerate(rule.body):
            if symbol in (SOFT, " "):
                glued = rule.with_(place, place + 1)
                optional = symbol == SOFT and self.teacher.allows(
                    self.draft, self.draft.adding(glued), glued
                )
                spaced = self._with_blanks(rule, place, place + 1, optional)
                if symbol == SOFT and not optional and spaced != rule:
                    # It stays soft for now, as it may still be left out next to a mark.
                    self.separator = spaced.body[place]
                    self.draft = self.draft.replacing(spaced, rule)
                else:
                    rule = spaced
        return rule

    def with_gap(self, rule: Production, place: int) -> Production:
        """Allow white space before one symbol of a rule."""
        if SOFT in rule.body[max(0, place - 1) : place + 1]:
            return rule
        left, right = spell_frame(self.draft.frame(rule, place, place))
        untried = [left + b + right for b in " \n" if not parses(self.draft, left + b + right)]
        if any(map(self.teacher.accepts, untried)):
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
        if not self.teacher.allows(self.draft, draft, rule.with_(first, last, blanks), effort=1):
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
