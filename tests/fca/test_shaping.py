import pytest
from hypothesis import given
from small_tables import and_degenerate_tables, closure, covers, intents, rows_of, tables

from lattice import InputError, arrows, clarify, read_table, reduce, subtable


@given(table=tables())
@and_degenerate_tables
def test_clarifying_and_reducing_keep_the_lattice(table):
    for smaller in (clarify(table), reduce(table)):
        kept = [table.attributes.index(name) for name in smaller.attributes]
        traces = [frozenset(k for k, c in enumerate(kept) if c in i) for i in intents(table)]
        assert sorted(traces, key=sorted) == sorted(intents(smaller), key=sorted)


@given(table=tables())
@and_degenerate_tables
def test_nothing_more_can_go(table):
    assert clarify(table).shape == (len(set(rows_of(table))), len(set(rows_of(table.transposed))))
    edges = covers(intents(table))
    with_one_neighbour = [
        sum([edge[end] for edge in edges].count(intent) == 1 for intent in intents(table))
        for end in (0, 1)
    ]
    assert list(reduce(table).shape) == with_one_neighbour


@given(table=tables())
@and_degenerate_tables
def test_arrows_are_as_defined(table):
    down, up = arrows(table)
    for side, relation in ((table, down), (table.transposed, up.transposed)):
        rows = rows_of(side)
        everything = closure(side, range(len(side.attributes)))
        assert rows_of(relation) == [
            {m for m in everything - row if all(m in other for other in rows if other > row)}
            for row in rows
        ]


def test_a_subtable_keeps_the_order_given(fixtures):
    animals = read_table(fixtures / "messy/clean.cxt")
    part = subtable(animals, ["mink", "bat"], ["has fur", "flies"])
    assert (part.objects, part.to_array().tolist()) == (("mink", "bat"), [[1, 0], [1, 1]])
    with pytest.raises(InputError, match='Did you mean "mink"'):
        subtable(animals, ["minx"])
