"""build, concept and rules, as a user runs them."""

import json
import subprocess
import sys

import pytest

import lattice


@pytest.fixture
def sentences(fixtures):
    return fixtures / "examples" / "man-and-dog.txt"


def answer(result):
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_build_counts_saves_and_streams(run, sentences, tmp_path):
    known = {"objects": 31, "attributes": 54, "concepts": 24, "edges": 41}
    assert answer(run("build", sentences, "-o", tmp_path / "a.json", "--json")) == known
    assert answer(run("build", tmp_path / "a.json", "--json")) == known
    assert answer(run("build", "-", "--json", stdin=sentences.read_text())) == known
    assert answer(run("build", sentences, "--count", "--json")) == known | {"edges": None}
    run("build", sentences, "-o", tmp_path / "a.jsonl")
    assert len((tmp_path / "a.jsonl").read_text().splitlines()) == 24


@pytest.mark.parametrize(
    "make",
    [
        lambda: lattice.build(["a b", "a a b b", "λ"]),
        lambda: lattice.build(["a b c", "a d c"], window=1, max_length=1),
        lambda: lattice.build(["a b c", "a d c"], strings=["b", "x"], contexts=["a _ c"]),
        lambda: lattice.build(lattice.regex_table("(ab)*")),
    ],
)
def test_a_saved_lattice_has_the_same_concepts_and_rules(make, tmp_path):
    built = make()
    built.save(tmp_path / "a.json")
    loaded = lattice.load(tmp_path / "a.json")
    assert (loaded.table.corpus, loaded.table.recipe) == (built.table.corpus, built.table.recipe)
    assert list(loaded) == list(built)
    assert lattice.binary_rules(loaded, every=True) == lattice.binary_rules(built, every=True)


@pytest.mark.parametrize("name", ["sentences", "chosen", "regex"])
def test_lattices_of_strings_saved_in_version_1_open(fixtures, name):
    concepts = lattice.load(fixtures / "saved" / f"version-1-{name}.json")
    assert "ab" in concepts.concept_of(contexts="□").strings
    assert len(concepts) == lattice.count_concepts(concepts.table)


def test_a_concept_by_string_or_by_context(run, sentences):
    found = answer(run("concept", sentences, "--string", "it", "--string", "the dog", "--json"))
    assert set(found["strings"]) == {"he", "it", "the man", "the dog"}
    assert found["contexts"] == found["picked_out_by"] == ["□ died"]
    assert answer(run("concept", sentences, "--context", "_ died", "--json")) == found


def test_rules_name_concepts_that_are_listed(run, sentences):
    found = answer(run("rules", sentences, "--all", "--json"))
    assert len(found["rules"]) == 88
    strings = [{s.replace("λ", "") for s in concept["strings"]} for concept in found["concepts"]]
    for rule in found["rules"]:
        left, right = (strings[side] for side in rule["rhs"])
        assert {f"{y} {z}".strip() for y in left for z in right} <= strings[rule["lhs"]]


def test_a_grammar_is_its_own_oracle(run, fixtures):
    target = fixtures / "languages" / "anbn" / "target.cfg"
    found = answer(run("concept", target, "--string", "a b", "--max-cells", 2000, "--json"))
    assert found["strings"][:2] == ["a b", "a a b b"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["build", "missing.txt"], "missing.txt"),
        (["build"], "INPUT"),
        (["build", "examples/numbers.txt", "-o", "a.svg"], ".json"),
        (["build", "examples/numbers.txt", "-o", "no/folder.json"], "no folder"),
        (["build", "examples/palindromes.cxt", "--window", "1"], "--window"),
        (["rules", "examples/palindromes.cxt"], "strings"),
        (["grammar", "examples/palindromes.cxt"], "sentences"),
        (["concept", "examples/numbers.txt", "--string", "four"], "four"),
        (["concept", "examples/numbers.txt", "--context", "one two"], "hole"),
        (["table", "examples/numbers.txt", "--contexts", "examples/numbers.txt"], "line 1"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(run, fixtures, monkeypatch, arguments, cause):
    monkeypatch.chdir(fixtures)
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize("arguments", [["--help"], ["build", "examples/questions.txt"]])
def test_a_small_job_imports_nothing_heavy(fixtures, arguments):
    command = [sys.executable, "-X", "importtime", "-m", "lattice", *arguments]
    imported = subprocess.run(command, cwd=fixtures, capture_output=True, check=True).stderr
    assert [name for name in (b"numba", b"scipy", b"matplotlib") if name in imported] == []


def test_each_command_has_an_example_in_its_help(run):
    from lattice.cli.main import PANEL_OF

    for command in PANEL_OF:
        assert f"lattice {command} " in run(command, "--help").stdout.partition("Example")[2]
