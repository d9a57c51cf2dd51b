"""Small grammars in the description-length search's own form, and a brute force over them."""

from collections import Counter

from hypothesis import strategies as st

from lattice.learn.mdl.rules import START, terminal, tidy

SYMBOLS = {"S": START, "A": chr(1), "B": chr(2)} | {c: terminal(k) for k, c in enumerate("abcd")}


def coded(text):
    return "".join(SYMBOLS[letter] for letter in text)


def rules_from(text):
    """Rules from text such as "S>aSb S>ab"."""
    return {tuple(map(coded, rule.split(">"))): 1.0 for rule in text.split()}


@st.composite
def small_rules(draw):
    """Tidy rules in which every nonterminal is reached and derives something."""
    rules = {(START, coded(draw(st.sampled_from(["AB", "aAB", "BbA"])))): 1.0}
    for lhs in "SAB":
        sides = draw(st.lists(st.text("SABab", min_size=1, max_size=3), max_size=2))
        for side in [draw(st.text("ab", min_size=1, max_size=2)), *sides]:
            if side != lhs:
                rules[coded(lhs), coded(side)] = float(draw(st.integers(1, 5)))
    return tidy(rules)


def weighted_language(rules, longest):
    """Each sentence up to a length with the summed weight of its trees."""
    strings = {lhs: Counter() for lhs, _ in rules}
    while True:
        grown = {lhs: Counter() for lhs in strings}
        for (lhs, rhs), weight in rules.items():
            spelt = Counter({"": weight})
            for symbol in rhs:
                ends = strings.get(symbol, {symbol: 1} if symbol >= terminal(0) else {})
                longer = Counter()
                for start, n in spelt.items():
                    for end, m in ends.items():
                        if len(start + end) <= longest:
                            longer[start + end] += n * m
                spelt = longer
            grown[lhs].update(spelt)
        if grown == strings:
            return strings.get(START, Counter())
        strings = grown


def language(rules, longest=5):
    return set(weighted_language(dict.fromkeys(rules, 1), longest))
