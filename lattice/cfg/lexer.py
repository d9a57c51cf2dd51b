"""A grammar in two parts, as programming languages are described: tokens, and phrases over them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from lattice.cfg.analysis import children
from lattice.cfg.grammar import Grammar, Nonterminal, Rule, Symbol, Tie
from lattice.cfg.labels import helper_name
from lattice.cfg.reserved import without_words
from lattice.cfg.restrictions import with_follow_restrictions

# How often generated text has something skipped where nothing is needed, and then more of it.
SKIP_PROBABILITY = 0.02
# The share of that which goes to white space rather than to comments.
BLANK_PROBABILITY = 0.9


@dataclass(frozen=True)
class Lexer:
    """The division of a grammar over characters into phrases, tokens and skipped text.

    Parameters
    ----------
    phrases : sequence of Rule
        Rules over tokens, with no white space in them. Each terminal is one whole token.
    lexical : sequence of Rule
        Rules over characters. Those of their nonterminals that `phrases` use are tokens.
    skipped : tuple of str
        Lexical nonterminals that may stand, any number of times, before and after each token.
    not_before : mapping of symbol to str
        Follow restrictions: the characters that may not come directly after a whole token
        or skipped text, or after any use of another lexical nonterminal.
    not_first : str
        The characters that may not begin a sentence, such as spaces where indentation matters.
    reserved : mapping of str to tuple of str
        For a token such as a name, the words that it never is, although its rules derive them.
    ignores_case : bool
        Whether those words are reserved in any letter case.

    References
    ----------
    Visser (1997), "Scannerless generalized-LR parsing".

    Examples
    --------
    >>> from lattice import Nonterminal, Rule, Terminal
    >>> name = Nonterminal("Name")
    >>> lexer = Lexer(
    ...     phrases=[Rule("Let", (Terminal("let"), name, Terminal("="), name))],
    ...     lexical=[Rule("Name", (Terminal("x"),)), Rule("Space", (Terminal(" "),))],
    ...     skipped=("Space",),
    ...     not_before={Terminal("let"): "x"},
    ... )
    >>> lexer.grammar("Let").accepts_all(["let x=x", " let  x = x ", "letx=x"])
    [True, True, False]
    """

    phrases: Sequence[Rule]
    lexical: Sequence[Rule] = ()
    skipped: tuple[str, ...] = ()
    not_before: Mapping[Symbol, str] = field(default_factory=dict)
    not_first: str = ""
    reserved: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    ignores_case: bool = False

    @cached_property
    def lexical_names(self) -> frozenset[str]:
        """The nonterminals that are spelt character by character."""
        return frozenset(rule.lhs for rule in self.lexical)

    @cached_property
    def tokens(self) -> tuple[str, ...]:
        """The lexical nonterminals that the phrases use."""
        used = (name for rule in self.phrases for name in children(rule))
        return tuple(dict.fromkeys(name for name in used if name in self.lexical_names))

    def grammar(self, start: str, ties: Iterable[Tie] = ()) -> Grammar:
        """Plain rules over characters that derive exactly this language, with this lexer beside.

        Parameters
        ----------
        start : str
            The start symbol.
        ties : iterable of Tie
            Pairs of tokens of which the second repeats the first.

        Returns
        -------
        Grammar
        """
        ties = tuple(ties)
        tied = {name for tie in ties for name in (tie.opening, tie.closing)}
        spaced = _Spacing(self, start, tied)
        rules = with_follow_restrictions(spaced.grammar, spaced.not_before, start, uncut=tied)
        return Grammar(start, rules, "chars", lexer=self, ties=ties)

    def renamed(self, names: Mapping[str, str]) -> Lexer:
        """The same lexer with new names for some nonterminals.

        Parameters
        ----------
        names : mapping of str to str
            The new name for each old one.

        Returns
        -------
        Lexer
        """
        return Lexer(
            [rule.renamed(names) for rule in self.phrases],
            [rule.renamed(names) for rule in self.lexical],
            tuple(names.get(name, name) for name in self.skipped),
            {
                Nonterminal(names.get(s.name, s.name)) if isinstance(s, Nonterminal) else s: banned
                for s, banned in self.not_before.items()
            },
            self.not_first,
            {names.get(name, name): words for name, words in self.reserved.items()},
            self.ignores_case,
        )


class _Spacing:
    """One grammar over characters, in which a gap stands before each token and at the end."""

    def __init__(self, lexer: Lexer, start: str, tied: set[str]) -> None:
        self._lexer, self._tied = lexer, tied
        taken = {rule.lhs for rule in (*lexer.phrases, *lexer.lexical)}
        self._names = (name for n in count(1) if (name := helper_name("Token", n)) not in taken)
        self._rules = list(lexer.lexical)
        for name in filter(lexer.reserved.get, lexer.tokens):
            self._rules = without_words(self._rules, name, lexer.reserved[name], lexer.ignores_case)
        self._wrappers: dict[Symbol, Nonterminal] = {}
        self._stops: dict[str, str] = {}
        whole = {*lexer.tokens, *lexer.skipped, start}
        self.not_before = {
            symbol.name: banned
            for symbol, banned in lexer.not_before.items()
            if isinstance(symbol, Nonterminal) and symbol.name not in whole
        }
        self._gap = (self._add_gap(),) if lexer.skipped else ()
        body = self._not_before(lexer.not_first) + self._spaced(Nonterminal(start)) + self._gap
        top = Rule(next(self._names), body)
        phrases = [
            Rule(rule.lhs, tuple(p for s in rule.rhs for p in self._spaced(s)), rule.probability)
            for rule in lexer.phrases
        ]
        self.grammar = Grammar(top.lhs, [top, *phrases, *self._rules], "chars")

    def _add_gap(self) -> Nonterminal:
        gap, skipped = Nonterminal(helper_name("Gap", 0)), self._lexer.skipped
        self._rules.append(Rule(gap.name, (), 1 - SKIP_PROBABILITY))
        for name in skipped:
            alone = Grammar(name, self._lexer.lexical, "chars")
            share = BLANK_PROBABILITY if alone.accepts(" ") else 1 - BLANK_PROBABILITY
            weight = SKIP_PROBABILITY * share / len(skipped)
            self._rules.append(Rule(gap.name, (gap, *self._alone(Nonterminal(name))), weight))
        return gap

    def _alone(self, token: Nonterminal) -> tuple[Symbol, ...]:
        return token, *self._not_before(self._lexer.not_before.get(token, ""))

    def _not_before(self, banned: str) -> tuple[Symbol, ...]:
        """An empty nonterminal that holds a restriction, if there is one."""
        if banned and banned not in self._stops:
            self._stops[banned] = name = next(self._names)
            self._rules.append(Rule(name, ()))
            self.not_before[name] = banned
        return (Nonterminal(self._stops[banned]),) if banned else ()

    def _spaced(self, symbol: Symbol) -> tuple[Symbol, ...]:
        """A token with its gap, as one symbol unless a tie has to see the token in its rule."""
        if isinstance(symbol, Nonterminal):
            if symbol.name not in self._lexer.lexical_names:
                return (symbol,)
            if symbol.name in self._tied or not self._gap:
                return (*self._gap, *self._alone(symbol))
        if symbol not in self._wrappers:
            self._wrappers[symbol] = wrapper = Nonterminal(next(self._names))
            self._rules.append(Rule(wrapper.name, (*self._gap, symbol)))
            if symbol in self._lexer.not_before:
                self.not_before[wrapper.name] = self._lexer.not_before[symbol]
        return (self._wrappers[symbol],)
