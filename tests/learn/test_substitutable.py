from itertools import chain, combinations

import pytest
from cfg.brute_force import language
from hypothesis import given
from hypothesis import strategies as st

import lattice
from lattice import Corpus, Grammar, Nonterminal, Rule, Terminal
from lattice.learn.substitutable import substitution_graph

samples = st.lists(st.text("abc", min_size=1, max_size=4).map(tuple), min_size=1, max_size=4)


def occurrences(sample):
    return {(s[:i], s[i:j], s[j:]) for s in sample for j in range(len(s) + 1) for i in range(j)}


def substitutes(sample, k=0):
    return {
        frozenset((u, v))
        for (left, u, right), (other_left, v, other_right) in combinations(occurrences(sample), 2)
        if (left, right) == (other_left, other_right)
        and min(len(u), len(v)) > 2 * k
        and (u[:k], u[len(u) - k :]) == (v[:k], v[len(v) - k :])
    }


def as_in_the_paper(sample, k=0):
    """Algorithm 1 of Clark (2013), on sentences between k edge marks that derive nothing."""
    sample = [("#",) * k + sentence + ("#",) * k for sentence in sample]

    def rule(string, *parts):
        return Rule("".join(string), tuple(Nonterminal("".join(part)) for part in parts))

    strings = sorted({u for _, u, _ in occurrences(sample)})
    rules = [rule("S", sentence) for sentence in sample] + [rule("#")]
    rules += [Rule(a, (Terminal(a),)) for a in "abc"]
    rules += [rule(w, w[:cut], w[cut:]) for w in strings for cut in range(1, len(w))]
    rules += [rule(*pair) for u, v in substitutes(sample, k) for pair in ((u, v), (v, u))]
    return Grammar("S", rules)


@given(samples)
def test_edges_join_the_strings_that_share_a_context(sample):
    graph = substitution_graph(Corpus.of(sample))
    edges = {
        frozenset((graph.strings[u], graph.strings[v]))
        for clique in graph.cliques
        for u, v in combinations(clique, 2)
    }
    assert edges == substitutes(sample)
    assert sorted(chain(*graph.components)) == list(range(len(graph.strings)))


@given(samples, st.sampled_from([None, 1]))
def test_the_language_is_that_of_the_papers_grammar(sample, window):
    learnt = lattice.learn(Corpus.of(sample), "substitutable", window=window)
    assert language(learnt, 5) == language(as_in_the_paper(sample, window or 0), 5)


@pytest.mark.parametrize(
    ("name", "sentence", "accepted"),
    [
        ("questions", "is the man who is hungry ordering dinner ?", True),
        ("questions", "is the man who hungry is ordering dinner ?", False),
        ("overgeneral", "is the man john hitting is nice ?", True),
        ("man-and-dog", "he kicked the man", True),
        ("man-and-dog", "it is angry", True),
        ("man-and-dog", "the he died", False),
        ("man-and-dog", "man died", False),
        ("auxiliaries", "it may have been raining", True),
    ],
)
def test_the_papers_examples(fixtures, name, sentence, accepted):
    corpus = lattice.read_corpus(fixtures / "examples" / f"{name}.txt")
    assert lattice.learn(corpus, "substitutable").accepts(sentence) == accepted


def test_a_window_learns_what_is_not_substitutable():
    sample = ["a b", "a a b b", "a a a b b b", "c", "c c"]
    assert lattice.learn(sample, "substitutable").accepts("a c b")
    assert not lattice.learn(sample, "substitutable", window=1).accepts("a c b")
    assert lattice.learn(sample, "substitutable", window=1).accepts("a a a a b b b b")


def test_a_very_long_sentence_is_refused_with_a_way_out():
    with pytest.raises(lattice.LimitError, match="shorter sentences"):
        lattice.learn(["a b " * 500], "substitutable")
