from collections import Counter
from random import Random

import numpy as np
import pytest
import reference_lattices as reference
from reference_lattices import bits, contranominal
from small_tables import random_table, table_of

from lattice.fca.enumeration import conditional, search
from lattice.fca.enumeration.bits import WIDTH
from lattice.fca.enumeration.estimate import estimate
from lattice.fca.sets import Sets


def begin(table, listing=True):
    weights = np.ones(len(table.objects), np.int64)
    return search.begin(Sets(table.indptr, table.indices), weights, table.shape[1], 2, listing)


def extents_in_pieces(table):
    """Run in slices of a few steps, split at random, and take the pieces in a random order."""
    random = Random(0)
    shared, top, stack = begin(table)
    harvests, waiting = [top], [stack]
    while waiting:
        stack = waiting.pop(random.randrange(len(waiting)))
        harvest, rest = search.advance(shared, stack, random.choice([1, 300, 10_000]))
        harvests.append(harvest)
        if rest:
            waiting += rest.split() if random.random() < 0.5 else [rest]
    intents = (h.intents.row(number) for h in harvests for number in range(h.concepts))
    return Counter(bits(table.extent_of(intent)) for intent in intents)


def narrow_once_the_top_is_passed():
    """Its columns are too many for bitsets, but nearly all of them too rare to matter."""
    cells = np.hstack([random_table(300, 7, 0.5, seed=1).to_array(), np.eye(300, dtype=bool)])
    return table_of(cells)


@pytest.mark.parametrize(
    "make",
    [
        lambda: random_table(40, 14, 0.5, seed=0),
        lambda: random_table(200, 400, 0.02, seed=0),
        narrow_once_the_top_is_passed,
    ],
)
@pytest.mark.parametrize("cramped", [False, True])
def test_however_a_search_is_cut_up_it_finds_each_concept_once(monkeypatch, make, cramped):
    monkeypatch.setenv("LATTICE_COMPILE", "always")
    if cramped:
        sizes = {"SPARE_FRAMES": 1, "SPARE_CELLS": 0, "SPARE_ROWS": 1, "BATCH_MEMBERS": 0}
        for name, size in (sizes | {"SPARE_NODES": WIDTH + 2, "BATCH_CONCEPTS": WIDTH}).items():
            monkeypatch.setattr(search, name, size)
    table = make()
    assert extents_in_pieces(table) == Counter(reference.extents(table, 2))


@pytest.mark.parametrize("list_steps", [0, 1, 8], ids=["lists", "both", "bitsets"])
def test_no_step_writes_past_its_buffer(monkeypatch, list_steps):
    """Plain Python checks every index, which compiled code does not."""
    monkeypatch.setenv("LATTICE_COMPILE", "never")
    monkeypatch.setattr(conditional, "LIST_STEPS_PER_CELL", list_steps / 4)
    for name, size in {
        "SPARE_FRAMES": 1,
        "SPARE_CELLS": 0,
        "SPARE_ROWS": 1,
        "BATCH_MEMBERS": 0,
    }.items():
        monkeypatch.setattr(search, name, size)
    table = random_table(40, 12, 0.35, seed=5)
    assert extents_in_pieces(table) == Counter(reference.extents(table, 2))


def test_a_slice_can_be_run_again():
    shared, _, stack = begin(contranominal(10))
    first, second = (search.advance(shared, stack, 2000)[0] for _ in range(2))
    assert first.intents.indices.tolist() == second.intents.indices.tolist() != []


@pytest.mark.parametrize("shape", [(70, 30, 0.5), (500, 400, 0.04)], ids=["dense", "sparse"])
def test_the_estimate_is_of_the_right_order(monkeypatch, shape):
    monkeypatch.setenv("LATTICE_COMPILE", "always")
    shared, _, stack = begin(random_table(*shape, seed=0), listing=False)
    whole, rest = search.advance(shared, stack, 10**9)
    assert rest is None
    assert 1 / 3 < estimate(shared, stack, enough=1e9).concepts / whole.concepts < 3
