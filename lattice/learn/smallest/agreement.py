"""Whether a smaller grammar still has the language of the one it came from.

That is undecidable, so the tests aim at the places where two grammars differ only in rare or long
sentences: each rule and its near misses, derivations past the deepest, and counting.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from itertools import chain, islice
from operator import or_

from lattice.bitsets import members
from lattice.cfg.analysis import children, shortest_derivations
from lattice.cfg.grammar import Grammar, Nonterminal, Terminal
from lattice.cfg.probes import Prober
from lattice.cfg.transform import binarise
from lattice.cfg.witness import first_difference, without_twins
from lattice.graphs import reachable
from lattice.learn.smallest.settings import (
    CLOSING_WIDTH,
    COMPARING_WORK,
    LONGEST_COMPARED,
    LONGEST_COUNTED,
    NEAR_MISSES,
)
from lattice.oracles.oracle import Oracle
from lattice.progress import report
from lattice.tokens import Sentence
from lattice.wording import counted


def agreement(old: Grammar, new: Grammar, oracle: Oracle, seed: int) -> str | None:
    """What was checked, if no difference was found. The `oracle` of `old` is left with any."""
    witness, length = first_difference(*without_twins(old, new), LONGEST_COMPARED, COMPARING_WORK)
    if witness is not None:
        oracle(witness)
        return None
    if length is None:
        return "It has exactly the sentences of the grammar it came from."
    horizon = max(2 * longest_unpumped(old) + 8, LONGEST_COMPARED)
    tests = list(dict.fromkeys([*_tests_of(old, horizon, seed), *_tests_of(new, horizon, seed)]))
    if oracle.ask(tests) != new.accepts_all(tests) or not count_alike(old, new):
        return None
    return (
        f"It agrees with the grammar it came from on every string of up to "
        f"{counted(length, 'token')}, on {counted(len(tests), 'string')} of up to "
        f"{max(map(len, tests)):,} chosen by the rules of both, and on how many of each token a "
        f"sentence can have, up to {LONGEST_COUNTED:,}. That is a test, not a proof."
    )


def longest_unpumped(grammar: Grammar) -> int:
    """How long a trimmed grammar's sentences get without recursion.

    Two grammars may first differ at any length up to this, so tests must go beyond it.
    """
    below = {
        name: [c for rule in rules for c in children(rule)]
        for name, rules in grammar.rules_of.items()
    }
    reach = {name: set(reachable(name, below.__getitem__)) for name in below}
    shortest = shortest_derivations(grammar)
    longest: dict[str, int] = {}
    for name in sorted(reach, key=lambda name: len(reach[name])):
        longest[name] = max(
            len(rule.rhs)
            + sum(
                (shortest[c].length if name in reach[c] else longest[c]) - 1 for c in children(rule)
            )
            for rule in grammar.rules_of[name]
        )
    return max(longest.values())


def _tests_of(grammar: Grammar, horizon: int, seed: int) -> Iterator[Sentence]:
    yield from chain.from_iterable(Prober(grammar).rounds(CLOSING_WIDTH, horizon, seed))
    yield from islice(_near_misses(grammar, seed), NEAR_MISSES)


def _near_misses(grammar: Grammar, seed: int) -> Iterator[Sentence]:
    """Each nonterminal's string in the others' contexts, and each rule's sentence a token off."""
    prober = Prober(grammar)
    for name in prober.contexts:
        yield from (prober.sentence(name, string) for string in prober.shortest.values())
    sentences = prober.characteristic()
    places = [(sentence, i) for sentence in sentences for i in range(len(sentence) + 1)]
    random.Random(seed).shuffle(places)
    for sentence, i in places:
        yield from (sentence[:i], sentence[i:], sentence[:i] + sentence[i + 1 :])
        for token in grammar.terminals:
            yield (*sentence[:i], token, *sentence[i:])
            yield (*sentence[:i], token, *sentence[i + 1 :])


def count_alike(first: Grammar, second: Grammar) -> bool:
    """Whether their sentences have the same lengths, and the same numbers of each token."""
    pair = [binarise(grammar) for grammar in without_twins(first, second)]
    tokens = sorted({*pair[0].terminals, *pair[1].terminals})
    for done, chosen in enumerate([set(tokens), *({token} for token in tokens)]):
        report("comparing", done, len(tokens) + 1)
        if _counts(pair[0], chosen) != _counts(pair[1], chosen):
            return False
    return True


def _counts(grammar: Grammar, tokens: set[str]) -> int:
    """How many of these tokens a sentence of a binary grammar can have, as a set of bits."""
    beside = defaultdict(list)
    new: dict[str, int] = defaultdict(int)
    for rule in grammar.rules:
        match rule.rhs:
            case (Nonterminal(left), Nonterminal(right)):
                beside[left].append((rule.lhs, right))
                beside[right].append((rule.lhs, left))
            case _:
                new[rule.lhs] |= 1 << sum(
                    isinstance(s, Terminal) and s.text in tokens for s in rule.rhs
                )
    known: dict[str, int] = defaultdict(int)
    while new:
        name = next(iter(new))
        found = new.pop(name) & ~known[name]
        known[name] |= found
        for head, other in beside[name]:
            if sums := _sums(found, known[other]) & ~known[head]:
                new[head] |= sums
    return known[grammar.start]


def _sums(first: int, second: int) -> int:
    """Every number of one set plus one of the other, up to the bound."""
    fewer, more = sorted((first, second), key=int.bit_count)
    total = reduce(or_, (more << number for number in members(fewer)), 0)
    return total & ((2 << LONGEST_COUNTED) - 1)
