"""Cutting seeds into tokens, by what the oracle lets stand in each place."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from lattice.learn.queries.tokens import common, settings
from lattice.learn.queries.tokens.classes import Fits
from lattice.learn.queries.tokens.classifier import Classifier
from lattice.learn.queries.tokens.lexicon import CLOSING, JUNK, OPENING
from lattice.learn.queries.tokens.patterns import kind_of, matches

_PIECE = re.compile(r"\w+|[ \t]+|\r\n|.|$", re.DOTALL)
_NUMBER = re.compile(r"((?<![\w.)\]])\.)?[0-9]([eEpP][+-][0-9]|\w|\.(?!\.))*")
# A string with escapes, and one without.
_STRINGS = [
    re.compile(rf"(\w{{0,2}}?)({re.escape(opener)})(?:{item})*?({re.escape(closer)})", re.DOTALL)
    for opener, closer in common.QUOTES
    for item in (r"\\.|[^\\]", ".")
]
_NEXT = str.maketrans(
    ascii_lowercase + ascii_uppercase + digits,
    "".join(group[1:] + group[0] for group in (ascii_lowercase, ascii_uppercase)) + "1234567891",
)

Span = tuple[int, int]


class Piece(NamedTuple):
    """seed[start:end] is this token."""

    start: int
    end: int
    token: str


def respellings(word: str) -> list[str]:
    """Words of the same shape. Where none may stand for it, a word is a keyword."""
    others = (
        word.translate(_NEXT),
        "".join(map(kind_of, word)).replace("1", "2"),
        re.sub("[0-9]", lambda digit: digit[0].translate(_NEXT), word),
        word if word.isascii() and word.strip("_") else "b" * len(word),
    )
    return [other for other in dict.fromkeys(others) if other != word]


class Scanner:
    """What was found between the same two neighbours is reused without a question."""

    def __init__(self, classifier: Classifier, accepts: Fits) -> None:
        self.classifier, self.lexicon, self.accepts = classifier, classifier.lexicon, accepts
        self._between: dict[tuple[object, ...], str | None] = {}
        self._refusals: Counter[tuple[str, str]] = Counter()
        self._seed, self._before = "", ""

    def forget(self) -> None:
        """Ask afresh at every place."""
        self._between.clear()
        self._refusals.clear()
        self.classifier.streaks.clear()

    def fits(self, seed: str, *spans: Span) -> Fits:
        """The test of whether a string may stand in these places of a seed."""
        cuts = [0, *(cut for span in spans for cut in span), len(seed)]
        rest = [seed[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True)]
        return lambda text: self.accepts(text.join(rest))

    def scan(self, seed: str) -> list[Piece]:
        """A seed's tokens. Comments and white space are left as they are written."""
        self._seed, self._before = seed, ""
        pieces: list[Piece] = []
        closing: dict[int, Piece] = {}
        while (start := pieces[-1].end if pieces else 0) < len(seed):
            end = self._piece_end(start)
            piece = (
                closing.get(start)
                or self._comment(start)
                or self._text(start, end)
                or self._string(start)
                or self._number(start, end)
                or self._word(start, end, closing)
                or Piece(start, end, seed[start:end])
            )
            pieces.append(piece)
            self._before = self._before.rstrip() + " " if piece.token.isspace() else piece.token
        return pieces

    def blank(self, seed: str, piece: Piece, before: str) -> str | None:
        """The class of some white space, in a language that does not skip it."""
        key = piece.token, before, kind_of(seed[piece.end : piece.end + 1])
        if key not in self._between:
            self._between[key] = self.classifier.blank(self.fits(seed, piece[:2]), piece.token)
        return self._between[key]

    def _piece_end(self, start: int) -> int:
        piece = _PIECE.match(self._seed, start)
        return piece.end() if piece else start

    def _remembered(self, kind: str, span: Span, find: Callable[[], str | None]) -> Piece | None:
        following = self._seed[span[1] : self._piece_end(span[1]) + 1]
        key = kind, self._before, following[:1].isspace(), kind_of(following.lstrip()[:1])
        token = self._between.get(key)
        if token is None or not matches(self.lexicon.pattern(token), self._seed[slice(*span)]):
            token = self._between[key] = find()
        return None if token is None else Piece(*span, token)

    def _comment(self, start: int) -> Piece | None:
        for opener, pattern in self.lexicon.comments.items():
            if found := re.compile(pattern).match(self._seed, start):
                inside = start + len(opener)
                if self.fits(self._seed, (inside, inside))(JUNK):
                    return Piece(start, found.end(), found[0])
        return None

    def _text(self, start: int, end: int) -> Piece | None:
        """Free text runs for as long as junk may be put into it."""
        seed, key = self._seed, (self._before, kind_of(self._seed[start]))
        fits = self.fits(seed, (start, start))
        has_text = any(map(self.lexicon.is_text, self.lexicon.classes))
        if self._refusals[key] > has_text or not fits(JUNK):
            self._refusals[key] += 1
            return None
        token = self.classifier.text(lambda text: fits(text + "a"))
        found = token and re.compile(self.lexicon.pattern(token)).match(seed, start)
        if not token or not found:
            return None
        last = start
        while last < end <= found.end():
            if self.fits(seed, (end, end))(JUNK):
                last = end
            elif found.re.fullmatch(seed, start, end) or end == len(seed):
                break
            end = self._piece_end(end)
        return Piece(start, last, token) if last > start else None

    def _string(self, start: int) -> Piece | None:
        for found in filter(None, (string.match(self._seed, start) for string in _STRINGS)):
            # A doubled quote may be an escape.
            end = found.end()
            while (more := found.re.match(self._seed, end)) and not more[1]:
                end = more.end()
            for span in dict.fromkeys([(start, end), found.span()]):
                find = partial(self._string_class, span, *found.groups())
                if piece := self._remembered(found[1] + found[2], span, find):
                    return piece
        return None

    def _string_class(self, span: Span, prefix: str, opener: str, closer: str) -> str | None:
        fits, text = self.fits(self._seed, span), self._seed[slice(*span)]
        bare = text.removeprefix(prefix)
        if fits(text.removesuffix(closer)) or (prefix and not fits(bare)):
            return None
        if opener != closer and not fits(opener + JUNK + closer):
            return None
        token = self.classifier.string(fits, prefix + opener, closer, text)
        # Where only one word may be quoted, as in encoding="UTF-8", the whole is a keyword.
        return token or (text if re.fullmatch(r".[\w.-]+.", bare) else None)

    def _number(self, start: int, end: int) -> Piece | None:
        if found := _NUMBER.match(self._seed, start):
            shorter = (re.match(pattern, found[0]) for pattern in (r"\d+\.\d+", r"\d+"))
            for text in dict.fromkeys([found[0], *(match[0] for match in shorter if match)]):
                span = start, start + len(text)
                if "." in text and self._touches_stop(span):
                    continue
                if piece := self._remembered("0", span, partial(self._number_class, span, end)):
                    return piece
        return None

    def _touches_stop(self, span: Span) -> bool:
        """Beside a full stop, as in a version, a fraction would be two numbers."""
        return self._seed.endswith(".", 0, span[0]) or self._seed.startswith(".", span[1])

    def _number_class(self, span: Span, word_end: int) -> str | None:
        fits, text = self.fits(self._seed, span), self._seed[slice(*span)]
        if not text.isdigit() and not fits("1"):
            return None
        # Where letters and digits mix, as in a colour or a path, this is a word.
        as_word, word = self.fits(self._seed, (span[0], word_end)), self._seed[span[0] : word_end]
        is_mixed = as_word((word[:-1] or "1") + "a" if word.isdigit() else word + word) or (
            len(word) > 1 and as_word("a" + word[1:]) and as_word(word[:-1] + "a")
        )
        if is_mixed and not as_word("1.5"):
            return None
        is_part = self._touches_stop(span)
        return self.classifier.number(lambda t: not (is_part and "." in t) and fits(t), text)

    def _word(self, start: int, end: int, closing: dict[int, Piece]) -> Piece | None:
        seed, word = self._seed, self._seed[start:end]
        if not re.match(r"\w", word) or self._refusals[word, "alone"] >= settings.REFUSALS:
            return None
        for spans in self._places(start, end):
            fits = self.fits(seed, *spans)
            if respelt := next(filter(fits, respellings(word)), None):
                break
            self._refusals[word, "tied"] += len(spans) - 1
        else:
            self._refusals[word, "alone"] += 1
            return None
        find = partial(self.classifier.name, fits, word, respelt)
        if not (piece := self._remembered("a" * len(spans), (start, end), find)):
            return None
        # A name may go on past a mark, as in first-name.
        longest = re.compile(self.lexicon.pattern(piece.token) + r"(?!\w)").match(seed, start)
        end = max(end, longest.end() if longest else 0)
        for later, _ in spans[1:]:
            closing[later] = Piece(later, later + end - start, piece.token + CLOSING)
            del self._refusals[word, "tied"]
        return Piece(start, end, piece.token + OPENING * (len(spans) > 1))

    def _places(self, start: int, end: int) -> Iterator[list[Span]]:
        """A word by itself, and then with each later one that it may be tied to."""
        word = self._seed[start:end]
        yield [(start, end)]
        for found in re.compile(rf"(?<!\w){word}(?!\w)").finditer(self._seed, end):
            if self._refusals[word, "tied"] < settings.TIE_TRIALS:
                yield [(start, end), found.span()]
