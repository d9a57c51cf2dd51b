"""The parser that all notations share. A dialect cuts the text into its tokens.

rule        = head alternatives end?
alternatives = sequence ("|" sequence)*
sequence    = (term ("-" term)? | probability)*
term        = times? "~"? atom (mark | count)*
atom        = part | string (".." string)? | open alternatives close
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, ClassVar, NamedTuple, cast

from lattice.cfg.formats.reading.definitions import Definitions
from lattice.cfg.grammar import Terminal
from lattice.cfg.regular.expressions import (
    ANY,
    Characters,
    Difference,
    Group,
    Mark,
    Part,
    Phrase,
    counted_repeat,
)
from lattice.errors import InputError, LatticeError

EXAMPLE = "A rule looks like this: S -> 'a' S 'b' | 'a' 'b'"
MAX_DEPTH = 100
_BRACKETS: dict[str, tuple[str, Mark]] = {"(": (")", ""), "[": ("]", "?"), "{": ("}", "*")}
_BEGINNINGS = ("part", "string", "open", "not", "times")
_EMPTY_LANGUAGE = (Group(()),)


class Token(NamedTuple):
    """A kind, as in the rules above, and what the dialect made of the text."""

    kind: str
    value: Any = None


class Dialect:
    """A notation: a pattern for each kind of token, tried in order, and what its text means."""

    COMMON: ClassVar = {"bar": "[|∣]", "mark": r"[*+?]\??", "open": r"\(", "close": r"\)"}
    # The kinds whose meaning depends on their text alone, and so is worked out once for each text.
    REUSABLE: ClassVar[tuple[str, ...]] = ()

    def __init__(self, definitions: Definitions, patterns: dict[str, str]) -> None:
        self.definitions = definitions
        kinds = patterns | {kind: own for kind, own in self.COMMON.items() if kind not in patterns}
        table = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())
        self._pattern = re.compile(rf"{table}|(?P<stray>[\s\S])", re.MULTILINE)
        self.place = 0

    def token(self, kind: str, found: re.Match[str]) -> Token | None:
        """What some text stands for, or None if the parser need not see it."""
        return None if kind == "skip" else Token(kind, found[0])

    def group(self, group: Group) -> Part:
        """What parentheses with no mark after them stand for."""
        return group

    def scan(self, text: str) -> Iterator[Token]:
        """The tokens, while `place` follows them through the text."""
        known: dict[tuple[str, str], Token | None] = {}
        for found in self._pattern.finditer(text):
            if (kind := found.lastgroup or "") == "space":
                continue
            self.place = found.start()
            if kind == "stray":
                raise _stray(found[0])
            if (key := (kind, found[0])) in known:
                token = known[key]
            else:
                token = self.token(kind, found)
                if kind in self.REUSABLE:
                    known[key] = token
            if token:
                yield token
        yield Token("end of text")

    def read(self, text: str) -> None:
        """Add the rules of a text to the definitions."""
        try:
            _Parser(self, text).rules()
        except LatticeError as error:
            error.line = error.line or text.count("\n", 0, self.place) + 1
            raise


def _stray(text: str) -> InputError:
    if text in "'\"":
        return InputError(f"a terminal opens with {text} and is never closed.")
    return InputError(f"found {text!r} where a symbol should be.", "Put terminals in quotes.")


class _Parser:
    def __init__(self, dialect: Dialect, text: str) -> None:
        self._dialect, self._tokens = dialect, dialect.scan(text)
        self._next = next(self._tokens)
        self._depth = 0
        self._terminal = cache(Terminal)

    def _take(self, kind: str) -> Token | None:
        if self._next.kind != kind:
            return None
        taken, self._next = self._next, next(self._tokens)
        return taken

    def rules(self) -> None:
        definitions = self._dialect.definitions
        while self._next.kind != "end of text":
            if self._take("end"):
                continue
            if not (head := self._take("head")):
                raise InputError("expected a nonterminal and then an arrow.", EXAMPLE)
            definitions.heads[head.value] = None
            for phrase, probability in self._alternatives():
                definitions.add(head.value, phrase, probability)
            if self._next.kind not in ("end", "head", "end of text"):
                raise _stray(str(self._next.value))

    def _alternatives(self) -> list[tuple[Phrase, float | None]]:
        alternatives = [self._sequence()]
        while self._take("bar"):
            alternatives.append(self._sequence())
        # The empty language adds nothing to the others.
        return [own for own in alternatives if own[0] != _EMPTY_LANGUAGE]

    def _sequence(self) -> tuple[Phrase, float | None]:
        parts: list[Part] = []
        probability = None
        while True:
            if self._next.kind in _BEGINNINGS:
                term = self._term()
                if self._next.kind == "minus" and self._take("minus"):
                    term = Difference((term,), (self._term(),))
                if not isinstance(term, Terminal) or term.text:
                    parts.append(term)
            elif stated := self._take("probability"):
                probability = stated.value
            else:
                return tuple(parts), probability

    def _term(self) -> Part:
        first = self._next
        if first.kind == "times" and self._take("times"):
            return counted_repeat(self._atom(), first.value, first.value)
        part = self._atom()
        if self._next.kind not in ("mark", "count"):
            is_bracketed = first == ("open", "(")
            return self._dialect.group(part) if is_bracketed and isinstance(part, Group) else part
        while token := self._take("mark") or self._take("count"):
            if token.kind == "count":
                part = counted_repeat(part, *token.value)
            else:
                inner = part.alternatives if isinstance(part, Group) and not part.mark else None
                part = Group(inner or ((part,),), token.value[0], len(token.value) > 1)
        return part

    def _atom(self) -> Part:
        kind, value = self._next
        if kind not in _BEGINNINGS or kind == "times":
            raise InputError("a symbol is missing.", EXAMPLE)
        self._next = next(self._tokens)
        if kind == "part":
            return cast("Part", value)
        if kind == "string":
            return self._range(value) if self._next.kind == "range" else self._terminal(value)
        return Difference((ANY,), (self._atom(),)) if kind == "not" else self._bracketed(value)

    def _range(self, first: str) -> Characters:
        last = self._take("range") and self._take("string")
        if not last or len(first) != 1 or len(last.value) != 1 or first > last.value:
            raise InputError("a range must run from one character up to another.")
        return Characters.in_ranges([(first, last.value)])

    def _bracketed(self, opening: str) -> Group:
        closing, mark = _BRACKETS[opening]
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise InputError(f"groups are nested more than {MAX_DEPTH} deep.")
        place, inner = self._dialect.place, self._alternatives()
        self._depth -= 1
        found = self._take("close")
        if not found or found.value[0] != closing:
            self._dialect.place = place
            raise InputError(f"a {opening} is never closed.", "If it is a terminal, quote it.")
        return Group(tuple(phrase for phrase, _ in inner), "+" if found.value == "}-" else mark)
