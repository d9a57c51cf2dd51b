from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lattice
from lattice import Corpus

samples = st.lists(st.lists(st.sampled_from("ab"), max_size=4).map(tuple), min_size=1, max_size=4)


def valid_rules(concepts, is_sentence):
    """X ⊇ YZ, straight from the definition."""
    table = concepts.table
    proper = [concept for concept in concepts if concept.richness]
    strings = {c: [table.strings[row] for row in c.rows] for c in proper}
    contexts = {c: [table.contexts[column] for column in c.columns] for c in proper}
    return {
        (x, y, z)
        for x, y, z in product(proper, repeat=3)
        if all(
            is_sentence(left + u + v + right)
            for u, v, (left, right) in product(strings[y], strings[z], contexts[x])
        )
    }


@settings(max_examples=25)
@given(samples, st.none() | st.integers(1, 2))
def test_every_rule_of_a_sample_is_found_even_past_its_longest_row(sample, max_length):
    concepts = lattice.build(Corpus.of(sample), max_length=max_length)
    valid = valid_rules(concepts, sample.__contains__)
    assert sorted(map(hash, lattice.binary_rules(concepts, True))) == sorted(map(hash, valid))
    unit = concepts.concept_of("")
    telling = {(x, y, z) for x, y, z in valid if x == y @ z and {y, z} != {unit, x}}
    assert set(lattice.binary_rules(concepts)) == telling
    assert {rule for concept in concepts for rule in lattice.rules_of(concept)} <= valid


def test_an_oracle_decides_products():
    def balanced(sentence):
        return sentence.count("a") == sentence.count("b")

    concepts = lattice.build(["a b", "b a", "a a b b"], oracle=balanced)
    assert set(lattice.binary_rules(concepts, every=True)) == valid_rules(concepts, balanced)


def test_behind_a_window_the_product_is_over_rows():
    table = lattice.substring_table(
        ["see the dog run", "see a cat run", "see the cat run"], window=1
    )
    noun_phrase = table.concept_of("the", "a") @ table.concept_of("dog", "cat")
    assert set(noun_phrase.strings) == {"the dog", "a cat", "the cat"}
    assert table.concept_of("run") @ table.concept_of("see") == table.top


def test_lexical_rules_name_the_least_concept_or_all():
    concepts = lattice.build(["a x", "b x", "a y"])
    least = {rule.string: rule.head for rule in lattice.lexical_rules(concepts)}
    assert least == {s: concepts.concept_of(s) for s in [(), ("a",), ("b",), ("x",), ("y",)]}
    heads = [head for head, string in lattice.lexical_rules(concepts, True) if string == ("a",)]
    assert {head.strings for head in heads} == {("a",), ("a", "b")}


def test_a_plain_table_has_no_rules():
    with pytest.raises(lattice.InputError, match="strings"):
        lattice.binary_rules(lattice.build(lattice.Table.from_rows([[0]])))
