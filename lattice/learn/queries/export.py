"""Rules over tokens, with their lexicon, as one grammar over characters."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from lattice.cfg.grammar import Grammar, Nonterminal, Rule, Symbol, Terminal, Tie
from lattice.cfg.labels import helper_name
from lattice.cfg.lexer import Lexer
from lattice.cfg.rewrite.rules import START, Body, RuleSet
from lattice.cfg.transform import fresh_name
from lattice.graphs import reachable
from lattice.learn.queries.names import phrase_names
from lattice.learn.queries.tokens import lexicon as marks
from lattice.learn.queries.tokens import settings
from lattice.learn.queries.tokens.classes import PRINTABLE
from lattice.learn.queries.tokens.lexicon import BREAK, DEDENT, INDENT, NEWLINE, Lexicon, plain
from lattice.learn.queries.tokens.patterns import matches, one_of, rules_of


def as_grammar(rules: RuleSet[str], lexicon: Lexicon, listed: Sequence[str] = ()) -> Grammar:
    """The grammar of these rules, and of the whole sentences in `listed`."""
    return _Export(rules, lexicon).grammar(listed)


class _Export:
    """Writes each token's lexical rules when a phrase first uses it.

    A nonterminal that holds a line end has a copy for each level of indentation.
    """

    def __init__(self, rules: RuleSet[str], lexicon: Lexicon) -> None:
        self._rules, self._lexicon, self._names = rules, lexicon, phrase_names(rules, lexicon)
        self._lexical: list[Rule] = []
        self._defined: dict[tuple[str, str], Nonterminal] = {}
        self._symbols: dict[str, Symbol] = {}
        self._padding: dict[Symbol, Nonterminal] = {}
        self._not_before: dict[Symbol, str] = {}
        self._copies = [(START, 0)]
        lines = [head for head, body in rules if lexicon.indent and {NEWLINE, INDENT} & {*body}]
        self._indented = {
            user for head in lines for user in reachable(head, lambda x: dict(rules.uses(x)))
        }

    def grammar(self, listed: Sequence[str]) -> Grammar:
        lexicon, start = self._lexicon, self._names[START]
        phrases = [
            Rule(self._copy(head, level).name, rhs)
            for head, level in self._copies
            for body in self._rules.bodies[head]
            if (rhs := self._right_side(body, level)) is not None
        ]
        phrases += [Rule(start, (Terminal(text),) if text else ()) for text in listed]
        for space, optional in self._padding.items():
            phrases += [Rule(optional.name, ()), Rule(optional.name, (space,))]
        named = {t: s.name for t, s in self._symbols.items() if isinstance(s, Nonterminal)}
        words = tuple(sorted(lexicon.reserved))
        lexer = Lexer(
            phrases,
            skipped=tuple(symbol.name for symbol in self._skipped()),
            lexical=self._lexical,
            not_before={symbol: banned for symbol, banned in self._not_before.items() if banned},
            not_first="" if lexicon.may_start_blank else lexicon.blanks,
            reserved={
                name: words for t, name in named.items() if words and plain(t) == lexicon.name
            },
            ignores_case=lexicon.ignores_case,
        )
        closing = (name for token, name in named.items() if marks.CLOSING in token)
        grammar = lexer.grammar(start, [Tie(n.replace("Close", "Open", 1), n) for n in closing])
        examples = {c.name: tuple(c.stand_ins[:1] + c.extremes) for c in lexicon.classes.values()}
        for name, tokens in self._rules.shortest_strings().items():
            examples[self._names[name]] = ("".join(lexicon.spell(tokens) or ()),)
        examples = {name: own for name, own in examples.items() if name in grammar.rules_of}
        return replace(grammar, examples=examples)

    def _skipped(self) -> list[Nonterminal]:
        if not (blanks := self._lexicon.blanks):
            return []
        skipped = [self._define("Space", one_of(blanks))]
        for opener, pattern in self._lexicon.comments.items():
            if matches(pattern, opener + "a"):
                # Even where it is skipped, a lone carriage return need not end a comment.
                end = "\r" if "\r" in blanks else ""
                skipped.append(self._define("LineComment", f"({pattern})\r?" if end else pattern))
                self._not_before[skipped[-1]] = PRINTABLE + end
            else:
                skipped.append(self._define("Comment", pattern))
        return skipped

    def _copy(self, head: int, level: int) -> Nonterminal:
        level = level if head in self._indented else 0
        if (head, level) not in self._copies:
            self._copies.append((head, level))
        return Nonterminal(self._names[head] + (f"Indented{level}" if level else ""))

    def _right_side(self, body: Body[str], level: int) -> tuple[Symbol, ...] | None:
        """None if it would indent too deeply."""
        symbols: list[Symbol] = []
        for symbol in body:
            level += (symbol == INDENT) - (symbol == DEDENT)
            if level > settings.INDENT_LEVELS:
                return None
            if isinstance(symbol, int):
                symbols.append(self._copy(symbol, level))
            elif symbol in (NEWLINE, INDENT):
                symbols.append(self._line_end(level))
            elif symbol != DEDENT:
                before, after = self._lexicon.padding.get(symbol, ("", ""))
                symbols += [*self._optional(before), self._token(symbol), *self._optional(after)]
        return tuple(symbols)

    def _line_end(self, level: int) -> Symbol:
        lexicon = self._lexicon
        pattern = lexicon.line_end + re.escape(lexicon.indent * level)
        symbol = self._define(f"Indent{level}" if level else "Newline", pattern)
        self._not_before[symbol] = lexicon.blanks if lexicon.indent else ""
        return symbol

    def _optional(self, padding: str) -> list[Symbol]:
        """The nonterminal of some padding, if there is any."""
        if not padding:
            return []
        stem = "Break" if self._lexicon.indent else "Newline" if self._lexicon.blanks else "Space"
        optional = Nonterminal(helper_name("Padding", len(self._padding)))
        return [self._padding.setdefault(self._define(stem, padding), optional)]

    def _token(self, token: str) -> Symbol:
        lexicon, base = self._lexicon, plain(token)
        symbol: Symbol = Terminal(base)
        joined = "Joined" if marks.TIGHT in token else ""
        if base in lexicon.classes:
            tie = "Open" if marks.OPENING in token else "Close" if marks.CLOSING in token else ""
            symbol = self._define(tie + lexicon.classes[base].name + joined, lexicon.pattern(base))
        elif token == BREAK:
            symbol = self._define("Break", lexicon.pattern(BREAK))
        elif lexicon.ignores_case and base != base.lower():
            symbol = self._define(joined + base, "".join(one_of(c + c.lower()) for c in base))
        elif joined:
            word = re.findall("[A-Z]+", unicodedata.name(base[0], "MARK").removesuffix("SIGN"))[-1]
            symbol = self._define(
                joined + (base if base.isalnum() else word).title(), re.escape(base)
            )
        banned = lexicon.not_before[token] - lexicon.touching[token]
        self._not_before[symbol] = (
            PRINTABLE if base in lexicon.to_line_end else "".join(sorted(banned))
        )
        self._symbols[token] = symbol
        return symbol

    def _define(self, stem: str, pattern: str) -> Nonterminal:
        """A lexical nonterminal for a pattern, named after a stem."""
        if (stem, pattern) not in self._defined:
            name = fresh_name(
                stem, {*self._names.values(), *(s.name for s in self._defined.values())}
            )

            def symbol(part: int) -> Nonterminal:
                return Nonterminal(name if part == START else helper_name(name, part))

            self._defined[stem, pattern] = symbol(START)
            for head, body in rules_of(pattern):
                rhs = (Terminal(part) if isinstance(part, str) else symbol(part) for part in body)
                self._lexical.append(Rule(symbol(head).name, tuple(rhs)))
        return self._defined[stem, pattern]
