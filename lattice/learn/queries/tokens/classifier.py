"""The class of a token in its place: a known one if that will do, or else one that is learnt."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial

from lattice.learn.queries.tokens import classes, common, settings
from lattice.learn.queries.tokens.classes import Fits
from lattice.learn.queries.tokens.lexicon import JUNK, SPECIAL, Lexicon
from lattice.learn.queries.tokens.patterns import matches, samples, varied


class Classifier:
    """Adds classes to `lexicon`. `unusual` are the seeds' characters from outside ASCII.

    A place is given as `fits`, which says whether a string may stand there. Each method returns the
    token of a class, or None if the place takes none that has the example. `streaks` counts the
    places that each class has fitted, until it fails in one.
    """

    def __init__(self, lexicon: Lexicon, unusual: str) -> None:
        self.lexicon, self._unusual = lexicon, unusual
        self.streaks: Counter[str] = Counter()
        self._places: dict[str, list[Fits]] = defaultdict(list)
        self._failures: Counter[str] = Counter()

    def name(self, fits: Fits, word: str) -> str | None:
        """A word."""
        letters = "".join(filter(str.isalpha, self._unusual))
        return self._of("Name", fits, word, partial(classes.word_pattern, fits, word, letters))

    def number(self, fits: Fits, number: str) -> str | None:
        """A number."""
        return self._of("Number", fits, number, partial(classes.number_pattern, fits, number))

    def blank(self, fits: Fits, blank: str) -> str | None:
        """A run of white space."""
        return self._of("Space", fits, blank, partial(classes.blank_pattern, fits, blank))

    def text(self, fits: Fits) -> str | None:
        """Free text."""

        def learn() -> str | None:
            item = classes.text_item(fits, unusual=self._unusual)
            return item and item + "+"

        return self._of("Text", fits, JUNK, learn)

    def string(self, fits: Fits, opener: str, closer: str, example: str) -> str | None:
        """A string. One that no pattern describes joins, as it is, a class that may replace it."""
        learn = partial(classes.string_pattern, fits, opener, closer, example, self._unusual)
        token = self._of("String", fits, example, learn, opener)
        return token or self._joined(re.escape(example), example, fits, is_extreme=False)

    def _of(
        self,
        kind: str,
        fits: Fits,
        example: str,
        learn: Callable[[], str | None],
        opener: str = "",
    ) -> str | None:
        lexicon = self.lexicon
        for token in lexicon.of_kind(kind):
            if matches(lexicon.pattern(token), example) and self._will_do(token, fits, kind):
                return token
        # After a few failures, no more is learnt from strings with this opener, or from 1k and 20k.
        shape = opener or re.sub("[0-9]*(?=[a-z])", "", example)
        pattern = learn() if self._failures[shape] < settings.REFUSALS else None
        strings = _fitting(fits, pattern, kind) if pattern and matches(pattern, example) else []
        if not pattern or len(strings) < 2:
            self._failures[shape] += kind != "Space"
            return None
        joined = self._joined(pattern, strings[-1], fits, is_extreme=True) if opener else None
        token = joined or lexicon.add(kind, pattern, strings)
        self._places[token].append(fits)
        return token

    def _will_do(self, token: str, fits: Fits, kind: str) -> bool:
        """Whether a place takes all of a class. Integers will not do where fractions may stand."""
        known, streak = self.lexicon.classes[token], self.streaks[token]
        # Every place of a string is asked, since the class may yet be widened for all of them.
        if streak >= settings.STREAK and kind != "String":
            return True
        is_narrow = kind == "Number" and not matches(known.pattern, "1.5") and fits("1.5e1")
        if is_narrow or not known.stands(fits):
            self.streaks[token] = -1
            return False
        self.streaks[token] += streak >= 0
        self._places[token].append(fits)
        return True

    def _joined(self, pattern: str, string: str, fits: Fits, is_extreme: bool) -> str | None:
        """Widen a class of strings that stands where a new kind does, alone and side by side."""
        for token in self.lexicon.of_kind("String"):
            known, places = self.lexicon.classes[token], self._places[token] or [fits]
            both = known.stand_ins[0], string
            pairs = (places[0](f"{first} {second}") for first in both for second in both)
            is_alike = known.stands(fits) and all(other(string) for other in places)
            if is_alike and len(set(pairs)) == 1:
                known.pattern += f"|{pattern}"
                if is_extreme:
                    known.extremes = [string, *known.extremes][: settings.EXTREMES]
                return token
        return None

    def add_common_classes(self) -> None:
        """Try numbers and the common kinds of string where the seeds have other classes."""
        lexicon = self.lexicon

        def is_missing(text: str) -> bool:
            return not any(matches(known.pattern, text) for known in lexicon.classes.values())

        for token in lexicon.of_kind("String") + lexicon.of_kind("Name", "Number"):
            if not self._places[token]:
                continue
            fits = self._places[token][0]
            if is_missing("1") and fits("1"):
                self.number(fits, "1")
            for opener, closer in common.QUOTES:
                has_prefixes = token == SPECIAL + "String" and not fits(f"q{opener}a{closer}")
                for prefix in ("", *common.STRING_PREFIXES) if has_prefixes else ("",):
                    text = f"{prefix}{opener}a{closer}"
                    if not is_missing(text):
                        continue
                    # Three quotes may be an empty string and the start of another.
                    is_whole = len(closer) == 1 or fits(f"{opener}{JUNK}{closer[0]}a{closer}")
                    if is_whole and fits(text) and not fits(text[:-1]):
                        self.string(fits, prefix + opener, closer, text)
                    elif not prefix:
                        break


def _fitting(fits: Fits, pattern: str, kind: str) -> list[str]:
    """Strings of a pattern that may stand in a place, or none if the pattern is wrong.

    Of numbers and strings, which are put together from many parts, a few may fail.
    """
    strings = [text for text in samples(pattern) if text and text not in common.KEYWORDS]
    if "|" not in pattern or kind not in ("Number", "String"):
        return strings if all(map(fits, varied(strings, 1 + settings.EXTREMES))) else []
    fitting = list(filter(fits, strings))
    return fitting if len(fitting) >= settings.FITTING_SHARE * len(strings) else []
