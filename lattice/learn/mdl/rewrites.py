"""The ways to change a grammar. Each carries the counts along, as if no sentence were reparsed."""

from collections.abc import Collection
from itertools import product
from random import Random

from lattice.learn.mdl.pieces import Context
from lattice.learn.mdl.rules import (
    Rules,
    alternatives,
    fresh,
    plus,
    summed,
)


def abstract(
    rules: Rules, head: str, pieces: Collection[str], contexts: Collection[Context]
) -> Rules:
    """Let `head` derive each piece, and stand for it in these contexts. No head means a new one."""
    head = head or fresh(rules)
    rules = dict(rules)
    for lhs, left, right in contexts:
        for piece in pieces:
            if piece != head and (uses := rules.pop((lhs, left + piece + right), 0.0)):
                for rule in (lhs, left + head + right), (head, piece):
                    rules[rule] = rules.get(rule, 0.0) + uses
    rules.pop((head, head), None)
    return rules


def fold(rules: Rules, head: str, pieces: Collection[str]) -> Rules:
    """Let `head` derive each piece, and stand for it everywhere. No head means a new one."""
    head = head or fresh(rules)
    folded = dict.fromkeys(sorted([p for p in pieces if p != head], key=len), 0.0)
    counted = []
    for (lhs, rhs), uses in rules.items():
        before = None
        while rhs != before:
            before = rhs
            for piece in folded:
                if piece in rhs and (lhs != head or piece != rhs):
                    folded[piece] += uses * rhs.count(piece)
                    rhs = rhs.replace(piece, head)
        counted.append((lhs, rhs, uses))
    return summed([*counted, *[(head, piece, uses) for piece, uses in folded.items() if uses]])


def unfold(rules: Rules, context: Context, symbol: str) -> Rules:
    """Spell a nonterminal out in one context. Reparsing then drops what does not occur there."""
    sides, rules = alternatives(rules)[symbol], dict(rules)
    lhs, left, right = context
    share = rules.pop((lhs, left + symbol + right)) / sum(sides.values())
    return plus(rules, [(lhs, left + side + right, share * uses) for side, uses in sides.items()])


def absorb(rules: Rules, symbol: str, left: str, right: str) -> Rules:
    """Move a boundary outwards: a new nonterminal for `left symbol right`, spelt out."""
    head, piece = fresh(rules), left + symbol + right
    rules = fold(rules, head, [piece])
    return fold(unfold(rules, (head, left, right), symbol), head, [piece])


def split(rules: Rules, symbols: str, seed: int) -> Rules:
    """Two of each of these nonterminals, in every combination, at random weights (Petrov 2006)."""
    random = Random(seed)
    twins: dict[str, str] = {}
    for symbol in symbols:
        twins[symbol] = symbol + fresh(rules | {(pair[1], ""): 0 for pair in twins.values()})
    counted = []
    for (lhs, rhs), uses in rules.items():
        variants = list(product(*[twins.get(symbol, symbol) for symbol in lhs + rhs]))
        for head, *side in variants:
            counted.append((head, "".join(side), uses * random.expovariate(len(variants)) + 1e-9))
    return summed(counted)


def rules_after_split(rules: Rules, symbols: Collection[str]) -> int:
    """How many rules `split` would give."""
    return sum([1 << sum(map((lhs + rhs).count, symbols)) for lhs, rhs in rules])
