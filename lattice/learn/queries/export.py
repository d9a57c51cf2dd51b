"""Rules over tokens, with their lexicon, as one grammar over characters."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace

from lattice.cfg.grammar import Grammar, Nonterminal, Rule, Symbol, Terminal, Tie
from lattice.cfg.labels import helper_name
from lattice.cfg.lexer import Lexer
from lattice.cfg.rewrite.rules import START, Body, RuleSet
from lattice.learn.queries.names import phrase_names
from lattice.learn.queries.tokens import settings
from lattice.learn.queries.tokens.classes import PRINTABLE
from lattice.learn.queries.tokens.common import LITERALS
from lattice.learn.queries.tokens.lexicon import (
    BREAK,
    CLOSING,
    DEDENT,
    INDENT,
    NEWLINE,
    OPENING,
    TIGHT,
    VARIANT,
    Lexicon,
    plain,
)
from lattice.learn.queries.tokens.patterns import matches, one_of, rules_of


def as_grammar(
    rules: RuleSet[str],
    lexicon: Lexicon,
    banned: Mapping[str, set[str]],
    listed: Sequence[str] = (),
) -> Grammar:
    """`banned` has the characters that may not follow each token. `listed` are whole sentences."""
    return _Export(rules, lexicon, banned).grammar(listed)


class _Export:
    """Writes each token's lexical rules when a phrase first uses it."""

    def __init__(
        self, rules: RuleSet[str], lexicon: Lexicon, banned: Mapping[str, set[str]]
    ) -> None:
        self._rules, self._lexicon, self._banned = rules, lexicon, banned
        self._names = phrase_names(rules, lexicon)
        self._lexical: dict[str, list[Rule]] = {}
        self._not_before: dict[Symbol, str] = {}
        self._symbols: dict[str, Symbol] = {}
        self._ties: list[Tie] = []
        self._pads: dict[str, list[Rule]] = {}
        # The nonterminals that hold a line end have a copy for each level of indentation.
        self._indented: set[int | str] = {NEWLINE, INDENT} if lexicon.indent else set()
        while (
            more := {h for h, body in rules if not self._indented.isdisjoint(body)} - self._indented
        ):
            self._indented |= more

    def grammar(self, listed: Sequence[str]) -> Grammar:
        lexicon, start = self._lexicon, self._names[START]
        phrases, order = [], [(START, 0)]
        for head, level in order:
            for body in self._rules.bodies[head]:
                if (rhs := self._right_side(body, level, order)) is not None:
                    phrases.append(Rule(self._name(head, level), rhs))
        phrases += [Rule(start, (Terminal(text),) if text else ()) for text in listed]
        phrases += [r for own in self._pads.values() for r in own]
        skipped = []
        if lexicon.blanks:
            skipped.append(self._define("Space", one_of(lexicon.blanks)))
            for opener, pattern in lexicon.comments.items():
                if matches(pattern, opener + "a"):
                    # Even where it is skipped, a lone carriage return need not end a comment.
                    skipped.append(
                        self._define(
                            "LineComment", f"({pattern})\r?" if "\r" in lexicon.blanks else pattern
                        )
                    )
                    self._not_before[skipped[-1]] = PRINTABLE + "\r" * ("\r" in lexicon.blanks)
                else:
                    skipped.append(self._define("Comment", pattern))
        lexer = Lexer(
            phrases,
            [rule for own in self._lexical.values() for rule in own],
            tuple(symbol.name for symbol in skipped),
            {symbol: banned for symbol, banned in self._not_before.items() if banned},
            "" if lexicon.may_start_blank else lexicon.blanks,
            self._reserved(),
            lexicon.ignores_case,
        )
        examples = {c.name: tuple(c.stand_ins[:1] + c.extremes) for c in lexicon.classes.values()}
        for name, tokens in self._rules.shortest_strings().items():
            examples[self._names[name]] = ("".join(lexicon.spell(tokens) or ()),)
        grammar = lexer.grammar(start, self._ties)
        return replace(
            grammar, examples={n: e for n, e in examples.items() if n in grammar.rules_of}
        )

    def _reserved(self) -> dict[str, tuple[str, ...]]:
        """The words that are no names: `nil` is one of them only if the phrases have it."""
        lexicon = self._lexicon
        words = lexicon.reserved | self._symbols.keys() & set(LITERALS) - lexicon.also.keys()
        names = (symbol for token, symbol in self._symbols.items() if plain(token) == lexicon.name)
        return {s.name: tuple(sorted(words)) for s in names if words and isinstance(s, Nonterminal)}

    def _name(self, head: int, level: int) -> str:
        return self._names[head] + f"Indented{level}" * (level > 0)

    def _right_side(
        self, body: Body[str], level: int, order: list[tuple[int, int]]
    ) -> tuple[Symbol, ...] | None:
        """None if it would indent too deeply. Its nonterminals are added to `order`."""
        symbols: list[Symbol] = []
        for symbol in body:
            level += (symbol == INDENT) - (symbol == DEDENT)
            if level > settings.INDENT_LEVELS:
                return None
            if isinstance(symbol, int):
                copy = symbol, level * (symbol in self._indented)
                order += [copy] * (copy not in order)
                symbols.append(Nonterminal(self._name(*copy)))
            elif symbol != DEDENT:
                token = NEWLINE + "\t" * level if symbol in (NEWLINE, INDENT) else symbol
                before, after = self._lexicon.padding.get(token, ("", ""))
                symbols += [
                    *self._optional(before),
                    self._symbol(token.rstrip(VARIANT)),
                    *self._optional(after),
                ]
        return tuple(symbols)

    def _optional(self, pattern: str) -> list[Symbol]:
        """The nonterminal, if any, of some padding."""
        if pattern and pattern not in self._pads:
            space = self._define("Newline" if self._lexicon.blanks else "Space", pattern)
            name = "Maybe" + space.name
            self._pads[pattern] = [Rule(name, ()), Rule(name, (space,))]
        return [Nonterminal(self._pads[pattern][0].lhs)] if pattern else []

    def _symbol(self, token: str) -> Symbol:
        if token not in self._symbols:
            self._symbols[token] = self._token(token)
            banned = "".join(sorted(self._banned.get(token, "")))
            self._not_before.setdefault(self._symbols[token], banned)
        return self._symbols[token]

    def _token(self, token: str) -> Symbol:
        lexicon, base = self._lexicon, plain(token)
        if token.startswith(NEWLINE):
            level = len(token) - len(NEWLINE)
            pattern = lexicon.line_end + re.escape(lexicon.indent * level)
            symbol = self._define(f"Indent{level}" if level else "Newline", pattern)
            self._not_before[symbol] = lexicon.blanks * bool(lexicon.indent)
            return symbol
        if token == BREAK:
            return self._define("Break", f"\n{one_of(lexicon.blanks + chr(10))}*")
        if base in lexicon.classes:
            name = "Open" * (OPENING in token) + "Close" * (CLOSING in token)
            name += lexicon.classes[base].name + "Joined" * (TIGHT in token)
            symbol = self._define(name, lexicon.pattern(base))
            if CLOSING in token:
                self._ties.append(Tie(name.replace("Close", "Open", 1), name))
            if base in lexicon.to_line_end:
                self._not_before[symbol] = PRINTABLE
            return symbol
        if lexicon.ignores_case and base != base.lower():
            return self._define(base, "".join(one_of(c + c.lower()) for c in base))
        if base == token:
            return Terminal(base)
        words = re.findall("[A-Z]+", unicodedata.name(base[0], "").removesuffix("SIGN"))
        return self._define(
            f"Joined{''.join(words[-1:]).title() * (not base[0].isalnum())}", re.escape(base)
        )

    def _define(self, stem: str, pattern: str) -> Nonterminal:
        """A lexical nonterminal for a pattern, named after a stem."""
        name, number = stem, 1
        while name in self._lexical or name in self._names.values():
            name = f"{stem}{(number := number + 1)}"

        def symbol(part: int | str) -> Symbol:
            return Terminal(part) if isinstance(part, str) else Nonterminal(helper_name(name, part))

        self._lexical[name] = [
            Rule(helper_name(name, head) if head else name, tuple(map(symbol, body)))
            for head, body in rules_of(pattern)
        ]
        return Nonterminal(name)
