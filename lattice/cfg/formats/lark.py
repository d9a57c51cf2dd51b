"""The notation of lark, `.lark`, for its default Earley parser."""

from lattice.cfg.formats.compact import CharacterClass, compact_rules
from lattice.cfg.formats.notation import Notation, bracketed, distinct, exportable, identifier
from lattice.cfg.grammar import Grammar
from lattice.cfg.quoting import escaped

WORD_ENDS = r"""
// A word ends at white space, so "ab" is not taken for "a b".
_END: /(?!\S)/
%ignore /\s+/
"""


def as_lark(grammar: Grammar) -> str:
    """A grammar that parses the text of the same sentences."""
    grammar = exportable(grammar)
    rules = compact_rules(grammar)
    names = distinct(rules, lambda name: identifier(name).lower(), reserved=["start"])
    words = distinct(grammar.terminals, lambda text: identifier(text).upper())

    def literals(texts: list[str]) -> list[str]:
        if grammar.tokens == "chars":
            return [_literal("".join(texts))]
        return [words[text] for text in texts]

    notation = Notation(names.__getitem__, literals, _class)
    lines = [f"start: {names[grammar.start]}", ""]
    lines += [notation.rule(f"{names[name]}:", own) for name, own in rules.items()]
    if grammar.tokens == "chars":
        return "\n".join([*lines, ""])
    lines += ["", *(f"{words[text]}: {_literal(text)} _END" for text in grammar.terminals)]
    return "\n".join([*lines, WORD_ENDS])


def _literal(text: str) -> str:
    # lark misreads a backslash that stands next to a quote or another backslash in a string.
    if "\\" in text:
        return f"/{''.join(map(_in_pattern, text))}/"
    return '"' + escaped(text, '"') + '"'


def _class(characters: CharacterClass) -> str:
    return f"/{bracketed(characters, _in_pattern)}/"


def _in_pattern(character: str) -> str:
    # After a backslash, lark would take a quote for an escaped one.
    return r"\042" if character == '"' else escaped(character, "/[]^-$.|?*+(){}&~")
