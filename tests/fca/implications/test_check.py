import pytest
from hypothesis import given
from hypothesis import strategies as st
from small_tables import table_of

from lattice import InputError, canonical_basis, check_implication, read_table
from lattice.fca.names import composed


def test_it_finds_the_counterexamples(fixtures):
    animals = read_table(fixtures / "messy/clean.cxt")
    assert check_implication(animals, "flies, swims -> lays eggs").holds
    assert check_implication(animals, "swims→has fur").counterexamples == ("duck", "trout")
    assert check_implication(animals, "=> swims").confidence == pytest.approx(4 / 6)


@pytest.mark.parametrize(
    ("text", "message"),
    [("flies", "no implication"), ("flies ->", "no implication"), ("flies -> swim", '"swims"')],
)
def test_a_slip_is_named(fixtures, text, message):
    with pytest.raises(InputError, match=message):
        check_implication(read_table(fixtures / "messy/clean.cxt"), text)


def test_known_names_need_no_quotes():
    table = table_of([[1, 1]], attributes=["a, b", "c -> d"])
    found = check_implication(table, "c -> d -> a, b")
    assert (found.premise, found.conclusion) == (("c -> d",), ("a, b",))


@given(
    st.lists(st.text('a ,"\\->→\né', min_size=1).map(composed), min_size=3, max_size=3, unique=True)
)
def test_what_is_printed_can_be_checked(names):
    table = table_of([[1, 1, 1], [1, 0, 0], [0, 1, 0]], attributes=names)
    for implication in canonical_basis(table):
        assert check_implication(table, str(implication)) == implication
