from itertools import combinations

import numpy as np
import pytest
import small_tables
from hypothesis import given
from small_tables import and_degenerate_tables, random_table, subsets, tables

from lattice import InputError, Table

BIRDS = Table.from_rows([[1, 0, 1], [1]], ["duck", "carp"], ["flies", "swims"])


@and_degenerate_tables
@given(tables(5, 5))
def test_the_polar_maps_follow_the_definition(table):
    for columns in subsets(range(table.shape[1])):
        rows = table.extent_of(sorted(columns))
        assert rows.tolist() == sorted(small_tables.extent(table, columns))
        assert table.intent_of(rows).tolist() == sorted(small_tables.closure(table, columns))


def test_the_polar_map_of_a_sparse_table():
    table = random_table(40, 200, 0.05, seed=0)
    for rows in combinations(range(40), 2):
        assert table.intent_of(rows).tolist() == sorted(
            {*table.row(rows[0])} & {*table.row(rows[1])}
        )


@and_degenerate_tables
@given(tables())
def test_a_table_survives_transposing_and_json(table):
    assert np.array_equal(table.transposed.to_array(), table.to_array().T)
    assert Table.from_json(table.as_json()) == table


def test_rows_may_be_unsorted_and_repeat():
    assert BIRDS.row(0).tolist() == [0, 1]
    assert BIRDS.intent_of([1, 0, 1]).tolist() == [1]


def test_concepts_are_found_by_name():
    assert BIRDS.concept_of("carp").objects == ("duck", "carp")
    assert BIRDS.concept_of(attributes="flies").objects == ("duck",)
    assert BIRDS.concept_of("carp", attributes=["flies"]) == BIRDS.top
    with pytest.raises(InputError, match='Did you mean "duck"'):
        BIRDS.concept_of("duk")


def test_a_table_does_not_change_with_the_arrays_it_was_made_from():
    indices = np.array([0], np.int32)
    table = Table([0, 1], indices, ["g"], ["m", "n"])
    indices[0] = 1
    assert table.row(0).tolist() == [0]
    with pytest.raises(ValueError, match="read-only"):
        table.indices[0] = 1


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Table([0, 2], [1, 0], "g", "mn"), "must ascend"),
        (lambda: Table([0, 3], [0, 1], "g", "mn"), "indptr"),
        (lambda: Table([0, 1], [2], "g", "mn"), "no column 2"),
        (lambda: Table.from_rows([[-1]]), "no column -1"),
        (lambda: Table.from_rows([["a"]]), "column numbers"),
        (lambda: Table.from_rows([[True, False]]), "column numbers"),
        (lambda: Table.from_rows([[0]], ["g", "h"]), "2 object names"),
        (lambda: BIRDS.intent_of([2]), "no row 2"),
    ],
)
def test_a_malformed_table_never_reaches_a_kernel(make, cause):
    with pytest.raises(InputError, match=cause):
        make()
