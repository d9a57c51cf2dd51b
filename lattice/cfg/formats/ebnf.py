"""EBNF as in the W3C's XML specification, section 6: `.ebnf`."""

import re
from itertools import groupby

from lattice.cfg.formats.compact import CharacterClass, compact_rules
from lattice.cfg.formats.notation import Notation, bracketed, distinct, exportable, identifier
from lattice.cfg.grammar import Grammar

WORDS_REMARK = "/* White space stands between the terminals. */"


def as_ebnf(grammar: Grammar) -> str:
    """The rules, those of the start symbol first."""
    grammar = exportable(grammar)
    rules = compact_rules(grammar)
    names = distinct(rules, identifier)

    def literals(texts: list[str]) -> list[str]:
        if grammar.tokens == "chars":
            return _strings("".join(texts))
        pieces = map(_strings, texts)
        return [word[0] if len(word) == 1 else f"({' '.join(word)})" for word in pieces]

    notation = Notation(names.__getitem__, literals, _class, '""')
    lines = [notation.rule(f"{names[name]} ::=", own) for name, own in rules.items()]
    return "\n".join([*([WORDS_REMARK] if grammar.tokens == "words" else []), *lines, ""])


def _strings(text: str) -> list[str]:
    """The notation has no escapes: a string cannot hold its own quote, or an unseen character."""
    pieces = []
    for is_printable, run in groupby(text, str.isprintable):
        if is_printable:
            strings = re.findall("""[^"]+$|[^']+|[^"]+""", "".join(run))
            pieces += [f"'{string}'" if '"' in string else f'"{string}"' for string in strings]
        else:
            pieces += map(_code, run)
    return pieces


def _code(character: str) -> str:
    return f"#x{ord(character):X}"


def _class(characters: CharacterClass) -> str:
    text = bracketed(characters, _in_class)
    # A digit or a letter up to F would be read as part of a code before it.
    return (
        bracketed(characters, _code)
        if re.search(r"\0[0-9A-Fa-f]", text)
        else text.replace("\0", "")
    )


def _in_class(character: str) -> str:
    """The character, or its code with a NUL to mark where that ends."""
    is_plain = character.isprintable() and character not in "[]^-# "
    return character if is_plain else _code(character) + "\0"
