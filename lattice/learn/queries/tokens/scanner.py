"""Cutting seeds into tokens, by what the oracle lets stand in each place."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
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
# A string with escapes, one without, and one that holds its own quote but no space.
_STRINGS = [
    re.compile(rf"(\w{{0,3}}?)({opener}){inside}({closer})(?!{closer})", re.DOTALL)
    for opener, closer in (map(re.escape, pair) for pair in (*common.QUOTES, "//"))
    for inside in (rf"(?>\\.|{closer * 2}|.)*?", rf"(?>{closer * 2}|.)*?", r"\S*")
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


Scanned = dict[str, list[Piece]]


def place(accepts: Fits, seed: str, *spans: Span) -> Fits:
    """The test of whether a string may stand in all these spans of a seed at once."""
    cuts = [0, *(cut for span in spans for cut in span), len(seed)]
    rest = [seed[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True)]
    return lambda text: accepts(text.join(rest))


def ignored_characters(accepts: Fits, seeds: Sequence[str]) -> set[str]:
    """The letters and marks that a parser drops, which would pass for parts of any word."""

    def stands_anywhere(text: str) -> bool:
        return all(accepts(f" {seed}".replace(" ", f" {text} ").lstrip()) for seed in seeds)

    letters = Counter(filter(str.isalpha, "".join(seeds))).most_common(1)
    if not letters or stands_anywhere(letters[0][0]) or not stands_anywhere(""):
        return set()
    groups = [ascii_lowercase, ascii_uppercase, *common.NAME_MARKS]
    return {c for group in groups if stands_anywhere(group[0]) for c in group}


def _respellings(word: str) -> list[str]:
    """Words of the same shape. Where none may stand for it, a word is a keyword."""
    others = (
        word.translate(_NEXT),
        "".join(map(kind_of, word)).replace("1", "2"),
        re.sub("[0-9](?!.*[0-9])", lambda digit: digit[0].translate(_NEXT), word),
        word if word.isascii() and word.strip("_") else "b" * len(word),
    )
    return [other for other in dict.fromkeys(others) if other != word]


class Scanner:
    """Cuts a seed from left to right. `_before` is the last token.

    `_between` has the class found between two neighbours, which is reused without a question.
    `_refusals` counts how often a word allowed no other spelling, or a place no free text.
    """

    def __init__(self, classifier: Classifier, accepts: Fits, ignored: set[str]) -> None:
        self._classifier, self._lexicon, self._accepts = classifier, classifier.lexicon, accepts
        self._ignored = ignored
        self._between: dict[tuple[object, ...], str | None] = {}
        self._refusals: Counter[tuple[str, str]] = Counter()
        self._seed, self._before = "", ""

    def scan(self, seed: str) -> list[Piece]:
        """A seed's tokens. Comments and white space are left as they are written."""
        if self._holds(pieces := self._pieces(seed)):
            return pieces
        # Ask afresh at every place.
        for memory in (self._between, self._refusals, self._classifier.streaks):
            memory.clear()
        if self._holds(pieces := self._pieces(seed)):
            return pieces
        # Some classes hold only one at a time. Keep those that hold together.
        kept = [piece._replace(token=seed[piece.start : piece.end]) for piece in pieces]
        for at, piece in enumerate(pieces):
            if self._holds(trial := [*kept[:at], piece, *kept[at + 1 :]]):
                kept = trial
        return kept

    def _holds(self, pieces: list[Piece]) -> bool:
        """Whether the seed is still accepted with other strings for all its classes."""
        texts = self._lexicon.texts(tuple(piece.token for piece in pieces))
        return texts is not None and self._accepts("".join(texts))

    def _pieces(self, seed: str) -> list[Piece]:
        self._seed, self._before = seed, ""
        pieces: list[Piece] = []
        closing: dict[int, Piece] = {}
        while (start := pieces[-1].end if pieces else 0) < len(seed):
            end = self._piece_end(start)
            piece = (
                closing.get(start)
                or self._comment(start)
                or self._string(start)
                or self._text(start, end)
                or self._number(start, end, r".+")
                or self._known_name(start)
                or self._number(start, end, r"\d+\.\d+")
                or self._number(start, end, r"\d+")
                or self._word(start, end, closing)
                or Piece(start, end, seed[start:end])
            )
            pieces.append(piece)
            self._before = self._before.rstrip() + " " if piece.token.isspace() else piece.token
        return pieces

    def _fits(self, *spans: Span) -> Fits:
        return place(self._accepts, self._seed, *spans)

    def _word_fits(self, *spans: Span) -> Fits:
        fits = self._fits(*spans)
        return lambda text: self._ignored.isdisjoint(text) and fits(text)

    def _piece_end(self, start: int) -> int:
        piece = _PIECE.match(self._seed, start)
        return piece.end() if piece else start

    def _remembered(self, kind: str, span: Span, find: Callable[[], str | None]) -> Piece | None:
        following = self._seed[span[1] : self._piece_end(span[1]) + 1]
        key = kind, self._before, following[:1].isspace(), kind_of(following.lstrip()[:1])
        token = self._between.get(key)
        if token is None or not matches(self._lexicon.pattern(token), self._seed[slice(*span)]):
            token = self._between[key] = find()
        return None if token is None else Piece(*span, token)

    def _comment(self, start: int) -> Piece | None:
        for opener, pattern in self._lexicon.comments.items():
            closer = dict(common.COMMENTS).get(opener, "").strip()
            end = "" if closer else r"(?![^\r\n])"
            found = re.compile(f"({pattern}){end}").match(self._seed, start)
            if found and self._fits(found.span())(opener + JUNK + closer):
                return Piece(start, found.end(), found[0])
        return None

    def _text(self, start: int, end: int) -> Piece | None:
        """Free text runs for as long as junk may be put into it."""
        seed, key = self._seed, (self._before, kind_of(self._seed[start]))
        fits = self._fits((start, start))
        # At the end of a line comment, junk would only be more of the comment.
        if self._lexicon.comment_of(self._before + JUNK):
            return None
        trials = settings.REFUSALS if self._lexicon.of_kind("Text") else 1
        if self._refusals[key] >= trials or not fits(JUNK):
            self._refusals[key] += 1
            return None
        token = self._classifier.text(lambda text: fits(text + "a"))
        found = token and re.compile(self._lexicon.pattern(token)).match(seed, start)
        if not token or not found:
            return None
        last = start
        while last < end <= found.end():
            if self._fits((end, end))(JUNK):
                last = end
            elif found.re.fullmatch(seed, start, end) or end == len(seed):
                break
            end = self._piece_end(end)
        return Piece(start, last, token) if last > start else None

    def _string(self, start: int) -> Piece | None:
        for found in filter(None, (string.match(self._seed, start) for string in _STRINGS)):
            find = partial(self._string_class, found.span(), *found.groups())
            if piece := self._remembered(found[1] + found[2], found.span(), find):
                return piece
        return None

    def _string_class(self, span: Span, prefix: str, opener: str, closer: str) -> str | None:
        fits, text = self._fits(span), self._seed[slice(*span)]
        bare = text.removeprefix(prefix)
        if opener in ("/", "[[") and not fits(f"{opener}a @# a{closer}"):
            return None
        # What seems a prefix may be a keyword, as in not"a".
        if fits(text.removesuffix(closer)) or (prefix and fits(f"{prefix} {bare}")):
            return None
        return self._classifier.string(fits, prefix + opener, closer, text)

    def _number(self, start: int, end: int, shape: str) -> Piece | None:
        """The number that begins here, as far as it has this shape."""
        whole = _NUMBER.match(self._seed, start)
        if not (found := whole and re.match(shape, whole[0])):
            return None
        span = start, start + found.end()
        # Beside a full stop, as in a version, a fraction would be two numbers.
        is_part = self._seed.endswith(".", 0, start) or self._seed.startswith(".", span[1])
        if is_part and "." in found[0]:
            return None
        return self._remembered("number", span, partial(self._number_class, span, end, is_part))

    def _number_class(self, span: Span, word_end: int, is_part: bool) -> str | None:
        fits, text = self._word_fits(span), self._seed[slice(*span)]
        if not text.isdigit() and not fits("1"):
            return None
        # Where letters and digits mix, as in a colour or a path, this is a word.
        as_word, word = self._word_fits((span[0], word_end)), self._seed[span[0] : word_end]
        longer = (word[:-1] or "1") + "a" if word.isdigit() else word + word
        with_letters = "a" + word[1:], word[:-1] + "a"
        is_mixed = as_word(longer) or (len(word) > 1 and all(map(as_word, with_letters)))
        if is_mixed and not as_word("1.5"):
            return None
        return self._classifier.number(lambda t: not (is_part and "." in t) and fits(t), text)

    def _known_name(self, start: int) -> Piece | None:
        """A name of a known class that begins with a mark or a digit, as in $el or 2nd."""
        for token in () if self._seed[start].isalpha() else self._lexicon.of_kind("Name"):
            end = self._name_end(token, start)
            stand_in = self._lexicon.classes[token].stand_ins[0]
            if any(map(str.isalpha, self._seed[start:end])) and self._fits((start, end))(stand_in):
                return Piece(start, end, token)
        return None

    def _name_end(self, token: str, start: int) -> int:
        """A name may go on past a mark, as in first-name."""
        name = re.compile(self._lexicon.pattern(token) + r"(?!\w)")
        return found.end() if (found := name.match(self._seed, start)) else start

    def _word(self, start: int, end: int, closing: dict[int, Piece]) -> Piece | None:
        word = self._seed[start:end]
        if not re.match(r"\w", word) or self._refusals[word, "alone"] >= settings.REFUSALS:
            return None
        for spans in self._places(start, end):
            fits = self._word_fits(*spans)
            if any(map(fits, _respellings(word))):
                break
            self._refusals[word, "tied"] += len(spans) - 1
        else:
            self._refusals[word, "alone"] += 1
            return None
        find = partial(self._classifier.name, fits, word)
        if not (piece := self._remembered("tied" if spans[1:] else "word", (start, end), find)):
            return None
        end = max(end, self._name_end(piece.token, start))
        if len(spans) == 1:
            return Piece(start, end, piece.token)
        later = spans[1][0]
        closing[later] = Piece(later, later + end - start, piece.token + CLOSING)
        del self._refusals[word, "tied"]
        return Piece(start, end, piece.token + OPENING)

    def _places(self, start: int, end: int) -> Iterator[list[Span]]:
        """A word by itself, and then with each later one that it may be tied to."""
        word = self._seed[start:end]
        yield [(start, end)]
        for found in re.compile(rf"(?<!\w){word}(?!\w)").finditer(self._seed, end):
            if self._refusals[word, "tied"] < settings.TIE_TRIALS:
                yield [(start, end), found.span()]
