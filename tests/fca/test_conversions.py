import concepts
import numpy as np
import pandas
import pytest
from hypothesis import given
from scipy.sparse import coo_array
from small_tables import and_degenerate_tables, tables

import lattice


@given(table=tables())
@and_degenerate_tables
def test_round_trips_lose_nothing(table):
    names = table.objects, table.attributes
    assert lattice.from_array(table.to_array(), *names) == table
    assert lattice.from_sparse(lattice.to_sparse(table), *names) == table
    assert lattice.from_frame(lattice.to_frame(table)) == table


def test_concepts_reads_what_we_read(fixtures):
    ours = lattice.read_table(fixtures / "messy/clean.cxt")
    theirs = concepts.load_cxt(fixtures / "messy/clean.cxt")
    assert lattice.to_context(ours) == theirs
    assert lattice.from_context(theirs) == ours
    with pytest.raises(lattice.InputError, match="no name twice"):
        lattice.to_context(lattice.read_table(fixtures / "messy/shared-name.cxt"))


def test_a_frame_is_scaled_like_a_file():
    frame = pandas.DataFrame({"legs": [2, 4, None], "flies": [True, False, None]}, list("abc"))
    with pytest.raises(lattice.InputError, match=r'"legs".*\n.*scale="auto"'):
        lattice.from_frame(frame)
    table = lattice.from_frame(frame, "legs=ordinal")
    assert table.attributes == ("legs<=2", "legs<=4", "flies")
    assert table.to_array().tolist() == [[1, 1, 1], [0, 1, 0], [0, 0, 0]]


@pytest.mark.parametrize("cells", [[[0, 2]], [[np.nan]], [["x"]], [1, 0], [[1], [1, 0]]])
def test_other_values_are_never_taken_for_crosses(cells):
    with pytest.raises(lattice.InputError):
        lattice.from_array(cells)


def test_a_stored_zero_is_no_cross():
    assert lattice.from_sparse(coo_array(([0, 1], ([0, 0], [0, 1])))).crosses == 1
