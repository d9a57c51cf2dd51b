from itertools import pairwise, product
from random import Random

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import lattice
from lattice import Corpus, Tree
from lattice.learn.mdl.text.chain import chain_grammar
from lattice.learn.mdl.text.classes import word_classes
from lattice.learn.mdl.text.rectangles import factored

sentences = st.lists(st.lists(st.sampled_from("abc"), max_size=5), min_size=1, max_size=6)


def requests(count, seed):
    """Sentences of 160 words, in which a word's first letters give its class."""
    random = Random(seed)

    def word(kind, kinds):
        return f"{kind}{random.randrange(kinds)}"

    def request():
        words = [word("show", 5), word("the", 5), word("flight", 50)]
        while random.random() < 0.6:
            words += [word("from", 5), word("city", 95)]
        return " ".join(words)

    return [request() for _ in range(count)]


def test_classes_are_those_that_made_the_text():
    corpus = Corpus.of(requests(1000, seed=0))
    kinds = [word.rstrip("0123456789") for word in corpus.vocabulary]
    classes = word_classes(corpus).tolist()
    assert len(set(zip(kinds, classes, strict=True))) == len(set(classes)) == 5


def test_a_large_vocabulary_is_learnt_through_classes():
    grammar = lattice.learn(requests(1500, seed=0), negative=["show0 the0 flight0 from0 city0 x"])
    assert "classes" in grammar.origin.basis
    fresh = requests(50, seed=1)
    assert all(grammar.accepts_all(fresh))
    assert not any(grammar.accepts_all([" ".join(s.split()[::-1]) for s in fresh]))


@given(sentences)
def test_a_chain_derives_its_sample_and_only_pairs_seen_there(sample):
    corpus = Corpus.of(sample * 5)
    classes = np.arange(len(corpus.vocabulary)) + 1
    grammar = chain_grammar(corpus, classes, ["", *corpus.vocabulary])
    assert all(grammar.accepts_all(sample))
    seen = {pair for sentence in sample for pair in pairwise(["", *sentence, ""])}
    for sentence in product("abc", repeat=3):
        assert not grammar.accepts(sentence) or set(pairwise(["", *sentence, ""])) <= seen


def test_a_waiting_word_forms_a_phrase_on_either_side():
    sample = [f"go from {a} to {b}".split() for a, b in product("xyz", repeat=2)] * 3
    for step in (1, -1):
        corpus = Corpus.of(sentence[::step] for sentence in sample)
        names = ["", *corpus.vocabulary]
        grammar = chain_grammar(corpus, np.arange(1, len(names)), names)
        tree = grammar.parse(corpus[0]).best
        phrases = {tuple(node.leaves) for node in tree.walk() if isinstance(node, Tree)}
        assert ("from", "x")[::step] in phrases


@given(arrays(np.int64, (7, 7), elements=st.integers(0, 2)))
def test_naming_rectangles_keeps_each_path_once(uses):
    table = (factored(uses) > 0).astype(int)
    assert table.sum() <= (uses > 0).sum()
    paths, through = table[:7, :7], table[:7, 7:]
    for _ in table[7:]:
        paths, through = paths + through @ table[7:, :7], through @ table[7:, 7:]
    assert (paths == (uses > 0)).all()
