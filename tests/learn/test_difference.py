from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from lattice import Grammar, Nonterminal, Rule, Terminal
from lattice.learn.difference import without

STRINGS = [string for length in range(5) for string in product("ab", repeat=length)]
symbols = st.sampled_from([*map(Terminal, "ab"), *map(Nonterminal, "SX")])
rules = st.builds(Rule, st.sampled_from("SX"), st.lists(symbols, max_size=3).map(tuple))


@given(st.lists(rules, min_size=3, max_size=7), st.sets(st.sampled_from(STRINGS[:15]), min_size=4))
def test_just_the_given_sentences_go(rules, excluded):
    grammar = Grammar("S", [*rules, Rule("S", (Terminal("a"),) * 4)])
    expected = [grammar.accepts(string) and string not in excluded for string in STRINGS]
    assert without(grammar, excluded).accepts_all(STRINGS) == expected
