"""The two ways to cut text into tokens, and to put it together again."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from lattice.errors import InputError

Sentence = tuple[str, ...]
Tokens = Literal["words", "chars"]

T = TypeVar("T")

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


@dataclass(frozen=True)
class Preprocessing:
    """What was done to a corpus's text as it was read, so that new text can be treated alike.

    Attributes
    ----------
    lowercase : bool
        Whether capitals were folded.
    prose : bool
        Whether punctuation was split off the words.
    rare : int or None
        Words seen fewer times than this were replaced by a token for their category.
    stand_ins : mapping of str to str
        The token that replaced each of those words.

    Examples
    --------
    >>> Preprocessing(lowercase=True, prose=True, stand_ins={"yak": "⟨cow⟩"}).split("A yak!")
    ('a', '⟨cow⟩', '!')
    """

    lowercase: bool = False
    prose: bool = False
    rare: int | None = None
    stand_ins: Mapping[str, str] = field(default_factory=dict, hash=False, repr=False)

    def split(self, text: str | Sequence[str], tokens: Tokens = "words") -> Sentence:
        """Cut one sentence into the tokens that the corpus would have held.

        Parameters
        ----------
        text : str or sequence of str
            The sentence, as text or already cut.
        tokens : {"words", "chars"}
            What the sentence is made of.

        Returns
        -------
        tuple of str

        Examples
        --------
        >>> Preprocessing(lowercase=True).split("Ab", "chars")
        ('a', 'b')
        """
        if isinstance(text, str) and self.prose and tokens == "words":
            text = self._with_words_apart(text)
        if self.lowercase:
            text = text.lower() if isinstance(text, str) else [token.lower() for token in text]
        sentence = split(text, tokens)
        return tuple(map(self.stand_ins.get, sentence, sentence)) if self.stand_ins else sentence

    def _with_words_apart(self, text: str) -> str:
        """Spaces at the word boundaries of Unicode's Annex 29, except within a stand-in."""
        import regex

        return " ".join(regex.findall(r"(?wV1)⟨\S+?⟩|\S+?(?:\b|(?=\s)|\Z)", text))

    def as_json(self) -> dict[str, Any]:
        """Give the settings that are not the defaults, for a saved file.

        Returns
        -------
        dict

        Examples
        --------
        >>> Preprocessing(prose=True).as_json()
        {'prose': True}
        """
        return {name: value for name, value in vars(self).items() if value}

    @staticmethod
    def from_json(saved: Any) -> "Preprocessing":
        """Restore the settings from a saved file.

        Parameters
        ----------
        saved : dict
            What `as_json` gave.

        Returns
        -------
        Preprocessing

        Raises
        ------
        InputError
            If a setting is unknown, or of the wrong type.

        Examples
        --------
        >>> Preprocessing.from_json({"prose": True}).prose
        True
        """
        kinds = {"lowercase": bool, "prose": bool, "rare": int, "stand_ins": dict}
        if (
            not isinstance(saved, dict)
            or any(type(value) is not kinds.get(name) for name, value in saved.items())
            or any(not isinstance(token, str) for token in saved.get("stand_ins", {}).values())
        ):
            raise InputError("the record of how the sentences were read is damaged.")
        return Preprocessing(**saved)


def many(sentences: Iterable[T]) -> Iterable[T]:
    """Refuse one string, whose characters would silently be taken for sentences."""
    if isinstance(sentences, str):
        raise TypeError("expected a list of sentences, not one string")
    return sentences
