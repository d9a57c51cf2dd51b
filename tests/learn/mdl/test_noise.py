import math
from collections import Counter
from itertools import pairwise, product

import pytest
from small_rules import coded, rules_from

import lattice
from lattice import Grammar
from lattice.budget import Budget
from lattice.learn.mdl.description import Evidence, Objective
from lattice.learn.mdl.misfit import misfit
from lattice.learn.mdl.noise import are_mistakes, as_mistakes, measured_noise
from lattice.learn.mdl.sample import Sample

ANBN = Counter({"a" * n + "b" * n: 512 >> n for n in range(1, 9)})
MISTAKES = Counter({"b": 2, "ba": 2, "aab": 3, "abab": 1, "aaabb": 1})


def in_symbols(counts):
    return {coded(sentence): n for sentence, n in counts.items()}


def test_the_chance_of_a_mistake_sums_over_what_was_meant():
    counts = {"abc": 5, "acb": 2, "bb": 1}
    pairs = Counter(p for s, n in counts.items() for p in pairwise(f"^{s}^") for _ in range(n))
    smooth = {pair: pairs[pair] + 0.01 for pair in product("^abc", repeat=2)}
    share = {b: sum(smooth[a, b] for a in "^abc") / sum(smooth.values()) for b in "abc"}

    def typical(s):
        steps = pairwise(f"^{s}^")
        return math.prod(smooth[a, b] / sum(smooth[a, c] for c in "^abc") for a, b in steps)

    def as_mistake(s):
        total = sum(typical(s[:i] + c + s[i:]) for i in range(len(s) + 1) for c in "abc")
        for i, token in enumerate(s):
            total += typical(s[:i] + s[i + 1 :]) * (share[token] + (s[i - 1 : i] == token)) / 2
            total += share[token] * sum(typical(s[:i] + c + s[i + 1 :]) for c in "abc")
            total += typical(s[:i] + s[i + 1] + token + s[i + 2 :]) if i + 1 < len(s) else 0
        return total / (4 * len(s))

    found = as_mistakes(counts)
    assert list(found[0]) == pytest.approx(list(map(typical, counts)))
    assert list(found[1]) == pytest.approx(list(map(as_mistake, counts)))


def test_a_rule_for_a_few_mistakes_is_dropped_and_one_for_many_sentences_is_not():
    rules = rules_from("S>aSb S>ab S>aab")
    for times, kept in (2, "S>aSb S>ab"), (200, "S>aSb S>ab S>aab"):
        sample = Sample.of(in_symbols(ANBN + Counter(aab=times))).with_noise()
        evidence = Evidence(sample, Budget(), Objective(urn=False))
        assert evidence.without_noise(rules).keys() == rules_from(kept).keys()


def test_a_grammar_that_derives_everything_does_not_count_as_fitting():
    counts = in_symbols(ANBN + MISTAKES)
    assert measured_noise(counts, rules_from("S>aSb S>ab")).is_slight()
    assert not measured_noise(counts, rules_from("S>aS S>bS S>a S>b")).is_slight()
    assert not measured_noise(counts, rules_from("S>ab")).is_slight()


@pytest.mark.parametrize("drop", [False, True])
def test_mistakes_are_set_aside_and_bend_no_rule(drop):
    sample = list((ANBN + MISTAKES).elements())
    grammar = lattice.learn(lattice.Corpus.of(sample, "chars"), drop_outliers=drop)
    assert sorted(grammar.origin.outliers) == sorted(MISTAKES)
    assert (grammar.origin.explained, grammar.origin.fits) == (len(ANBN), True)
    short = {"".join(sentence) for sentence in grammar.shortest(99, 6)}
    assert short == {"ab", "aabb", "aaabbb"} | (set() if drop else set(MISTAKES))


def test_mistakes_are_not_explained_by_deriving_everything():
    spoilt = ["a", "b", "ba", "aab", "abb", "bb", "aa", "abab", "aaabb", "aabbb"] * 3
    grammar = lattice.learn(lattice.Corpus.of([*ANBN.elements(), *spoilt], "chars"))
    assert set(grammar.origin.outliers) == set(spoilt)


def test_a_language_that_is_not_context_free_does_not_fit():
    sample = ["a" * n + "b" * n + "c" * n for n in range(1, 9) for _ in range(256 >> n)]
    origin = lattice.learn(lattice.Corpus.of(sample, "chars")).origin
    assert origin.fits is False


def test_a_misfit_names_what_the_sample_lacks():
    counts = {tuple(sentence): n for sentence, n in ANBN.items()}
    exact = Grammar.from_text("S -> 'a' S 'b' | 'a' 'b'", "chars")
    loose = Grammar.from_text("S -> 'a' S 'b' [0.4] | 'a' 'b' [0.4] | 'b' [0.2]", "chars")
    assert misfit(exact, counts, 0) is None
    assert misfit(loose, counts, 0) == "It gives `b` 1 time in 5; the sample has it 0 times in 510."


def test_a_misfit_shows_in_the_share_of_new_sentences_when_each_is_rare():
    copies = {word + word: 4 for word in product("ab", repeat=5)}
    anything = Grammar.from_text(f"S -> {'X ' * 10}\nX -> 'a' | 'b'", "chars")
    assert "are not in the sample" in misfit(anything, copies, 0)


def test_a_rule_that_many_different_mistakes_use_is_dropped_too(fixtures):
    corpus = lattice.read_corpus(fixtures / "languages" / "equal-ab" / "sample.txt")
    spoilt = Counter(s if k % 40 else s[1:] for k, s in enumerate(corpus))
    evidence = Evidence(Sample.of(in_symbols(spoilt)).with_noise(), Budget(), Objective(urn=False))
    truth = rules_from("S>ab S>ba S>aSb S>bSa S>SS")
    assert evidence.without_noise(truth | rules_from("S>a S>b")).keys() == truth.keys()


@pytest.mark.parametrize(
    ("apart", "expected"),
    [
        (MISTAKES, True),
        (Counter(ba=40), False),
        (Counter({"a" * n + "b" * n: 1 for n in range(9, 14)}), False),
    ],
    ids=["few and various", "one is common", "just the longest"],
)
def test_which_underived_sentences_are_mistakes(apart, expected):
    assert are_mistakes(apart, ANBN + apart) is expected
