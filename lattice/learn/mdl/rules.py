"""The grammar that the search rewrites: strings of symbols, each rule with its count of uses.

A symbol is one character, so that a right-hand side is a `str` and a rewrite is a `str.replace`.
Nonterminals are the code points from 0, which is the start symbol; terminals are those from
`FIRST_TERMINAL`. No right-hand side is empty, and unit rules form no cycle (see `tidy`).

The search keeps every grammar that it tries, and makes thousands a second. Copying, merging and
tidying one of size 76 takes 11 microseconds in this form, and 70 as a `cfg.rewrite` rule set. What
the search returns is made a rule set by `spelling`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import count

Production = tuple[str, str]
Rules = dict[Production, float]

START = chr(0)
FIRST_TERMINAL = chr(0x10000)
# The count of a rule that nothing has used yet.
UNUSED = 0.5


def terminal(number: int) -> str:
    """The symbol of a word of the vocabulary."""
    return chr(ord(FIRST_TERMINAL) + number)


def fresh(rules: Rules) -> str:
    """A nonterminal that the rules do not use."""
    used = "".join([lhs + rhs for lhs, rhs in rules])
    return next(symbol for symbol in map(chr, count(1)) if symbol not in used)


def size(rules: Rules) -> int:
    """The sum over the rules of 1 + the length of the right-hand side."""
    return len(rules) + sum([len(rhs) for _, rhs in rules])


def alternatives(rules: Rules) -> dict[str, dict[str, float]]:
    """The right-hand sides of each nonterminal, with their counts."""
    sides: dict[str, dict[str, float]] = defaultdict(dict)
    for (lhs, rhs), uses in rules.items():
        sides[lhs][rhs] = uses
    return dict(sides)


def normalised(rules: Rules) -> Rules:
    """The rules with their probabilities in place of their counts."""
    totals = {lhs: sum(sides.values()) for lhs, sides in alternatives(rules).items()}
    return {(lhs, rhs): uses / totals[lhs] for (lhs, rhs), uses in rules.items()}


def summed(counted: Iterable[tuple[str, str, float]]) -> Rules:
    """Rules from (lhs, rhs, count), with equal ones made one and A → A left out."""
    return plus({}, counted)


def plus(rules: Rules, counted: Iterable[tuple[str, str, float]]) -> Rules:
    """The rules, and more as for `summed`."""
    rules = dict(rules)
    for lhs, rhs, uses in counted:
        if lhs != rhs:
            rules[lhs, rhs] = rules.get((lhs, rhs), 0.0) + uses
    return rules


def merge(rules: Rules, one: str, other: str) -> Rules:
    """Make two nonterminals one."""
    kept, lost = sorted((one, other))
    return summed(
        (kept if lhs == lost else lhs, rhs.replace(lost, kept), uses)
        for (lhs, rhs), uses in rules.items()
    )


def under_new_start(rules: Rules) -> Rules:
    """The same language, from a start symbol that is on no right-hand side."""
    if not any(START in rhs for _, rhs in rules):
        return rules
    old = fresh(rules)
    moved = {
        (lhs.replace(START, old), rhs.replace(START, old)): uses
        for (lhs, rhs), uses in rules.items()
    }
    # The sentences are the uses of the start symbol outside any rule.
    sentences = sum([n * ((lhs == START) - rhs.count(START)) for (lhs, rhs), n in rules.items()])
    return {(START, old): max(sentences, UNUSED)} | moved


def unit_order(rules: Rules) -> tuple[list[Production], Production | None]:
    """The rules A → B, each after all those of its B; and one that lies on a cycle, if any does."""
    waiting = [rule for rule in rules if len(rule[1]) == 1 and rule[1] < FIRST_TERMINAL]
    ordered: list[Production] = []
    while waiting:
        leads_to = dict(waiting)
        ready = [rule for rule in waiting if rule[1] not in leads_to]
        if not ready:
            symbol = waiting[0][0]
            for _ in waiting:
                symbol = leads_to[symbol]
            return ordered, (symbol, leads_to[symbol])
        ordered += ready
        waiting = [rule for rule in waiting if rule[1] in leads_to]
    return ordered, None


def tidy(rules: Rules) -> Rules:
    """The same language without cycles of unit rules, or nonterminals that save no symbol."""
    while (tidier := _tidy_once(rules)) is not None:
        rules = tidier
    return rules


def _tidy_once(rules: Rules) -> Rules | None:
    """Merge along one unit rule, or inline one nonterminal with a single rule. None if tidy."""
    units, cycle = unit_order(rules)
    if cycle:
        return merge(rules, *cycle)
    choices = Counter([lhs for lhs, _ in rules])
    text = "".join([rhs for _, rhs in rules])
    for lhs, rhs in units:
        if choices[lhs] == 1 or (rhs != START and text.count(rhs) == 1):
            return merge(rules, lhs, rhs)
    for symbol in [symbol for symbol, n in choices.items() if n == 1 and symbol != START]:
        side = next(rhs for lhs, rhs in rules if lhs == symbol)
        if symbol not in side and (text.count(symbol) - 1) * (len(side) - 1) < 2:
            others = [(*rule, uses) for rule, uses in rules.items() if rule[0] != symbol]
            return summed((lhs, rhs.replace(symbol, side), uses) for lhs, rhs, uses in others)
    return None
