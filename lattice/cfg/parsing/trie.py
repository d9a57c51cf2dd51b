"""A grammar's rules as arrays: one trie of right-hand sides for each nonterminal.

Rules that start alike share states, so the parser tries their common part once. State X is the
root of nonterminal X's trie, and the start symbol is 0. The edges of state s are the rows of
`edges` from `states[s, CALLS]` up to `states[s + 1, CALLS]`: first those on nonterminals and,
from `states[s, SCANS]`, those on terminals, sorted. `states[s, FINAL]` is 1 where a rule ends.

Bit t of row X of `first` is clear only if X is of no use before token t. Tokens past the width
of a row share bits, which costs a little speed and no correctness.
"""

import numpy as np
from numpy.typing import NDArray

from lattice.cfg.analysis import nullable
from lattice.cfg.grammar import Grammar, Nonterminal, Rule
from lattice.graphs import spread_bits

Rows = NDArray[np.int32]

CALLS, SCANS, FINAL = range(3)
SYMBOL, TARGET = range(2)
# The end of a sentence is like a token that no rule has. ANY_TOKEN passes every look-ahead.
NO_TOKEN, ANY_TOKEN = 0, -1
FIRST_BITS = 1024


class Trie:
    """The arrays, with what it takes to read a parse: the rule and the token at each state."""

    def __init__(self, grammar: Grammar) -> None:
        names = {name: number for number, name in enumerate(grammar.nonterminals)}
        # Terminals are numbered after the nonterminals, so that their edges sort last.
        self.token_numbers = {text: n for n, text in enumerate(grammar.terminals, len(names))}
        self.nonterminals = len(names)
        self.rule_at: dict[int, Rule] = {}
        self.token_at: dict[int, str] = {}
        branches: list[dict[int, int]] = [{} for _ in names]
        for rule in grammar.rules:
            state = names[rule.lhs]
            for symbol in rule.rhs:
                if isinstance(symbol, Nonterminal):
                    state = branches[state].setdefault(names[symbol.name], len(branches))
                else:
                    number = self.token_numbers[symbol.text]
                    state = branches[state].setdefault(number, len(branches))
                    self.token_at[state] = symbol.text
                if state == len(branches):
                    branches.append({})
            self.rule_at[state] = rule
        self.states, self.edges = self._packed(branches)
        self.first = _first_tokens(branches, len(names), {names[n] for n in nullable(grammar)})

    def scans_from(self, state: int) -> list[int]:
        """The states that reading a token leads to."""
        targets = self.edges[self.states[state, SCANS] : self.states[state + 1, CALLS], TARGET]
        return list(targets.tolist())

    def _packed(self, branches: list[dict[int, int]]) -> tuple[Rows, Rows]:
        states: list[int] = []
        edges: list[int] = []
        for state, branch in enumerate([*branches, {}]):
            calls = scans = len(edges) // 2
            for symbol in sorted(branch):
                edges += symbol, branch[symbol]
                scans += symbol < self.nonterminals
            states += calls, scans, state in self.rule_at
        return np.array(states, np.int32).reshape(-1, 3), np.array(edges, np.int32).reshape(-1, 2)


def _first_tokens(
    branches: list[dict[int, int]], nonterminals: int, may_be_empty: set[int]
) -> NDArray[np.uint8]:
    """The FIRST sets. A nonterminal that may be empty is of use before any token."""
    first = dict.fromkeys(range(nonterminals), 0)
    starts_with: dict[int, list[int]] = {symbol: [] for symbol in first}
    for head in range(nonterminals):
        states = [head]
        for state in states:
            for symbol, target in branches[state].items():
                if symbol >= nonterminals:
                    first[head] |= 1 << symbol % FIRST_BITS
                else:
                    starts_with[symbol].append(head)
                    if symbol in may_be_empty:
                        states.append(target)
    spread_bits(first, starts_with)
    for symbol in may_be_empty:
        first[symbol] = (1 << FIRST_BITS) - 1
    packed = bytearray().join(bits.to_bytes(FIRST_BITS // 8, "little") for bits in first.values())
    return np.frombuffer(packed, np.uint8).reshape(nonterminals, -1)
