import pytest
from hypothesis import given
from hypothesis import strategies as st

import lattice
from lattice import Corpus
from lattice.learn.strong import primes


@pytest.fixture
def example(fixtures):
    return lambda name: lattice.read_corpus(fixtures / "examples" / f"{name}.txt")


def test_ancbn_has_three_primes():
    first_strings = {strings[0] for strings in primes(Corpus.of(["c", "a c b"]))}
    assert first_strings == {("a",), ("b",), ("c",)}


def test_formulas_have_five_primes_and_one_tree_each(example):
    assert len(primes(example("formulas"))) == 5
    grammar = lattice.learn(example("formulas"), "strong")
    assert {grammar.parse(sentence).count for sentence in grammar.shortest(80)} == {1}


@pytest.mark.parametrize(
    ("name", "sentence", "trees"),
    [
        ("numbers", "one and two times three", 3),
        ("equal-counts", "a b a b", 5),
        ("equal-counts", "a b b a", 3),
        ("equal-counts", "a a b b", 2),
    ],
)
def test_the_papers_tree_counts(example, name, sentence, trees):
    assert lattice.learn(example(name), "strong").parse(sentence).count == trees


def test_more_sentences_do_not_change_the_grammar(example):
    canonical = lattice.learn(example("formulas"), "strong")
    more = [*example("formulas"), *canonical.generate(30, seed=1, max_length=14)]
    assert lattice.compare(canonical, lattice.learn(Corpus.of(more), "strong")).isomorphic


@given(st.lists(st.text("abc", max_size=6), min_size=1, max_size=6))
def test_the_sample_is_derived_even_if_its_language_is_not_substitutable(sample):
    assert all(lattice.learn(Corpus.of(sample, "chars"), "strong").accepts_all(sample))
