"""Sentences of words, written as strings, so that one learner serves both kinds of token."""

from collections.abc import Iterable

from lattice.learn.queries.lexis import CLOSERS, OPENERS
from lattice.tokens import Sentence

_PRIVATE_USE = 0xF0000


class Script:
    """One character for each token. Characters and brackets stand for themselves."""

    def __init__(self, vocabulary: Iterable[str], words: bool) -> None:
        self.words = words
        self._character = {
            token: chr(_PRIVATE_USE + number) if words and token not in OPENERS + CLOSERS else token
            for number, token in enumerate(sorted(vocabulary))
        }
        self._token = {character: token for token, character in self._character.items()}
        self.alphabet = "".join(self._token)

    def can_write(self, sentence: Sentence) -> bool:
        """Any character can be written, but only the words of the vocabulary."""
        return not self.words or all(token in self._character for token in sentence)

    def write(self, sentence: Sentence) -> str:
        """The string that stands for a sentence."""
        return "".join(map(self._character.__getitem__, sentence) if self.words else sentence)

    def read(self, text: str) -> Sentence:
        """The sentence that a string stands for."""
        return tuple(map(self._token.__getitem__, text)) if self.words else tuple(text)
