"""Tokens as a reader sees them: bare where that is plain, and in quotes where it is not."""

from lattice.tokens import EMPTY, Sentence, Tokens, join, show


def escaped(text: str, special: str) -> str:
    r"""Text with a backslash before each special character, and with codes for unseen ones.

    >>> print(escaped('a"\n\x00', '"'))
    a\"\n\x00
    """
    return "".join(
        f"\\{character}"
        if character in special or character == "\\"
        else character
        if character.isprintable()
        else repr(character)[1:-1]
        for character in text
    )


def quoted(text: str) -> str:
    """Text in double quotes, or in single ones if that saves a backslash."""
    mark = "'" if '"' in text and "'" not in text else '"'
    return mark + escaped(text, mark) + mark


def shown(text: str, reserved: str = "") -> str:
    """The text itself, unless it could be overlooked, or mistaken for notation."""
    is_plain = text.isprintable() and text not in ("", EMPTY) and text[0] not in "\"'"
    return text if is_plain and not set(text) & {" ", *reserved} else quoted(text)


def shown_sentence(sentence: Sentence, tokens: Tokens) -> str:
    """Characters are put in quotes, so that their spaces and line ends can be seen."""
    return quoted(join(sentence, tokens)) if tokens == "chars" else show(sentence)
