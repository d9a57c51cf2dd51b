"""The empty sentence, which the search does without."""

from itertools import product

from lattice.learn.mdl import settings
from lattice.learn.mdl.rules import START, Rules, summed, under_new_start


def with_empty_sentence(rules: Rules, times: int) -> Rules:
    """The same language and the empty sentence, which was seen so many times.

    The start symbol itself becomes empty if that adds no other sentence: if the grammar has each
    rule that leaving it out of another would give. Those rules are then dropped.
    """
    apart, longest = under_new_start(rules) | {(START, ""): float(times)}, {}
    for lhs, rhs in sorted(rules, key=lambda rule: len(rule[1])):
        if rhs.count(START) > settings.MOST_OPTIONAL:
            return apart
        for shorter in map("".join, product(*[(s, "") if s == START else (s,) for s in rhs])):
            if shorter != lhs and (lhs, shorter) not in rules and (shorter or lhs != START):
                return apart
            longest[lhs, shorter] = rhs
    counted = [(lhs, longest[lhs, rhs], uses) for (lhs, rhs), uses in rules.items()]
    left_out = sum([n * (len(longest[rule]) - len(rule[1])) for rule, n in rules.items()])
    return summed([*counted, (START, "", times + left_out)])
