"""Which words are reserved, whether their case matters, and which other tokens are worth trying."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from lattice.learn.queries.tokens import common, settings
from lattice.learn.queries.tokens.classes import Fits
from lattice.learn.queries.tokens.lexicon import Lexicon, plain
from lattice.learn.queries.tokens.patterns import matches
from lattice.learn.queries.tokens.scanner import Piece, Scanned, place
from lattice.tokens import Sentence

_WORD = re.compile(r"[^\W\d]\w+")


class Keywords:
    """A word is a keyword where no other may stand, and anywhere if places of names refuse it.

    `_rigid` has the words that allowed no other spelling, and `_names` those that did. `_places`
    are those of the commonest class of names, with the strictest first.
    """

    def __init__(self, lexicon: Lexicon, accepts: Fits, scanned: Scanned) -> None:
        self._lexicon, self._accepts = lexicon, accepts
        uses = Counter(piece.token for pieces in scanned.values() for piece in pieces)
        commonest = max(lexicon.of_kind("Name"), key=uses.__getitem__, default="")
        lexicon.name = lexicon.name or commonest
        self._name, self._rigid, self._names = lexicon.name, dict[str, Fits](), dict[str, None]()
        places: dict[str, Fits] = {}
        for seed, pieces in scanned.items():
            for before, (start, end, token) in pairwise([Piece(0, 0, ""), *pieces]):
                if _WORD.fullmatch(token):
                    self._rigid.setdefault(token, place(accepts, seed, (start, end)))
                elif token == self._name:
                    self._names[seed[start:end]] = None
                    places.setdefault(before.token, place(accepts, seed, (start, end)))
        if cased := [word for word in self._rigid if word != word.swapcase()][: settings.TRIALS]:
            lexicon.ignores_case |= all(self._rigid[w](w[0] + w[1:].swapcase()) for w in cased)
        trials = [*filter(self._is_like_name, self._rigid)][: settings.TRIALS]
        trials += [*filter(self._is_likely, self._names)][: settings.TRIALS]
        self._places = list(places.values())[: settings.NAME_PLACES] if trials else []
        self._places.sort(key=lambda fits: sum(map(fits, trials)))
        self._refused = next((word for word in trials if not self._places[0](word)), None)
        self.is_reserved = cache(self._is_reserved)

    def _is_like_name(self, word: str) -> bool:
        return bool(self._name) and matches(self._lexicon.pattern(self._name), word)

    def _is_likely(self, word: str) -> bool:
        return word in self._rigid or word.lower() in common.KEYWORDS or word in common.LITERALS

    def _is_reserved(self, word: str) -> bool:
        """Whether the strictest places of names refuse a word. It is noted if all of them do."""
        strict = self._places[: min(settings.STRICT_PLACES, (len(self._places) + 2) // 3)]
        if not (strict and self._is_like_name(word)) or any(fits(word) for fits in strict):
            return False
        was_name = self._folded(word) in map(self._folded, self._names)
        if not was_name and not any(fits(word) for fits in reversed(self._places)):
            self._lexicon.reserved.add(self._folded(word))
        return True

    def _folded(self, word: str) -> str:
        return word.upper() if self._lexicon.ignores_case else word

    def _token(self, word: str) -> str:
        """A keyword's token. It is noted if the word may also be a name."""
        if self._is_like_name(word) and not self.is_reserved(word):
            self._lexicon.also[self._folded(word)] = self._name
        return self._folded(word)

    def tokens(self, scanned: Scanned) -> dict[str, Sentence]:
        """The tokens of each seed. A word that one has as a name is not left reserved."""
        found = {seed: tuple(self._marked(seed, p) for p in own) for seed, own in scanned.items()}
        for seed, tokens in found.items():
            for (start, end, _), token in zip(scanned[seed], tokens, strict=True):
                if plain(token) == self._name:
                    self._lexicon.reserved.discard(self._folded(seed[start:end]))
        return found

    def _marked(self, seed: str, piece: Piece) -> str:
        """A piece's token. `break` is a keyword, although a name may stand for it."""
        word = seed[piece.start : piece.end]
        if piece.token in self._rigid:
            return self._token(word)
        if piece.token != self._name or not (self._is_likely(word) and self.is_reserved(word)):
            return piece.token
        # In some places, as after a full stop, even a reserved word is a name.
        fits = place(self._accepts, seed, piece[:2])
        if self._refused and self._refused != word and fits(self._refused):
            return piece.token
        if word.lower() in map(str.lower, common.LITERALS):
            self._lexicon.reserved.add(self._folded(word))
        return self._token(word)

    def candidates(self, dictionary: Sequence[str]) -> list[str]:
        """Tokens that the seeds may lack: the dictionary's, or else those of common languages."""
        lexicon = self._lexicon
        # What opens a comment or a string would hide the rest of a question.
        comments = tuple(opener.strip() for opener in lexicon.comments)
        strings = [lexicon.pattern(token) for token in lexicon.of_kind("String")]
        tokens = (
            self._token(entry) if _WORD.fullmatch(entry) else entry
            for entry in filter(None, dictionary or self._common_tokens())
            if not entry.startswith(comments)
            and not any(matches(string, f"{entry}a{entry}") for string in strings)
        )
        return list(dict.fromkeys(tokens))

    def _common_tokens(self) -> Iterable[str]:
        lexicon = self._lexicon
        yield from (o for o in common.OPERATORS if lexicon.blanks or o[1:] in ("", "=", ">"))
        if self._rigid and lexicon.blanks:
            yield from filter(self.is_reserved, [*common.KEYWORDS, *common.LITERALS])
            yield from common.QUERY_KEYWORDS if lexicon.ignores_case else ()
            yield from () if self._name else common.LITERALS
