import math

import pytest
from small_rules import coded, rules_from, weighted_language

from lattice.budget import Budget
from lattice.learn.mdl.cover import listed_apart, patched
from lattice.learn.mdl.description import NO_FIT, Evidence, Objective
from lattice.learn.mdl.sample import Sample
from lattice.learn.mdl.settings import MOST_DRAWS


def evidence(counts, negative=(), urn=False, distinct=False):
    counts = {coded(sentence): n for sentence, n in counts.items()}
    return Evidence(
        Sample(counts, (), list(map(coded, negative)), distinct), Budget(), Objective(urn=urn)
    )


def test_a_list_of_sentences_costs_their_entropy():
    fit = evidence({"a": 50, "b": 25, "cd": 25}).fit(rules_from("S>a S>b S>cd"))
    assert fit.sample_bits == pytest.approx(150, abs=0.1)


def test_the_counts_of_an_unambiguous_grammar_are_those_of_its_trees():
    fit = evidence({"ab": 8, "aabb": 4, "aaabbb": 2}).fit(rules_from("S>aSb S>ab"))
    assert list(fit.rules.values()) == pytest.approx([8, 14], abs=0.01)


def test_ambiguous_sentences_cost_the_sum_over_their_trees():
    weights = dict(zip(rules_from("S>SS S>aS S>a S>b"), [0.2, 0.2, 0.25, 0.35], strict=True))
    mass = weighted_language(weights, 4)
    counts = {sentence: round(20_000 * p) for sentence, p in mass.items()}
    entropy = -sum(n * math.log2(mass[s] / mass.total()) for s, n in counts.items())
    fit = Evidence(Sample(counts), Budget(), Objective(urn=False)).measure(
        dict.fromkeys(weights, 1.0)
    )
    assert fit.sample_bits == pytest.approx(entropy + 40, rel=0.001)  # 40 bits for stopping at 4.


def test_a_likely_sentence_that_never_came_is_paid_for():
    sample = evidence({"acb": 400, "aacbb": 200, "aaacbbb": 100}, urn=True)
    exact, smaller = rules_from("S>aSb S>acb"), rules_from("S>aSb S>c")
    assert sample.fit(exact).bits < sample.fit(smaller).bits - 20


def test_the_urn_forgives_frequencies_that_no_weights_can_match():
    counts, rules = {"ac": 400, "ad": 20, "bc": 20, "bd": 400}, rules_from("S>AB A>a A>b B>c B>d")
    entropy = -sum(n * math.log2(n / 840) for n in counts.values())
    assert evidence(counts).fit(rules).sample_bits > entropy + 500
    assert evidence(counts, urn=True).fit(rules).sample_bits < entropy + 50


def test_a_set_that_is_the_whole_language_costs_nothing():
    sample = evidence(dict.fromkeys(["ac", "ad", "bc", "bd"], 1), distinct=True)
    assert sample.fit(rules_from("S>AB A>a A>b B>c B>d")).sample_bits == pytest.approx(0, abs=0.2)


def test_rules_that_others_make_needless_are_dropped():
    fit = evidence({"ab": 8, "aabb": 4, "aaabbb": 2}).fit(rules_from("S>aSb S>ab S>aabb S>ba"))
    assert fit.rules.keys() == rules_from("S>aSb S>ab").keys()


def test_there_is_no_fit_that_loses_a_sentence_or_derives_a_counterexample():
    rules = rules_from("S>aS S>a")
    assert evidence({"a": 1, "b": 1}).fit(rules) is NO_FIT
    assert evidence({"a": 1, "aa": 1}, negative=["aaa"]).fit(rules) is NO_FIT


def test_a_patch_goes_where_it_is_cheapest():
    rules = rules_from("S>aaAbb A>a A>b")
    added = patched(rules, [coded("aacbb")], evidence({"a": 1})).keys() - rules.keys()
    assert added == rules_from("A>c").keys()


def test_a_sentence_listed_apart_stays_out_of_the_recursion():
    rules = listed_apart(rules_from("S>aS S>a"), [coded("b")])
    assert set(weighted_language(rules, 2)) == {coded("a"), coded("aa"), coded("b")}


def test_a_large_sample_is_thinned_but_loses_no_sentence():
    counts = {coded("a"): 10**6} | {coded("b" * n): 1 for n in range(1, 50)}
    sample = Sample.of(counts)
    assert sum(sample.counts.values()) == MOST_DRAWS
    assert sorted([*sample.counts, *sample.others]) == sorted(counts)
