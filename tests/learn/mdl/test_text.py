import math
from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lattice import Corpus, Tree
from lattice.budget import Budget
from lattice.learn.mdl.latent import LatentTrees, Trees
from lattice.learn.mdl.text import text_grammar
from lattice.learn.mdl.text.phrases import chunked, is_head_final

TRIPS = [
    f"show the {what} {tail}".split()
    for what in ("flights", "fares")
    for a, b in product("xyz", repeat=2)
    for tail in ("", f"from {a}", f"to {b}", f"from {a} to {b}")
] * 4


def learnt(sentences):
    corpus = Corpus.of(sentences)
    classes = np.unique(["x" if w in "xyz" else w for w in corpus.vocabulary], return_inverse=True)
    return text_grammar(corpus, classes[1], 0, Budget())


def test_expected_counts_are_those_of_all_assignments_of_states():
    trees = Trees()
    top = trees.add("X", trees.add("root"), "top")
    trees.add("a", trees.add("Y", top, "left"), "word")
    trees.add("b", trees.add("Y", top, "right"), "word")
    states = np.array([{"X": 2, "Y": 3}.get(label, 1) for label in trees.labels])
    model = LatentTrees(trees, states)
    weights = np.random.default_rng(0).random(len(model.slot))
    place = {
        key: k
        for k, key in enumerate(zip(model.slot, model.label, model.row, model.column, strict=True))
    }
    counts, total = np.zeros(len(weights)), 0
    for chosen in product(*[range(states[label]) for label, _, _ in trees.nodes]):
        edges = zip(trees.nodes[1:], chosen[1:], strict=True)
        used = [place[slot, label, chosen[parent], own] for (label, parent, slot), own in edges]
        counts[used] += weights[used].prod()
        total += weights[used].prod()
    assert model.expected_counts(weights) == pytest.approx(counts / total)


def test_chunks_are_found_by_where_sentences_can_end():
    corpus = Corpus.of(TRIPS)
    chunks = list(chunked(corpus, np.arange(len(corpus.vocabulary)), mirrored=False))[3]
    found = [(" ".join(corpus.vocabulary[w] for w in c.words), c.opens_phrase) for c in chunks]
    assert found == [
        ("show", False),
        ("the", True),
        ("flights", False),
        ("from x", False),
        ("to x", False),
    ]


@pytest.mark.parametrize("step", [1, -1])
def test_trees_show_the_phrases_in_either_word_order(step):
    sentences = [sentence[::step] for sentence in TRIPS]
    assert is_head_final(Corpus.of(sentences)) == (step < 0)
    tree = learnt(sentences).parse(["show", "the", "flights", "from", "x", "to", "y"][::step]).best
    phrases = {" ".join(node.leaves[::step]) for node in tree.walk() if isinstance(node, Tree)}
    assert {"from x", "to y", "the flights from x to y"} <= phrases
    assert "from x to y" not in phrases


@pytest.mark.parametrize("step", [1, -1])
def test_final_punctuation_is_outside_every_phrase(step):
    sentence = [*["show", "the", "flights", "from", "x", "to", "y"][::step], "."]
    tree = learnt([[*trip[::step], "."] for trip in TRIPS]).parse(sentence).best
    assert tree.leaves == tuple(sentence)
    phrases = {node.leaves for node in tree.walk() if isinstance(node, Tree)}
    assert {phrase for phrase in phrases if "." in phrase} == {tuple(sentence), (".",)}
    assert ("the", "flights", "from", "x", "to", "y")[::step] in phrases


def test_the_probabilities_are_nearly_the_frequencies():
    counts = Counter(map(tuple, TRIPS))
    entropy = -sum(n * math.log(n / len(TRIPS)) for n in counts.values())
    assert entropy < -sum(learnt(TRIPS).log_probabilities(TRIPS)) < 1.15 * entropy


def test_an_unknown_word_takes_the_class_that_its_context_calls_for():
    tree = learnt(TRIPS).parse("show the fares to timbuktu").best
    assert Tree("X", ("timbuktu",)) in tree.walk()


@settings(max_examples=10)
@given(st.lists(st.lists(st.sampled_from(["a", "b", "x", "y", "."]), max_size=5), max_size=5))
def test_every_string_of_words_is_derived_and_probabilities_add_up(sample):
    grammar = learnt([["a"], *sample])
    assert all(grammar.accepts_all(product("abx.q", repeat=3)))
    for rules in grammar.rules_of.values():
        assert sum(rule.probability for rule in rules) == pytest.approx(1)
