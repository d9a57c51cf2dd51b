import json

import nltk

import lattice


def test_an_oracle_gives_the_known_minimum(run, fixtures, tmp_path):
    folder = fixtures / "languages" / "anbn"
    result = run(
        *("grammar", folder / "sample.txt", "--oracle-grammar", folder / "target.cfg"),
        *("--binary", "--json", "-o", tmp_path / "a.cfg"),
    )
    found = json.loads(result.stdout)
    assert (found["nonterminals"], found["rules"], found["proven_minimal"]) == (4, 5, True)
    assert found["queries"] > 0
    assert nltk.CFG.fromstring((tmp_path / "a.cfg").read_text()).is_chomsky_normal_form()


def test_a_grammar_or_a_pattern_as_input_is_minimised(run, tmp_path):
    (tmp_path / "a.cfg").write_text("S -> 'a' T | 'a' 'b'\nT -> S 'b' | 'a' 'b' 'b'")
    assert run("grammar", tmp_path / "a.cfg").stdout.startswith("S → a b | a S b\n")
    run("grammar", "--regex", "(ab)*", "-o", tmp_path / "a.json")
    grammar = lattice.read_grammar(tmp_path / "a.json")
    assert ["".join(sentence) for sentence in grammar.shortest(3)] == ["", "ab", "abab"]


def test_a_sentence_on_both_sides_is_named(run, fixtures, tmp_path):
    (tmp_path / "no.txt").write_text("times\ntwo  times three\n")
    result = run("grammar", fixtures / "examples/numbers.txt", "--negative", tmp_path / "no.txt")
    assert result.exit_code == 2
    assert '"two times three"' in result.stderr


def test_a_grammar_saved_in_version_1_opens_whole(fixtures):
    grammar = lattice.read_grammar(fixtures / "saved" / "version-1-grammar.json")
    assert grammar.accepts("( 1 + 2 ) * 2")
    assert (grammar.size, grammar.is_probabilistic, grammar.origin.learner) == (16, True, "mdl")
    assert "1" in grammar.examples["S"]
