import json
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from math import comb

import numpy as np
import pytest
import reference_lattices as reference
from hypothesis import given
from reference_lattices import bits, contranominal
from small_tables import and_degenerate_tables, random_table, table_of, tables

from lattice import LimitError, count_concepts, iter_concepts, listening, stream_concepts
from lattice.fca.enumeration import listing


@and_degenerate_tables
@given(tables())
def test_each_concept_comes_once_with_both_its_sides(tmp_path, table):
    for min_support in (0, 2):
        concepts = list(iter_concepts(table, min_support))
        assert sorted(bits(c.rows) for c in concepts) == sorted(
            reference.extents(table, min_support)
        )
        assert all(c.columns.tolist() == table.intent_of(c.rows).tolist() for c in concepts)
        assert stream_concepts(table, tmp_path / "c.jsonl", min_support) == len(concepts)
        assert list(map(json.loads, (tmp_path / "c.jsonl").read_text().splitlines())) == [
            {
                "extent_size": len(c.objects),
                "intent_size": len(c.attributes),
                "objects": list(c.objects),
                "attributes": list(c.attributes),
            }
            for c in concepts
        ]


def test_a_long_side_is_left_out_and_names_are_escaped(tmp_path):
    table = table_of(np.ones((101, 1)), attributes=['a "b"\n□'])
    stream_concepts(table, tmp_path / "c.jsonl")
    line = json.loads((tmp_path / "c.jsonl").read_bytes())
    assert (line["extent_size"], line["objects"], line["attributes"]) == (101, None, ['a "b"\n□'])


def test_the_bytes_do_not_depend_on_who_does_the_work(tmp_path):
    table, contents = random_table(100, 32, 0.45, seed=0), set()
    with ThreadPoolExecutor(3) as executor:
        for options in ({"jobs": 1}, {"jobs": 2}, {"executor": executor}):
            stream_concepts(table, tmp_path / "c.jsonl", **options)
            contents.add((tmp_path / "c.jsonl").read_bytes())
    assert len(contents) == 1


def test_a_vast_lattice_is_gone_through_lazily():
    count_concepts(contranominal(14))
    tracemalloc.start()
    first = list(islice(iter_concepts(contranominal(60)), 100))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(set(first)) == 100
    assert peak < 200e6


@pytest.mark.parametrize(
    "make", [lambda: contranominal(60), lambda: random_table(500, 500, 0.5, seed=0)]
)
def test_a_hopeless_job_is_refused_by_a_sample(tmp_path, monkeypatch, make):
    monkeypatch.setattr(listing, "ESTIMATE_AFTER_STEPS", 1_000_000)
    with pytest.raises(LimitError, match="a sample shows"):
        count_concepts(make())
    with pytest.raises(LimitError, match="a sample shows"):
        stream_concepts(make(), tmp_path / "c.jsonl")
    assert not list(tmp_path.iterdir())


def test_a_wide_table_is_searched_by_objects_when_the_support_prunes():
    cells = np.hstack([~np.eye(40, dtype=bool), np.random.default_rng(0).random((40, 300)) < 0.2])
    assert count_concepts(table_of(cells), min_support=37) == sum(comb(40, k) for k in range(4))


def test_an_interrupt_stops_the_threads():
    def interrupt(_, done, __):
        if done > 1_000_000:
            raise KeyboardInterrupt

    threads = threading.active_count()
    with listening(interrupt), pytest.raises(KeyboardInterrupt):
        count_concepts(contranominal(35))
    assert threading.active_count() <= threads
