import pytest
from hypothesis import given
from small_tables import and_degenerate_tables, covers, extent, intents, tables

from lattice import concept_lattice, luxenburger_basis


@given(table=tables())
@and_degenerate_tables
def test_there_is_a_rule_for_each_confident_cover_pair(table):
    expected = {
        (upper, lower - upper): (len(extent(table, lower)), len(extent(table, upper)))
        for upper, lower in covers(intents(table))
        if 2 * len(extent(table, lower)) >= len(extent(table, upper))
    }
    rules = luxenburger_basis(concept_lattice(table), min_confidence=0.5)
    assert len(rules) == len(expected)
    for rule in rules:
        support, total = expected[
            frozenset(rule.premise_columns), frozenset(rule.conclusion_columns)
        ]
        assert (rule.support, rule.confidence) == (support, pytest.approx(support / total))
        assert len(rule.counterexamples) == total - support
