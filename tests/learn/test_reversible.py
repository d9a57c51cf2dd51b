import re

from cfg.brute_force import language, strings
from hypothesis import given
from hypothesis import strategies as st

import lattice
from lattice import Corpus


def learn(sample):
    return lattice.learn(Corpus.of(sample, "chars"), "reversible")


def test_angluins_example_gives_even_numbers_of_both_digits():
    grammar = learn(["", "00", "11", "0000", "0101", "0110", "1010"])
    expected = {s for s in strings("01", 6) if s.count("0") % 2 == s.count("1") % 2 == 0}
    assert language(grammar, 6) == expected


def test_a_loop_is_learnt_from_two_sentences():
    expected = {s for s in strings("abc", 5) if re.fullmatch("ab*c", "".join(s))}
    assert language(learn(["ac", "abc"]), 5) == expected


@given(st.lists(st.text("ab", max_size=4), min_size=1, max_size=3))
def test_prefixes_that_share_one_ending_share_all(sample):
    grammar = learn(sample)
    assert all(grammar.accepts_all(sample))
    short = language(grammar, 4)
    splits = [(s[:cut], s[cut:]) for s in short for cut in range(len(s) + 1)]
    alike = {(u, v) for u, ending in splits for v, other in splits if ending == other}
    assert all(grammar.accepts_all({v + w for u, v in alike for x, w in splits if x == u}))


def test_a_long_chain_of_states_becomes_one_rule():
    sentence = tuple(map(str, range(5000)))
    grammar = lattice.learn(Corpus.of([sentence]), "reversible")
    assert [len(rule.rhs) for rule in grammar.rules] == [5000]
