"""A grammar for people to read.

Rules over words are shown as they are, `S → a S b | a b`. Rules over characters would be a wall
of letters, and are shown compactly: `Number → "-"? [0-9]+`. Where the rules alone could be read
in another way, a last line says whether they are over words or characters.
"""

import re
from collections.abc import Sequence
from dataclasses import astuple, replace

from lattice.cfg.formats.compact import compact_phrases, compact_rules, compact_tokens, parts_of
from lattice.cfg.formats.notation import Notation, bracketed, commented, laid_out
from lattice.cfg.formats.reading.bnf import EMPTY_WORDS
from lattice.cfg.formats.reading.style import ARROW, Style, ambiguity, is_glued
from lattice.cfg.formats.remarks import (
    OVER,
    TOKENS_HEADING,
    in_class,
    keywords_in,
    lexer_remarks,
    setting_remarks,
)
from lattice.cfg.grammar import Grammar, Nonterminal, Terminal
from lattice.cfg.quoting import escaped, quoted, shown
from lattice.cfg.regular.expressions import Characters, Group, Phrase
from lattice.tokens import EMPTY

NOTHING = "∅"
_NOTATION = re.compile(
    "|".join([r"\||\\|⟨.*⟩|\[[\d.]+\]", ARROW, *map(re.escape, EMPTY_WORDS)]),
)
_NAME = re.compile(r"""(?![#%<⟨]|//|/\*|\(\*|\[\d)[^|∣]+""")


def arrow_notation(grammar: Grammar) -> Notation:
    """Words are bare, unless they could be taken for something else."""

    def word(text: str) -> str:
        is_bracketed = text[0] == "⟨" and text[1:-1] not in grammar.rules_of and "⟩" in text[-1]
        is_notation = _NOTATION.fullmatch(text) and not is_bracketed
        is_notation = is_notation or text.endswith("\\") or (text[0] == "⟨" and not is_bracketed)
        return quoted(text) if text in grammar.rules_of or is_notation else shown(text)

    def literals(texts: list[str]) -> list[str]:
        return [quoted("".join(texts))] if grammar.tokens == "chars" else list(map(word, texts))

    def name(text: str) -> str:
        """Quotes would make a terminal of it."""
        is_plain = shown(text) == text and _NAME.fullmatch(text) and not _NOTATION.fullmatch(text)
        if is_plain and grammar.tokens == "chars":
            is_plain = not re.search(r"""[][()*+?"',;.]""", text)
        return text if is_plain and text[-1] != "\\" else f"⟨{escaped(text, '⟩')}⟩"

    return Notation(name, literals, lambda c: bracketed(c, in_class), EMPTY)


def printed_rules(grammar: Grammar) -> dict[str, list[str]]:
    """The alternatives of each nonterminal that the printed grammar shows, as it spells them."""
    phrases, tokens, _ = _sections(grammar)
    return phrases | tokens


def _sections(grammar: Grammar) -> tuple[dict[str, list[str]], dict[str, list[str]], list[str]]:
    """The phrases, the tokens, and the remarks on the tokens."""
    notation, lexer = arrow_notation(grammar), grammar.lexer
    if lexer is None:
        plain = {name: [rule.rhs for rule in rules] for name, rules in grammar.rules_of.items()}
        rules = compact_rules(grammar, nests=True) if grammar.tokens == "chars" else plain
        return {n: [*map(notation.alternative, own)] for n, own in rules.items()}, {}, []
    phrases = compact_phrases(grammar.start, lexer.phrases, nests=True)
    tokens = compact_tokens(lexer, grammar.start)
    named = {grammar.start, *lexer.skipped, *(n for tie in grammar.ties for n in astuple(tie))}
    named |= {
        p.name for own in tokens.values() for p in parts_of(own) if isinstance(p, Nonterminal)
    }
    caseless = {
        name: f"{quoted(text)}i"
        for name, own in tokens.items()
        if name not in named and (text := _caseless_text(own))
    }
    spaced = replace(notation, name=lambda n: caseless.get(n) or notation.name(n)).over_tokens()
    keywords = [*keywords_in(phrases), *map(Nonterminal, caseless)]
    return (
        {name: [*map(spaced.alternative, own)] for name, own in phrases.items()},
        {n: [*map(notation.alternative, own)] for n, own in tokens.items() if n not in caseless},
        list(lexer_remarks(lexer, lambda n: spaced.name(n) if n in tokens else None, keywords)),
    )


def _caseless_text(alternatives: Sequence[Phrase]) -> str:
    """The keyword, if this is one in any letter case."""
    letters = []
    for part in alternatives[0] if len(alternatives) == 1 else ():
        match part:
            case Terminal(text) if text.lower() == text.upper():
                letters.append(text)
            case Group(((Terminal(one),), (Terminal(other),)), "") if one == other.swapcase():
                letters.append(one.lower())
            case Characters(_, ((one, _), (other, _))) if part.members() == {one, one.swapcase()}:
                letters.append(other)
            case _:
                return ""
    text = "".join(letters)
    return text if text != text.upper() else ""


def as_arrows(grammar: Grammar) -> str:
    """A line for each nonterminal, or several if its rules are many."""
    name = arrow_notation(grammar).name
    phrases, tokens, remarks = _sections(grammar)
    lines = [laid_out(f"{name(head)} →", own or [NOTHING]) for head, own in phrases.items()]
    if grammar.lexer:
        lines += ["", *commented([f" {TOKENS_HEADING}"], "#")]
        lines += [laid_out(f"{name(head)} →", own or [NOTHING]) for head, own in tokens.items()]
    elif _could_be_misread("\n".join(lines), grammar):
        remarks.append(f" {OVER[grammar.tokens]}")
    ties = list(setting_remarks(grammar, name))[: len(grammar.ties)]
    return "\n".join([*lines, *commented([*remarks, *ties], "#")])


def _could_be_misread(text: str, grammar: Grammar) -> bool:
    style = Style(text)
    if NOTHING in text or "⟨" in "".join(style.heads):
        return True
    if len(style.heads) != text.count("\n") + 1 - text.count("\n "):
        return True
    if grammar.tokens == "chars":
        # A class must not look like an optional part or a probability, nor a string end early.
        classes = re.sub(r"""(\[(?:\\.|[^\]])+\])|"[^"]*"|'[^']*'""", r"\1", text)
        is_doubtful = '\\"' in text or re.search(
            rf"{style.option}|\[[\d.eE+-]+\](?<!-\d\])", classes
        )
        return bool(is_doubtful) or not style.has_ranges
    is_odd = any(
        re.search("[|∣]", word)
        or word in ("#", "//", "[")
        or word[0] in "\"'"
        or is_glued(word, style.heads)
        for word in grammar.terminals
    )
    return is_odd or style.is_quoted or style.is_unspaced or bool(ambiguity(style))
