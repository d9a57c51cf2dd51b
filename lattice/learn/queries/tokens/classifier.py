"""The class of a token in its place: a known one if that will do, or else one that is learnt."""

from collections import Counter
from collections.abc import Callable, Sequence
from re import escape

from lattice.learn.queries.tokens import classes, common, settings
from lattice.learn.queries.tokens.classes import Fits
from lattice.learn.queries.tokens.lexicon import JUNK, SPECIAL, Lexicon
from lattice.learn.queries.tokens.patterns import matches, samples, varied

# A place takes a wider class than a known one if it accepts more of these.
_PROBES = {
    "Name": ("G", "gg", "g1", "1g", "Gg", "g"),
    "Number": ("0", "09", "1" * 8, "1.5"),
    "Space": (" ", "   ", "\n"),
    "String": ("", "A 1", JUNK),
    "Text": ("a-", "a<", "a&", "a\n", "a,", 'a"'),
}


class Classifier:
    """Adds classes to `lexicon`. `homes` has, for each, the place in which it was learnt.

    A place is given as `fits`, which says whether a string may stand there. Each method returns the
    token of a class, or None if the place takes none that has the example.
    """

    def __init__(self, lexicon: Lexicon, seeds: Sequence[str]) -> None:
        self.lexicon = lexicon
        self.homes: dict[str, Fits] = {}
        self.streaks: Counter[str] = Counter()
        self._unusual = "".join(sorted({c for seed in seeds for c in seed if c > "~"}))

    def name(self, fits: Fits, word: str, respelt: str) -> str | None:
        """A word, which `respelt` may replace."""
        letters = "".join(filter(str.isalpha, self._unusual))
        example = respelt if word in common.KEYWORDS else word
        return self._of("Name", fits, word, lambda: classes.word_pattern(fits, example, letters))

    def number(self, fits: Fits, number: str) -> str | None:
        """A number."""
        return self._of("Number", fits, number, lambda: classes.number_pattern(fits, number))

    def blank(self, fits: Fits, blank: str) -> str | None:
        """A run of white space."""
        return self._of("Space", fits, blank, lambda: classes.blank_pattern(fits, blank))

    def text(self, fits: Fits) -> str | None:
        """Free text."""

        def learn() -> str | None:
            item = classes.text_item(fits, unusual=self._unusual)
            return item and item + "+"

        return self._of("Text", fits, JUNK, learn)

    def string(self, fits: Fits, opener: str, closer: str, example: str) -> str | None:
        """A string. Kinds of string that stand in the same places are one class."""

        def inside(text: str) -> bool:
            return fits(opener + text + closer)

        def learn() -> str | None:
            item = classes.text_item(inside, closer, self._unusual)
            repeat = "*" if inside("") else "+" if inside("aa") else ""
            return item and escape(opener) + item + repeat + escape(closer)

        return self._of("String", fits, example, learn, opener, closer)

    def _of(
        self,
        kind: str,
        fits: Fits,
        example: str,
        learn: Callable[[], str | None],
        opener: str = "",
        closer: str = "",
    ) -> str | None:
        lexicon = self.lexicon
        alike = [token for token in lexicon.classes if token.startswith(SPECIAL + kind)]
        probes = [opener + probe + closer for probe in _PROBES[kind]]
        for token in alike:
            if matches(lexicon.pattern(token), example) and self._will_do(token, fits, probes):
                return token
        if (pattern := learn()) is None or not matches(pattern, example):
            return None
        strings = [text for text in samples(pattern) if text and text not in common.KEYWORDS]
        if len(strings) < 2 or not all(map(fits, varied(strings, 1 + settings.EXTREMES))):
            return None
        for token in alike if opener else ():
            if self._stands_like(token, fits, strings[-1], opener):
                lexicon.classes[token].widen(pattern, strings[-1])
                return token
        token = lexicon.add(kind, pattern, strings)
        self.homes.setdefault(token, fits)
        return token

    def _will_do(self, token: str, fits: Fits, probes: list[str]) -> bool:
        """Whether a place takes all of a class, and no more than the class's home does."""
        if self.streaks[token] >= settings.STREAK:
            return True
        known, home = self.lexicon.classes[token], self.homes.get(token, fits)
        wider = (probe for probe in probes if not matches(known.pattern, probe) and fits(probe))
        will_do = all(map(fits, known.stand_ins[:1] + known.extremes)) and all(map(home, wider))
        self.streaks[token] = (
            self.streaks[token] + 1 if will_do and self.streaks[token] >= 0 else -1
        )
        return will_do

    def _stands_like(self, token: str, fits: Fits, string: str, opener: str) -> bool:
        """Whether a new kind of string stands where a class does, alone and side by side."""
        old, home = self.lexicon.classes[token].stand_ins[0], self.homes.get(token, fits)
        if old.startswith(opener) or not (fits(old) and home(string)):
            return False
        return len({home(f"{a} {b}") for a in (old, string) for b in (old, string)}) == 1

    def add_common_classes(self) -> None:
        """Try numbers and the common kinds of string where the seeds have other classes."""

        def is_missing(text: str) -> bool:
            return not any(matches(c.pattern, text) for c in self.lexicon.classes.values())

        homes = [home for home in self.homes.items() if not self.lexicon.is_text(home[0])]
        for token, fits in sorted(homes, key=lambda home: "String" not in home[0]):
            if is_missing("1") and fits("1"):
                self.number(fits, "1")
            has_prefixes = token == SPECIAL + "String" and not fits('q"a"')
            for opener, closer in common.QUOTES:
                for prefix in ("", *common.STRING_PREFIXES * has_prefixes):
                    text, start = f"{prefix}{opener}a{closer}", prefix + opener
                    is_whole = not closer[1:] or fits(f"{opener}{JUNK}{closer[0]}a{closer}")
                    if is_whole and is_missing(text) and fits(text) and not fits(text[:-1]):
                        self.string(fits, start, closer, text)
                    elif is_missing(text) and not prefix:
                        break
