from itertools import product

import pytest
import reference_lattices as reference
from hypothesis import given
from reference_lattices import bits
from small_tables import and_degenerate_tables, extent, intents, random_table, subsets, tables

from lattice import InputError


def concepts_of(table):
    return [table.concept(sorted(extent(table, i)), sorted(i)) for i in intents(table)]


@given(tables(5, 4))
def test_meet_and_join_are_the_nearest_common_bounds(table):
    concepts = concepts_of(table)
    for a, b in product(concepts, repeat=2):
        assert (a <= b) == (set(a.objects) <= set(b.objects))
        assert (a > b) == (set(a.objects) > set(b.objects))
        assert a & b == max((c for c in concepts if c <= a and c <= b), key=lambda c: c.support)
        assert a | b == min((c for c in concepts if c >= a and c >= b), key=lambda c: c.support)


@and_degenerate_tables
@given(tables())
def test_neighbours_are_the_covers_nearest_first(table):
    concepts, edges = concepts_of(table), reference.edges(table)
    assert {(bits(c.rows), bits(u.rows)) for c in concepts for u in c.upper_neighbours()} == edges
    assert {(bits(d.rows), bits(c.rows)) for c in concepts for d in c.lower_neighbours()} == edges
    for concept in concepts:
        below = concept.lower_neighbours()
        assert all(
            lower.columns.tolist() == table.intent_of(lower.rows).tolist() for lower in below
        )
        assert below == sorted(below, key=lambda lower: -lower.support)
        assert concept.lower_neighbours(limit=2) == below[:2]


@and_degenerate_tables
@given(tables(12, 6))
def test_no_fewer_columns_pick_out_a_concept(table):
    for concept in concepts_of(table):
        rows, fewest = set(concept.rows.tolist()), concept.fewest_columns().tolist()
        assert extent(table, fewest) == rows
        shortest = next(s for s in subsets(concept.columns.tolist()) if extent(table, s) == rows)
        assert len(fewest) == len(shortest)


def test_a_concept_is_a_value():
    first, second = (random_table(6, 5, 0.5, seed=1).closure([2]) for _ in range(2))
    assert len({first, second}) == 1
    assert list(first.extent.search(1)) == first.rows.tolist()
    assert first.intent.count() == len(first.attributes)


def test_concepts_of_different_tables_do_not_mix():
    with pytest.raises(InputError, match="different tables"):
        random_table(4, 4, 0.5, seed=1).top & random_table(4, 4, 0.5, seed=2).top
