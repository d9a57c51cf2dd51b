"""The two ways to cut text into tokens, and to put it together again."""

import unicodedata
from collections.abc import Sequence
from typing import Literal

Sentence = tuple[str, ...]
Tokens = Literal["words", "chars"]

EMPTY = "λ"


def split(text: str | Sequence[str], tokens: Tokens = "words") -> Sentence:
    """Words are split at white space and normalised to NFC; characters are taken as they are.

    A sequence of tokens is already split.

    >>> split("the  man"), split("a b", "chars")
    (('the', 'man'), ('a', ' ', 'b'))
    """
    if not isinstance(text, str) or tokens == "chars":
        return tuple(text)
    return tuple(unicodedata.normalize("NFC", text).split())


def join(sentence: Sequence[str], tokens: Tokens = "words") -> str:
    """The text of a sentence: the inverse of `split`."""
    return ("" if tokens == "chars" else " ").join(sentence)


def show(sentence: Sequence[str], tokens: Tokens = "words") -> str:
    """The text of a sentence for a reader, who could not see the empty one."""
    return join(sentence, tokens) or EMPTY
