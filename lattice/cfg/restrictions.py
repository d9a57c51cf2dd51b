"""Compiling follow restrictions into plain rules.

"A name is not followed by a letter" is a regular condition, so the grammar is intersected with an
automaton (Bar-Hillel, Perles and Shamir 1961). Its state is the set of characters that are banned
at the next position, held as a bit mask. Each nonterminal gets a variant for each state that it
is entered in and each that it is left in. Only characters that could really come next are kept in
a state, which leaves most nonterminals with very few variants.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import count
from typing import NamedTuple

from lattice.cfg.analysis import children, nullable
from lattice.cfg.grammar import Grammar, Nonterminal, Rule, Symbol, Terminal
from lattice.cfg.labels import helper_name, variant_name
from lattice.cfg.transform import trim
from lattice.graphs import spread_bits

# Each nonterminal of a rule multiplies its variants by up to the number of different restrictions.
# So a rule with more than a few is cut up, and into pairs if the restrictions are many.
MOST_NONTERMINALS, FEW_RESTRICTIONS = 4, 6
WEIGHING_ROUNDS = 6


class _Entry(NamedTuple):
    """A nonterminal, and the characters that may not come first."""

    name: str
    banned: int


class _Variant(NamedTuple):
    """The strings of an entry after which these characters are banned."""

    entry: _Entry
    leaves: int


_Body = tuple[_Variant | Terminal, ...]


def with_follow_restrictions(
    grammar: Grammar, not_before: Mapping[str, str], start: str, uncut: Collection[str] = ()
) -> list[Rule]:
    """Rules for the sentences in which no nonterminal is followed by a character it forbids.

    The new start symbol is named `start`. Rules that use any of `uncut` stay in one piece.
    """
    most = (
        MOST_NONTERMINALS if len({*map(frozenset, not_before.values())}) <= FEW_RESTRICTIONS else 2
    )
    product = _Product(_cut_up(trim(grammar), most, uncut), not_before)
    weights = product.weights()
    numbers: Counter[str] = Counter()
    names: dict[_Variant, Nonterminal] = {}
    for variant in weights:
        numbers[variant.entry.name] += 1
        name, number = variant.entry.name, numbers[variant.entry.name]
        is_plain = number == 1 and name != start and "^" not in name
        names[variant] = Nonterminal(name if is_plain else variant_name(name, number))
    names[_Variant(_Entry(grammar.start, 0), 0)] = Nonterminal(start)
    rules = [
        Rule(names[head].name, tuple(p if isinstance(p, Terminal) else names[p] for p in body), w)
        for head, own in weights.items()
        for body, w in own
    ]
    return list(trim(Grammar(start, rules, "chars")).rules)


def _cut_up(grammar: Grammar, most: int, uncut: Collection[str]) -> Grammar:
    names = (helper_name("Rest", n) for n in count(1))
    free = (name for name in names if name not in grammar.rules_of)
    rules = []
    for rule in grammar.rules:
        lhs, rhs, probability = rule.lhs, rule.rhs, grammar.probabilities[rule]
        places = [n for n, symbol in enumerate(rhs) if isinstance(symbol, Nonterminal)]
        if len(places) > most and not any(name in uncut for name in children(rule)):
            done = 0
            for place in places[most - 1 : -1 : most - 1]:
                rest = Nonterminal(next(free))
                rules.append(Rule(lhs, (*rhs[done:place], rest), probability))
                lhs, done, probability = rest.name, place, 1.0
            rhs = rhs[done:]
        rules.append(Rule(lhs, rhs, probability))
    return Grammar(grammar.start, rules, "chars")


class _Product:
    """The variants that the start symbol needs, found as a least fixed point."""

    def __init__(self, grammar: Grammar, not_before: Mapping[str, str]) -> None:
        self._grammar = grammar
        self._bit = {text: 1 << number for number, text in enumerate(grammar.terminals)}
        self._forbids = {
            name: sum(self._bit.get(character, 0) for character in set(banned))
            for name, banned in not_before.items()
        }
        empty = nullable(grammar)
        first, self._follow = _first_and_follow(grammar, self._bit, empty)
        self._next = {n: first[n] | (self._follow[n] if n in empty else 0) for n in first}
        self._leaves: dict[_Entry, set[int]] = {}
        self._users: dict[_Entry, dict[_Entry, None]] = defaultdict(dict)
        self._stale: dict[_Entry, None] = {}
        self._entry(grammar.start, 0)
        # Users wait for the next round, which spares one with many rules most of its turns.
        while self._stale:
            self._waiting: dict[_Entry, None] = {}
            while self._stale:
                self._update(self._stale.popitem()[0])
            self._stale = self._waiting
        self._bodies = {entry: self._variants(entry) for entry in self._leaves}

    def _entry(self, name: str, banned: int) -> _Entry:
        entry = _Entry(name, banned & self._next[name])
        if entry not in self._leaves:
            self._leaves[entry] = set()
            self._stale[entry] = None
        return entry

    def _left_with(self, entry: _Entry, banned: int) -> int:
        return (banned | self._forbids.get(entry.name, 0)) & self._follow[entry.name]

    def _update(self, entry: _Entry) -> None:
        """Find the states that an entry can be left in, as far as those of others are known."""
        found: set[int] = set()
        for rule in self._grammar.rules_of[entry.name]:
            states = {entry.banned}
            for symbol in rule.rhs:
                if isinstance(symbol, Terminal):
                    states = {0 for banned in states if not banned & self._bit[symbol.text]}
                    continue
                parts = [self._entry(symbol.name, banned) for banned in sorted(states)]
                states = set()
                for part in parts:
                    self._users[part][entry] = None
                    states |= self._leaves[part]
            found |= states
        leaves = {self._left_with(entry, banned) for banned in found}
        if leaves != self._leaves[entry]:
            self._leaves[entry] = leaves
            self._waiting |= self._users[entry]

    def _variants(self, entry: _Entry) -> dict[int, list[tuple[_Body, float]]]:
        found: dict[int, list[tuple[_Body, float]]] = {}
        for rule in self._grammar.rules_of[entry.name]:
            paths: list[tuple[int, _Body]] = [(entry.banned, ())]
            for symbol in rule.rhs:
                paths = [
                    (after, (*body, part))
                    for banned, body in paths
                    for after, part in self._steps(banned, symbol)
                ]
            for banned, body in paths:
                weighed = body, rule.probability or 0.0
                found.setdefault(self._left_with(entry, banned), []).append(weighed)
        return found

    def _steps(self, banned: int, symbol: Symbol) -> Iterator[tuple[int, _Variant | Terminal]]:
        if isinstance(symbol, Nonterminal):
            entry = self._entry(symbol.name, banned)
            yield from ((after, _Variant(entry, after)) for after in sorted(self._leaves[entry]))
        elif not banned & self._bit[symbol.text]:
            yield 0, symbol

    def weights(self) -> dict[_Variant, list[tuple[_Body, float]]]:
        """Each variant's rules, weighed so that an entry chooses as its nonterminal did."""
        bodies = {
            _Variant(entry, leaves): own
            for entry, variants in self._bodies.items()
            for leaves, own in variants.items()
        }
        shares = {variant: 1 / len(self._bodies[variant.entry]) for variant in bodies}

        def weight(body: _Body, probability: float) -> float:
            for part in body:
                probability *= 1 if isinstance(part, Terminal) else shares[part]
            return probability

        divided = [(e, variants) for e, variants in self._bodies.items() if len(variants) > 1]
        for _ in range(WEIGHING_ROUNDS):
            for entry, variants in reversed(divided):
                sums = {key: sum(weight(*rule) for rule in own) for key, own in variants.items()}
                if total := sum(sums.values()):
                    shares |= {_Variant(entry, key): own / total for key, own in sums.items()}
        weighed = {}
        for variant, own in bodies.items():
            weights = [weight(*rule) for rule in own]
            total = sum(weights) or 1
            weighed[variant] = [(r[0], w / total) for r, w in zip(own, weights, strict=True)]
        return weighed


def _first_and_follow(
    grammar: Grammar, bit: Mapping[str, int], empty: set[str]
) -> tuple[dict[str, int], dict[str, int]]:
    """The characters that each nonterminal can begin with, and those that can come after it."""
    first, follow = dict.fromkeys(grammar.rules_of, 0), dict.fromkeys(grammar.rules_of, 0)
    begins: dict[str, set[str]] = defaultdict(set)
    ends: dict[str, set[str]] = defaultdict(set)
    for rule in grammar.rules:
        for symbol in rule.rhs:
            if isinstance(symbol, Terminal):
                first[rule.lhs] |= bit[symbol.text]
                break
            begins[symbol.name].add(rule.lhs)
            if symbol.name not in empty:
                break
    spread_bits(first, begins)
    for rule in grammar.rules:
        after, is_last = 0, True
        for symbol in reversed(rule.rhs):
            if isinstance(symbol, Terminal):
                after, is_last = bit[symbol.text], False
                continue
            follow[symbol.name] |= after
            if is_last:
                ends[rule.lhs].add(symbol.name)
            after = first[symbol.name] | (after if symbol.name in empty else 0)
            is_last &= symbol.name in empty
    spread_bits(follow, ends)
    return first, follow
