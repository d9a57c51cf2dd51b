"""From the characters of one example to the classes, names and numbers that they stand for."""

from itertools import compress, groupby
from string import ascii_lowercase, ascii_uppercase, digits, punctuation

from lattice.learn.queries.bounded import LONGEST, bounded_words
from lattice.learn.queries.chart import Chart, generates
from lattice.learn.queries.draft import Class, Draft, Production, Symbol, as_class
from lattice.learn.queries.lexis import CLOSERS, OPENERS
from lattice.learn.queries.refute import FAIR, LIGHT, allows, is_gain, refutation
from lattice.learn.queries.simplify import implies
from lattice.learn.queries.teacher import Teacher
from lattice.learn.queries.trials import spell, spell_frame

_RANGES = (ascii_lowercase, ascii_uppercase, digits)
_RETRIES = 4


def generalise_characters(teacher: Teacher, draft: Draft, rule: Production) -> Draft:
    """Let the words of a new rule grow longer, and each of their characters vary."""
    if not teacher.script.words:
        for first, last in reversed(_words(rule)):
            draft, rule = _Slot(teacher, draft, rule, first, last).as_bounded_word()
    for place, symbol in enumerate(rule.body):
        slot = _Slot(teacher, draft, rule, place, place + 1)
        if teacher.script.words:
            slot.widen_first(teacher.script.alphabet)
        elif _is_word(symbol):
            slot.generalise_word()
        draft, rule = slot.draft, slot.rule
    return draft


def try_other_operators(teacher: Teacher, draft: Draft) -> Draft:
    """Try each punctuation mark in the place of each operator: the seeds may lack some."""
    for rule in draft.rules:
        for place, symbol in enumerate(rule.body):
            neighbours = rule.body[max(0, place - 1) : place] + rule.body[place + 1 : place + 2]
            is_alone = not any(isinstance(other, str) and other.strip() for other in neighbours)
            is_mark = as_class(symbol).first - {*OPENERS, *CLOSERS, " "} and not _is_word(symbol)
            if is_mark and (is_alone or len(rule.body) == 2) and rule in draft.rules:
                slot = _Slot(teacher, draft, rule, place, place + 1)
                slot.widen_first(punctuation)
                if place == 1 and isinstance(rule.body[0], str) and len(rule.body) == 2:
                    # What one mark escapes may as well be a letter.
                    slot.widen_first(ascii_lowercase)
                draft, rule = slot.draft, slot.rule
    return draft


def _is_word(symbol: Symbol) -> bool:
    return any(map(str.isalnum, as_class(symbol).first))


def _words(rule: Production) -> list[tuple[int, int]]:
    """The spans of a rule that are one letter, or a run of digits."""
    spans, last = [], 0
    for is_word, group in groupby(rule.body, _is_word):
        run = tuple(group)
        first, last = last, last + len(run)
        if is_word and not as_class(run[-1]).rest and (len(run) == 1 or spell(run).isdigit()):
            spans.append((first, last))
    return spans


class _Slot:
    """A part of a rule that is being widened. `draft` and `rule` follow the changes."""

    def __init__(
        self, teacher: Teacher, draft: Draft, rule: Production, first: int, last: int
    ) -> None:
        self.teacher = teacher
        self.draft = draft
        self.rule = rule
        self.first, self.last = first, last
        self.left, self.right = spell_frame(draft.frame(rule, first, last))

    @property
    def word(self) -> Class:
        return as_class(self.rule.body[self.first])

    def as_bounded_word(self) -> tuple[Draft, Production]:
        """The rule with a category for the word, if it may be a little longer but not much."""
        example = spell(self.rule.body[self.first : self.last])
        pad = "0" if example[-1].isdigit() else example[-1]
        longer = [example + pad * more for more in range(1, LONGEST - len(example) + 1)]
        grows = bool(longer) and self._is_news(longer[0])
        if (not grows and len(example) == 1) or self._accepts(example + pad * LONGEST):
            return self.draft, self.rule
        longest = len(example) + (sum(map(self._accepts, longer)) if grows else 0)
        known = [c for c in self.draft.rules_of if Chart(self.draft, example).derives(c)]
        for category in known:
            draft, rule = self._changed(category)
            is_as_long = Chart(self.draft, example.ljust(longest, pad)).derives(category)
            if (
                is_as_long
                and implies(draft, self.rule)
                and allows(self.teacher, self.draft, draft, rule)
            ):
                return draft, rule
        groups = (g for g in _RANGES if example[0] in g or self._accepts(g[1] + example[1:]))
        alphabet = sorted("".join(groups))
        if len(alphabet) > len(digits):
            alphabet = self._passing(alphabet, "", example[1:])
        bodies = bounded_words("".join(alphabet) or example[0], longest, self._accepts)
        draft, rule = self._changed(self.draft.fresh)
        draft = draft.adding(*(Production(self.draft.fresh, body) for body in bodies))
        if bodies and implies(draft, self.rule) and allows(self.teacher, self.draft, draft, rule):
            return draft, rule
        return self.draft, self.rule

    def generalise_word(self) -> None:
        """Find what may follow the first character, and then what that may be."""
        is_text = self._accepts("@") and self._accepts("~")
        unusual = (c for c in self.teacher.script.alphabet if not (c.isascii() and c.isprintable()))
        marks = punctuation + " " + "".join(unusual) if is_text else "_"
        is_last = not any(map(_is_word, self.rule.body[self.last : self.last + 1]))
        if is_last and (self.word.rest or self._grows()):
            for group in (*_RANGES, marks):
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
        self.widen_first("".join(own).swapcase() if len(own) == 1 else "")
        if is_text or "_" in self.word.rest:
            self.widen_first(marks)

    def _grows(self) -> bool:
        stem = spell((self.word,))
        tails = dict.fromkeys([stem, "g", "1"] if stem.isalpha() else [stem])
        return any(self._accepts(stem + tail * LONGEST) for tail in tails)

    def widen_first(self, group: str) -> None:
        """Let the word begin with those of these characters that the oracle allows."""
        word = self.word
        new = untried = [c for c in group if c not in word.first and word.first]
        tail = spell((Class(word.rest),), 5) if word.rest else ""
        for end in [tail] if group.isalpha() else dict.fromkeys([tail, ""]):
            new = self._passing(new, "", end)
        if group.isalnum() and len(new) >= len(untried) - 2 > 0 and not tail:
            # Those that failed may only have repeated a name. The trials will tell.
            new = [c for c in untried if c in new or c in self.left + self.right]
        self._adopt(set(new), in_rest=False)

    def _widen_rest(self, group: str) -> None:
        new = "".join(c for c in group if c not in self.word.rest)
        stem = spell((self.word,))
        if new and not self._accepts(stem + "".join(c + c + stem for c in new)):
            sample = new[:2] + new[-1] if new.isalnum() else "@_"
            if not any(self._accepts(stem + c + c) for c in sample if c in new):
                return
            new = "".join(compress(new, self._verdicts([stem + c + c + stem for c in new])))
        self._adopt(set(new), in_rest=True)

    def _is_news(self, filling: str) -> bool:
        is_missing = self.teacher.is_missing(self.draft, self.left + filling + self.right)
        return is_missing and self._accepts(filling)

    def _accepts(self, filling: str) -> bool:
        return self._verdicts([filling])[0]

    def _accepts_some(self, group: str) -> bool:
        others = [c for c in group if c not in self.word.first]
        return any(map(self._accepts, others[1:2] + others[-1:]))

    def _verdicts(self, fillings: list[str]) -> list[bool]:
        return self.teacher.accepts_all([self.left + text + self.right for text in fillings])

    def _passing(self, characters: list[str], stem: str, tail: str) -> list[str]:
        return list(compress(characters, self._verdicts([stem + c + tail for c in characters])))

    def _changed(self, symbol: Symbol) -> tuple[Draft, Production]:
        rule = self.rule.with_(self.first, self.last, symbol)
        return self.draft.replacing(self.rule, rule), rule

    def _adopt(self, new: set[str], in_rest: bool) -> None:
        """Add those of the characters that survive the trials, unless other rules cover them."""
        teacher, (first, rest) = self.teacher, self.word

        def widened(more: set[str]) -> tuple[Draft, Production]:
            word = Class(first, rest | more) if in_rest else Class(first | more, rest)
            return self._changed(word.symbol)

        for _ in range(_RETRIES if new else 0):
            only_new = Class(first, frozenset(new)) if in_rest else Class(frozenset(new), rest)
            draft, rule = widened(new)
            tested = self._changed(only_new.symbol)[1]
            if not (in_rest and rest) and not is_gain(teacher, self.draft, draft, tested):
                return
            wrong = refutation(
                teacher, self.draft, draft, tested, FAIR if teacher.script.words else LIGHT
            )
            if wrong is None:
                self.draft, self.rule = draft, rule
                return
            suspects = new.intersection(wrong)
            culprits = {
                c for c in suspects if not generates(widened(new - {c})[0], wrong)
            } or suspects
            new = new - culprits
            # If another character fails in the same place, the fault is not in the character.
            if not new or not teacher.accepts(
                wrong.translate({ord(c): max(new) for c in culprits})
            ):
                return
