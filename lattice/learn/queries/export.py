"""A draft as a grammar for others to use."""

from lattice.cfg.grammar import Grammar, Nonterminal, Rule, Terminal
from lattice.cfg.grammar import Symbol as GrammarSymbol
from lattice.learn.queries.draft import ROOT, Class, Draft, Symbol
from lattice.learn.queries.script import Script


def as_grammar(draft: Draft, script: Script) -> Grammar:
    """Each class becomes a nonterminal with one rule for each of its members."""
    names: dict[Symbol, str] = {head: f"N{head}" for head in (ROOT, *draft.rules_of)}
    sets = [*dict.fromkeys(s for word in draft.classes for s in word if len(s) > 1)]
    classes = dict.fromkeys([*draft.classes, *map(Class, sets)])
    names |= {word: f"C{number}" for number, word in enumerate(classes)}

    def symbols(symbol: Symbol) -> list[GrammarSymbol]:
        if isinstance(symbol, str):
            return list(map(Terminal, script.read(symbol or " ")))
        return [Nonterminal(names[symbol])]

    rules = [
        Rule(names[head], tuple(part for symbol in body for part in symbols(symbol)))
        for head, body in draft.rules
    ]
    for word in draft.classes:
        if word.rest:
            rules.append(Rule(names[word], tuple(symbols(Class(word.first).symbol))))
            longer = Nonterminal(names[word]), *symbols(Class(word.rest).symbol)
            rules.append(Rule(names[word], longer))
    rules += [
        Rule(names[Class(members)], tuple(symbols(member)))
        for members in sets
        for member in sorted(members)
    ]
    return Grammar(names[ROOT], rules, "words" if script.words else "chars")
