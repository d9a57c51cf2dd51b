"""Facts about a grammar's nonterminals, each found in about linear time."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from lattice.cfg.grammar import Grammar, Nonterminal, Rule

T = TypeVar("T", bound=Hashable)


class Shortest(NamedTuple):
    """The length of a nonterminal's shortest string, and the first rule of its derivation."""

    length: int
    rule: Rule


def children(rule: Rule) -> list[str]:
    """The nonterminals on a rule's right-hand side, repeats included."""
    return [symbol.name for symbol in rule.rhs if isinstance(symbol, Nonterminal)]


def shortest_derivations(grammar: Grammar) -> dict[str, Shortest]:
    """One entry for each nonterminal that derives anything, after those that its rule uses.

    Knuth (1977), "A generalization of Dijkstra's algorithm".
    """
    uses = defaultdict(list)
    unsettled, lengths = [], []
    for number, rule in enumerate(grammar.rules):
        names = children(rule)
        unsettled.append(len(names))
        lengths.append(len(rule.rhs) - len(names))
        for name in names:
            uses[name].append(number)
    ready = sorted((lengths[number], number) for number, left in enumerate(unsettled) if not left)
    found: dict[str, Shortest] = {}
    while ready:
        length, number = heapq.heappop(ready)
        rule = grammar.rules[number]
        if rule.lhs in found:
            continue
        found[rule.lhs] = Shortest(length, rule)
        for user in uses[rule.lhs]:
            lengths[user] += length
            unsettled[user] -= 1
            if not unsettled[user]:
                heapq.heappush(ready, (lengths[user], user))
    return found


def shortest_length(rule: Rule, shortest: dict[str, Shortest]) -> int:
    """The length of the shortest string that a rule derives."""
    return sum(shortest[s.name].length if isinstance(s, Nonterminal) else 1 for s in rule.rhs)


def nullable(grammar: Grammar) -> set[str]:
    """The nonterminals that derive the empty string."""
    if all(rule.rhs for rule in grammar.rules):
        return set()
    return {name for name, (length, _) in shortest_derivations(grammar).items() if length == 0}


class Surroundings(NamedTuple):
    """The fewest tokens around a nonterminal in a sentence, and where it then stands."""

    length: int
    rule: Rule | None
    position: int


def shortest_surroundings(grammar: Grammar) -> dict[str, Surroundings]:
    """One entry for each nonterminal of a trimmed grammar, by Dijkstra's algorithm."""
    shortest = shortest_derivations(grammar)
    found = {grammar.start: Surroundings(0, None, 0)}
    nearest = [(0, grammar.start)]
    while nearest:
        around, name = heapq.heappop(nearest)
        if around > found[name].length:
            continue
        for rule in grammar.rules_of[name]:
            whole = around + shortest_length(rule, shortest)
            for position, symbol in enumerate(rule.rhs):
                if isinstance(symbol, Nonterminal):
                    length = whole - shortest[symbol.name].length
                    if symbol.name not in found or length < found[symbol.name].length:
                        found[symbol.name] = Surroundings(length, rule, position)
                        heapq.heappush(nearest, (length, symbol.name))
    return found


def reachable(start: T, successors: Callable[[T], Iterable[T]]) -> Iterator[T]:
    """The nodes of a graph that `start` leads to, breadth first, itself included."""
    seen, queue = {start}, [start]
    for node in queue:
        yield node
        for successor in successors(node):
            if successor not in seen:
                seen.add(successor)
                queue.append(successor)
