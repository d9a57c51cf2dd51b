"""Explorations and caches that a release has stored open in every later one."""

import shutil

import lattice


def test_an_exploration_of_version_1_resumes(fixtures):
    table = lattice.read_table(fixtures / "messy" / "clean.cxt")
    resumed = lattice.Exploration.resume(table, fixtures / "saved" / "version-1-exploration.json")
    assert (len(resumed.accepted), resumed.counterexamples) == (1, ["bee"])


def test_a_cache_of_version_1_answers_in_the_oracles_place(fixtures, tmp_path):
    path = shutil.copy(fixtures / "saved" / "version-1-cache.jsonl", tmp_path)
    with lattice.function_oracle(lambda text: 1 / 0, "chars").cached(path, name="digits") as oracle:
        assert oracle.ask([tuple("12"), tuple("a")]) == [True, False]
