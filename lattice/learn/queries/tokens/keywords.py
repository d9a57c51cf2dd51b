"""Which words are reserved, whether their case matters, and which other tokens are worth trying."""

import re
from collections.abc import Iterable, Iterator

from lattice.learn.queries.tokens import common, settings
from lattice.learn.queries.tokens.classes import Fits
from lattice.learn.queries.tokens.lexicon import SPECIAL, plain
from lattice.learn.queries.tokens.patterns import matches
from lattice.learn.queries.tokens.scanner import Piece, Scanner, respellings

_WORD = re.compile(r"[^\W\d]\w+")


class Keywords:
    """The words that allowed no other spelling, and the places of names that refuse one of them."""

    def __init__(self, scanner: Scanner, scanned: dict[str, list[Piece]]) -> None:
        self._lexicon = lexicon = scanner.lexicon
        rigid: dict[str, Fits] = {}
        places: dict[tuple[str, str], tuple[str, Fits, str]] = {}
        for seed, pieces in scanned.items():
            before = ""
            for start, end, token in pieces:
                if _WORD.fullmatch(token):
                    rigid.setdefault(token, scanner.fits(seed, (start, end)))
                elif token.startswith(SPECIAL + "Name") and token == plain(token):
                    place = token, scanner.fits(seed, (start, end)), seed
                    places.setdefault((before, token), place)
                before = before if token.isspace() else token
        self._rigid = rigid
        cased = [word for word in rigid if word != word.swapcase()][: settings.TRIALS]
        if cased:
            lexicon.ignores_case |= all(rigid[w](w[0] + w[1:].swapcase()) for w in cased)
        trials = [*rigid][: settings.TRIALS]
        self._places = list(places.values())[: settings.NAME_PLACES]
        self._places.sort(key=lambda place: -sum(_refuses(place[1], word) for word in trials))

    def token(self, word: str) -> str:
        """A keyword's token. It is noted if the word may also be a name."""
        token = word.upper() if self._lexicon.ignores_case else word
        if not self.is_reserved(word):
            for name, fits in self._strictest(word):
                if matches(self._lexicon.pattern(name), word) and fits(word):
                    self._lexicon.also.setdefault(token, name)
        return token

    def is_reserved(self, word: str) -> bool:
        """Whether a place that takes names like it refuses this one."""
        return any(
            matches(self._lexicon.pattern(name), word) and _refuses(fits, word)
            for name, fits in self._strictest(word)
        )

    def _strictest(self, word: str) -> list[tuple[str, Fits]]:
        """Places of names, if possible in seeds that lack the word: names may have to differ."""
        is_in = re.compile(rf"\b{word}\b").search
        places = [(name, fits) for name, fits, seed in self._places if not is_in(seed)]
        if not places and word in (*common.KEYWORDS, *common.LITERALS):
            places = [(name, fits) for name, fits, _ in self._places]
        return places[: settings.STRICT_PLACES]

    def marked(self, seed: str, pieces: Iterable[Piece]) -> Iterator[Piece]:
        """The pieces, with each keyword as its token: a reserved word is one wherever it stands."""
        for piece in pieces:
            word = seed[piece.start : piece.end]
            is_name = piece.token.startswith(SPECIAL + "Name") and piece.token == plain(piece.token)
            if _WORD.fullmatch(word) and (
                piece.token == word or (is_name and self._rigid and self.is_reserved(word))
            ):
                piece = piece._replace(token=self.token(word))
            yield piece

    def candidates(self, dictionary: Iterable[str]) -> list[str]:
        """Tokens that the seeds may lack: the dictionary's, or else those of common languages."""
        lexicon = self._lexicon
        offered = list(dictionary)
        if not offered:
            offered = [o for o in common.OPERATORS if lexicon.blanks or o[1:] in ("", "=", ">")]
            if self._rigid and lexicon.blanks:
                offered += filter(self.is_reserved, [*common.KEYWORDS, *common.LITERALS])
                offered += common.QUERY_KEYWORDS * lexicon.ignores_case
                offered += common.LITERALS * (not self._places)
        # What opens a comment would hide the rest of a question.
        hiding = tuple(opener.strip() for opener in lexicon.comments)
        tokens = (self.token(t) if _WORD.fullmatch(t) else t for t in offered)
        return [t for t in dict.fromkeys(tokens) if t and not t.startswith(hiding)]


def _refuses(fits: Fits, word: str) -> bool:
    return not fits(word) and any(map(fits, respellings(word)[:1]))
