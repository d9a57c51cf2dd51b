"""A language's tokens, and how a sequence of them is written as text.

A token is a string. A keyword or operator is itself; any other begins with a surrogate, which no
text holds.
"""

import re
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, field
from functools import cached_property

from lattice.learn.queries.tokens import settings
from lattice.learn.queries.tokens.patterns import kind_of, matches, samples, varied
from lattice.tokens import Sentence

SPECIAL = "\ud800"
# Where indentation matters, a line end that is followed by as much of it, or by more; the end of
# the indented lines, which is not written; and a line end within brackets.
NEWLINE, INDENT, DEDENT, BREAK = (SPECIAL + name for name in ("Newline", "In", "Out", "Break"))
# After a token, this says that no space may follow it.
TIGHT = "\ud801"
# After a class, these mark a name that is to be repeated, and its repetition.
OPENING, CLOSING = "\ud802", "\ud803"
# After any text, this makes it a token that stands for one string of a class.
SAMPLE = "\ud804"
# No code accepts this, and nearly all free text does.
JUNK = ")}("


@dataclass
class TokenClass:
    """Names, numbers or strings that one pattern describes.

    `stand_ins` are written for it in questions, a different one each time that it occurs.
    `extremes` are strings of it that differ from those, and that a slot must accept too.
    """

    name: str
    pattern: str
    stand_ins: list[str]
    extremes: list[str]

    @staticmethod
    def of(name: str, pattern: str, strings: list[str]) -> "TokenClass":
        """The class with stand-ins and extremes chosen among some of its strings."""
        first, *extremes = varied(strings, 1 + settings.EXTREMES)
        kinds = set(map(kind_of, first))
        alike = sorted(strings, key=lambda s: (s != first, len(kinds - set(map(kind_of, s)))))
        return TokenClass(name, pattern, alike[: settings.STAND_INS], extremes)

    def widen(self, pattern: str, extreme: str) -> None:
        """Take in the strings of another pattern."""
        self.pattern += f"|{pattern}"
        self.extremes = [extreme, *self.extremes][: settings.EXTREMES]


@dataclass
class Lexicon:
    """What is known of the tokens.

    If it `is_verbatim`, the tokens are the oracle's own, and nothing else is known of them.
    `blanks` may stand between any two tokens, as may the `comments`, which map an opener to a
    pattern. If there are no blanks, white space is a token like any other. `indent` is one level of
    indentation, where that matters. `line_end` is the pattern of NEWLINE. `also` maps each keyword
    that is not reserved to the class of names. `touching` has each token of the seeds with the
    character after it. `to_line_end` are the classes that only a line end may follow.
    """

    is_verbatim: bool = False
    classes: dict[str, TokenClass] = field(default_factory=dict)
    blanks: str = ""
    comments: dict[str, str] = field(default_factory=dict)
    may_start_blank: bool = True
    line_end: str = "\n"
    indent: str = ""
    ignores_case: bool = False
    closers: dict[str, str] = field(default_factory=dict)
    also: dict[str, str] = field(default_factory=dict)
    touching: set[tuple[str, str]] = field(default_factory=set)
    to_line_end: set[str] = field(default_factory=set)

    def add(self, kind: str, pattern: str, strings: list[str]) -> str:
        """The token of the class with this pattern, which is made if it is new."""
        for token, known in self.classes.items():
            if known.pattern == pattern:
                return token
        names = {known.name for known in self.classes.values()}
        name = next(
            n for k in range(1, len(names) + 2) if (n := kind + str(k) * (k > 1)) not in names
        )
        self.classes[SPECIAL + name] = TokenClass.of(name, pattern, strings)
        return SPECIAL + name

    def pattern(self, token: str) -> str:
        """The pattern of a token's strings."""
        token = plain(token)
        return f"({self.classes[token].pattern})" if token in self.classes else re.escape(token)

    def includes(self, token: str, other: str) -> bool:
        """Whether a class has, as far as samples show, all the strings of another token."""
        if token not in self.classes or token == other or other != plain(other):
            return False
        if other not in self.classes:
            return self.also.get(other) == token
        return all(matches(self.pattern(token), text) for text in samples(self.pattern(other)))

    def is_blank(self, token: str) -> bool:
        """Whether a token is white space within a line."""
        return token.startswith(SPECIAL + "Space") or not token.strip(" \t")

    def is_text(self, token: str) -> bool:
        """Whether a token is free text or a comment."""
        return token.startswith((SPECIAL + "Text", SPECIAL + "Comment"))

    def reading(self, token: str, known: Container[str]) -> Sentence:
        """How else a token may be read: as a name, or as known operators in a row."""
        if token in self.also:
            return (self.also[token],)
        cuts = ((token[:cut], token[cut:]) for cut in range(1, len(token)))
        pairs = (pair for pair in cuts if all(p in known and not p.isalnum() for p in pair))
        return next(pairs, (token,))

    def texts(self, tokens: Sentence) -> list[str] | None:
        """Each token's text, or None if indentation or a tie is out of place."""
        texts: list[str] = []
        used: dict[str, int] = Counter()
        opened: list[str] = []
        depth = brackets = 0
        for token, following in zip(tokens, (*tokens[1:], NEWLINE), strict=False):
            text = base = plain(token)
            if CLOSING in token:
                if not opened:
                    return None
                text = opened.pop()
            elif known := self.classes.get(base):
                text = known.stand_ins[used[base] % len(known.stand_ins)]
                used[base] += 1
                opened += [text] * (OPENING in token)
                ends_line = following == NEWLINE or self._text_of(following) in ("\n", "\r\n")
                if base in self.to_line_end and not ends_line:
                    return None
            elif token[:1] == SPECIAL:
                depth += (token == INDENT) - (token == DEDENT)
                if self.indent and (token == BREAK) != (brackets > 0):
                    return None
                if token == DEDENT and following not in (NEWLINE, DEDENT):
                    return None
                if token == INDENT and following in (NEWLINE, INDENT, DEDENT):
                    return None
                text = "" if token == DEDENT else "\n" + self.indent * depth
            elif self.indent:
                brackets += (token in self.closers) - (token in self._closing)
            texts.append(text)
        return texts

    def spell(self, tokens: Sentence) -> Sentence | None:
        """The characters of a sequence of tokens, with a space wherever one may stand."""
        if self.is_verbatim:
            return tokens
        texts = self.texts(tokens)
        if texts is None or not self.blanks:
            return None if texts is None else tuple("".join(texts))
        spaced = (
            text if token in (NEWLINE, INDENT, DEDENT) or token[-1:] == TIGHT else text + " "
            for token, text in zip(tokens, texts, strict=True)
        )
        return tuple("".join(spaced).removesuffix(" "))

    def fuse(self, token: str, following: str) -> bool:
        """Whether two tokens in a row would be read as one."""
        if token == following == NEWLINE:
            return matches(self.line_end, "\n\n")
        if self.is_verbatim or (self.blanks and token[-1:] != TIGHT) or not token or not following:
            return False
        left, right = self._text_of(token), self._text_of(following)
        is_word = left[-1].isalnum() and right[0].isalnum()
        return is_word or (token[0] == SPECIAL and matches(self.pattern(token), left + right))

    def _text_of(self, token: str) -> str:
        known = self.classes.get(plain(token))
        return known.stand_ins[0] if known else plain(token)

    @cached_property
    def _closing(self) -> set[str]:
        return set(self.closers.values())


def plain(token: str) -> str:
    """A token without its marks."""
    return token.rstrip(TIGHT + OPENING + CLOSING + SAMPLE)
