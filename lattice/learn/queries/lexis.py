"""How the sentences of a language fall into pieces: keywords, other words and single marks."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from itertools import accumulate, groupby
from string import ascii_lowercase, ascii_uppercase

OPENERS, CLOSERS = ("(", "[", "{"), (")", "]", "}")
BLANKS = re.compile(r"\s+")
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_ALPHABETS = ascii_lowercase + "a" + ascii_uppercase + "A"
# So few letters make a formal language such as aⁿbⁿ, in which no run of letters is a word.
_FORMAL_ALPHABET = 4
_LONGEST_KEYWORD = 24


class Lexis:
    """The keywords of a language, and the `pairs` of marks, such as quotes, that act as brackets.

    A `glued` keyword may touch a letter; the others are whole runs of letters. A formal language
    such as aⁿbⁿ has no words at all.
    """

    def __init__(
        self,
        keywords: Collection[str] = (),
        glued: Collection[str] = (),
        pairs: Collection[str] = (),
        has_words: bool = True,
    ) -> None:
        self.closers = dict(zip(OPENERS, CLOSERS, strict=True)) | {p[0]: p[1] for p in pairs}
        self.keywords = frozenset(keywords)
        self.has_words = has_words
        self.glued = frozenset(glued)

    @cached_property
    def _piece(self) -> re.Pattern[str]:
        longest_first = sorted(self.keywords, key=lambda word: (-len(word), word))
        keyword = "|".join(
            word if word in self.glued else rf"(?<![^\W\d_]){word}(?![^\W\d_])"
            for word in longest_first
        )
        keyword = keyword or "(?!)"
        return re.compile(rf"{keyword}|(?:(?!{keyword})[^\W_])+|.", re.DOTALL)

    def pieces(self, text: str) -> list[str]:
        """The keywords, other runs of letters and digits, and single characters of a text."""
        return self._piece.findall(text)

    def boundaries(self, text: str) -> list[int]:
        """The positions between pieces, with both ends."""
        return [0, *accumulate(map(len, self.pieces(text)))]

    def literals(self, text: str) -> list[str]:
        """The text as whole keywords and single characters."""
        return [
            part
            for piece in self.pieces(text)
            for part in ([piece] if piece in self.keywords else piece)
        ]

    def canonical(self, text: str) -> str:
        """The text with one space between any two words, and no other white space."""
        pieces = self.pieces(text)
        return tight(" ".join(pieces))

    def is_word(self, text: str) -> bool:
        """Whether this is a name or a number, and not a keyword."""
        return self.has_words and text.isalnum() and text not in self.keywords

    def kind(self, piece: str) -> str:
        """What a piece has in common with others that probably stand where it does."""
        if piece in self.keywords or not piece.isalnum():
            return piece
        return "0" if piece[0].isdigit() else "A" if piece[0].isupper() else "a"

    def shape(self, text: str) -> list[str]:
        """The kind of each piece, between two ends. A space counts as part of the next piece."""
        kinds, space = [""], ""
        for piece in self.pieces(text):
            if piece == " ":
                space += piece
            else:
                kinds.append(space + self.kind(piece))
                space = ""
        return [*kinds, space]

    def is_balanced(self, text: Iterable[object]) -> bool:
        """Whether its brackets and quotes pair up. A phrase seldom holds half a pair."""
        expected: list[str] = []
        for mark in text:
            if expected and mark == expected[-1]:
                expected.pop()
            elif isinstance(mark, str) and mark in self.closers:
                expected.append(self.closers[mark])
            elif mark in self.closers.values():
                return False
        return not expected


def tight(text: str) -> str:
    """The text with no white space, except for one space between two words."""
    return BLANKS.sub(least_space, text)


def least_space(blank: re.Match[str]) -> str:
    """What must be left of some white space to keep its neighbours apart."""
    text, start, end = blank.string, blank.start(), blank.end()
    return (
        " " if text[max(0, start - 1) : start].isalnum() and text[end : end + 1].isalnum() else ""
    )


def find_lexis(seeds: Sequence[str], accepts: Callable[[str], bool]) -> Lexis:
    """Find the keywords: runs of letters in which the oracle lets none be changed."""
    pairs = [
        pair
        for pair in ("<>", '""', "''")
        if all(Lexis(pairs=[pair]).is_balanced(c for c in seed if c in pair) for seed in seeds)
    ]
    alphabet = set("".join(seeds))
    if sum(map(str.isalpha, alphabet)) <= _FORMAL_ALPHABET:
        return Lexis(pairs=pairs, has_words=len(alphabet) > 2 * _FORMAL_ALPHABET)
    seen: set[str] = set()
    keywords: list[str] = []
    glued: list[str] = []
    for seed in seeds:
        for match in _LETTERS.finditer(seed):
            word = match[0]
            if word in seen:
                continue
            seen.add(word)
            left, right = seed[: match.start()], seed[match.end() :]
            if not accepts(left + _changed(word, 0, len(word) - 1) + right):
                rigid = _rigid_runs(word, left, right, accepts)
                keywords += rigid
                glued += [run for run in rigid if run != word]
    return Lexis(keywords, glued, pairs)


def _rigid_runs(word: str, left: str, right: str, accepts: Callable[[str], bool]) -> list[str]:
    if len(word) > _LONGEST_KEYWORD:
        return []
    free = [accepts(left + _changed(word, place) + right) for place in range(len(word))]
    runs = groupby(zip(word, free, strict=True), key=lambda pair: pair[1])
    rigid = ("".join(letter for letter, _ in run) for is_free, run in runs if not is_free)
    return [run for run in rigid if len(run) > 1]


def _changed(word: str, *places: int) -> str:
    """The word with the letters at these places moved on by one in the alphabet."""
    return "".join(
        _ALPHABETS[_ALPHABETS.find(letter) + 1] if place in places else letter
        for place, letter in enumerate(word)
    )
