"""ANTLR 4, `.g4`.

ANTLR's lexer cuts the text before its parser sees it, longest match first. To keep the language,
a grammar over characters therefore makes each character a token, and gives the characters that
only classes use to lexer rules that do not overlap.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from lattice.cfg.formats.compact import CharacterClass, Phrase, compact_rules, parts_of
from lattice.cfg.formats.notation import (
    Notation,
    bracketed,
    distinct,
    exportable,
    identifier,
    laid_out,
)
from lattice.cfg.grammar import Grammar, Terminal
from lattice.cfg.left_recursion import for_top_down_parsing
from lattice.progress import note

RESERVED = (
    "start", "catch", "channels", "finally", "fragment", "grammar", "import", "lexer", "locals",
    "mode", "options", "parser", "private", "protected", "public", "returns", "rule", "throws",
    "tokens",
)  # fmt: skip
# A last rule that takes anything keeps the lexer from dropping what it does not know.
OTHER_CHARACTERS = ["UNKNOWN : . ;"]
OTHER_WORDS = [r"SPACE : [\p{White_Space}]+ -> skip ;", r"UNKNOWN : ~[\p{White_Space}]+ ;"]


def as_antlr(grammar: Grammar, title: str) -> str:
    """A combined grammar whose entry is `start`. ANTLR wants the title to be the file's name."""
    grammar = for_top_down_parsing(exportable(grammar))
    rules = compact_rules(grammar)
    classes = _Classes(rules)
    names = distinct(
        rules, lambda name: identifier(name).lower(), [*RESERVED, *classes.names.values()]
    )
    notation = Notation(
        names.__getitem__, lambda texts: [*map(_literal, texts)], classes.names.__getitem__
    )
    if not (title.isascii() and title.isidentifier() and title[0] != "_") or title in RESERVED:
        title = identifier(title).capitalize()
        note(f"ANTLR will want this file to be named {title}.g4.")
    lines = [f"grammar {title};", "", f"start : {names[grammar.start]} EOF ;"]
    lines += [notation.rule(f"{names[name]} :", own) + " ;" for name, own in rules.items()]
    others = OTHER_CHARACTERS if grammar.tokens == "chars" else OTHER_WORDS
    return "\n".join([*lines, *classes.parser_rules, "", *classes.lexer_rules, *others, ""])


class _Classes:
    """The name of each class: a token, or a parser rule over tokens."""

    def __init__(self, rules: Mapping[str, Sequence[Phrase]]) -> None:
        parts = dict.fromkeys(part for own in rules.values() for part in parts_of(own))
        classes = [part for part in parts if isinstance(part, CharacterClass)]
        alike = defaultdict(list)
        for character in sorted({c for members in classes for c in members.characters}):
            if Terminal(character) not in parts:
                alike[tuple(character in c.characters for c in classes)].append(character)
        blocks = {f"CHARS{n}": block for n, block in enumerate(alike.values(), 1)}
        token_of = {character: name for name, block in blocks.items() for character in block}
        self.lexer_rules = [
            f"{name} : {bracketed(CharacterClass(frozenset(block)), _in_set)} ;"
            for name, block in blocks.items()
        ]
        self.names: dict[CharacterClass, str] = {}
        self.parser_rules: list[str] = []
        for members in classes:
            tokens = [
                *dict.fromkeys(token_of.get(c) or _literal(c) for c in sorted(members.characters))
            ]
            self.names[members] = tokens[0]
            if len(tokens) > 1:
                self.names[members] = f"class{len(self.parser_rules) + 1}"
                self.parser_rules.append(laid_out(f"{self.names[members]} :", tokens) + " ;")


def _spelt(character: str, special: str) -> str:
    if character in special or character == "\\":
        return f"\\{character}"
    if character in "\n\r\t" or (character.isascii() and character.isprintable()):
        return repr(character)[1:-1]
    code = ord(character)
    return f"\\u{code:04X}" if code <= 0xFFFF else f"\\u{{{code:X}}}"


def _literal(text: str) -> str:
    return "'" + "".join(_spelt(character, "'") for character in text) + "'"


def _in_set(character: str) -> str:
    return _spelt(character, "]-")
