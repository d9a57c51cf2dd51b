"""Between the search's one-character symbols and the project's sentences and grammars."""

from collections.abc import Iterable, Sequence

from lattice.cfg.grammar import Grammar, Nonterminal, Rule, Symbol, Terminal
from lattice.learn.mdl.rules import FIRST_TERMINAL, START, Rules, alternatives, terminal
from lattice.tokens import Sentence, Tokens


class Spelling:
    """A terminal symbol for each token of a vocabulary."""

    def __init__(self, vocabulary: Iterable[str]) -> None:
        self._symbol = {token: terminal(k) for k, token in enumerate(sorted(vocabulary))}
        self._token = {symbol: token for token, symbol in self._symbol.items()}

    def knows(self, sentence: Sentence) -> bool:
        """Whether every token is in the vocabulary."""
        return all(token in self._symbol for token in sentence)

    def encode(self, sentence: Sentence) -> str:
        """The symbols of a sentence."""
        return "".join([self._symbol[token] for token in sentence])

    def grammar(self, rules: Rules, tokens: Tokens) -> Grammar:
        """The rules with their probabilities, from the start symbol down and commonest first."""
        sides = alternatives(rules)
        names, order, spelt = {START: "S"}, [START], []
        for lhs in order:
            total = sum(sides[lhs].values())
            for rhs, uses in sorted(sides[lhs].items(), key=lambda side: -round(side[1], 3)):
                for symbol in rhs:
                    if symbol < FIRST_TERMINAL and symbol not in names:
                        names[symbol] = f"X{len(names)}"
                        order.append(symbol)
                symbols = [
                    Nonterminal(names[s]) if s in names else Terminal(self._token[s]) for s in rhs
                ]
                spelt.append(Rule(names[lhs], tuple(symbols), uses / total))
        return Grammar("S", spelt, tokens)


def bare_grammar(rules: Rules) -> Grammar:
    """The rules as a grammar whose tokens are the symbols themselves."""

    def symbol(character: str) -> Symbol:
        return Nonterminal(character) if character < FIRST_TERMINAL else Terminal(character)

    spelt = [Rule(lhs, tuple(map(symbol, rhs))) for lhs, rhs in rules]
    return Grammar(START, spelt, "chars")


def underived(rules: Rules, sentences: Sequence[str]) -> list[str]:
    """The sentences that the rules do not derive, by the general parser: any length will do."""
    if not rules or not sentences:
        return list(sentences)
    accepted = bare_grammar(rules).accepts_all(sentences)
    return [sentence for sentence, yes in zip(sentences, accepted, strict=True) if not yes]
