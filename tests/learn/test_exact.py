from itertools import product

from cfg.brute_force import language
from hypothesis import given
from hypothesis import strategies as st

import lattice
from lattice import Corpus


@given(st.sets(st.text("abc", max_size=6).map(tuple), min_size=1, max_size=30))
def test_the_language_is_the_sample_and_the_grammar_no_larger_than_a_list(sample):
    grammar = lattice.learn(Corpus.of(sorted(sample)), "exact")
    assert language(grammar, 8) == sample
    assert grammar.size <= sum(1 + len(sentence) for sentence in sample)


def test_a_product_of_choices_costs_their_sum():
    choices = [["he", "she", "it"], ["saw", "met", "bit"], ["me", "us", "you"]]
    grammar = lattice.learn(Corpus.of(product(*choices)), "exact")
    assert grammar.size == 4 + 3 * 6


def test_a_long_repetition_costs_its_logarithm():
    grammar = lattice.learn(["a b " * 2048], "exact")
    assert grammar.size < 40
    assert grammar.shortest(2) == [("a", "b") * 2048]


def test_it_says_that_it_does_not_generalise():
    assert "exactly the sample" in lattice.learn(["a b"], "exact").origin.basis
