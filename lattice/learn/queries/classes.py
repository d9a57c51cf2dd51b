"""From the characters of one example to the classes, names and numbers that they stand for."""

from itertools import compress
from string import ascii_lowercase, ascii_uppercase, digits, punctuation

from lattice.learn.queries.chart import parses
from lattice.learn.queries.draft import Class, Draft, Production, Symbol, as_class
from lattice.learn.queries.teacher import Teacher
from lattice.learn.queries.trials import spell, spell_frame

_RANGES = (ascii_lowercase, ascii_uppercase, digits)
_BRACKETS = frozenset("()[]{}")
_RETRIES = 4


def generalise_characters(teacher: Teacher, draft: Draft, rule: Production) -> Draft:
    """Let the words of a new rule grow longer, and each of their characters vary."""
    for place, symbol in enumerate(rule.body):
        slot = _Slot(teacher, draft, rule, place)
        if teacher.script.words:
            slot.widen_first(teacher.script.alphabet)
        elif _is_word(symbol):
            slot.generalise_word()
        draft, rule = slot.draft, slot.rule
    return draft


def try_other_marks(teacher: Teacher, draft: Draft) -> Draft:
    """Try each punctuation mark in each class, and for each operator: the seeds may lack some."""
    for rule in draft.rules:
        for place, symbol in enumerate(rule.body):
            neighbours = rule.body[max(0, place - 1) : place] + rule.body[place + 1 : place + 2]
            is_operator = not any(isinstance(neighbour, str) for neighbour in neighbours)
            is_mark = as_class(symbol).first - _BRACKETS - {" "} and not _is_word(symbol)
            if is_mark and is_operator and rule in draft.rules:
                slot = _Slot(teacher, draft, rule, place)
                slot.widen_first(punctuation)
                draft, rule = slot.draft, slot.rule
    return draft


def _is_word(symbol: Symbol) -> bool:
    return any(map(str.isalnum, as_class(symbol).first))


class _Slot:
    """One place of a rule, whose class is being widened. `draft` and `rule` follow the changes."""

    def __init__(self, teacher: Teacher, draft: Draft, rule: Production, place: int) -> None:
        self.teacher = teacher
        self.draft = draft
        self.rule = rule
        self.place = place
        self.left, self.right = spell_frame(draft.frame(rule, place, place + 1))

    @property
    def word(self) -> Class:
        return as_class(self.rule.body[self.place])

    def generalise_word(self) -> None:
        """Find what may follow the first character, and then what that may be."""
        is_text = self._accepts("@") and self._accepts("~")
        unusual = (c for c in self.teacher.script.alphabet if not (c.isascii() and c.isprintable()))
        marks = punctuation + " " + "".join(unusual) if is_text else "_"
        following = self.rule.body[self.place + 1 : self.place + 2]
        if not any(map(_is_word, following)):
            example = spell((self.word,))
            if self.word.rest or self._accepts(4 * example):
                for group in (*_RANGES, marks, *(c for c in marks if c.isalpha())):
                    self._widen_rest(group)
        own = self.word.first
        for group in _RANGES:
            # A name and a number are better kept apart, even where both may stand.
            is_kin = group.isalpha() == any(map(str.isalpha, own)) or self.left[-1:].isalnum()
            if own.intersection(group):
                if len(own) == 1 or self._accepts_some(group):
                    self.widen_first(group)
            elif (is_kin or is_text or group[1] in self.word.rest) and self._accepts_some(group):
                self.widen_first(group)
        self.widen_first(marks if is_text or "_" in self.word.rest else "")

    def widen_first(self, group: str) -> None:
        """Let the word begin with those of these characters that the oracle allows."""
        word = self.word
        new = [c for c in group if c not in word.first and word.first]
        rest = sorted(word.rest, key=lambda c: not c.isalpha())
        for tail in dict.fromkeys(
            ["".join(rest[:1]), ""] if not group.isalpha() else rest[:1] or [""]
        ):
            new = self._passing(new, "", tail)
        self._adopt(set(new), in_rest=False)

    def _widen_rest(self, group: str) -> None:
        new = "".join(c for c in group if c not in self.word.rest)
        stem = spell((self.word,))
        if new and not self._accepts(stem + new + new[0]):
            sample = new[:2] + new[-1] if new.isalnum() else "@_"
            if not any(self._accepts(stem + c + c) for c in sample if c in new):
                return
            new = "".join(compress(new, self._verdicts([stem + c + c + stem for c in new])))
        self._adopt(set(new), in_rest=True)

    def _accepts(self, filling: str) -> bool:
        return self._verdicts([filling])[0]

    def _accepts_some(self, group: str) -> bool:
        others = [c for c in group if c not in self.word.first]
        return any(map(self._accepts, others[1:2] + others[-1:]))

    def _verdicts(self, fillings: list[str]) -> list[bool]:
        return self.teacher.accepts_all([self.left + text + self.right for text in fillings])

    def _passing(self, characters: list[str], stem: str, tail: str) -> list[str]:
        return list(compress(characters, self._verdicts([stem + c + tail for c in characters])))

    def _changed(self, word: Class) -> tuple[Draft, Production]:
        rule = self.rule.with_(self.place, self.place + 1, word.symbol)
        return self.draft.replacing(self.rule, rule), rule

    def _adopt(self, new: set[str], in_rest: bool) -> None:
        """Add those of the characters that survive the trials."""
        first, rest = self.word

        def widened(more: set[str]) -> tuple[Draft, Production]:
            return self._changed(
                Class(first, rest | more) if in_rest else Class(first | more, rest)
            )

        stem = spell((self.word,)) if in_rest else ""
        if (
            not self.teacher.script.words
            and all(parses(self.draft, self.left + stem + c + self.right) for c in new)
            and not any(map(str.isalnum, new))
        ):
            return
        for _ in range(_RETRIES):
            if not new:
                return
            only_new = Class(first, frozenset(new)) if in_rest else Class(frozenset(new), rest)
            tested = self._changed(only_new)[1]
            wrong = self.teacher.refutation(
                self.draft, widened(new)[0], tested, effort=1 + self.teacher.script.words
            )
            if wrong is None:
                self.draft, self.rule = widened(new)
                return
            suspects = new.intersection(wrong)
            culprits = {c for c in suspects if not parses(widened(new - {c})[0], wrong)}
            new -= culprits or suspects or new
