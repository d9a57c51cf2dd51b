"""A language's tokens, and how a sequence of them is written as text.

A token is a string. A keyword or operator is itself; any other begins with a surrogate, which no
text holds.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from itertools import pairwise
from string import punctuation

from lattice.cfg.transform import fresh_name
from lattice.learn.queries.tokens import settings
from lattice.learn.queries.tokens.patterns import kind_of, matches, one_of, richest, samples, varied
from lattice.tokens import Sentence

SPECIAL = "\ud800"
# Where indentation matters, a line end that is followed by as much of it, or by more; the end of
# the indented lines, which is not written; and a line end within brackets.
LAYOUT = tuple(SPECIAL + name for name in ("Newline", "In", "Out", "Break"))
NEWLINE, INDENT, DEDENT, BREAK = LAYOUT
# After a token, this says that no space may follow it.
TIGHT = "\ud801"
# After a class, these mark a name that is to be repeated, and its repetition.
OPENING, CLOSING = "\ud802", "\ud803"
# After any text, this makes it a token that stands for one string of a class.
SAMPLE = "\ud804"
# After a keyword or mark, so many of these tell apart its variants, which differ in their padding.
VARIANT = "\ud805"
# No code accepts this, and nearly all free text does.
JUNK = ")}("
_UNPADDED = "", ""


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
        # A name that begins with a digit could be read as a number, so it is only an extreme.
        usual = [s for s in strings if not (name.startswith("Name") and s[0].isdigit())] or strings
        [first] = varied(usual, 1)
        kinds = set(map(kind_of, first))
        alike = sorted(usual, key=lambda s: (s != first, len(kinds - set(map(kind_of, s)))))
        # The greatest number tells a minute from an hour.
        others = [*varied(strings, 1 + settings.EXTREMES), *filter(str.isdigit, strings[-1:])]
        extremes = [s for s in dict.fromkeys(others) if s != first][: settings.EXTREMES]
        return TokenClass(name, pattern, alike[: settings.STAND_INS], extremes)

    def stands(self, fits: Callable[[str], bool]) -> bool:
        """Whether the whole class may stand in a place."""
        return all(map(fits, self.stand_ins[:1] + self.extremes))


@dataclass
class Lexicon:
    """What is known of the tokens. If it `is_verbatim`, they are the oracle's own."""

    is_verbatim: bool = False
    classes: dict[str, TokenClass] = field(default_factory=dict)
    # The characters that are skipped between tokens, and for each opener a comment's pattern.
    # If there are no blanks, a comment is a token.
    blanks: str = ""
    comments: dict[str, str] = field(default_factory=dict)
    may_start_blank: bool = True
    # The patterns of the white space that is optional before and after a mark, and not skipped.
    padding: dict[str, tuple[str, str]] = field(default_factory=dict)
    # The pattern of NEWLINE, and one level of indentation if that matters.
    line_end: str = "\n"
    indent: str = ""
    ignores_case: bool = False
    closers: dict[str, str] = field(default_factory=dict)
    # The main class of names, which `also` gives for each keyword that is not reserved.
    name: str = ""
    also: dict[str, str] = field(default_factory=dict)
    # The words that no place of that class accepts, and the literals such as `nil`.
    reserved: set[str] = field(default_factory=set)
    # The characters that may not directly follow each token, unless they do so in a seed.
    not_before: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    touching: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    # The classes that only a line end may follow.
    to_line_end: set[str] = field(default_factory=set)

    def of_kind(self, *kinds: str) -> list[str]:
        """The classes of names, numbers, strings or the like."""
        return [token for token in self.classes if token[1:].startswith(kinds)]

    def comment_of(self, text: str) -> str | None:
        """The pattern of the kind of comment that a text is, if it is one."""
        return next((own for own in self.comments.values() if matches(own, text)), None)

    def add(self, kind: str, pattern: str, strings: list[str]) -> str:
        """The token of the class with this pattern, which is made if it is new."""
        for token, known in self.classes.items():
            if known.pattern == pattern:
                return token
        name = fresh_name(kind, {known.name for known in self.classes.values()})
        self.classes[SPECIAL + name] = TokenClass.of(name, pattern, strings)
        return SPECIAL + name

    def pattern(self, token: str) -> str:
        """The pattern of a token's strings."""
        token = plain(token)
        if token in (NEWLINE, BREAK):
            return self.line_end if token == NEWLINE else f"\n{one_of(self.blanks + chr(10))}*"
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
        """Each token's text, or None if white space, indentation or a tie is out of place."""
        texts: list[str] = []
        used, opened = Counter[str](), list[str]()
        depth = brackets = 0
        for token, following in pairwise((*tokens, "")):
            text = base = plain(token)
            if not self._may_meet(token, following) or (CLOSING in token and not opened):
                return None
            if CLOSING in token:
                text = opened.pop()
            elif known := self.classes.get(base):
                text = known.stand_ins[used[base] % len(known.stand_ins)]
                used[base] += 1
                opened += [text] if OPENING in token else []
            elif token in LAYOUT:
                if self.indent and (token == BREAK) != (brackets > 0):
                    return None
                depth += (token == INDENT) - (token == DEDENT)
                text = "" if token == DEDENT else "\n" + self.indent * depth
            elif token in self.padding and not self.blanks:
                text = self._padded(token, texts[-1] if texts else "", following)
            brackets += nesting(token) if self.indent else 0
            texts.append(text)
        return texts

    def _padded(self, token: str, preceding: str, following: str) -> str:
        """A mark with the padding that tells it from its other variants or from a longer mark.

        Any other padding is left out, as it could pass for a needed space.
        """
        before, after = (
            richest(pad) if VARIANT in token or (neighbour and neighbour in punctuation) else ""
            for pad, neighbour in zip(
                self.padding[token], (preceding[-1:], following[:1]), strict=True
            )
        )
        return before + plain(token) + after

    def _may_meet(self, token: str, following: str) -> bool:
        if token == DEDENT:
            return following in ("", NEWLINE, DEDENT)
        if token == INDENT:
            return following not in ("", NEWLINE, INDENT, DEDENT)
        if token in self.to_line_end:
            return self._text_of(following) in ("", "\n", "\r\n")
        # White space beside padding would say the same thing twice.
        if following and self.padding.get(token, _UNPADDED)[1]:
            return not (self.is_blank(following) or following in (NEWLINE, BREAK))
        return not (self.padding.get(following, _UNPADDED)[0] and self.is_blank(token))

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
        """Whether two tokens in a row would be read as one.

        So are a tight token and the next, unless they are a mark and a class, as in -1 or @name.
        """
        if token.endswith(TIGHT) and (token[0] == SPECIAL or plain(following) not in self.classes):
            return True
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


def plain(token: str) -> str:
    """A token without its marks."""
    return token.rstrip(TIGHT + OPENING + CLOSING + SAMPLE + VARIANT)


def nesting(token: str) -> int:
    """1 for an opening bracket, -1 for a closing one, and 0 for any other token."""
    marks = {*plain(token)}
    return (marks in ({"("}, {"["}, {"{"})) - (marks in ({")"}, {"]"}, {"}"}))
