"""Taking reserved words out of a token's strings.

The words form a trie. Each node of it gets a nonterminal for what may follow that prefix, which is
the token's derivative by it (Brzozowski 1964). A character that leaves the trie leads back to the
token's own rules.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count

from lattice.cfg.grammar import Grammar, Nonterminal, Rule, Symbol, Terminal
from lattice.cfg.labels import helper_name
from lattice.cfg.left_recursion import for_top_down_parsing

Symbols = tuple[Symbol, ...]


def without_words(
    lexical: Sequence[Rule], token: str, words: Collection[str], ignores_case: bool
) -> list[Rule]:
    """Lexical rules in which a token derives none of these words."""
    others = [rule for rule in lexical if rule.lhs != token]
    return others + _Difference(lexical, token, words, ignores_case).rules


class _Difference:
    def __init__(
        self, lexical: Sequence[Rule], token: str, words: Collection[str], ignores_case: bool
    ) -> None:
        self._fold = str.upper if ignores_case else str
        self._words = {self._fold(word) for word in words}
        self._prefixes = {word[:size] for word in self._words for size in range(len(word) + 1)}
        taken = {rule.lhs for rule in lexical}
        self._names = (name for n in count(1) if (name := helper_name(token, n)) not in taken)
        self._classes: dict[tuple[str, ...], Symbol] = {}
        self._bodies: dict[Nonterminal, list[Symbols]] = {}
        whole = self._copy(for_top_down_parsing(Grammar(token, lexical, "chars")))
        self.rules = [Rule(s.name, body) for s, own in self._bodies.items() for body in own]
        self._add_node(token, "", [(whole,)])

    def _fresh(self) -> Nonterminal:
        return Nonterminal(next(self._names))

    def _copy(self, grammar: Grammar) -> Symbol:
        """The start of a copy of the rules in which X → X α | β is X → β Y and Y → α Y | λ."""
        copies: dict[Symbol, Nonterminal] = {
            Nonterminal(n): self._fresh() for n in grammar.rules_of
        }
        for name, own in grammar.rules_of.items():
            head = copies[Nonterminal(name)]
            bodies = [tuple(copies.get(symbol, symbol) for symbol in rule.rhs) for rule in own]
            loop: tuple[Nonterminal, ...] = ()
            if tails := [body[1:] for body in bodies if body[:1] == (head,)]:
                loop = (self._fresh(),)
                self._bodies[loop[0]] = [(), *(tail + loop for tail in tails)]
            self._bodies[head] = [body + loop for body in bodies if body[:1] != (head,)]
        return copies[Nonterminal(grammar.start)]

    def _steps(self, symbols: Symbols) -> Iterator[tuple[str, Symbols]]:
        """Each first character with what then remains, and the empty string if they derive it."""
        match symbols:
            case ():
                yield "", ()
            case (Terminal(text), *rest):
                yield text[0], (*map(Terminal, text[1:]), *rest)
            case (Nonterminal() as first, *rest):
                for body in self._bodies.get(first, ()):
                    yield from self._steps((*body, *rest))

    def _add_node(self, name: str, prefix: str, remainders: Iterable[Symbols]) -> None:
        """Rules for what may follow a prefix. Each is as likely as its characters are many."""
        steps = dict.fromkeys(step for symbols in remainders for step in self._steps(symbols))
        rests: dict[str, list[Symbols]] = defaultdict(list)
        for character, rest in steps:
            rests[character].append(rest)
        may_end = bool(rests.pop("", ())) and prefix not in self._words
        # Characters share a rule if they lead to one node, or to none, with the same remainders.
        groups: dict[tuple[str, tuple[Symbols, ...]], list[str]] = defaultdict(list)
        for character, own in rests.items():
            longer = prefix + self._fold(character)
            groups[longer if longer in self._prefixes else "", tuple(own)].append(character)
        weights: dict[Symbols, int] = {(): len(steps)} if may_end else {}
        for (longer, after), characters in groups.items():
            if longer:
                self._add_node((node := self._fresh()).name, longer, after)
                after = ((node,),)
            weights |= {(self._class(characters), *rest): len(characters) for rest in after}
        total = sum(weights.values())
        self.rules += [Rule(name, body, weight / total) for body, weight in weights.items()]

    def _class(self, characters: list[str]) -> Symbol:
        if len(characters) == 1:
            return Terminal(characters[0])
        if (key := tuple(characters)) not in self._classes:
            self._classes[key] = head = self._fresh()
            self.rules += [Rule(head.name, (Terminal(character),)) for character in key]
        return self._classes[key]
