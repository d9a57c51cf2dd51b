import pytest
from small_rules import coded, language, rules_from

from lattice.budget import Budget
from lattice.learn.mdl import settings
from lattice.learn.mdl.compact import compacted
from lattice.learn.mdl.cover import covering
from lattice.learn.mdl.curriculum import Curriculum
from lattice.learn.mdl.descent import descend
from lattice.learn.mdl.description import Evidence, Objective
from lattice.learn.mdl.rules import size
from lattice.learn.mdl.run import Run
from lattice.learn.mdl.sample import Sample
from lattice.learn.mdl.search import Search, SubBudget

ANBN = Sample({coded("a" * n + "b" * n): 128 >> n for n in range(1, 7)})
RECURSION = rules_from("S>ab S>aSb").keys()


def curriculum(sample=ANBN, steepness=2.0):
    return Curriculum(sample, steepness, 0, Budget())


def test_a_steep_curriculum_brings_short_sentences_first():
    order = curriculum(steepness=10).underived({})
    assert order == sorted(ANBN.counts, key=len)
    evidence = curriculum(steepness=10).evidence(Objective(), 10**6, until=order[2])
    assert evidence.sentences == order[:2]


def test_sentences_outside_the_likelihood_are_asked_for_last():
    sample = Sample(ANBN.counts, others=[coded("c")])
    assert coded("c") not in curriculum(sample).underived({})
    assert curriculum(sample).underived(rules_from("S>ab S>aSb")) == [coded("c")]


def test_covering_patches_a_phrase_when_that_is_shorter_than_listing():
    sample = Sample({coded(f"dd{x}dd{y}dd"): 5 for x in "abc" for y in "abc"})
    fit = covering(rules_from("S>ddAddAdd A>a A>b"), Evidence(sample, Budget()))
    assert fit.rules.keys() == rules_from("S>ddAddAdd A>a A>b A>c").keys()


@pytest.mark.parametrize("steps", [0, float("inf")])
def test_a_descent_turns_a_list_into_a_recursion_unless_its_budget_is_spent(steps):
    evidence = Evidence(ANBN, Budget(steps))
    listed = covering({}, evidence)
    found = descend(listed, evidence, patience=50, largest=1000, failed=set())
    assert found.rules.keys() == (RECURSION if steps else listed.rules.keys())


def test_a_run_takes_in_the_whole_sample_batch_by_batch():
    run = Run("run", curriculum())
    assert run.improved({}, settings.STYLES[0]._replace(batch=1)).keys() == RECURSION
    assert not run.missing


def test_a_run_gives_up_when_its_grammar_outgrows_the_limit():
    run = Run("run", curriculum(), largest=2)
    run.improved({}, settings.STYLES[0]._replace(batch=1))
    assert run.missing


def test_further_runs_leave_a_grammar_that_derives_too_much():
    search = Search(ANBN, 0, Budget())
    assert search.best(rules_from("S>SS S>a S>b")).rules.keys() == RECURSION


def test_compaction_drops_the_rules_that_only_imitate_frequencies():
    rules = rules_from("S>ab S>aabb S>aaAbb A>ab A>aAb")
    smaller = compacted(rules, ANBN, 0, Budget())
    assert language(smaller, 8) == language(rules, 8)
    assert size(smaller) == 7


def test_compaction_keeps_a_grammar_whose_smaller_neighbours_derive_more():
    rules = rules_from("S>ab S>aabb S>aaabbb")
    assert compacted(rules, Sample({side: 9 for _, side in rules}), 0, Budget()) == rules


def test_a_part_of_a_budget_ends_with_its_own_steps_or_with_the_whole():
    whole = Budget(10)
    first, second = SubBudget(4, whole), SubBudget(100, whole)
    first.spend(4)
    assert (first.exhausted, second.exhausted) == (True, False)
    second.spend(6)
    assert second.exhausted
