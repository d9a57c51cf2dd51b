from itertools import chain, islice

from hypothesis import given, settings
from small_rules import coded, language, rules_from, small_rules

from lattice.fca.lattice import concept_lattice
from lattice.fca.table import Table
from lattice.learn.mdl import rewrites
from lattice.learn.mdl.compact import tightened
from lattice.learn.mdl.empty import with_empty_sentence
from lattice.learn.mdl.moves import Neighbourhood
from lattice.learn.mdl.pieces import PieceTable
from lattice.learn.mdl.rules import size, tidy, unit_order
from lattice.learn.mdl.spelling import bare_grammar


def outcomes(families):
    return map(tidy, chain.from_iterable(islice(family, 8) for family in families))


@settings(max_examples=20)
@given(small_rules())
def test_moves_lose_no_sentence(rules):
    before = language(rules, 4)
    for changed in outcomes(Neighbourhood(rules).families()):
        assert language(changed, 4) >= before
        assert min(changed.values()) > 0


@settings(max_examples=20)
@given(small_rules())
def test_unfolding_absorbing_and_splitting_keep_the_language(rules):
    near, before = Neighbourhood(rules), language(rules, 4)
    for changed in outcomes([near.unfoldings(), near.absorptions(), near.splits()]):
        assert language(changed, 4) == before


@given(small_rules())
def test_the_concepts_of_the_table_of_pieces_are_those_of_its_lattice(rules):
    pieces = PieceTable(rules)
    rows, columns = list(pieces.contexts_of), list(pieces.pieces_in)
    table = Table.from_rows([[columns.index(c) for c in pieces.contexts_of[row]] for row in rows])
    concepts = {
        (frozenset(rows[i] for i in concept.rows), frozenset(columns[j] for j in concept.columns))
        for concept in concept_lattice(table)
    }
    assert {tuple(map(frozenset, concept)) for concept in pieces.concepts()} <= concepts


def test_a_concept_saves_what_it_says():
    rules = rules_from("S>acd S>bcd S>ccd S>dda S>ddb S>ddc")
    best = PieceTable(rules).concepts()[0]
    assert size(rules) - size(rewrites.abstract(rules, "", *best)) == best.saving > 0


def test_folding_a_rule_into_another_of_its_nonterminal_gives_a_recursion():
    rules = rules_from("S>ab S>aabb")
    proposed = outcomes([Neighbourhood(rules).folds()])
    assert rules_from("S>ab S>aSb").keys() in [changed.keys() for changed in proposed]


@settings(max_examples=20)
@given(small_rules())
def test_tightening_keeps_the_language(rules):
    before = language(rules, 4)
    assert language(tightened(rules), 4) == before


def test_tidying_merges_a_cycle_of_unit_rules():
    rules = tidy(rules_from("S>AB S>BA A>B B>A A>a B>b"))
    assert unit_order(rules)[1] is None
    assert language(rules) == {coded(text) for text in ["aa", "ab", "ba", "bb"]}


def test_tightening_leaves_a_nested_phrase_whole():
    rules = rules_from("S>AB A>aAb A>ab B>cBd B>cd")
    assert tightened(rules) == rules


def test_a_list_does_not_keep_its_opening_bracket():
    rules = tightened(rules_from("S>Ab S>d A>aS A>AcS"))
    assert rules.keys() == rules_from("S>aAb S>d A>S A>AcS").keys()


@given(small_rules())
def test_the_empty_sentence_is_added_and_no_other(rules):
    sentences = bare_grammar(with_empty_sentence(rules, 3)).shortest(200, 5)
    assert set(map("".join, sentences)) == language(rules) | {""}
