"""Among grammars of nearly one language, the one whose trees have the sample's phrases.

The search gains little from putting a modifier in the right phrase, and nothing from a nonterminal
that saves no symbol. Both matter to whoever reads the trees.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, product

from lattice.learn.mdl import settings
from lattice.learn.mdl.description import Evidence
from lattice.learn.mdl.rewrites import fold
from lattice.learn.mdl.rules import FIRST_TERMINAL, Rules, alternatives, fresh, plus


def reattached(rules: Rules, evidence: Evidence) -> Rules:
    """Move modifiers to neighbouring phrases for as long as that shortens the description."""
    best = evidence.fit(rules)
    for moved in (*_moves(rules), *map(_mirrored, _moves(_mirrored(rules)))):
        if evidence.budget.exhausted:
            break
        if (fit := evidence.fit(moved, best)).bits < best.bits - settings.WORTHWHILE_BITS:
            return reattached(fit.rules, evidence)
    return best.rules or rules


def _moves(rules: Rules) -> Iterator[Rules]:
    """Move all the rules X → X m of one nonterminal, or any one of them."""
    for lhs, sides in alternatives(rules).items():
        modifiers = {rhs[1:]: uses for rhs, uses in sides.items() if rhs[0] == lhs}
        for group in [modifiers] * (len(modifiers) > 1) + [dict([m]) for m in modifiers.items()]:
            yield from _moves_of(rules, lhs, group)


def _moves_of(rules: Rules, lhs: str, modifiers: dict[str, float]) -> Iterator[Rules]:
    """Give some modifiers of a phrase to the phrases that end it, that it ends, or that follow."""
    rest = {
        (h, s): n for (h, s), n in rules.items() if not (h == s[0] == lhs and s[1:] in modifiers)
    }
    below = {side[-1] for head, side in rest if head == lhs and side[0] != lhs}
    above = {head for head, side in rest if side[-1] == lhs}
    beside = {b for _, side in rest for a, b in pairwise(side) if a == lhs}
    for hosts, shape in (below, "{0}{1}"), (above, "{0}{1}"), (beside, "{1}{0}"):
        moved, hosts = rest, hosts - {lhs}
        if len(hosts) == 1 and min(hosts) >= FIRST_TERMINAL:
            # A class of words needs a phrase of its own to take them.
            head = fresh(rules)
            moved, hosts = fold(rest, head, hosts), {head}
        if hosts and max(hosts) < FIRST_TERMINAL:
            pairs = product(sorted(hosts), modifiers.items())
            yield plus(moved, [(h, shape.format(h, m), n / len(hosts)) for h, (m, n) in pairs])


def _mirrored(rules: Rules) -> Rules:
    return {(lhs, rhs[::-1]): uses for (lhs, rhs), uses in rules.items()}


def with_named_phrases(rules: Rules) -> Rules:
    """The same language, with a nonterminal for each modifier and each marked phrase.

    A modifier is what a recursive rule adds. A marked phrase is a phrase with a word beside it, as
    in `that S`, if the two stand together at the end of several rules.
    """
    modifiers = [rhs.strip(lhs) for lhs, rhs in rules if (rhs[0] == lhs) != (rhs[-1] == lhs)]
    long = [(lhs, rhs) for lhs, rhs in rules if len(rhs) > 2]
    ends = Counter([end for lhs, rhs in long for end in (rhs[:2], rhs[-2:]) if lhs not in end])
    marked = [end for end, n in ends.items() if n > 1 and min(end) < FIRST_TERMINAL <= max(end)]
    for phrase in dict.fromkeys([*marked, *modifiers]):
        if len(phrase) > 1 and any(phrase in rhs and phrase != rhs for _, rhs in rules):
            rules = fold(rules, "", [phrase])
    return rules
