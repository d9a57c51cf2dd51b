"""What a grammar's text says, before it is turned into plain rules."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from lattice.cfg.formats.remarks import Remarks
from lattice.cfg.grammar import Nonterminal, Symbol
from lattice.cfg.labels import helper_name
from lattice.cfg.regular.expressions import Characters, Part, Phrase, leaves_of, substituted
from lattice.graphs import reachable

# The token that ANTLR calls EOF. As a helper, it is left out of trees.
END = Nonterminal(helper_name("EOF", 0))


class Alternative(NamedTuple):
    """One right-hand side, with whatever groups, classes and repeats its notation has."""

    lhs: str
    phrase: Phrase
    probability: float | None = None


@dataclass
class Definitions:
    """The rules of a file, and what it says of its start symbol and its tokens.

    `lexical` are the names that are defined over characters, and `tokens` those among them that
    the lexer tries, in order of priority. If `is_competitive`, it tries them all at each place
    and the longest match wins, as in ANTLR. If not, the parser says which to try, as in lark.
    """

    remarks: Remarks
    alternatives: list[Alternative] = field(default_factory=list)
    heads: dict[str, None] = field(default_factory=dict)
    start: str | None = None
    starts_first: bool = False
    lexical: set[str] = field(default_factory=set)
    tokens: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    modes: dict[str, str] = field(default_factory=dict)
    is_competitive: bool = False
    anonymous: dict[str, Nonterminal] = field(default_factory=dict)

    def add(self, lhs: str, phrase: Phrase, probability: float | None = None) -> None:
        """Give a nonterminal one more alternative."""
        self.heads[lhs] = None
        self.alternatives.append(Alternative(lhs, phrase, probability))

    def anonymous_token(self, text: str, phrase: Phrase) -> Nonterminal:
        """The token for a pattern that stands among the phrases without a name."""
        if text not in self.anonymous:
            self.anonymous[text] = token = Nonterminal(helper_name("PATTERN", len(self.anonymous)))
            self.lexical.add(token.name)
            self.tokens.append(token.name)
            self.add(token.name, phrase)
        return self.anonymous[text]

    def grouped(self) -> dict[str, list[Phrase]]:
        """Each nonterminal's alternatives."""
        grouped: dict[str, list[Phrase]] = {name: [] for name in self.heads}
        for lhs, phrase, _ in self.alternatives:
            grouped[lhs].append(phrase)
        return grouped

    def drop_unused_tokens(self) -> None:
        """Forget the lexical rules that neither the phrases nor the skipped text need."""
        grouped = self.grouped()
        roots = [name for name in grouped if name not in self.lexical]

        def below(name: str | None) -> list[str]:
            if name is None:
                return roots + self.skipped
            return [s.name for s in leaves_of(grouped.get(name, ())) if isinstance(s, Nonterminal)]

        if self.tokens:
            used = set(reachable(None, below))
            self.alternatives = [own for own in self.alternatives if own.lhs in used]

    def substitute_in_phrases(self, change: Callable[[Part], Phrase | None]) -> None:
        """Replace parts of the rules that are not lexical. The change may add tokens."""
        for place, own in enumerate(list(self.alternatives)):
            if own.lhs not in self.lexical:
                self.alternatives[place] = own._replace(phrase=substituted(own.phrase, change))

    def phrase_leaves(self) -> Iterator[Symbol | Characters]:
        """The symbols of the rules that are not lexical."""
        return leaves_of(own.phrase for own in self.alternatives if own.lhs not in self.lexical)
