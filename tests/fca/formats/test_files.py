import csv
import re
import warnings
from contextlib import suppress
from pathlib import Path

import concepts
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from small_tables import and_degenerate_tables, table_of, tables

from lattice import InputError, LatticeError, LimitError, read_table, write_table
from lattice.fca.formats import marks
from lattice.fca.names import composed

MESSY = Path(__file__).parents[3] / "fixtures/messy"
with (MESSY / "EXPECTED.tsv").open(encoding="utf-8") as file:
    EXPECTED = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
NAMED = [".cxt", ".ctx", ".csv", ".tsv", ".cex", ".slf", ".cxt.gz"]

awkward = st.sampled_from(["x", "1", "0", "1.5", "B", "total", "[Objects]", "sep=;", "''", "'=a"])
names = (awkward | st.text("a1X'\"=-,;|\t \n\r<&é\u2028", min_size=1, max_size=4)).map(composed)


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_messy_files_give_the_clean_table_or_the_cause(case):
    if case["outcome"] == "refuse":
        with pytest.raises(InputError) as refusal:
            read_table(MESSY / case["file"])
        assert re.search(case["mention"], str(refusal.value).replace(case["file"], ""), re.I)
        return
    table, clean = read_table(MESSY / case["file"]), concepts.load_cxt(MESSY / "clean.cxt")
    assert table.to_array().tolist() == list(map(list, clean.bools))
    if not re.search("names|named", case["differs"]):
        assert (table.objects, table.attributes) == (clean.objects, clean.properties)


@given(table=tables())
@and_degenerate_tables
def test_round_trips_lose_nothing(table, tmp_path):
    for suffix in NAMED:
        write_table(table, tmp_path / f"t{suffix}")
        assert read_table(tmp_path / f"t{suffix}") == table


@settings(max_examples=150)
@given(st.lists(names, max_size=3, unique=True), st.lists(names, max_size=3, unique=True))
def test_any_name_comes_back_or_is_refused_when_written(tmp_path, objects, attributes):
    table = table_of(np.eye(len(objects), len(attributes)), objects, attributes)
    for suffix in (".csv", ".tsv", ".cex", ".cxt", ".slf"):
        try:
            write_table(table, tmp_path / f"t{suffix}")
        except InputError:
            assert suffix in (".cxt", ".slf")
            assert any(re.search(r"^\s|\s$|[\r\n]", name) for name in objects + attributes)
        else:
            assert read_table(tmp_path / f"t{suffix}") == table


def test_no_cell_of_our_csv_is_a_formula(tmp_path):
    formulas = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1"]
    write_table(table_of(np.eye(6), formulas, formulas), tmp_path / "t.csv")
    rows = list(csv.reader((tmp_path / "t.csv").read_text().splitlines()))
    assert all(name[0] == "'" for name in [*rows[0][1:], *(row[0] for row in rows[1:])])
    assert list(read_table(tmp_path / "t.csv").objects) == formulas


def test_concepts_reads_our_cxt(tmp_path):
    write_table(read_table(MESSY / "conexp.cex"), tmp_path / "t.cxt")
    assert concepts.load_cxt(tmp_path / "t.cxt") == concepts.load_cxt(MESSY / "clean.cxt")


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("clean.cxt", "B\n", "", "line 2: .*starts with B"),
        ("clean.cxt", "6\n", "six\n", "numbers of objects"),
        ("clean.cxt", "6\n", "5\n", "line 16: .*farmed"),
        ("clean.cxt", "6\n", "99999999999\n", "ends before"),
        ("clean.cxt", "X..X.", "X.?X.", 'line 18: .*"bat".*"\\?"'),
        ("clean.cxt", ".X.XX\n", ".X.XX\n.....\n", "line 23: .*6 objects.*7 rows"),
        ("clean.cxt", "swims", "flies", 'line 13: .*"flies" is used twice'),
        ("comment.cxt", ".X.XX\n", "", "6 objects.*5 rows"),
        ("galicia.slf", "hen\n", "", r"\[Attributes\] must come after the 6 objects"),
        ("galicia.slf", "0 1 1 0 0", "0 2 1 0 0", 'line 20: .*"trout"'),
        ("conexp.cex", 'AttributeIdentifier="4"', 'AttributeIdentifier="9"', 'line 20: .*"9"'),
        ("conexp.cex", ' Identifier="4"', ' Identifier="3"', "line 9: .*of its own"),
        ("conexp.cex", "</ConceptualSystem>", "", "well-formed"),
        ("conexp.cex", "</Contexts>", "<Context/></Contexts>", "2 tables"),
        ("conexp.cex", "?>", '?><!DOCTYPE a [<!ENTITY b "c">]>', "entities"),
    ],
)
def test_a_fault_is_refused_with_its_place(tmp_path, name, old, new, message):
    (tmp_path / name).write_text((MESSY / name).read_text().replace(old, new, 1))
    with pytest.raises(InputError, match=message):
        read_table(tmp_path / name)


@pytest.mark.parametrize(
    "header", ["B\n6\n5\n\n", "B\n2024\n6\n5\n\n", "B\nZoo\n6\n5\n", "\nb\n\n6\n5\n\n\n"]
)
def test_the_header_of_a_cxt_file_may_vary(tmp_path, header):
    (tmp_path / "t.cxt").write_text(
        (MESSY / "clean.cxt").read_text().replace("B\n\n6\n5\n\n", header)
    )
    assert read_table(tmp_path / "t.cxt") == read_table(MESSY / "clean.cxt")


@settings(max_examples=300)
@given(
    st.sampled_from(["clean.cxt", "galicia.slf", "conexp.cex", "many-valued.csv", "padded.csv"]),
    st.floats(0, 1),
    st.integers(0, 200),
    st.binary(max_size=3) | st.text(',;"\n\r 019xX.<>', max_size=6).map(str.encode),
)
def test_a_damaged_file_never_crashes_its_reader(tmp_path, name, place, removed, inserted):
    content = (MESSY / name).read_bytes()
    start = int(place * len(content))
    (tmp_path / name).write_bytes(content[:start] + inserted + content[start + removed :])
    with suppress(LatticeError), warnings.catch_warnings(action="error"):
        table = read_table(tmp_path / name, "auto" if "many" in name else None)
        assert len(set(table.objects)) == len(table.objects)


def test_a_huge_table_is_not_spelled_out(tmp_path, monkeypatch):
    monkeypatch.setattr(marks, "MAX_CELLS", 8)
    with pytest.raises(LimitError, match=r"\.dat"):
        write_table(table_of(np.eye(3)), tmp_path / "t.csv")
    assert list(tmp_path.iterdir()) == []
