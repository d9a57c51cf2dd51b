import json

import pytest


@pytest.fixture
def grammar(tmp_path):
    def write(text, name="g.cfg"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


@pytest.fixture
def anbn(fixtures):
    return fixtures / "languages/anbn/target.cfg"


def test_parse_gives_the_count_and_the_likeliest_tree(run, grammar):
    path = grammar("S -> A [0.1] | B [0.9]\nA -> 'a' [1]\nB -> 'a' [1]")
    result = json.loads(run("parse", path, "a", "--json").stdout)
    assert (result["accepted"], result["trees"], result["best"]) == (True, 2, ["S", ["B", "a"]])


def test_parse_shows_some_of_endless_trees(run, grammar):
    path = grammar("S -> S | 'a'")
    assert json.loads(run("parse", path, "a", "--json").stdout)["trees"] is None
    assert run("parse", path, "a", "-n", 2).stdout.endswith("S ─ a\n\nS ─ S ─ a\n")


def test_parse_points_at_the_failure(run, anbn):
    result = run("parse", anbn, "a b b")
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        'Rejected: word 3, "b", cannot come here.',
        "    a b b",
        "        ^",
        "Expected the end.",
    ]
    failure = json.loads(run("parse", anbn, "a a b", "--json").stdout)
    assert (failure["accepted"], failure["trees"], failure["failed_at"]) == (False, 0, 3)


def test_parse_reads_a_deep_sentence_from_standard_input(run, anbn):
    result = run("parse", anbn, "--tokens", "chars", "--json", stdin="a" * 1100 + "b" * 1100 + "\n")
    assert result.stdout.startswith('{"accepted": true, "trees": 1, "best": ["S", "a", ["S", "a"')


def test_parse_draws_the_tree(run, anbn, tmp_path):
    assert run("parse", anbn, "a a b b", "-o", tmp_path / "tree.svg").exit_code == 0
    assert "<svg" in (tmp_path / "tree.svg").read_text()


def test_generate(run, anbn, grammar):
    assert run("generate", anbn, "-n", 2, "--shortest").stdout == "a b\na a b b\n"
    first, again, other = (run("generate", anbn, "--seed", seed).stdout for seed in (1, 1, 2))
    assert first == again != other
    assert run("generate", grammar("S -> S 'a'")).exit_code == 1


def test_generate_keeps_line_ends_inside_their_sentences(run, grammar, tmp_path):
    rules = [{"lhs": "S", "rhs": [{"terminal": "a\nb"}]}]
    path = grammar(json.dumps({"start": "S", "tokens": "chars", "rules": rules}), "g.json")
    run("generate", path, "-n", 1, "-o", tmp_path / "out.jsonl")
    assert json.loads((tmp_path / "out.jsonl").read_text()) == "a\nb"
    assert run("generate", path, "-o", tmp_path / "out.txt").exit_code == 2
    assert not (tmp_path / "out.txt").exists()


def test_score(run, anbn, grammar):
    loose = grammar("S -> 'a' 'b' | 'b' 'a'")
    arguments = "score", loose, "-", "--oracle-grammar", anbn, "--json"
    result = json.loads(run(*arguments, stdin="a b\na b\nb a\na a b b\n").stdout)
    assert (result["coverage"], result["bits_per_token"]) == (0.75, pytest.approx(0.5))
    assert result["precision"] == pytest.approx(0.5, abs=0.05)
    assert (result["missed"], result["rejected"]) == (["a a b b"], ["b a"])


def test_a_person_is_asked_on_standard_error(run, grammar):
    arguments = grammar("S -> 'a'"), grammar("a", "sample.txt"), "--oracle-ask", "--json"
    result = run("score", *arguments, stdin="y\n")
    assert json.loads(result.stdout)["precision"] == 1
    assert "Is this a sentence?" in result.stderr


@pytest.mark.parametrize(
    "options",
    [("--oracle-ask", "--oracle-cmd", "true"), ("--max-queries", 3), ("--oracle-suffix", ".c")],
)
def test_oracle_options_that_do_not_fit_are_refused(run, anbn, options):
    result = run("score", anbn, "-", *options, stdin="a b")
    assert result.exit_code == 2
    assert options[0] in result.stderr


def test_compare(run, anbn, grammar):
    same = run("compare", anbn, grammar("T -> 'a' 'b' | 'a' T 'b'"), "--json")
    assert (same.exit_code, json.loads(same.stdout)["isomorphic"]) == (0, True)
    other = run("compare", anbn, grammar("T -> 'a' T 'b' |"), "--json")
    assert (other.exit_code, json.loads(other.stdout)["witness"]) == (1, "")


def test_compare_takes_the_token_mode_from_the_file_that_states_one(run, grammar):
    stated = grammar("S -> 'a' 'b'\n#: tokens \"chars\"", "stated.cfg")
    assert run("compare", grammar("S -> 'ab'"), stated).stdout.startswith("Isomorphic")


def test_the_tokens_option_goes_before_the_file(run, grammar):
    path = grammar("S -> 'a' 'b'\n#: tokens \"words\"")
    assert "--tokens chars" in run("parse", path, "ab").stdout
    assert run("parse", path, "ab", "--tokens", "chars").exit_code == 0
